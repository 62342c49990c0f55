"""What is said or shown, before it is put into any language."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

LONG_GAME_MINUTES = 90


@dataclass(frozen=True)
class Line:
    """A key of the catalogue. Its gaps are filled by numbers, text, players, other lines, or lists of these."""

    key: str
    values: Mapping[str, Any] = field(default_factory=dict)
    quiet_after: float = 0.0  # seconds
    is_aside: bool = False  # it is dropped, or cut short, when play moves on
    known_within: float | None = None  # seconds after which a listener has its point, however long it goes on

    def filled(self, **values: Any) -> "Line":
        return replace(self, values={**self.values, **values})

    def then_wait(self, seconds: float) -> "Line":
        return replace(self, quiet_after=seconds)

    def aside(self) -> "Line":
        return replace(self, is_aside=True)


News: TypeAlias = list[Line]  # a rule adds to it whatever must be announced


def line(key: str, **values: Any) -> Line:
    """Spell the key out at the call, so that the test of the catalogues can find it."""
    return Line(key, values)


def about(minutes: int) -> Line:
    """The expected length of a game."""
    if minutes < LONG_GAME_MINUTES:
        return line("length.minutes", minutes=minutes)
    return line("length.hours", hours=round(minutes / 60))
