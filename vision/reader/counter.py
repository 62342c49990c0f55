"""The counter net: turn a doubtful die's top face square, and count its pips again."""

import numpy as np

from vision.arrays import Array, Frame
from vision.geometry import turning
from vision.reader import tensors
from vision.reader.examiner import Candidate, cut_die
from vision.reader.finder import load_net, run_net

# Quarter turns, mirror and zoom.
VIEWS = ((0, 1, 1.0), (1, -1, 1.06), (2, -1, 0.95), (3, 1, 1.03))


class PipCounter:
    """Counts the pips of a levelled close-up."""

    def __init__(self) -> None:
        self._net = load_net("counter")

    def spin(self, picture: Frame, case: Candidate) -> float:
        """The angle that turns its levelled top face square."""
        level = tensors.levelling(case.tilt)
        # An eighth of a turn reverses the spin, so the difference of two such looks is their sum.
        first, second = self._looks(picture, case, [level, turning(np.pi / 4) @ level])[:, tensors.SPIN]
        return float(np.angle(complex(*first - second)) / 4)

    def count(self, picture: Frame, case: Candidate) -> Array:
        """A score for each face: the logarithm of its chance, give or take a constant."""
        level = tensors.levelling(case.tilt)
        angle = self.spin(picture, case) if case.spin is None else case.spin
        views = [turning(angle + turns * np.pi / 2, mirror) @ level * zoom for turns, mirror, zoom in VIEWS]
        return np.asarray(self._looks(picture, case, views)[:, tensors.FACES].mean(axis=0))

    def _looks(self, picture: Frame, case: Candidate, views: list[Array]) -> Array:
        closeups = [
            cut_die(picture, case.centre, case.size, view * tensors.CLOSEUP_DIE, tensors.CLOSEUP) for view in views
        ]
        return run_net(self._net, tensors.counter_input(closeups))
