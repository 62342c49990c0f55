"""Seats wired straight to the header: buttons to ground, and a light on an output each."""

import os
from collections.abc import Iterator, Set
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

from gpiozero import Factory, InputDevice, OutputDevice

from hardware.errors import HardwareError
from hardware.seats.driver import Button
from hardware.seats.wiring import Wiring

DEVICES = Path("/dev")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
NO_WIRES = "With no wired seats, use --seats usb, or for phones alone --seats none."


@contextmanager
def _named(fix: str) -> Iterator[None]:
    try:
        yield
    except HardwareError:
        raise
    except Exception as error:  # lgpio and RPi.GPIO raise classes of their own, which share no base
        raise HardwareError(f"The seats' pins cannot be used ({error}). {fix}") from error


def pin_factory(library: str) -> Factory:
    """The named library and no other: gpiozero by itself would fall back with only a warning."""
    if library == "RPi.GPIO":
        with _named("Choose lgpio. Or install python3-rpi-lgpio, or up to the Pi 4 the rpi-gpio extra."):
            return import_module("gpiozero.pins.rpigpio").RPiGPIOFactory()
    with _named("Is this a Raspberry Pi, and is this user in the gpio group?"):
        chip = _header_chip()
        return import_module("gpiozero.pins.lgpio").LGPIOFactory(chip=chip)


def _header_chip() -> int:
    """By label, since the header's number differs between models and kernels."""
    try:
        lgpio = import_module("lgpio")
    except ImportError as error:
        raise HardwareError(f"lgpio is missing. On a Pi: sudo apt install python3-lgpio. {NO_WIRES}") from error
    except OSError as error:
        raise HardwareError(
            f"lgpio cannot make its pipe in {os.getcwd()}. Start the hub from a directory that is writable."
        ) from error
    refused = False
    for device in sorted(DEVICES.glob("gpiochip[0-9]*")):
        number = int(device.name.removeprefix("gpiochip"))
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            refused = True
            continue
        label = lgpio.gpio_get_chip_info(handle)[3]
        lgpio.gpiochip_close(handle)
        if label in HEADER_LABELS:
            return number
    fix = "Add this user to the gpio group." if refused else f"Is this a Raspberry Pi? {NO_WIRES}"
    raise HardwareError(f"No GPIO chip of a Raspberry Pi's header was found. {fix}")


class DirectSeats:
    """The seat driver for the Pi's own pins. Buttons are polled, because edge detection fails on some kernels."""

    def __init__(self, wiring: Wiring) -> None:
        pins = wiring.pins
        self.count = len(pins.light)
        self.factory = factory = pin_factory(wiring.library)
        self._lights: list[OutputDevice] = []
        self._buttons: dict[Button, InputDevice] = {}
        try:
            with _named("Stop any other hub, turn off SPI, I2S, 1-Wire and the serial port, or lower seats.count."):
                for pin in pins.light:
                    self._lights.append(OutputDevice(pin, initial_value=False, pin_factory=factory))
                for yes, row in ((True, pins.yes), (False, pins.no)):
                    for seat, pin in enumerate(row, 1):
                        self._buttons[seat, yes] = InputDevice(pin, pull_up=True, pin_factory=factory)
        except HardwareError:
            self.close()
            raise

    def sample(self) -> set[Button] | None:
        with _named("Check the wires."):
            return {button for button, device in self._buttons.items() if device.is_active}

    def show(self, lit: Set[int]) -> None:
        with _named("Check the wires."):
            for seat, light in enumerate(self._lights, 1):
                light.value = seat in lit

    def close(self) -> None:
        steps = [light.off for light in self._lights]
        steps += [device.close for device in (*self._lights, *self._buttons.values(), self.factory)]
        for step in steps:
            with suppress(Exception):  # one dead pin must not leave the others lit
                step()
