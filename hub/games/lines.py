"""What is said or shown, before it is put into any language."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from hub.games.seating import Who

LONG_GAME_MINUTES = 90


class Sound(StrEnum):
    """A short tune that comes before a line."""

    SCORE = auto()
    PASS = auto()
    DROP = auto()
    ROUND = auto()
    WIN = auto()
    FANFARE = auto()
    DAWN = auto()
    VERDICT = auto()
    WARNING = auto()
    OWL = auto()
    BIRDS = auto()
    CHURCH_BELL = auto()
    SHIPS_HORN = auto()
    GULLS = auto()
    SHIPS_BELL = auto()
    THRUSTERS = auto()
    RADIO = auto()
    AIRLOCK = auto()


@dataclass(frozen=True)
class Riddle:
    """How many? It is in the news, and one child may answer in the quiet after it. Play does not depend on it."""

    who: "Who"
    title: "Line"  # for a phone
    answer: int
    most: int  # that it could be
    taps: int = 0  # that the child has counted so far


@dataclass(frozen=True)
class Line:
    """A key of the catalogue. Its gaps are filled by numbers, text, players, other lines, or lists of these."""

    key: str
    values: Mapping[str, Any] = field(default_factory=dict)
    quiet_after: float = 0.0  # seconds
    is_aside: bool = False  # it is dropped, or cut short, when play moves on
    is_preamble: bool = False  # it leads up to a throw, and is left out once dice have landed
    known_within: float | None = None  # seconds after which a listener has its point, however long it goes on
    sound: Sound | None = None
    is_story: bool = False  # the table draws a wording that it has not told this evening
    wording: int | None = None  # which one, if not the next in turn
    decides: bool = False  # a game, so it is said however far speech has fallen behind
    riddle: Riddle | None = None

    def filled(self, **values: Any) -> "Line":
        return replace(self, values={**self.values, **values})

    def then_wait(self, seconds: float) -> "Line":
        return replace(self, quiet_after=seconds)

    def aside(self) -> "Line":
        return replace(self, is_aside=True)

    def as_preamble(self) -> "Line":
        return replace(self, is_preamble=True)

    def after(self, sound: Sound) -> "Line":
        return replace(self, sound=sound)

    def as_story(self) -> "Line":
        return replace(self, is_story=True)

    def decisive(self) -> "Line":
        return replace(self, decides=True)


News: TypeAlias = list[Line]  # a rule adds to it whatever must be announced


def line(key: str, **values: Any) -> Line:
    """Spell the key out at the call, so that the test of the catalogues can find it."""
    return Line(key, values)


def about(minutes: int) -> Line:
    """The expected length of a game."""
    if minutes < LONG_GAME_MINUTES:
        return line("length.minutes", minutes=minutes)
    return line("length.hours", hours=round(minutes / 60))
