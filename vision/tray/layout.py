"""Compare two layouts of dice: which are the same dice, lying where they lay?"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from vision.arrays import Array
from vision.reading import Die

NEAR = 0.4  # of an edge
JOLT = 1.0  # the shift, in edges, that one die alone can vouch for


def unmoved(before: Sequence[Die], after: Sequence[Die]) -> dict[int, int]:
    """For each die of `after` that has not moved, its index in `before`. The camera may have been bumped."""
    if not before or not after:
        return {}
    size = float(np.median([die.size for die in after]))
    steps = _places(after)[:, None] - _places(before)
    alike = np.array([[bool(set(new.could_be) & set(old.could_be)) for old in before] for new in after])
    best = _pairs(steps, alike, NEAR * size)
    for shift in steps[alike]:
        if len(best) == min(len(before), len(after)):
            break
        pairs = _pairs(steps - shift, alike, NEAR * size)
        # Among many dice a few line up by chance, so a far shift needs nearly all of them.
        if np.hypot(*shift) < JOLT * size:
            enough = min(len(before), len(after), 2) if len(before) == len(after) or len(after) == 1 else 2
        else:
            enough = max(2 if len(before) == len(after) else 3, round(0.8 * min(len(before), len(after))))
        if len(pairs) > len(best) and len(pairs) >= enough:
            best = pairs
    return best


def _places(dice: Sequence[Die]) -> Array:
    return np.array([(die.x, die.y) for die in dice])


def _pairs(steps: Array, alike: Array, reach: float) -> dict[int, int]:
    close = alike & (np.hypot(steps[..., 0], steps[..., 1]) < reach)
    return {int(new): int(old) for new, old in np.argwhere(close)}


def among(dice: Sequence[Die], others: Sequence[Die]) -> bool:
    """Whether the faces could all be left over from `others`."""
    surplus = Counter(die.face for die in dice if die.certain) - Counter(die.face for die in others if die.certain)
    return len(dice) <= len(others) and surplus.total() <= sum(not die.certain for die in others)
