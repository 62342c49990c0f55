"""An input device that is open: read its keys, take it from other programs, and drive its signals."""

import errno
import struct
from array import array
from collections.abc import Iterator, Set
from contextlib import suppress
from importlib import import_module

from hardware.errors import HardwareError
from hardware.seats.usb.inputs import Input
from hardware.seats.usb.signals import Signal, open_signal

# From linux/input.h and linux/input-event-codes.h.
EV_SYN = 0x00
EV_KEY = 0x01
SYN_DROPPED = 3
REPEAT = 2
EVIOCSMASK = 0x40104593
ELSEWHERE = "On a laptop, follow 'Use a laptop' in docs/build.md."


class Controller:
    """One open device. Until it is taken, its keys also reach other programs, and its signals are left alone."""

    def __init__(self, source: Input) -> None:
        self.source = source
        self.is_taken = False
        self._signal: Signal | None = None
        self._lit: Set[int] = set()
        self._changes: list[tuple[int, bool]] = []  # of the report that is being read
        try:
            self._device = import_module("evdev").InputDevice(source.node)
        except ImportError as error:
            fix = "Install it: sudo apt install python3-evdev, or in a virtual environment, pip install evdev."
            raise HardwareError(f"USB seats need python-evdev. {fix}") from error
        except OSError as error:
            raise self._refusal(error) from error
        with suppress(OSError):
            self._hear_only_keys()
        self.down: set[int] = set()

    def fileno(self) -> int:
        return int(self._device.fd)

    def take(self) -> None:
        """It may be called again after it has failed. If only the signals fail, it `is_taken` all the same."""
        if self.down and not self.is_taken:
            return  # not yet, or other programs would never see that key go up
        try:
            if not self.is_taken:
                self._device.grab()
                self.is_taken = True
        except OSError as error:
            raise self._refusal(error) from error
        try:
            self._signal = open_signal(self.source, self._device)
        except OSError as error:
            fix = f"Run the installer again, which adds a udev rule. {ELSEWHERE}"
            raise HardwareError(f"The lights of {self.source.name} cannot be used. {fix}") from error

    def held_keys(self) -> set[int]:
        return set(self._device.active_keys())

    def read(self) -> Iterator[tuple[int, bool]]:
        """Each key that has gone down or up. Raises OSError once the device is gone."""
        with suppress(BlockingIOError):
            for event in self._device.read():
                if event.type == EV_KEY and event.value != REPEAT:
                    self._changes.append((event.code, bool(event.value)))
                elif event.type == EV_SYN:
                    yield from self._end_report(event.code, event.value)

    def show(self, lit: Set[int]) -> None:
        if self._signal and lit != self._lit:
            self._signal.show(lit)
            self._lit = lit

    def keep_awake(self) -> None:
        if self._signal:
            self._signal.keep_awake()

    def close(self) -> None:
        with suppress(OSError):
            if self._signal:
                self._signal.close()
        self._device.close()

    def _end_report(self, code: int, value: int) -> Iterator[tuple[int, bool]]:
        changes = self._changes
        self._changes = []
        if code == SYN_DROPPED:
            changes = [(key, False) for key in self.down - self.held_keys()]
        elif value:
            return  # the kernel's own: it lets go of every key as a device is pulled out, and that is no tap
        for key, is_down in changes:
            if is_down != (key in self.down):
                self.down ^= {key}
                yield key, is_down

    def _hear_only_keys(self) -> None:
        """A stick that trembles would wake the hub hundreds of times a second."""
        import fcntl  # Windows has none

        types = array("L", [1 << EV_KEY])
        fcntl.ioctl(self.fileno(), EVIOCSMASK, struct.pack("IIQ", EV_SYN, types.itemsize, types.buffer_info()[0]))

    def _refusal(self, error: OSError) -> HardwareError:
        name = self.source.name
        if error.errno == errno.EBUSY:
            return HardwareError(f"Another program has taken {name}. Stop that program, or the other hub.")
        if isinstance(error, PermissionError):
            fix = f"Run the installer again, which puts the hub in the input group. {ELSEWHERE}"
            return HardwareError(f"The hub may not open {name}. {fix}")
        return HardwareError(f"{name} cannot be opened ({error.strerror}). Pull it out, and plug it in again.")
