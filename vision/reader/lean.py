"""Tell a cocked die from one that only seems to lean, because the camera sees it from the side."""

import math
from collections.abc import Sequence
from statistics import median

import numpy as np

from vision.reading import Die, Reading

# Sines of angles. docs/figures.md says how they were chosen.
COCKED = 0.33  # against the other dice
OVERHEAD = 0.35  # the most that flat dice lean under a camera that looks down
LEANING = 0.45  # enough to matter under a lower camera, where leans are harder to judge
STEEP = 0.62  # too much in itself
FANS = np.linspace(0, 1.1, 12)  # extra lean across the whole picture
REMEMBERED = 12


def with_flat(flat: tuple[Die, ...], reading: Reading) -> tuple[Die, ...]:
    """The latest dice known to have lain flat: those of sure readings with enough dice to vouch for each other."""
    return (*reading.dice, *flat)[:REMEMBERED] if len(reading.dice) > 2 and reading.sure() else flat


def is_cocked(die: Die, others: Sequence[Die], span: int) -> bool:
    """`span` is the picture's longer side."""
    lean = math.hypot(*die.tilt)
    if lean > STEEP and -die.tilt[1] < 0.4 * lean:  # only a low camera explains so much, and it leans tops upwards
        return True
    overhead = len(others) > 1 and median(math.hypot(*other.tilt) for other in others) < OVERHEAD
    return bool(others) and (overhead or lean >= LEANING) and _misfit(die, others, span) > COCKED


def _misfit(die: Die, others: Sequence[Die], span: int) -> float:
    """Dice that lie flat lean alike in a picture, but for a fanning out that depends on the lens."""
    tilts = np.array([other.tilt for other in others])
    offsets = np.array([(die.x - other.x, die.y - other.y) for other in others])
    expected = tilts + FANS[:, None, None] * offsets / span  # by each other die, for each lens
    middles = np.median(expected, axis=1)
    spread = np.linalg.norm(expected - middles[:, None], axis=2).mean(axis=1)
    return float(np.linalg.norm(middles[spread < spread.min() + 0.03] - die.tilt, axis=1).min())
