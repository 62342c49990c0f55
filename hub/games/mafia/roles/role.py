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


class Waking(Enum):
    """When a role's players look up."""

    NEVER = auto()
    FIRST_NIGHT = auto()
    EVERY_NIGHT = auto()


class Deed(IntEnum):
    """What a pick can do, in the order in which a night is settled."""

    PROTECT = auto()
    KILL = auto()
    CHECK = auto()


@dataclass(frozen=True)
class Effect:
    """A deed, and the seat that it is done to."""

    deed: Deed
    seat: int


class Role:
    """Its words are the keys under `role.<name>` in the catalogue."""

    name: ClassVar[str]
    option: ClassVar[Number | Switch | None]  # named after the role; the one role with none fills the other seats
    side: ClassVar[Side] = Side.TOWN
    seems: ClassVar[Side] = Side.TOWN  # to a check
    wakes: ClassVar[Waking] = Waking.NEVER
    picks_from: ClassVar[int | None] = None  # the first night on which its pick does anything
    is_answered: ClassVar[bool] = False  # its picks are checks, which are answered after the roll call
    colour: ClassVar[Colour] = "plain"
    table_rules: ClassVar[Mapping[str, Switch]] = {}  # options about this role alone

    def usual_count(self, players: int) -> int:
        """How many there are if the option is left unset."""
        return 0

    def effects(self, pick: int) -> tuple[Effect, ...]:
        """What comes of the name that its players agree on."""
        return ()

    def is_void(self, pick: int, last_night: int | None, options: Mapping[str, Any]) -> bool:
        """Whether one of its `table_rules` makes this pick do nothing."""
        return False

    @property
    def can_be_several(self) -> bool:
        return isinstance(self.option, Number)

    def is_woken_on(self, night: int) -> bool:
        return self.wakes is Waking.EVERY_NIGHT or (self.wakes is Waking.FIRST_NIGHT and night == 1)

    def picks_on(self, night: int) -> bool:
        return self.picks_from is not None and night >= self.picks_from

    @property
    def title(self) -> Line:
        return line(f"role.{self.name}.title")

    @property
    def tag(self) -> Tag:
        return Tag(self.title, self.colour)
