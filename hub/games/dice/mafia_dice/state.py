"""What Mafia Dice keeps beyond every dice game. It is stored: a field keeps its name, and a new one needs a default."""

from collections.abc import Sequence
from dataclasses import dataclass

from hub.games.dice.state import DiceOptions, DiceState, Player
from hub.games.options import Number, OneOf, Seats, Switch, option
from hub.games.seating import Who

CHIP_ROLL = "chip_roll"
PAYOUT = "payout"
USUAL_ROUNDS = 5


@dataclass(frozen=True)
class MafiaDiceOptions(DiceOptions):
    """The options of Mafia Dice. docs/dice.md says what each means."""

    scoring: str = option(OneOf(("last_chip", "most_wins", "most_chips", "payout", "first_to")))
    rounds: int | None = option(Number(None, 1, 200))
    wins: int = option(Number(2, 1, 100))
    dice: int = option(Number(5, 1, 20))
    chips: int = option(Number(5, 1, 100))
    play_on: bool = option(Switch())
    coach: bool = option(Switch())
    coached: Sequence[int] | None = option(Seats())

    def is_coached(self, seat: int) -> bool:
        return self.coach if self.coached is None else seat in self.coached

    @property
    def with_chips(self) -> bool:
        return self.scoring in ("last_chip", "most_chips")

    @property
    def score(self) -> str:
        """The field of a player that wins the game."""
        if self.with_chips:
            return "chips"
        return "points" if self.scoring == "payout" else "wins"

    def rounds_for(self, players: int) -> int | None:
        if self.scoring in ("last_chip", "first_to"):
            return None
        usual = 2 * players if self.scoring == "most_chips" else USUAL_ROUNDS
        return self.rounds or usual


@dataclass(frozen=True)
class Round:
    """A round that has been won."""

    winner: Who
    loser: Who | None = None  # of a chip
    order: tuple[Who, ...] = ()  # of finishing, when playing on
    payments: tuple[tuple[Who, int], ...] = ()  # each payer, and their pips

    def place_of(self, who: Who) -> int:
        """Whoever missed the round comes one place below the last in it."""
        places = (place for place, other in enumerate(self.order, 1) if other.is_namesake_of(who))
        return next(places, len(self.order) + 1)


@dataclass(frozen=True)
class Feats:
    """What one player has done in their turns so far."""

    who: Who
    sixes: int = 0
    ones: int = 0
    best: int = 0  # the most dice gone in one throw
    came_close: bool = False  # they were down to one die


@dataclass(frozen=True)
class MafiaDiceState(DiceState):
    """A game of Mafia Dice."""

    options: MafiaDiceOptions
    finished: tuple[int, ...] = ()  # out of dice this round, winner first
    history: tuple[Round, ...] = ()
    feats: tuple[Feats, ...] | None = None  # None unless they have been counted from the start

    @property
    def is_for_little_ones(self) -> bool:
        return self.options.coach

    @property
    def is_decided(self) -> bool:
        """Asked when a round has ended."""
        if self.options.scoring == "first_to" and any(
            self.at(seat).wins >= self.options.wins for seat in self.seats_in
        ):
            return True
        return len(self.seats_in) == 1 or self.round == self.rounds

    @property
    def holders(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats_in if seat not in self.finished)

    @property
    def score_name(self) -> str:
        return self.options.score

    def tie_break(self, player: Player) -> int:
        return -sum(played.place_of(player.who) for played in self.history)
