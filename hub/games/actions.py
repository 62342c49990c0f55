"""What can be done at a table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from hub.games.lines import Line
from hub.games.seating import Who

Faces: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class Action:
    """One thing done by a player, the host or a timer. It is stored, so a new field needs a default."""

    type: str
    seat: int = 0
    target: int = 0
    name: str = ""
    faces: Faces = ()
    ones: int | None = None
    sixes: int | None = None
    yes: bool = False
    seats: tuple[int, ...] = ()
    lot: int = 0  # a random number from the table, for whatever must be drawn
    on_phones: tuple[int, ...] = ()  # also from the table
    buttons: int = 0  # likewise, as a `Who` has it

    @property
    def newcomer(self) -> Who:
        """Whom `sit` or `join` seats."""
        return Who(self.seat, self.name, self.buttons)

    @property
    def choice_id(self) -> str:
        """By which a phone says that this is what was tapped."""
        return " ".join(str(part) for part in (self.type, self.target, *self.faces))


@dataclass(frozen=True)
class Move:
    """A kind of action that may be sent from outside, and which of an Action's fields it carries."""

    needs: tuple[str, ...] = ()
    may_have: tuple[str, ...] = ()
    needs_one_of: tuple[str, ...] = ()
    deed: Line | None = None  # how undo names it; the table fills in `who`
    host_label: Line | None = None  # with one, the host's page has a button for it


@dataclass(frozen=True)
class Setup:
    """What a game starts from. The options have been checked against its declaration."""

    players: tuple[Who, ...]
    options: Mapping[str, Any] = field(default_factory=dict)
    roles: Mapping[int, str] | None = None  # fixed by a table script
    lot: int = 0
