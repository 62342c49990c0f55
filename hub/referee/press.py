"""A press, wherever it was made, and what a button means."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from hub.games.lines import Line


class Gesture(Enum):
    """How a button was pressed."""

    TAP = auto()
    HOLD = auto()


@dataclass(frozen=True)
class Press:
    """From a wired seat, a phone, the virtual table or a computer player."""

    seat: int
    yes: bool = True
    gesture: Gesture = Gesture.TAP
    choice: str | None = None  # the id of what was tapped on a phone's menu, in place of a button


@dataclass(frozen=True)
class Meaning:
    """What one button of one seat is called just now, and what a tap on it does."""

    label: Line | None = None
    do: Callable[[], None] | None = None


Meanings = tuple[Meaning, Meaning]  # of YES and NO
NO_MEANINGS = Meaning(), Meaning()
