"""What the table needs from a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar, Generic, TypeVar

from hub.games.lines import Line, line
from hub.games.moves import NO_CONTEXT, Context, Faces, Move, Setup
from hub.games.options import Option
from hub.games.refusals import Refused
from hub.games.seating import MOST_SEATS, Who
from hub.games.view import Counted, Light, Placing, Recap, SeatView, View

S = TypeVar("S")
VOUCHERS = 2


class Undoing(Enum):
    """What undo makes of a step."""

    STEP = auto()  # it takes this one back
    FOLLOWS = auto()  # this one goes back with the step before
    FINAL = auto()  # it cannot cross this one


@dataclass(frozen=True)
class Outcome(Generic[S]):
    """What a move leads to."""

    state: S
    news: tuple[Line, ...] = ()
    undo: Undoing = Undoing.STEP
    is_deserted: bool = False  # nobody seems to be there, so the table pauses


class Starts(Enum):
    """When a timer starts."""

    AT_ONCE = auto()
    ONCE_HEARD = auto()  # the prompt's point has been spoken
    ONCE_QUIET = auto()


@dataclass(frozen=True)
class Timer:
    """Runs while the game lists it, and ends in a `timeout` of its name. Raising its `seconds` extends it."""

    name: str
    serial: int
    seconds: float
    shown: bool = False
    starts: Starts = Starts.ONCE_QUIET
    warning: Line | None = None
    warns_within: float = 0  # seconds of its end, or else half way

    @property
    def key(self) -> str:
        return f"{self.name}:{self.serial}"


@dataclass(frozen=True)
class Due:
    """A throw that the game waits for."""

    who: Who
    count: int
    is_roll: bool = False  # one die, to settle who is highest
    counted: tuple[Counted, ...] = ()  # if only these faces matter
    giver: Who | None = None  # who has just handed the thrower some of the dice
    given: int = 0
    aside: Faces = ()  # old dice that the thrower has reason to move about in the tray


@dataclass(frozen=True)
class Shortcut:
    """A move that players may make with their hands alone, by going straight on to the throw that follows it."""

    move: Move
    then: Due
    asking: Line  # whether that is what they did; the hub fills in how many `dice` it saw
    telling: Line | None = None  # with one, a plain throw is taken for this move with no question


@dataclass(frozen=True)
class Guess:
    """What a throw that has been taken back may really have been: its `faces`, or one of the `narrower` guesses."""

    words: Line
    faces: Faces = ()
    narrower: tuple["Guess", ...] = ()


@dataclass(frozen=True)
class Ask:
    """An option to settle by button: each value is offered in turn, in its own words."""

    option: str
    values: tuple[tuple[Any, Line], ...]
    otherwise: Any = None  # the value that NO to them all stands for, if there is one
    of_each_player: Line | None = None  # offers each seat as a further value; the lobby fills in `who`

    @classmethod
    def among(cls, option: str, values: Iterable[Any], usual: Any) -> "Ask":
        """For a switch or a choice of words. What the table would have anyway is offered first."""
        in_order = dict.fromkeys([usual, *values])
        return cls(option, tuple((value, line(f"ask.{option}.{str(value).lower()}")) for value in in_order))


@dataclass(frozen=True)
class Detour:
    """Options that most tables leave alone. They are asked only after a YES to this."""

    asking: Line
    asks: tuple[Ask, ...]


@dataclass(frozen=True)
class Offer:
    """A way to play, as the page shows it and as the lobby asks it. The lobby fills in its `length`."""

    title: Line
    said: Line
    options: Mapping[str, Any] = field(default_factory=dict)
    asks: tuple[Ask | Detour, ...] = ()
    about: Line | None = None  # what is new in it, for the page


@dataclass(frozen=True)
class Intent:
    """What a computer player will do, and after how long. A throw with no faces is made in the rendered tray."""

    move: Move
    seconds: float


class Game(ABC, Generic[S]):
    """The rules of one game, over a state that is a frozen dataclass."""

    name: ClassVar[str]
    state_type: ClassVar[type]
    fewest_players: ClassVar[int]
    first_choice_from: ClassVar[int | None] = None  # a group of this size or more is offered it first
    trial_players: ClassVar[int] = 0  # for trying it against computer players
    moves: ClassVar[tuple[type[Move], ...]] = ()  # its own, which may also be sent from outside
    secret_moves: ClassVar[tuple[type[Move], ...]] = ()  # which only a seat can make
    has_secrets: ClassVar[bool] = False  # then it cannot go on without its seats and its voice
    is_drill: ClassVar[bool] = False  # ends in the lobby, and is not kept among past games
    drills: ClassVar[tuple[str, ...]] = ()  # that a table's first game on wired seats leads through

    @property
    def title(self) -> Line:
        return line(f"title.{self.name}")

    @property
    def options(self) -> Mapping[str, Option]:
        return {}

    def check(self, players: int, options: Mapping[str, Any]) -> None:
        """Raises Refused if the game cannot be played so."""
        if not self.fewest_players <= players <= MOST_SEATS:
            fewest = self.fewest_players
            raise Refused(
                line("refused.player_count", game=self.title, players=players, fewest=fewest, most=MOST_SEATS)
            )

    @abstractmethod
    def start(self, setup: Setup) -> Outcome[S]:
        """The set-up has passed `check`."""

    @abstractmethod
    def apply(self, state: S, move: Move, context: Context = NO_CONTEXT) -> Outcome[S]:
        """Gets its own moves, and Join, Leave, Timeout and Resume. Raises Refused."""

    @abstractmethod
    def view(self, state: S) -> View: ...

    @abstractmethod
    def seat(self, state: S, seat: int) -> SeatView | None:
        """None if the seat has no say."""

    @abstractmethod
    def lights(self, state: S) -> dict[int, Light]: ...

    @abstractmethod
    def prompt(self, state: S) -> tuple[Line, ...]:
        """What the table should do now. The first line is its point, and any others are hints."""

    @abstractmethod
    def moment(self, state: S) -> object:
        """Changes whenever the prompt does."""

    @abstractmethod
    def offers(self, players: int, settings: Mapping[str, Any]) -> tuple[Offer, ...]:
        """There are at least `fewest_players`. An option that an offer leaves out is taken from the `settings`."""

    @abstractmethod
    def minutes(self, players: int, options: Mapping[str, Any]) -> int:
        """The expected length of a game that has passed `check`."""

    def warning(self, players: int, options: Mapping[str, Any]) -> Line | None:
        """Why a game that has passed `check` may still be a poor one."""
        return None

    def unused_options(self, options: Mapping[str, Any]) -> set[str]:
        """Those that make no difference beside the others."""
        return set()

    def is_secret(self, state: S) -> bool:
        """Whether presses are secret now."""
        return False

    def without_secrets(self, state: S) -> S:
        """What may be kept of a game that was ended early. One that `has_secrets` must give this."""
        return state

    def vouchers(self, state: S) -> int:
        """How many other players it takes to give a seat to a new phone: more than could be in league."""
        return VOUCHERS

    def is_for_little_ones(self, state: S) -> bool:
        """Then the hub asks for a grown-up, and only that seat may pause, undo or end it."""
        return False

    def before_pausing(self, state: S) -> tuple[Line, ...]:
        return ()

    def timers(self, state: S) -> tuple[Timer, ...]:
        return ()

    def due(self, state: S) -> Due | None:
        return None

    def shortcuts(self, state: S) -> tuple[Shortcut, ...]:
        """The likeliest first. One is tried when as many dice land as it leads to, unless those are plainly due."""
        return ()

    def reminder(self, state: S) -> Line | None:
        """For a player who keeps the table waiting, where no timer would move it on."""
        due = self.due(state)
        return line("reminder", who=due.who, dice=due.count) if due else None

    def gist(self, state: S, faces: Faces) -> Line:
        """What matters in the throw that is due. It is what the hub asks about, when it is not sure."""
        return line("gist.faces", faces=sorted(faces))

    def guesses(self, state: S, wrong: Faces) -> tuple[Guess, ...]:
        """What the throw that is due may have been, if it was not `wrong`. The likeliest first."""
        return ()

    def putting_back(self, undone: S, state: S) -> tuple[Line, ...]:
        """What players must do with their hands, when the game has gone back from `undone` to `state`."""
        return ()

    def likely_news(self, state: S) -> tuple[Line, ...]:
        """Lines worth rendering ahead, because they may be needed at once."""
        return ()

    def bot(self, view: View, seat: int, own: SeatView, lot: int) -> Intent | None:
        """What a computer player does about the present prompt, knowing only what a person in that seat would."""
        return None

    def recap(self, state: S) -> Recap:
        return Recap()

    def placings(self, state: S) -> tuple[Placing, ...]:
        """Those who played it, finished or not."""
        view = self.view(state)
        return tuple(Placing(one.who.name, one.who.animal, one.who.seat in view.winners) for one in view.players)
