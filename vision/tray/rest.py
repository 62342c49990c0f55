"""One look at a tray, and whether a later frame or look bears it out."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.reader.trouble import patch_of
from vision.reading import ALL_FACES, Die, Reading
from vision.tray import motion
from vision.tray.layout import unmoved

SAME_PATCH = 0.85


@dataclass(frozen=True)
class Rest:
    reading: Reading
    frame: Frame
    thumb: Array


def unread_die_stirs(rest: Rest, thumb: Array) -> bool:
    """Whether something the size of a die, and nothing else, has changed away from the dice that were read."""
    if not rest.reading.die_size:
        return False
    zoom = len(thumb) / len(rest.frame)
    changed = np.argwhere(cv2.absdiff(rest.thumb, thumb).max(axis=2) > motion.CHANGE)[:, ::-1] / zoom
    for die in rest.reading.dice:
        changed = changed[np.hypot(*(changed - (die.x, die.y)).T) > die.size]
    return len(changed) >= 3 and bool(0.4 < np.ptp(changed, axis=0).min() / rest.reading.die_size < 2)


def lies_still(rest: Rest, frame: Frame) -> bool:
    """Whether every die looks as it did, and all have shifted alike. A slow spin shows here."""
    shifts = []
    for die in rest.reading.dice:
        was = cv2.resize(patch_of(rest.frame, die.x, die.y, die.size), (20, 20), interpolation=cv2.INTER_AREA)
        near = cv2.resize(patch_of(frame, die.x, die.y, 4 * die.size), (80, 80), interpolation=cv2.INTER_AREA)
        likeness = cv2.matchTemplate(cv2.blur(near, (2, 2)), cv2.blur(was, (2, 2)), cv2.TM_CCOEFF_NORMED)
        _, best, _, place = cv2.minMaxLoc(likeness)
        if best < SAME_PATCH or was.std() < 1:
            return False
        shifts.append((30, 30) if likeness[29:32, 29:32].max() > best - 0.02 else place)
    return not shifts or bool(np.ptp(shifts, axis=0).max() <= 6)


def without_fixtures(reading: Reading, frame: Frame, empty: Rest | None) -> Reading:
    """Chips and stains that were there when the tray held no dice are not dice now."""
    if empty is None or empty.frame.shape != frame.shape:
        return reading
    fixtures = [thing for thing in reading.unexplained if lies_still(replace(empty, reading=Reading((thing,))), frame)]
    dice, unexplained = (
        tuple(die for die in some if die not in fixtures) for some in (reading.dice, reading.unexplained)
    )
    return replace(reading, dice=dice, unexplained=unexplained)


def agreed(first: Reading, second: Reading) -> Reading:
    """The later reading, doubting any face that the earlier one was certain was another."""
    blind = [replace(die, could_be=ALL_FACES) for die in first.dice]
    pairs = unmoved(blind, second.dice)

    def weighed(index: int, die: Die) -> Die:
        earlier = first.dice[pairs[index]] if index in pairs else die
        return replace(die, could_be=tuple(sorted({*die.could_be, earlier.face}))) if earlier.certain else die

    return replace(second, dice=tuple(weighed(index, die) for index, die in enumerate(second.dice)))
