"""What a good player expects of a turn. It guides the computer players, and the order of the hub's offers."""

from functools import lru_cache

from hub.games.actions import Faces
from hub.games.dice.farkle import scoring
from hub.games.dice.farkle.scoring import DICE

# By the number of dice thrown: the chance of no farkle, and about what is gained if the turn is played on well.
SURVIVAL = {1: 0.333, 2: 0.556, 3: 0.722, 4: 0.843, 5: 0.923, 6: 0.977}
GAIN = {1: 185, 2: 125, 3: 125, 4: 175, 5: 290, 6: 530}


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
