"""The verifier net: a larger one, for a second opinion of each die in a tray and a finer measure of its lean."""

import numpy as np

from vision.arrays import Frame
from vision.geometry import turning
from vision.reader import tensors
from vision.reader.examiner import Candidate, cut_die
from vision.reader.finder import load_net, run_net, sigmoid, softmax

TURNS = (turning(0.0, 1), turning(2.4, -1))
FACE_SHARE = 0.85  # of the say on a face; on what kind of thing it is, the examiner has as much


class Verifier:
    """Looks again at what the examiner has. For a camera's own frames, in which a narrow face is one that leans."""

    def __init__(self) -> None:
        self._net = load_net("verifier")

    def look(self, picture: Frame, case: Candidate) -> None:
        views = [turn * tensors.PORTRAIT_DIE for turn in TURNS]
        portraits = [cut_die(picture, case.centre, case.size, view, tensors.PORTRAIT) for view in views]
        looks = run_net(self._net, tensors.verifier_input(portraits))
        tilts = [look[tensors.FINE_TILT] @ turn for look, turn in zip(looks, TURNS, strict=True)]
        mine, examiners = looks.mean(axis=0), np.mean(case.looks, axis=0)
        faces = FACE_SHARE * mine[tensors.FACES] + (1 - FACE_SHARE) * examiners[tensors.FACES]
        case.face_chances = softmax(faces)
        kinds = [tensors.IS_DIE, tensors.IS_ODD]
        case.die_chance, case.odd_chance = sigmoid((mine[kinds] + examiners[kinds]) / 2).tolist()
        case.hidden_chance = float(sigmoid(mine[tensors.IS_HIDDEN]))
        case.tilt = np.mean(tilts, axis=0)
        case.verifiers_face = int(mine[tensors.FACES].argmax())
