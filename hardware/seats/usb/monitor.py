"""Find USB devices as they are plugged in, and open, read and light those that are wanted."""

import selectors
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from hardware.errors import HardwareError
from hardware.seats.usb import inputs
from hardware.seats.usb.controller import Controller
from hardware.seats.usb.inputs import Input

SCAN_SECONDS = 0.5
UDEV_SECONDS = 3.0  # a new device may be forbidden for this long, until udev has got to it
KEEP_AWAKE_SECONDS = 1.0


@dataclass(frozen=True)
class Plugged:
    """A device that is plugged in, and how it is."""

    source: Input
    fault: str | None = None
    has_buttons: bool = True  # with a fault, this means that only its signals have failed


@dataclass(frozen=True)
class Wanted:
    """What is to be done with the devices, by their numbers. All others stay closed."""

    watched: frozenset[int] = frozenset()
    taken: frozenset[int] = frozenset()
    lit: frozenset[tuple[int, int]] = frozenset()  # a device, and one of its signals


class UsbMonitor:
    """Does all the waiting on USB devices, and decides nothing. One thread calls `poll`; any may call `want`.

    `on_key` is given a device's number, a key's code, and whether it has gone down.
    """

    def __init__(self, on_key: Callable[[int, int, bool], None], now: Callable[[], float] = time.monotonic) -> None:
        self.plugged: tuple[Plugged, ...] = ()
        self._on_key = on_key
        self._now = now
        self._wanted = Wanted()
        self._done = Wanted()
        self._found: dict[int, Plugged | None] = {}  # None can be no seat
        self._trusted_at: dict[int, float] = {}  # from when a failure is a fault
        self._open: dict[int, Controller] = {}
        self._failing: set[int] = set()
        self._next_scan = float("-inf")
        self._next_keep_awake = float("-inf")
        self._bell, self._bell_push = socket.socketpair()
        self._bell_push.setblocking(False)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._bell, selectors.EVENT_READ)
        self._scan(self._now())

    def want(self, wanted: Wanted) -> None:
        if wanted != self._wanted:
            self._wanted = wanted
            self.wake()

    def wake(self) -> None:
        with suppress(BlockingIOError):
            self._bell_push.send(b"!")

    def poll(self, patience: float = SCAN_SECONDS) -> None:
        """Wait that long at most for a key or a new wish."""
        for ready, _ in self._selector.select(patience):
            if ready.data is None:
                self._bell.recv(4096)
            else:
                self._read(ready.data)
        now = self._now()
        is_scan_due = now >= self._next_scan
        if is_scan_due:
            self._next_scan = now + SCAN_SECONDS
            self._scan(now + UDEV_SECONDS)
        if is_scan_due or self._wanted is not self._done:
            self._done = self._wanted
            self._carry_out(self._done, now)

    def close(self) -> None:
        for number in list(self._open):
            self._close(number)
        self._selector.close()
        self._bell.close()
        self._bell_push.close()

    def _scan(self, trusted_at: float) -> None:
        numbers = inputs.numbers()
        for number in self._found.keys() - numbers:
            self._close(number)
            del self._found[number], self._trusted_at[number]
        for number in numbers - self._found.keys():
            with suppress(OSError):  # it is still coming, or already going
                source = inputs.describe(number)
                self._found[number] = Plugged(source) if source else None
                self._trusted_at[number] = trusted_at
        self._publish()

    def _carry_out(self, wanted: Wanted, now: float) -> None:
        is_time_to_keep_awake = now >= self._next_keep_awake
        if is_time_to_keep_awake:
            self._next_keep_awake = now + KEEP_AWAKE_SECONDS
        for plugged in self.plugged:
            number = plugged.source.number
            self._use(plugged.source, wanted, now)
            if controller := self._open.get(number):
                try:
                    controller.show({signal for device, signal in wanted.lit if device == number})
                    if is_time_to_keep_awake:
                        controller.keep_awake()
                except OSError:
                    self._lose(plugged.source)
        self._publish()

    def _use(self, source: Input, wanted: Wanted, now: float) -> None:
        number = source.number
        must_take = number in wanted.taken
        must_open = must_take or number in wanted.watched
        if number in self._open and not must_take and (self._open[number].is_taken or not must_open):
            self._close(number)
        try:
            if must_open and number not in self._open:
                self._open[number] = Controller(source)
                self._selector.register(self._open[number], selectors.EVENT_READ, self._open[number])
            if must_take and (number in self._failing or not self._open[number].is_taken):
                self._open[number].take()
        except HardwareError as error:
            self._failing.add(number)
            if now >= self._trusted_at[number]:
                has_buttons = number in self._open and self._open[number].is_taken
                self._found[number] = Plugged(source, str(error), has_buttons)
        else:
            self._failing.discard(number)
            self._found[number] = Plugged(source)

    def _read(self, controller: Controller) -> None:
        try:
            for key, is_down in controller.read():
                self._on_key(controller.source.number, key, is_down)
        except OSError:
            self._lose(controller.source)
            self._next_scan = float("-inf")

    def _lose(self, source: Input) -> None:
        """Most likely it has been pulled out. If not, it is opened again."""
        self._close(source.number)
        self._trusted_at[source.number] = self._now() + UDEV_SECONDS

    def _close(self, number: int) -> None:
        self._failing.discard(number)
        if controller := self._open.pop(number, None):
            self._selector.unregister(controller)
            controller.close()

    def _publish(self) -> None:
        self.plugged = tuple(plugged for _, plugged in sorted(self._found.items()) if plugged)
