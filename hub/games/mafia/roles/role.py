"""What the game needs from a role. A night's agenda is made from these class attributes alone, so none can leak."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum, auto
from typing import Any, ClassVar

from hub.games.lines import Line, line
from hub.games.options import Number, Switch
from hub.games.view import Colour, Tag


class Side(StrEnum):
    """Who wins together."""

    TOWN = auto()
    MAFIA = auto()
    ALONE = auto()  # a side of its own, which goes by the role's name and counts as not mafia


class Waking(Enum):
    """When a role's players look up."""

    NEVER = auto()
    FIRST_NIGHT = auto()
    LATER_NIGHTS = auto()
    EVERY_NIGHT = auto()


class Deed(IntEnum):
    """What a pick can do, in the order in which a night is settled."""

    BLOCK = auto()  # its target has no pick that night
    PROTECT = auto()
    KILL = auto()
    CHECK = auto()
    TAKE_ALONG = auto()  # only if its maker is killed that night, or voted out the next day; nothing protects from it


@dataclass(frozen=True)
class Effect:
    """What one player's pick did to another, by their seats."""

    actor: int
    deed: Deed
    target: int


class Role:
    """A part that a player may be dealt. Its words are the keys under `role.<name>` in the catalogue."""

    name: ClassVar[str]
    option: ClassVar[Number | Switch | None]  # the one role with none fills the other seats
    fewest: ClassVar[int] = 1  # players, if it is dealt at all
    one_of: ClassVar[str | None] = None  # it takes one of that role's places, and wakes and picks as that role
    side: ClassVar[Side] = Side.TOWN
    seems: ClassVar[Side] = Side.TOWN  # to a check
    wins_if_voted_out: ClassVar[bool] = False  # which ends the game
    wakes: ClassVar[Waking] = Waking.NEVER
    deed: ClassVar[Deed | None] = None  # what is done to the player whom its players agree on
    picks_from: ClassVar[int | None] = None  # the first night on which its pick does anything
    picks_once: ClassVar[bool] = False  # in a game, even if the pick is thwarted
    may_pick_self: ClassVar[bool] = True  # if not, that is the same as picking nobody
    can_be_blocked: ClassVar[bool] = True
    towns_odds: ClassVar[float] = 1  # by how much one player of it multiplies them, in simulated games
    colour: ClassVar[Colour] = "plain"
    table_rules: ClassVar[Mapping[str, Switch]] = {}  # options about this role alone

    def usual_count(self, players: int) -> int:
        """How many there are if the option is left unset."""
        return 0

    def is_void(self, pick: int, last_night: int | None, options: Mapping[str, Any]) -> bool:
        """Whether one of its `table_rules` makes this pick do nothing."""
        return False

    def reminders(self, night: int, options: Mapping[str, Any]) -> tuple[Line, ...]:
        """What its `table_rules` mean for tonight's pick. They are said aloud as it is woken."""
        return ()

    @property
    def option_name(self) -> str:
        return self.name

    @property
    def team(self) -> str:
        """The role that its players wake and pick as."""
        return self.one_of or self.name

    @property
    def wins_as(self) -> str:
        return self.name if self.side is Side.ALONE else self.side.value

    @property
    def is_usual(self) -> bool:
        """Whether it is dealt without being asked for. Any other is explained to newcomers."""
        return self.option is None or self.option.default is None

    @property
    def can_be_several(self) -> bool:
        return isinstance(self.option, Number)

    @property
    def is_answered(self) -> bool:
        """Whether its players get an answer after the roll call."""
        return self.deed is Deed.CHECK

    @property
    def is_deadly(self) -> bool:
        return self.deed in (Deed.KILL, Deed.TAKE_ALONG)

    def is_woken_on(self, night: int) -> bool:
        return self.wakes in (Waking.EVERY_NIGHT, Waking.FIRST_NIGHT if night == 1 else Waking.LATER_NIGHTS)

    def picks_on(self, night: int) -> bool:
        return self.picks_from is not None and night >= self.picks_from

    @property
    def title(self) -> Line:
        return line(f"role.{self.name}.title")

    @property
    def tag(self) -> Tag:
        return Tag(self.title, self.colour)
