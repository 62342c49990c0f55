"""Farkle's computer player, and the odds that it goes by."""

from functools import lru_cache

from hub.games.dice.farkle import scoring
from hub.games.dice.farkle.moves import Bank, Keep
from hub.games.dice.farkle.scoring import DICE
from hub.games.dice.farkle.state import KEEP
from hub.games.game import Intent
from hub.games.moves import Faces, Throw
from hub.games.view import View

# By the number of dice thrown: the chance of no farkle, and about what is gained if the turn is played on well.
SURVIVAL = {1: 0.333, 2: 0.556, 3: 0.722, 4: 0.843, 5: 0.923, 6: 0.977}
GAIN = {1: 185, 2: 125, 3: 125, 4: 175, 5: 290, 6: 530}
THINKING_SECONDS = 0.6


def worth_of_throwing(stake: int, dice: int) -> float:
    return SURVIVAL[dice] * stake + GAIN[dice]


def dice_after(keep: Faces, thrown: int) -> int:
    return thrown - len(keep) or DICE


@lru_cache
def offers(thrown: Faces, stake: int) -> tuple[Faces, ...]:
    """The best keep, then others by their promise, and last those that another of as many dice beats."""
    keeps = scoring.keeps(thrown)

    def rank(keep: Faces) -> tuple[bool, float]:
        points = scoring.points(keep)
        is_beaten = any(len(other) == len(keep) and scoring.points(other) > points for other in keeps)
        return is_beaten, -worth_of_throwing(stake + points, dice_after(keep, len(thrown)))

    return (*keeps[:1], *sorted(keeps[1:], key=rank))


def intent(view: View) -> Intent:
    """For the thrower, in mid-turn."""
    facts = view.facts
    stake = facts["at_stake"]
    dice = DICE - len(facts["kept"])
    least = facts["least_to_lead"] if facts["last_turns"] else facts["least_to_bank"]

    def worth_of_keeping(keep: Faces) -> float:
        raised = stake + scoring.points(keep)
        return max(worth_of_throwing(raised, dice_after(keep, dice)), raised if raised >= least else 0)

    if view.phase == KEEP:
        keep = max(map(tuple, facts["keeps"]), key=worth_of_keeping)
        return Intent(Keep(keep), THINKING_SECONDS)
    should_bank = stake >= max(least, worth_of_throwing(stake, dice))
    return Intent(Bank() if should_bank else Throw(()), THINKING_SECONDS)
