"""Tell a cocked die from one that only seems to lean, because the camera sees it from the side."""

import math
from collections.abc import Sequence
from statistics import median

import numpy as np

from vision.arrays import Array
from vision.reading import Die, Lean

# Sines of angles. docs/figures.md says how they were chosen.
COCKED = 0.33  # against the other dice in the picture
COCKED_IN_A_TRAY = 0.24  # likewise, by the verifier
SAME_LEAN = 0.17
OVERHEAD = 0.35  # the most that flat dice lean under a camera that looks down
LEANING = 0.45  # enough to matter under a lower camera, where leans are harder to judge
STEEP = 0.62  # too much in itself
STEEP_ALONE = 0.52  # likewise, with no other die to go by
STEEPEST = 0.77  # too much even for a low camera
TILTED = 0.25  # a camera under which flat dice lean so much has a top and a bottom
SCATTERS = 3  # a die is cocked only if it strays so many times further than flat dice do
FANS = np.linspace(0, 1.1, 12)  # extra lean across the whole picture
USUAL_FAN = 0.6
REMEMBERED = 16


def with_flat(flat: tuple[Die, ...], dice: Sequence[Die]) -> tuple[Die, ...]:
    """The latest dice that lay flat, as far as could be told."""
    return (*(die for die in dice if die.certain), *flat)[:REMEMBERED]


def upright_by(flat: Sequence[Die]) -> float:
    """The angle to turn a picture by, so that tops lean upwards. Only then can the nets tell a top from a side."""
    if not flat:
        return 0.0
    x, y = np.median([die.tilt for die in flat], axis=0)
    return math.atan2(x, -y) if math.hypot(x, y) > TILTED else 0.0


def camera_lean(flat: Sequence[Die], shape: tuple[int, ...]) -> Lean:
    """How these dice would lean in the middle of a picture of this shape."""
    offsets = np.array([(die.x, die.y) for die in flat]) - np.array(shape[1::-1]) / 2
    tilts = np.array([die.tilt for die in flat]) - USUAL_FAN * offsets / max(shape[:2])
    x, y = np.median(tilts, axis=0).tolist()
    return x, y


def flat_die_for(lean: Lean, shape: tuple[int, ...]) -> Die:
    """A die in the middle of the picture, which stands for those that once showed the camera's lean."""
    return Die(face=1, x=shape[1] / 2, y=shape[0] / 2, size=1, confidence=1, could_be=(1,), tilt=lean)


def leans_like(die: Die, other: Die, shape: tuple[int, ...]) -> bool:
    misfit, _ = _misfit(die, [other], max(shape[:2]))
    return misfit < SAME_LEAN


def is_cocked(
    die: Die, others: Sequence[Die], flat: Sequence[Die], shape: tuple[int, ...], *, is_levelled: bool
) -> bool:
    """`others` are in the same picture, which has this `shape`, and `flat` are from earlier ones."""
    references, span = [*others, *flat], max(shape[:2])
    if is_levelled and not references:  # either it or the camera leans, and only the table can say which
        return math.hypot(*camera_lean([die], shape)) > OVERHEAD
    if is_levelled:
        misfit, scatter = _misfit(die, references, span)
        if misfit > min(max(SCATTERS * scatter, COCKED_IN_A_TRAY), COCKED):
            return True
    return not flat and _is_plainly_cocked(die, others, span)


def _is_plainly_cocked(die: Die, others: Sequence[Die], span: int) -> bool:
    """For a camera whose own lean is not known."""
    lean = math.hypot(*die.tilt)
    is_upwards = -die.tilt[1] > 0.4 * lean  # as a low camera leans tops
    if not others:
        return lean > (STEEPEST if is_upwards else STEEP_ALONE)
    if lean > STEEP and not is_upwards:
        return True
    misfit, _ = _misfit(die, others, span)
    overhead = len(others) > 1 and median(math.hypot(*other.tilt) for other in others) < OVERHEAD
    return (overhead or lean >= LEANING) and misfit > COCKED


def _misfit(die: Die, others: Sequence[Die], span: int) -> tuple[float, float]:
    """How far a die's lean strays from what the others lead one to expect, and how far theirs do.

    Dice that lie flat lean alike in a picture, but for a fanning out that depends on the lens.
    """
    tilts = np.array([other.tilt for other in others])
    offsets = np.array([(die.x - other.x, die.y - other.y) for other in others])
    expected = tilts + FANS[:, None, None] * offsets / span  # by each other die, for each lens
    middles = np.median(expected, axis=1)
    strays: Array = np.linalg.norm(expected - middles[:, None], axis=2)
    spread = strays.mean(axis=1)
    misfit = np.linalg.norm(middles[spread < spread.min() + 0.03] - die.tilt, axis=1).min()
    return float(misfit), float(np.median(strays[spread.argmin()]))
