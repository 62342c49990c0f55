"""Sixteen seats on gpiozero's mock pins, through the real direct driver."""

from typing import Any

from gpiozero.pins.mock import MockFactory

from hardware.direct import DirectSeats
from hardware.wiring import MOST_ON_EXPANDERS, Pins

PINS = Pins(*(tuple(range(100 + row, 100 + 3 * MOST_ON_EXPANDERS, 3)) for row in range(3)))


def _wide_factory() -> Any:
    """A real header has too few pins for sixteen seats, so this board gets a second one."""
    factory = MockFactory()
    board = factory.board_info
    header = board.headers["J8"]
    model = next(pin for pin in header.pins.values() if pin.name == "GPIO17")
    numbers = (*PINS.yes, *PINS.no, *PINS.light)
    pins = {n: model._replace(number=n, name=f"GPIO{n}", names=frozenset({n, f"GPIO{n}"})) for n in numbers}
    factory._info = board._replace(headers={**board.headers, "seats": header._replace(name="seats", pins=pins)})
    return factory


class MockSeats(DirectSeats):
    def __init__(self) -> None:
        super().__init__(PINS, _wide_factory())

    def push(self, seat: int, yes: bool, down: bool) -> None:
        pin = self.factory.pin((PINS.yes if yes else PINS.no)[seat - 1])
        pin.drive_low() if down else pin.drive_high()

    def lit(self) -> set[int]:
        return {seat for seat, number in enumerate(PINS.light, 1) if self.factory.pin(number).state}
