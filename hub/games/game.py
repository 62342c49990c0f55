"""What the table needs from a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar

from hub.games.seating import Who

Json: TypeAlias = dict[str, Any]
Light: TypeAlias = Literal["on", "off", "blink"]
S = TypeVar("S")


@dataclass(frozen=True)
class Action:
    type: str
    seat: int = 0
    target: int = 0
    name: str = ""
    faces: tuple[int, ...] = ()
    ones: int | None = None
    sixes: int | None = None
    yes: bool = False
    lot: int = 0  # a random number from the table, for whatever must be drawn


@dataclass(frozen=True)
class Setup:
    players: tuple[Who, ...]
    options: Mapping[str, Any] = field(default_factory=dict)
    roles: Mapping[int, str] | None = None  # fixed by a table script
    lot: int = 0


@dataclass(frozen=True)
class Line:
    """A line of the catalogue, with what fills its gaps."""

    key: str
    values: Mapping[str, Any] = field(default_factory=dict)
    gap: float = 0.0  # seconds of quiet to leave after it


def line(key: str, **values: Any) -> Line:
    return Line(key, values)


class Undo(Enum):
    STEP = auto()  # undo takes back this step
    FOLLOWS = auto()  # it goes back with the step before
    FINAL = auto()  # undo cannot cross it


@dataclass(frozen=True)
class Outcome(Generic[S]):
    state: S
    news: tuple[Line, ...] = ()
    undo: Undo = Undo.STEP
    pause: bool = False


@dataclass(frozen=True)
class Timer:
    """Starts when the narrator falls quiet, runs while the game lists it, and ends in a `timeout` of its name."""

    name: str
    serial: int
    seconds: float
    shown: bool = False
    at_once: bool = False  # does not wait for the narrator

    @property
    def key(self) -> str:
        return f"{self.name}:{self.serial}"


@dataclass(frozen=True)
class Due:
    """A throw that the game waits for."""

    who: Who
    count: int
    roll: bool  # one die, which may land beside earlier ones
    exact: bool  # every face matters, not only 1s and 6s


@dataclass(frozen=True)
class Offer:
    """A way to play, as the lobby offers it. `asks` names options to settle by button, with values to try."""

    title: str
    line: Line
    options: Mapping[str, Any] = field(default_factory=dict)
    asks: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)


class Game(ABC, Generic[S]):
    name: ClassVar[str]
    title: ClassVar[str]
    state_type: ClassVar[type]  # a frozen dataclass
    options_type: ClassVar[type]
    actions: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # the game's public actions, and the fields of each
    has_secrets: ClassVar[bool] = False  # then it cannot go on without its seats and its voice
    is_drill: ClassVar[bool] = False  # ends in the lobby, and is not kept among past games

    @abstractmethod
    def start(self, setup: Setup) -> Outcome[S]: ...

    @abstractmethod
    def apply(self, state: S, action: Action) -> Outcome[S]:
        """Raises Refused. Also gets `timeout` and `resume`."""

    @abstractmethod
    def view(self, state: S) -> Json:
        """All that is public. `phase` is `over` at the end."""

    @abstractmethod
    def moment(self, state: S) -> object:
        """Changes whenever the prompt does."""

    @abstractmethod
    def prompt(self, state: S) -> tuple[Line, ...]: ...

    @abstractmethod
    def lights(self, state: S) -> dict[int, Light]: ...

    @abstractmethod
    def offers(self, players: int) -> tuple[Offer, ...]: ...

    @abstractmethod
    def minutes(self, players: int, options: Mapping[str, Any]) -> int:
        """The expected length. Raises Refused if the game cannot be played so."""

    @abstractmethod
    def buttons(self, state: S, seat: int) -> tuple[str, str] | None:
        """What YES and NO do at a seat, in a word or two; None if the seat has no say."""

    def press(self, state: S, seat: int, yes: bool) -> Action | None:
        """What a tap means now."""
        return None

    def secret(self, state: S) -> bool:
        """Whether presses are secret now."""
        return False

    def seat_view(self, state: S, seat: int) -> Json:
        """What that seat's player alone may know."""
        return {}

    def timers(self, state: S) -> tuple[Timer, ...]:
        return ()

    def due(self, state: S) -> Due | None:
        return None

    def likely_news(self, state: S) -> tuple[Line, ...]:
        """Lines worth rendering ahead, because they may be needed at once."""
        return ()

    def recap(self, state: S) -> Json:
        """The story of a game that is over."""
        return {}
