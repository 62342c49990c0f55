"""The empty tray as a thumbnail, kept in step with the light and with a camera that moves."""

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.reader.segmenter import MULTIPLE, STRIDE

AREA = 208 * 120  # of a thumbnail, in pixels
LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 40)  # the offset keeps noise in the dark from counting
OTHER_LIGHT = 3.0  # times brighter or darker
SHIFTS = (0.4, 7)  # cells: any less is noise, and any more is likelier a die that has moved on a blank floor
BETTER_FIT = 0.8
DETAIL, GRAIN = 7, 3  # cells: anything broader is left out of each
OUTLIER = 0.1  # a difference in detail that can be put down to a hand or a die
NOISE = 0.012  # a mean difference that can be put down to the sensor
SAME_MARK = 0.4  # the share of a patch's contrast by which two pictures of it may differ
SAME_SMUDGE = 0.18  # likewise, once one is blurred to match the other
DEFOCUS = (0.07, 0.1, 0.13, 0.16, 0.19, 0.23, 0.28)  # edges
DRIFT = 0.3  # edges by which the empty tray can be out, after the camera has moved
MOST_CONTRAST = 0.3  # of a mark: more comes from something beside it, such as the edge of a tower
SAME_GRAIN = 0.2  # the share of the variance of the floor's finest detail by which two pictures of it may differ


def sample_of(frame: Frame) -> Frame:
    """Twice a thumbnail's width. Sampling and then halving is far quicker than averaging every pixel."""
    whole = np.array(frame.shape[1::-1])
    sides = np.clip(np.round(whole * (AREA / whole.prod()) ** 0.5 / MULTIPLE), 2, 24).astype(int) * MULTIPLE
    return cv2.resize(frame, (2 * sides).tolist())


def thumbnail_of(sample: Frame) -> Frame:
    return cv2.resize(sample, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def log_cells(thumbnail: Frame) -> Array:
    """The logarithm of each cell's colour, in which a change of light is only an offset."""
    return cv2.LUT(cv2.resize(thumbnail, None, fx=1 / STRIDE, fy=1 / STRIDE, interpolation=cv2.INTER_AREA), LOGARITHMS)


def detail_of(cells: Array, span: int = DETAIL) -> Array:
    """Without exposure, a lamp's bands or soft shadows."""
    return np.asarray(cells - cv2.blur(cells, (span, span)))


def is_in_both(one: Frame, other: Frame, middle: Array, side: int) -> bool:
    """Whether two thumbnails show the same in this square, in any light. The other may be adrift, or blurred."""
    now, then = (cv2.getRectSubPix(thumbnail, (3 * side, 3 * side), middle.tolist()) for thumbnail in (one, other))
    if _is_in_both(now, then, side):
        return True
    aligned = cv2.getRectSubPix(other, (3 * side, 3 * side), (middle + _drift(now, then, side)).tolist())
    return _is_in_both(now, aligned, side)


def _drift(now: Frame, then: Frame, side: int) -> Array:
    """Where the middle square of one patch fits the other best, to half a pixel."""
    now, then = (cv2.resize(patch, None, fx=2, fy=2) for patch in (now, then))
    rim, reach = 2 * side, round(2 * DRIFT * side)
    around = then[rim - reach : reach - rim, rim - reach : reach - rim]
    fits = cv2.matchTemplate(around, now[rim:-rim, rim:-rim], cv2.TM_CCOEFF_NORMED)
    return np.asarray((np.array(cv2.minMaxLoc(fits)[3]) - reach) / 2)


def _is_in_both(now: Frame, then: Frame, side: int) -> bool:
    """Of two patches, with the square in the middle of each."""
    square, surroundings = np.s_[side:-side, side:-side], np.s_[side // 2 : -side // 2, side // 2 : -side // 2]
    if _mismatch(now[square], then[square]) < SAME_MARK:
        return True
    softened = (cv2.GaussianBlur(now, (0, 0), blur * side) for blur in DEFOCUS)
    alike = (soft for soft in softened if _mismatch(soft[surroundings], then[surroundings]) < SAME_SMUDGE)
    # The tray's edge can outweigh a faint die beside it.
    return any(_mismatch(soft[square], then[square]) < SAME_MARK for soft in alike)


def _mismatch(one: Frame, other: Frame) -> float:
    """As a share of the first's contrast."""
    now, then = cv2.LUT(one, LOGARITHMS), cv2.LUT(other, LOGARITHMS)
    contrast, difference = (np.sqrt(np.var(patch, axis=(0, 1)).mean()) for patch in (now, now - then))
    return float(difference / np.clip(contrast, 1e-6, MOST_CONTRAST))


def _edges(cells: Array, span: int = DETAIL) -> Array:
    return detail_of(cv2.cvtColor(cells, cv2.COLOR_BGR2GRAY), span)


def _misfit(one: Array, other: Array) -> float:
    return float(np.minimum(cv2.absdiff(one, other), OUTLIER).mean())


def _alike(one: Array, other: Array) -> Array:
    return np.asarray(cv2.inRange(cv2.absdiff(one, other), np.zeros(3), np.full(3, OUTLIER)) > 0)


class Background:
    """What the tray looks like with nothing in it. It starts as the first frame, whatever that holds."""

    def __init__(self, thumbnail: Frame) -> None:
        self.thumbnail = thumbnail
        self._underneath = thumbnail  # what furniture lies on
        self.furnished = np.zeros(log_cells(thumbnail).shape[:2], bool)

    @property
    def floor(self) -> Frame:
        """Without the furniture."""
        return _pasted(self._underneath, self.furnished, self.thumbnail)

    def is_lit_like(self, thumbnail: Frame) -> bool:
        """In most of the picture, since a pale hand over black felt is no new light."""
        now, then = (one[::4, ::4] @ np.ones(3, np.float32) + 20 for one in (thumbnail, self.thumbnail))
        brighter, darker = np.count_nonzero(now > then * OTHER_LIGHT), np.count_nonzero(then > now * OTHER_LIGHT)
        return bool(max(brighter, darker) < now.size / 2)

    def shows_through(self, cells: Array) -> Array:
        """The cells that look just as the floor did, or in which its own grain shows under other light or shade."""
        floor = log_cells(self.thumbnail)
        is_unchanged = cv2.inRange(cv2.blur(cv2.absdiff(cells, floor), (5, 5)), np.zeros(3), np.full(3, NOISE)) > 0
        now, then = _edges(cells, GRAIN), _edges(floor, GRAIN)
        has_grain = cv2.blur((now - then) ** 2, (5, 5)) < SAME_GRAIN * cv2.blur(then**2, (5, 5))
        return np.asarray(is_unchanged | has_grain)

    def stabilise(self, thumbnail: Frame, cells: Array) -> Array:
        """Move to where the camera now sees the tray, and give that shift in cells."""
        before, now = _edges(log_cells(self.thumbnail)), _edges(cells)
        shift = np.array(cv2.phaseCorrelate(before, now)[0])
        if not SHIFTS[0] < np.hypot(*shift) < SHIFTS[1]:
            return np.zeros(2)
        matrix, shape = np.column_stack([np.eye(2), shift * STRIDE]), thumbnail.shape[1::-1]
        moved = cv2.warpAffine(self.thumbnail, matrix, shape, borderMode=cv2.BORDER_REPLICATE)
        # Stripes and weaves correlate at many shifts, and a hand may tip the balance.
        if _misfit(_edges(log_cells(moved)), now) > BETTER_FIT * _misfit(before, now):
            return np.zeros(2)
        # What has only now come into view is taken for floor.
        self.thumbnail = cv2.warpAffine(
            self.thumbnail, matrix, shape, thumbnail.copy(), borderMode=cv2.BORDER_TRANSPARENT
        )
        self.furnished[:] = False
        return shift

    def learn(self, thumbnail: Frame, bare: Array, furniture: Array) -> None:
        """Take these cells for floor. Furniture, such as an arm on the rim, may be lifted again."""
        if self.furnished.any():  # it may have gone from a floor that no longer looks as it did
            self.furnished &= ~bare | _alike(log_cells(thumbnail), log_cells(self.thumbnail))
        self._underneath = self.floor
        self.furnished |= cv2.dilate(furniture.view(np.uint8), np.ones((3, 3))) > 0
        self.thumbnail = _pasted(thumbnail, bare | furniture, self.thumbnail)

    def uncover(self, thumbnail: Frame, cells: Array) -> None:
        """Where furniture has been lifted, take the floor as it is now: it may have been learnt in a shadow."""
        if self.furnished.any():
            is_lifted = self.furnished & _alike(cells, log_cells(self._underneath))
            self.thumbnail = _pasted(thumbnail, is_lifted, self.thumbnail)
            self.furnished &= ~is_lifted


def _pasted(over: Frame, cells: Array, under: Frame) -> Frame:
    if not cells.any():
        return under
    where = cv2.resize(cells.view(np.uint8), under.shape[1::-1], interpolation=cv2.INTER_NEAREST)
    return cv2.copyTo(over, where, under.copy())
