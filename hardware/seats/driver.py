"""What every way of wiring the seats must do."""

from collections.abc import Set
from typing import Protocol, TypeAlias

Button: TypeAlias = tuple[int, bool]  # the seat, and whether it is YES


class SeatDriver(Protocol):
    """The buttons and lights of some seats. Opening and closing it both put every light out."""

    count: int

    def sample(self) -> set[Button] | None:
        """The buttons that are down, or None if this sample cannot be trusted."""

    def show(self, lit: Set[int]) -> None: ...
    def close(self) -> None: ...
