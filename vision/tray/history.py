"""Look back from a die that has been read, to find when it came."""

from collections import deque

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.reading import Die
from vision.tray.appearances import ONE_GO, Appearance
from vision.tray.background import LOGARITHMS
from vision.tray.observations import Observation

REMEMBERED = 2.5  # seconds of pictures with a hand in them
SIDE = 16  # pixels for one edge
WINDOW = 7  # pixels: a pip and its surroundings, or a corner
LEAST_WINDOWS = 10
SAME_DETAIL = 0.12  # the share of a window's variance by which two pictures of it may differ
# In the logarithm of a colour.
LEAST_VARIANCE = 0.004
BRIGHTER = 0.3  # than it is with the hand gone


class ViewHistory:
    """The last few seconds of views. The mask takes a die that peeps between fingers for part of the hand."""

    def __init__(self) -> None:
        self._clocks: deque[tuple[float, float, float]] = deque(maxlen=60)
        self._samples: deque[tuple[float, Frame]] = deque()

    def add(self, view: Observation) -> None:
        self._clocks.append((view.now, view.hand_seconds, view.handless_seconds))
        if view.has_hand and view.changed_at == view.now:
            self._samples.append((view.now, view.sample))
        while self._samples and self._samples[0][0] < view.now - REMEMBERED:
            self._samples.popleft()

    def appearance_of(self, die: Die, view: Observation, showed_at: float) -> Appearance:
        bare_at = view.last_bare(die)
        peeped_at = self._first_peep(die, view, bare_at, showed_at)
        times, with_hand, handless = np.array(self._clocks).T
        at_peep, at_showing = np.interp((peeped_at, showed_at), times, with_hand).tolist()
        handless_seconds = float(np.interp(max(bare_at, peeped_at - ONE_GO), times, handless))
        return Appearance(bare_at, showed_at, at_showing, handless_seconds, showed_at - peeped_at, at_showing - at_peep)

    def _first_peep(self, die: Die, view: Observation, bare_at: float, showed_at: float) -> float:
        """When some part of the die first looked just as it does now."""
        covered = [(time, sample) for time, sample in self._samples if bare_at < time < showed_at]
        if not covered:
            return showed_at
        lying, floor = (_patch(picture, die, view) for picture in (view.sample, view.floor))
        own = np.minimum(_variance(lying), _variance(lying - floor))  # the floor's grain is no sign of a die
        for time, sample in covered:
            difference = _patch(sample, die, view) - lying
            is_alike = (_variance(difference) < SAME_DETAIL * own) & (_mean(difference) < BRIGHTER)
            if np.count_nonzero(is_alike & (own > LEAST_VARIANCE)) >= LEAST_WINDOWS:
                return time
        return showed_at


def _patch(picture: Frame, die: Die, view: Observation) -> Array:
    """The die with half a window round it, from a picture of any scale. In logarithms, shade is only an offset."""
    side = SIDE + WINDOW - 1
    zoom = np.divide(picture.shape[1::-1], view.frame.shape[1::-1])
    middle = (np.array([die.x, die.y]) + 0.5) * zoom - 0.5
    width = max(2, round(die.size * zoom.mean() * side / SIDE))
    square = cv2.getRectSubPix(picture, (width, width), middle.tolist())
    return cv2.LUT(cv2.resize(square, (side, side), interpolation=cv2.INTER_AREA), LOGARITHMS)


def _mean(patch: Array) -> Array:
    """Of each window whose middle is on the die."""
    margin = WINDOW // 2
    return np.asarray(cv2.blur(patch, (WINDOW, WINDOW))[margin:-margin, margin:-margin].mean(axis=2))


def _variance(patch: Array) -> Array:
    return np.asarray(_mean(patch**2) - _mean(patch) ** 2)
