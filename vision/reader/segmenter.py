"""A small net that labels each part of a thumbnail as floor, die or hand, given the empty tray beside it."""

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.reader.finder import load_net, run_net

STRIDE = 2  # pixels of a thumbnail to a cell of its mask
MULTIPLE = 16  # a thumbnail's sides are multiples of this
LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 12)


class Segmenter:
    """Labels a thumbnail as floor, die or hand. Not for sharing between threads."""

    def __init__(self) -> None:
        self._net = load_net("segmenter")

    def labels(self, thumbnail: Frame, background: Frame) -> Array:
        """A `Label` for each cell."""
        floor, die, hand = run_net(self._net, segmenter_input(thumbnail, background)[None])[0]
        return np.asarray((np.maximum(die, hand) > floor) * (np.uint8(1) + (hand > die)))


def segmenter_input(thumbnail: Frame, background: Frame) -> Array:
    """The thumbnail, and how it differs from the background. In logarithms, a change of light is only an offset."""
    seen, before = (LOGARITHMS[picture[::8, ::8]].reshape(-1, 3) for picture in (thumbnail, background))
    exposures = np.partition(seen - before, len(seen) // 2, axis=0)[len(seen) // 2]
    looks, changes = 1.5 * (LOGARITHMS - seen.mean()), 2.5 * LOGARITHMS
    planes = np.empty((6, *thumbnail.shape[:2]), np.float32)  # as the net takes them, which saves a copy
    for colour, (now, then) in enumerate(zip(cv2.split(thumbnail), cv2.split(background), strict=True)):
        planes[colour] = cv2.LUT(now, looks)
        planes[3 + colour] = cv2.LUT(now, changes - 2.5 * exposures[colour]) - cv2.LUT(then, changes)
    return planes.transpose(1, 2, 0)
