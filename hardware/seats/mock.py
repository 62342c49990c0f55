"""Sixteen seats with no wires, for the virtual table and for scripts."""

from collections.abc import Set

from hardware.seats.driver import Button
from hardware.seats.wiring import MOST_ON_EXPANDERS


class MockSeats:
    """The seat driver with no wires. Its buttons are pushed, and its lights read, by calls."""

    def __init__(self) -> None:
        self.count = MOST_ON_EXPANDERS
        self._down: set[Button] = set()
        self._lit: set[int] = set()

    def push(self, seat: int, yes: bool, is_down: bool) -> None:
        if is_down:
            self._down.add((seat, yes))
        else:
            self._down.discard((seat, yes))

    def lit(self) -> set[int]:
        return set(self._lit)

    def sample(self) -> set[Button] | None:
        return set(self._down)

    def show(self, lit: Set[int]) -> None:
        self._lit = set(lit)

    def close(self) -> None:
        self._lit = set()
