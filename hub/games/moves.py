"""Moves: all that a player, the host or a timer can do. A game adds its own, as subclasses of `Move`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, TypeAlias

from hub.games.lines import Line, line
from hub.games.seating import MOST_SEATS, Who

MOST_FACES = 320
UNNOTED = 0  # a face that nobody noted, since it did not matter


@dataclass(frozen=True)
class Argument:
    """Marks a field of a move that may be sent from outside, and says what will do for it.

    `low` and `high` bound a number, or each number of a list. Text is tidied as a player's name is.
    """

    hint: str
    low: int = 0
    high: int = 0
    longest: int = MOST_FACES  # of a list


SEAT_HINT = f"A seat is a whole number from 1 to {MOST_SEATS}."
Seat: TypeAlias = Annotated[int, Argument(SEAT_HINT, 1, MOST_SEATS)]
Name: TypeAlias = Annotated[str, Argument("A name is text.")]
Faces: TypeAlias = Annotated[tuple[int, ...], Argument(f"List 1 to {MOST_FACES} faces from 1 to 6: [1, 6, 3].", 1, 6)]


@dataclass(frozen=True)
class Move:
    """One thing done at the table. Its fields are its arguments, and are stored with its `type`."""

    type: ClassVar[str]
    deed: ClassVar[Line | None] = None  # how undo names it; the table fills in `who`
    host_label: ClassVar[Line | None] = None  # with one, the host's page has a button for it

    @property
    def choice_id(self) -> str:
        """By which a phone says that this is what was tapped. Its own seat goes without saying."""
        return " ".join([self.type, *(str(value) for name, value in vars(self).items() if name != "seat")])


@dataclass(frozen=True)
class SeatMove(Move):
    """A move that names the seat that makes it. Any other is made by whoever has the turn."""

    seat: Seat


@dataclass(frozen=True)
class Throw(Move):
    """Dice have been thrown."""

    type = "throw"
    deed = line("deed.throw")
    faces: Faces


@dataclass(frozen=True)
class Timeout(Move):
    """One of the game's timers has run out."""

    type = "timeout"
    timer: str


@dataclass(frozen=True)
class Arrival(SeatMove):
    """Somebody takes a seat."""

    name: Name = ""
    buttons: int = 0  # as a `Who` has it; the table fills it in

    @property
    def newcomer(self) -> Who:
        return Who(self.seat, self.name, self.buttons)


class Sit(Arrival):
    type = "sit"


class Join(Arrival):
    type = "join"
    deed = line("deed.join")


class Stand(SeatMove):
    type = "stand"


class Leave(SeatMove):
    type = "leave"
    deed = line("deed.leave")


@dataclass(frozen=True)
class Clear(Move):
    """Empty the seats of those who have gone."""

    type = "clear"
    seats: tuple[int, ...]


@dataclass(frozen=True)
class Reseat(Move):
    """Put the players in the order in which they really sit."""

    type = "reseat"
    order: Annotated[
        tuple[int, ...], Argument("List the taken seats, clockwise: [1, 3, 2].", 1, MOST_SEATS, MOST_SEATS)
    ]


@dataclass(frozen=True)
class Start(Move):
    """Start a game. In one for little ones, `seat` is the grown-up's; with 0, only the page is in charge."""

    type = "start"
    game: str
    seat: int = 0


@dataclass(frozen=True)
class Correct(Move):
    """Put this throw in place of the last."""

    type = "correct"
    throw: Throw


class Pause(Move):
    type = "pause"
    host_label = line("host.pause")


class Resume(Move):
    type = "resume"
    host_label = line("host.resume")


class Undo(Move):
    type = "undo"
    host_label = line("host.undo")


class Abandon(Move):
    type = "abandon"
    deed = line("deed.abandon")


class Open(Move):
    """Stands for the last move of a table at which none has been made."""

    type = "open"


TABLE_MOVES: tuple[type[Move], ...] = (Start, Correct, Leave, Join, Sit, Stand, Reseat, Pause, Resume, Undo, Abandon)
HUBS_OWN_MOVES: tuple[type[Move], ...] = (Timeout, Clear, Open)  # never taken from outside


@dataclass(frozen=True)
class Context:
    """What the table gives a game beside a public move."""

    lot: int = 0  # a random number, for whatever must be drawn
    on_phones: tuple[int, ...] = ()


NO_CONTEXT = Context()


@dataclass(frozen=True)
class Setup:
    """What a game starts from. The options have been checked against its declaration."""

    players: tuple[Who, ...]
    options: Mapping[str, Any] = field(default_factory=dict)
    roles: Mapping[int, str] | None = None  # fixed by a table script
    lot: int = 0
    turn: int = 0  # public, and one more with each game, for whatever should differ from the last
