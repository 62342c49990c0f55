"""What every dice game keeps. It is stored: a field keeps its name, and a new one needs a default."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from hub.games.moves import Faces
from hub.games.options import Number, Switch, option
from hub.games.seating import MOST_SEATS, Who

OPENING_ROLL = "opening_roll"
THROW = "throw"
TIE_ROLL = "tie_roll"


@dataclass(frozen=True)
class DiceOptions:
    """The options of every dice game."""

    first_seat: int | None = option(Number(None, 1, MOST_SEATS))
    tie_roll: bool = option(Switch(True))


@dataclass(frozen=True)
class Player:
    """A game leaves at 0 whatever it does not count."""

    who: Who
    standing: Literal["in", "out", "joining"] = "in"
    dice: int = 0
    chips: int = 0
    wins: int = 0
    points: int = 0
    has_thrown: bool = False  # the opening roll is no turn
    came_or_went: bool = False  # they joined or left while the game was under way


@dataclass(frozen=True)
class ScoredThrow:
    """A throw that has been scored."""

    who: Who
    phase: str
    faces: Faces
    passed_to: int | None = None
    passed_in: int | None = None  # the round


@dataclass(frozen=True)
class Turn:
    """A turn that has been played out, in a game for points."""

    round: int
    who: Who
    points: int


@dataclass(frozen=True)
class DiceState:
    """A game subclasses this, to add its own options and fields."""

    options: DiceOptions
    players: tuple[Player, ...]
    rounds: int | None  # None if the game goes on until one player is left
    phase: str = OPENING_ROLL
    round: int = 1
    starter: int = 0
    waiting: tuple[int, ...] = ()  # who is still to throw in this phase; the first is next
    rolls: tuple[tuple[int, int], ...] = ()  # seat and face, in the roll-off under way
    gone: tuple[Who, ...] = ()  # in the order of going out
    unseated: tuple[Player, ...] = ()  # they went out, and a newcomer has their seat
    last: ScoredThrow | None = None
    throws: int = 0
    winners: tuple[int, ...] = ()
    tie_rolls: tuple[tuple[Who, int], ...] = ()  # each one for the game, with its face

    @property
    def turn(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    @property
    def is_rolling_off(self) -> bool:
        return self.phase.endswith("_roll")

    @property
    def takes_newcomers(self) -> bool:
        """If not, whoever joins now plays in the next game."""
        return self.round != self.rounds or self.phase == OPENING_ROLL

    @property
    def is_for_little_ones(self) -> bool:
        return False

    @property
    def seats_in(self) -> tuple[int, ...]:
        return tuple(player.who.seat for player in self.players if player.standing == "in")

    @property
    def contenders(self) -> tuple[int, ...]:
        """The seats that are placed by their score, and one of which will win."""
        return self.seats_in

    def at(self, seat: int) -> Player:
        return next(player for player in self.players if player.who.seat == seat)

    def who(self, seat: int) -> Who:
        return self.at(seat).who

    def changed(self, seat: int, **changes: Any) -> Self:
        """With one player's fields changed."""
        players = (replace(player, **changes) if player.who.seat == seat else player for player in self.players)
        return replace(self, players=tuple(players))

    @property
    def score_name(self) -> str:
        """The field of a player that wins the game."""
        return "points"

    def score(self, player: Player) -> int:
        return int(getattr(player, self.score_name))

    def tie_break(self, player: Player) -> int:
        """What places those of equal score, below the winners. More is better."""
        return 0
