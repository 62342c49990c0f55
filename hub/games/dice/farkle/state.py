"""What a game of Farkle keeps. It is stored: a field keeps its name, and a new one needs a default."""

from dataclasses import dataclass, replace
from typing import Self

from hub.games.dice.farkle.scoring import DICE, SMALLEST_SCORE, keeps_to_offer
from hub.games.dice.state import THROW, DiceOptions, DiceState, Player
from hub.games.moves import Faces
from hub.games.options import Number, option
from hub.games.seating import Who

KEEP = "keep"


@dataclass(frozen=True)
class FarkleOptions(DiceOptions):
    """The options of Farkle. docs/farkle.md says what each means."""

    target: int = option(Number(10_000, 1, 100_000))
    opening: int = option(Number(500, 0, 10_000))


@dataclass(frozen=True)
class Highlights:
    """One player's game so far, for the recap."""

    who: Who
    best_turn: int = 0
    farkles: int = 0
    worst_loss: int = 0
    hot_dice: int = 0


@dataclass(frozen=True)
class FarkleState(DiceState):
    """The state of a game of Farkle.

    `waiting` holds all who have yet to play this round. `rounds` is None until the last turns begin.
    """

    options: FarkleOptions
    at_stake: int = 0
    kept: Faces = ()  # since the thrower last had all six
    offered: int = 0  # which of the keeps the buttons are on
    records: tuple[Highlights, ...] = ()

    @property
    def thrower(self) -> Player:
        return self.at(self.waiting[0])

    @property
    def dice_left(self) -> int:
        return DICE - len(self.kept)

    @property
    def is_mid_turn(self) -> bool:
        return self.phase == KEEP or (self.phase == THROW and self.at_stake > 0)

    @property
    def are_last_turns(self) -> bool:
        return self.rounds is not None

    @property
    def thrown(self) -> Faces:
        """The dice that the thrower is choosing from."""
        return tuple(sorted(self.last.faces)) if self.last and self.phase == KEEP else ()

    @property
    def keeps(self) -> tuple[Faces, ...]:
        """The one on offer comes first, and then those that would be offered next."""
        keeps = keeps_to_offer(self.thrown, self.at_stake)
        return (*keeps[self.offered :], *keeps[: self.offered])

    @property
    def least_to_bank(self) -> int:
        return SMALLEST_SCORE if self.thrower.points else max(SMALLEST_SCORE, self.options.opening)

    @property
    def may_bank(self) -> bool:
        return self.at_stake >= self.least_to_bank

    @property
    def least_to_lead(self) -> int:
        """What the thrower must bank to have more than anyone else."""
        best = max(self.at(seat).points for seat in self.seats_in if seat != self.turn)
        return max(self.least_to_bank, best - self.thrower.points + SMALLEST_SCORE)

    def record_of(self, who: Who) -> Highlights:
        """It follows a player who leaves and joins again in another seat."""
        return next((record for record in self.records if record.who.is_namesake_of(who)), Highlights(who))

    def with_record(self, record: Highlights) -> Self:
        others = (other for other in self.records if not other.who.is_namesake_of(record.who))
        return replace(self, records=(*others, record))
