"""Know a die again by its picture, which is far cheaper than reading it, and shows even a slow spin."""

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.reader.finder import shrunk
from vision.reading import Die

SIDE = 20  # pixels for one edge
ALIKE = 0.85  # a correlation
SAME_PICTURE = 0.75  # likewise, on a die that lies elsewhere
OTHER_PIP = 0.4  # the share of a face's contrast by which some spot on it differs
RIM = 3  # pixels
BLANK = 0.005
TURNS = 48


class Template:
    """A die's top face as it lay when it was read."""

    def __init__(self, die: Die, frame: Frame) -> None:
        self._detail = _surroundings(die, frame)[SIDE // 2 : -SIDE // 2, SIDE // 2 : -SIDE // 2]
        self.colour = _body_colour(die, frame)

    def offset_in(self, frame: Frame, die: Die, *, pip_by_pip: bool = False) -> Array | None:
        """How far from the die's place it is found, in edges. None if it is not within half an edge.

        Most of a likeness is in the outline, so another face in the same pose can pass, as can the bare floor beside
        a tower's edge. Neither does `pip_by_pip`.
        """
        surroundings = _surroundings(die, frame)
        _, best, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(surroundings, self._detail, cv2.TM_CCOEFF_NORMED))
        if best < ALIKE or self._detail.std() < BLANK:
            return None
        if pip_by_pip and not _have_the_same_pips(self._detail, surroundings[y : y + SIDE, x : x + SIDE]):
            return None
        return np.asarray((np.array([x, y]) - SIDE / 2) / SIDE)

    def is_at(self, frame: Frame, die: Die, within: float, *, pip_by_pip: bool = False) -> bool:
        offset = self.offset_in(frame, die, pip_by_pip=pip_by_pip)
        return offset is not None and bool(np.hypot(*offset) <= within)

    def is_like(self, other: "Template") -> bool:
        """Whether they show the same picture on the face, however it is turned."""
        rings = self._rings()
        likeness = cv2.matchTemplate(np.vstack([rings, rings]), other._rings(), cv2.TM_CCOEFF_NORMED)
        return bool(likeness.max() > SAME_PICTURE)

    def _rings(self) -> Array:
        """The middle of the face, with a row for each direction."""
        middle = (SIDE - 1) / 2
        return cv2.warpPolar(self._detail, (SIDE // 2, TURNS), (middle, middle), 0.4 * SIDE, cv2.INTER_LINEAR)


def _surroundings(die: Die, frame: Frame) -> Array:
    """Two edges square, with only the detail: the bands of a lamp or the edge of a shadow may cross a die."""
    side = int(2 * die.size)
    height, width = frame.shape[:2]
    left, top = (min(max(0, int(at - die.size) - 1), end - 1) for at, end in ((die.x, width), (die.y, height)))
    near = cv2.cvtColor(frame[top : top + side + 4, left : left + side + 4], cv2.COLOR_BGR2GRAY)  # a third of the work
    square = cv2.getRectSubPix(near, (side, side), (die.x - left, die.y - top))
    grey = shrunk(square, 2 * SIDE, 2 * SIDE).astype(np.float32)
    return np.asarray(cv2.GaussianBlur(grey, (3, 3), 0) / (cv2.blur(grey, (9, 9)) + 10))


def _have_the_same_pips(one: Array, other: Array) -> bool:
    one, other = one[RIM:-RIM, RIM:-RIM], other[RIM:-RIM, RIM:-RIM]
    difference = one - other
    return bool(np.abs(difference - difference.mean()).max() < OTHER_PIP * max(np.ptp(one), np.ptp(other)))


def _body_colour(die: Die, frame: Frame) -> Array:
    """Most of a face is not pips, so the median is the body."""
    side = max(1, int(0.85 * die.size))
    face = cv2.getRectSubPix(frame, (side, side), (die.x, die.y))
    return np.asarray(np.median(face[::2, ::2].reshape(-1, 3), axis=0) + 1)
