"""Farkle's computer player."""

from hub.games.dice.farkle import scoring
from hub.games.dice.farkle.rules import Bank, Keep
from hub.games.dice.farkle.scoring import DICE, dice_after, worth_of_throwing
from hub.games.dice.farkle.state import KEEP
from hub.games.game import Intent
from hub.games.moves import Faces, Throw
from hub.games.view import View

THINKING_SECONDS = 0.6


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
