"""Measure how each die leans and whether all its top shows, more finely than the examiner can in a squeezed picture."""

import numpy as np

from vision.arrays import Frame
from vision.geometry import turning
from vision.reader import tensors
from vision.reader.examiner import Candidate, cut_die
from vision.reader.finder import load_net, run_net, sigmoid

TURNS = (turning(0.0, 1), turning(2.4, -1))


class Leveller:
    """Measures how a die leans. For a camera's own frames, in which a face that looks narrow is one that leans."""

    def __init__(self) -> None:
        self._net = load_net("leveller")

    def look(self, picture: Frame, case: Candidate) -> None:
        crops = [cut_die(picture, case.centre, case.size, turn * tensors.CROP_DIE, tensors.CROP) for turn in TURNS]
        looks = run_net(self._net, tensors.examiner_input(crops))
        case.tilt = np.mean([look[tensors.TILT] @ turn for look, turn in zip(looks, TURNS, strict=True)], axis=0)
        case.hidden_chance = float(sigmoid(looks[:, tensors.IS_ODD].mean(axis=0)))
