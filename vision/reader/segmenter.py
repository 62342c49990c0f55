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
        return np.asarray((np.maximum(die, hand) > floor) * (1 + (hand > die)), np.uint8)


def segmenter_input(thumbnail: Frame, background: Frame) -> Array:
    """The thumbnail, and how it differs from the background. In logarithms, a change of light is only an offset."""
    seen = cv2.LUT(thumbnail, LOGARITHMS)
    change = seen - cv2.LUT(background, LOGARITHMS)
    samples = change[::8, ::8].reshape(-1, 3)
    exposure = np.partition(samples, len(samples) // 2, axis=0)[len(samples) // 2]
    level = float(seen[::8, ::8].mean())
    both = cv2.merge([seen, change])
    scaling = np.column_stack([np.diag([1.5] * 3 + [2.5] * 3), [-1.5 * level] * 3 + list(-2.5 * exposure)])
    return np.asarray(cv2.transform(both, scaling))
