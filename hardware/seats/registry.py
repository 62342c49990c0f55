"""The kinds of seat driver. This is the only list of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from hardware.seats.direct import DirectSeats, pin_factory
from hardware.seats.driver import SeatDriver
from hardware.seats.expander import ExpanderSeats
from hardware.seats.mock import MockSeats
from hardware.seats.wiring import Pins


class DriverSettings(Protocol):
    """What a driver may be opened with."""

    @property
    def count(self) -> int | None: ...
    @property
    def pins(self) -> Pins: ...
    @property
    def library(self) -> str: ...
    @property
    def bus(self) -> int: ...
    @property
    def addresses(self) -> Sequence[int]: ...


@dataclass(frozen=True)
class SeatKind:
    """One way of giving the seats buttons and lights. USB seats are added to every kind that is not virtual."""

    open: Callable[[DriverSettings], SeatDriver] | None  # its wires
    has_private_light: bool  # nobody but a seat's player can see it, so it may show a secret
    is_virtual: bool = False  # its buttons are on the page


def _open_direct(settings: DriverSettings) -> SeatDriver:
    return DirectSeats(settings.pins, pin_factory(settings.library))


def _open_expanders(settings: DriverSettings) -> SeatDriver:
    return ExpanderSeats(settings.pins, settings.bus, settings.addresses, settings.count)


SEAT_KINDS = {
    "usb": SeatKind(None, has_private_light=True),
    "direct": SeatKind(_open_direct, has_private_light=True),
    "expander": SeatKind(_open_expanders, has_private_light=True),
    "mock": SeatKind(lambda _: MockSeats(), has_private_light=False, is_virtual=True),
}
NO_SEATS = "none"
