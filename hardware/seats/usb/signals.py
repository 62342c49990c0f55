"""The ways in which a USB device can signal to its player: a handset's light, a rumble, or a Num Lock light.

Each raises OSError when its device is gone or forbidden, and is off when it is opened, closed or left by a crash.
"""

import os
import subprocess
from collections.abc import Set
from contextlib import ExitStack, suppress
from importlib import import_module
from typing import Any

from hardware.seats.usb import inputs
from hardware.seats.usb.inputs import BUZZ_WIRELESS, FF_RUMBLE, LED_NUML, Input, Kind

EV_FF = 0x15
HANDSETS = range(4)
LIGHTS = "leds/*::buzz[1-4]/brightness"
RUMBLE_STRENGTH = 0x6000  # of 0xFFFF, on the small motor alone, so that neighbours do not hear it
RUMBLE_MILLISECONDS = 3000
# The kernel leaves a light on when its owner dies. This waits for the hub's end of a pipe to close, however it does.
PUT_OUT_AT_THE_END = 'trap "" ABRT HUP INT TERM; read -r _; for light; do echo 0 >"$light"; done'


class Signal:
    """The signals of one device. They are counted from 0, and only a set of handsets has more than one."""

    def show(self, lit: Set[int]) -> None:
        raise NotImplementedError

    def keep_awake(self) -> None:
        """Most devices stay awake by themselves."""

    def close(self) -> None:
        self.show(set())


class HandsetLights(Signal):
    """The lights in the four red buttons, which hid-sony offers in sysfs."""

    def __init__(self, source: Input) -> None:
        files = sorted(source.parent.resolve().glob(LIGHTS))
        if len(files) < len(HANDSETS):
            raise FileNotFoundError(source.parent / "leds")
        self._lit: Set[int] = set()
        with ExitStack() as opened:
            self._lights = [opened.enter_context(file.open("wb", buffering=0)) for file in files]
            self._receiver = None
            if source.ids == BUZZ_WIRELESS:
                node = source.node.parents[1] / min(os.listdir(source.parent / "hidraw"))
                self._receiver = opened.enter_context(node.open("r+b", buffering=0))
            self.show(set())
            guard = ["sh", "-c", PUT_OUT_AT_THE_END, "lights-out", *map(str, files)]
            opened.enter_context(subprocess.Popen(guard, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL))
            self._opened = opened.pop_all()

    def show(self, lit: Set[int]) -> None:
        self._lit = lit
        for handset in sorted(HANDSETS, key=lambda handset: handset in lit):  # those that go out, first
            os.pwrite(self._lights[handset].fileno(), b"1" if handset in lit else b"0", 0)

    def keep_awake(self) -> None:
        """The wireless receiver wants a report now and then, and hid-sony sends one only when a light changes."""
        if self._receiver:
            lights = [0xFF if handset in self._lit else 0 for handset in HANDSETS]
            self._receiver.write(bytes([0, 0, *lights, 0, 0]))

    def close(self) -> None:
        self._opened.close()


class Rumble(Signal):
    """A gamepad's motor. The kernel stops it after a moment, and when the device is closed."""

    def __init__(self, device: Any) -> None:
        ff = import_module("evdev").ff
        strength = ff.EffectType(ff_rumble_effect=ff.Rumble(strong_magnitude=0, weak_magnitude=RUMBLE_STRENGTH))
        effect = ff.Effect(FF_RUMBLE, -1, 0, ff.Trigger(0, 0), ff.Replay(RUMBLE_MILLISECONDS, 0), strength)
        self._device = device
        self._effect = device.upload_effect(effect)

    def show(self, lit: Set[int]) -> None:
        self._device.write(EV_FF, self._effect, int(bool(lit)))


class NumLock(Signal):
    """A keypad's Num Lock light. The kernel gives it back to the console when the device is closed."""

    def __init__(self, device: Any) -> None:
        self._device = device
        self.show(set())

    def show(self, lit: Set[int]) -> None:
        self._device.set_led(LED_NUML, int(bool(lit)))


def put_handsets_out() -> None:
    for light in inputs.INPUTS.glob(f"input*/device/{LIGHTS}"):
        with suppress(OSError):  # one that the hub may not write to, it has not lit
            light.write_bytes(b"0")


def open_signal(source: Input, device: Any) -> Signal | None:
    """`device` is evdev's."""
    if source.kind is Kind.HANDSETS:
        return HandsetLights(source)
    if source.claims_rumble:
        return Rumble(device)
    return NumLock(device) if source.claims_num_lock else None
