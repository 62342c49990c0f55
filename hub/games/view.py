"""What a game shows: to everyone, to one seat, and when it is over. The hub and the page know a game by these alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Any, Literal, NamedTuple, TypeAlias

from hub.games.lines import Line
from hub.games.moves import Faces, Move
from hub.games.seating import Who

Json: TypeAlias = dict[str, Any]
Light: TypeAlias = Literal["on", "off", "blink"]
Colour: TypeAlias = Literal["plain", "red", "blue", "green"]
Words: TypeAlias = Line | Who
OVER = "over"  # every game's last phase


class Mark(StrEnum):
    """How a seat is drawn."""

    PLAIN = auto()
    ACTIVE = auto()
    ACCUSED = auto()
    OUT = auto()


@dataclass(frozen=True)
class Badge:
    """A word over a seat. The page itself marks winners and those who are out."""

    words: Line
    mark: Mark = Mark.PLAIN


@dataclass(frozen=True)
class Tally:
    """Something that a player has so many of."""

    icon: Literal["die", "chip", "star"]
    number: int
    words: Line


@dataclass(frozen=True)
class Tag:
    """A coloured word under a name."""

    words: Line
    colour: Colour = "plain"


@dataclass(frozen=True)
class PlayerView:
    """All that is public of one player."""

    who: Who
    is_in: bool = True
    is_joining: bool = False
    badge: Badge | None = None
    tallies: tuple[Tally, ...] = ()
    tag: Tag | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)  # the game's own keys in the public state


@dataclass(frozen=True)
class Headline:
    """The message in the middle of the table."""

    above: Words
    main: Words
    below: Words | None = None


@dataclass(frozen=True)
class Portrait:
    """A player who is shown large: as their animal, or as a `role`, which is an id in web/static/roles.svg."""

    who: Who
    caption: Line
    mark: Mark = Mark.PLAIN
    role: str | None = None


@dataclass(frozen=True)
class Scene:
    """What is drawn with the headline. `picture` is an id in web/static/scenes.svg."""

    picture: str
    portraits: tuple[Portrait, ...] = ()


@dataclass(frozen=True)
class Suspense:
    """What screens show when this step has come to a result, until the narrator has said it."""

    headline: Headline
    scene: Scene


@dataclass(frozen=True)
class Counted:
    """A face that can be told by how many dice show it, where the other faces do not matter."""

    face: int
    field: str  # of the game's throw, as it is sent from outside
    by_ear: Line  # the hub fills in the `number` that it guesses
    by_eye: Line


@dataclass(frozen=True)
class Thrown:
    """The last throw. A face of 0 is one that nobody noted."""

    who: Who
    faces: Faces
    number: int  # counts the game's throws
    telling: Faces = ()  # the faces that did something
    counted: tuple[Counted, ...] = ()
    passed: Faces = ()  # the dice that went to another seat
    passed_to: int | None = None
    dropped: Faces = ()  # the dice that went into the box


class Request(Enum):
    """What a button can ask of the hub itself."""

    READ_TRAY = auto()
    SAY_AGAIN = auto()


@dataclass(frozen=True)
class Button:
    """What a button is called just now, and what it does."""

    label: Line | None = None
    does: Move | Request | None = None
    takes_back: Move | None = None  # undoes a secret press that turns out to be a hold
    waits_for_prompt: bool = False  # a request then counts only once the prompt has been heard, as an action does


@dataclass(frozen=True)
class Selection:
    """Some dice of a hand, and what can be done with them. Each button keeps its place, even while it does nothing."""

    faces: Faces  # ascending
    words: Line
    buttons: tuple[Button, Button]


@dataclass(frozen=True)
class Hand:
    """One player's dice, to tap on their own phone or a host's screen. A face of 0 is a die yet to be thrown."""

    who: Who
    held: Faces  # these cannot be tapped
    loose: Faces
    selections: tuple[Selection, ...]  # the first is selected to begin with
    otherwise: Line | None = None  # why any other selection will not do

    @property
    def moves(self) -> list[Move]:
        buttons = (button for selection in self.selections for button in selection.buttons)
        return [button.does for button in buttons if isinstance(button.does, Move)]


@dataclass(frozen=True)
class View:
    """All that is public."""

    phase: str
    players: tuple[PlayerView, ...]
    headline: Headline
    moves: tuple[str, ...] = ()  # the game's own that are allowed now, with join and leave
    turn: int | None = None
    round: int | None = None
    winners: tuple[int, ...] = ()
    sky: Literal["day", "night"] | None = None
    music: str | None = None  # one of the pieces in hardware/audio/music.py
    scene: Scene | None = None
    suspense: Suspense | None = None
    last: Thrown | None = None
    hand: Hand | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    facts: Mapping[str, Any] = field(default_factory=dict)  # the game's own keys in the public state

    @property
    def is_over(self) -> bool:
        return self.phase == OVER

    @property
    def is_dark(self) -> bool:
        return self.sky == "night"


@dataclass(frozen=True)
class Choice:
    """One thing to tap on a phone."""

    label: Words
    move: Move
    is_chosen: bool = False

    @property
    def id(self) -> str:
        return self.move.choice_id


@dataclass(frozen=True)
class Menu:
    """Choices that a phone has beside the two buttons, or in place of them."""

    title: Line
    choices: tuple[Choice, ...]
    replaces_buttons: bool = False


@dataclass(frozen=True)
class Card:
    """A secret card. `picture` is an id in web/static/roles.svg."""

    picture: str
    about: Line


@dataclass(frozen=True)
class SeatView:
    """What one player may do and know. The labels are public; the secrets and what is chosen are not."""

    yes: Button = Button()
    no: Button = Button()
    menu: Menu | None = None
    secrets: tuple[Line, ...] = ()
    card: Card | None = None
    is_spectator: bool = False  # may pause and hear a line again, but answers no question of the table's


@dataclass(frozen=True)
class Chapter:
    """A titled list in a recap."""

    title: Line
    lines: tuple[Line, ...]
    is_folded: bool = False


@dataclass(frozen=True)
class Recap:
    """The story of a game that is over: a table, and then chapters."""

    headings: tuple[Line, ...] = ()
    rows: tuple[tuple[Words | Tag | int, ...], ...] = ()
    chapters: tuple[Chapter, ...] = ()


class Placing(NamedTuple):
    """How one player did in a game, for the records."""

    name: str
    animal: int
    has_won: bool
    place: int | None = None
    score: int | None = None
    side: str | None = None

    @property
    def who(self) -> Who:
        return Who(self.animal, self.name)
