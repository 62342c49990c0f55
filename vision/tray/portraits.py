"""Know a die again by its picture, which is far cheaper than reading it, and shows even a slow spin."""

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.reader.trouble import patch_of
from vision.reading import Die

SIDE = 20  # pixels for one edge
ALIKE = 0.85  # correlation


def portrait_of(die: Die, frame: Frame, edges: int = 1) -> Array:
    patch = patch_of(frame, die.x, die.y, edges * die.size)
    return cv2.blur(cv2.resize(patch, (edges * SIDE, edges * SIDE), interpolation=cv2.INTER_AREA), (2, 2))


def offset_of(portrait: Array, die: Die, frame: Frame) -> Array | None:
    """How far, in edges, the portrait is found from the die's place. None if it is not within half an edge."""
    likeness = cv2.matchTemplate(portrait_of(die, frame, 2), portrait, cv2.TM_CCOEFF_NORMED)
    _, best, _, place = cv2.minMaxLoc(likeness)
    if best < ALIKE or portrait.std() < 1:
        return None
    return np.asarray((np.array(place) - SIDE / 2) / SIDE)
