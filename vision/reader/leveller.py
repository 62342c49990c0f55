"""Measure how each die leans, more finely than the examiner, which must also cope with squeezed pictures."""

import numpy as np

from vision.arrays import Array, Frame
from vision.geometry import turning
from vision.reader import tensors
from vision.reader.examiner import Candidate, cut_die
from vision.reader.finder import load_net, run_net

TURNS = (turning(0.0, 1), turning(2.4, -1))


class Leveller:
    """Measures how a die leans. For a camera's own frames, in which a face that looks narrow is one that leans."""

    def __init__(self) -> None:
        self._net = load_net("leveller")

    def tilt(self, picture: Frame, case: Candidate) -> Array:
        crops = [cut_die(picture, case.centre, case.size, turn * tensors.CROP_DIE, tensors.CROP) for turn in TURNS]
        looks = run_net(self._net, tensors.examiner_input(crops))
        return np.asarray(np.mean([look[tensors.TILT] @ turn for look, turn in zip(looks, TURNS, strict=True)], axis=0))
