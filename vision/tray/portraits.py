"""Know a die again by its picture, which is far cheaper than reading it, and shows even a slow spin."""

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.reader.finder import shrunk
from vision.reading import Die

SIDE = 20  # pixels for one edge
# Correlations.
ALIKE = 0.8
UNMOVED = 0.88  # a round die that spins can be alike to itself, but not so much


def portrait_of(die: Die, frame: Frame) -> Array:
    return _surroundings(die, frame)[SIDE // 2 : -SIDE // 2, SIDE // 2 : -SIDE // 2]


def _surroundings(die: Die, frame: Frame) -> Array:
    """Two edges square, with only the detail: the bands of a lamp or the edge of a shadow may cross a die."""
    side = 2 * die.size
    square = cv2.getRectSubPix(frame, (int(side), int(side)), (die.x, die.y))
    grey = cv2.cvtColor(shrunk(square, 2 * SIDE, 2 * SIDE), cv2.COLOR_BGR2GRAY).astype(np.float32)
    return np.asarray(cv2.GaussianBlur(grey, (3, 3), 0) / (cv2.blur(grey, (9, 9)) + 10))


def offset_of(portrait: Array, die: Die, frame: Frame, least: float = ALIKE) -> Array | None:
    """How far, in edges, the portrait is found from the die's place. None if it is not within half an edge."""
    likeness = cv2.matchTemplate(_surroundings(die, frame), portrait, cv2.TM_CCOEFF_NORMED)
    _, best, _, place = cv2.minMaxLoc(likeness)
    if best < least or portrait.std() < 0.005:
        return None
    return np.asarray((np.array(place) - SIDE / 2) / SIDE)
