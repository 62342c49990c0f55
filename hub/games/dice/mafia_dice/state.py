"""What Mafia Dice keeps beyond every dice game. It is stored: a field keeps its name, and a new one needs a default."""

from dataclasses import dataclass

from hub.games.dice.state import DiceOptions, DiceState, Player
from hub.games.options import Number, OneOf, Switch, option
from hub.games.seating import Who

CHIP_ROLL = "chip_roll"
PAYOUT = "payout"
USUAL_ROUNDS = 5


@dataclass(frozen=True)
class MafiaDiceOptions(DiceOptions):
    """The options of Mafia Dice. docs/dice.md says what each means."""

    scoring: str = option(OneOf(("last_chip", "most_wins", "most_chips", "payout")))
    rounds: int | None = option(Number(None, 1, 200))
    dice: int = option(Number(5, 1, 20))
    chips: int = option(Number(5, 1, 100))
    play_on: bool = option(Switch())
    coach: bool = option(Switch())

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
        if self.scoring == "last_chip":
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
class MafiaDiceState(DiceState):
    """A game of Mafia Dice."""

    options: MafiaDiceOptions
    finished: tuple[int, ...] = ()  # out of dice this round, winner first
    history: tuple[Round, ...] = ()

    @property
    def holders(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats_in if seat not in self.finished)

    @property
    def score_name(self) -> str:
        return self.options.score

    def tie_break(self, player: Player) -> int:
        return -sum(played.place_of(player.who) for played in self.history)
