"""The kinds of seat driver. This is the only list of them."""

from collections.abc import Callable
from dataclasses import dataclass

from hardware.seats.direct import DirectSeats
from hardware.seats.driver import SeatDriver
from hardware.seats.expander import ExpanderSeats
from hardware.seats.mock import MockSeats
from hardware.seats.wiring import Wiring


@dataclass(frozen=True)
class SeatKind:
    """One way of giving the seats buttons and lights. USB seats are added to every kind that is not virtual."""

    open: Callable[[Wiring], SeatDriver] | None  # its wires
    has_private_light: bool  # nobody but a seat's player can see it, so it may show a secret
    is_virtual: bool = False  # its buttons are on the page


SEAT_KINDS = {
    "usb": SeatKind(None, has_private_light=True),
    "direct": SeatKind(DirectSeats, has_private_light=True),
    "expander": SeatKind(ExpanderSeats, has_private_light=True),
    "mock": SeatKind(lambda _: MockSeats(), has_private_light=False, is_virtual=True),
}
NO_SEATS = "none"
