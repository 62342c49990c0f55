"""The empty tray as a thumbnail, kept in step with the light and with a camera that moves."""

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.reader.segmenter import MULTIPLE, STRIDE

AREA = 176 * 96  # of a thumbnail, in pixels
LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 40)  # the offset keeps noise in the dark from counting
OTHER_LIGHT = 3.0  # times brighter or darker
LEAST_SHIFT = 0.4  # cells
BETTER_FIT = 0.8
OUTLIER = 0.1  # a difference in detail that can be put down to a hand or a die


def thumbnail_of(frame: Frame) -> Frame:
    whole = np.array(frame.shape[1::-1])
    sides = np.clip(np.round(whole * (AREA / whole.prod()) ** 0.5 / MULTIPLE), 2, 24).astype(int) * MULTIPLE
    # Sampling and then halving is far quicker than averaging every pixel.
    return cv2.resize(cv2.resize(frame, (2 * sides).tolist()), sides.tolist(), interpolation=cv2.INTER_AREA)


def log_cells(thumbnail: Frame) -> Array:
    """The logarithm of each cell's colour, in which a change of light is only an offset."""
    return cv2.LUT(cv2.resize(thumbnail, None, fx=1 / STRIDE, fy=1 / STRIDE, interpolation=cv2.INTER_AREA), LOGARITHMS)


def detail_of(cells: Array) -> Array:
    """Without exposure, a lamp's bands or soft shadows."""
    return np.asarray(cells - cv2.blur(cells, (7, 7)))


def _edges(cells: Array) -> Array:
    return detail_of(cv2.cvtColor(cells, cv2.COLOR_BGR2GRAY))


def _misfit(one: Array, other: Array) -> float:
    return float(np.minimum(cv2.absdiff(one, other), OUTLIER).mean())


class Background:
    """What the tray looks like with nothing in it. It starts as the first frame, whatever that holds."""

    def __init__(self, thumbnail: Frame) -> None:
        self.thumbnail = thumbnail

    def is_lit_like(self, thumbnail: Frame) -> bool:
        now, then = (sum(cv2.mean(one)) + 20 for one in (thumbnail, self.thumbnail))
        return bool(1 / OTHER_LIGHT < now / then < OTHER_LIGHT)

    def stabilise(self, cells: Array) -> Array:
        """Move to where the camera now sees the tray, and give that shift in cells."""
        before, now = _edges(log_cells(self.thumbnail)), _edges(cells)
        shift = np.array(cv2.phaseCorrelate(before, now)[0])
        if np.hypot(*shift) < LEAST_SHIFT:
            return np.zeros(2)
        matrix = np.column_stack([np.eye(2), shift * STRIDE])
        moved = cv2.warpAffine(self.thumbnail, matrix, self.thumbnail.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        # Stripes and weaves correlate at many shifts, and a hand may tip the balance.
        if _misfit(_edges(log_cells(moved)), now) > BETTER_FIT * _misfit(before, now):
            return np.zeros(2)
        self.thumbnail = moved
        return shift

    def learn(self, thumbnail: Frame, cells: Array) -> None:
        """Take these cells for bare floor."""
        where = cv2.resize(cells.view(np.uint8), thumbnail.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        self.thumbnail = cv2.copyTo(thumbnail, where, self.thumbnail.copy())
