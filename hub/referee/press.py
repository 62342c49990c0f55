"""A press, wherever it was made, and what a button means."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from hub.games.lines import Line
from hub.games.moves import Move
from hub.games.view import Choice, Menu


@dataclass(frozen=True)
class Press:
    """A tap or a hold, from a wired seat, a phone, the virtual table or a computer player."""

    seat: int
    yes: bool = True
    is_hold: bool = False
    choice: str | None = None  # the id of what was tapped on a phone's menu, in place of a button
    began: float | None = None  # when the button went down, if that was earlier than now
    shown: str | None = None  # the occasion that a phone was showing


class Counts(Enum):
    """How soon a tap counts."""

    EACH = auto()  # however soon after the last, since it is taps that are being counted
    ALWAYS = auto()
    UNLESS_LATE = auto()  # for what the button meant before
    ONCE_HEARD = auto()  # and only once the point has been spoken, or shown on that phone


@dataclass(frozen=True)
class Meaning:
    """What one button of one seat is called just now, and what a tap on it does."""

    label: Line | None = None
    do: Callable[[], None] | None = None
    counts: Counts = Counts.ONCE_HEARD
    takes_back: Move | None = None
    if_early: Callable[[], None] | None = None  # all that a tap does before it counts


Meanings = tuple[Meaning, Meaning]  # of YES and NO
NO_MEANINGS = Meaning(), Meaning()


@dataclass(frozen=True)
class Answer(Move):
    """Names one of some `Answers`, as a choice on a phone. It never reaches the table."""

    type = "answer"
    number: int


@dataclass(frozen=True)
class Answers:
    """The hub's own menu for a phone: each label, and what a tap on it does."""

    title: Line
    labelled: tuple[tuple[Line, Callable[[], None]], ...]

    @property
    def menu(self) -> Menu:
        choices = tuple(Choice(label, Answer(number)) for number, (label, _) in enumerate(self.labelled))
        return Menu(self.title, choices, replaces_buttons=True)
