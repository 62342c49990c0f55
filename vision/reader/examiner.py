"""The examiner net: look closely at each spot, several ways round, at the picture's full detail."""

import math
from dataclasses import dataclass, field

import numpy as np

from vision.arrays import Array, Frame
from vision.geometry import turning
from vision.reader import tensors
from vision.reader.finder import Spot, load_net, run_net, shrunk, sigmoid, softmax

# Mirror, zoom, and two turns in radians: for a die seen from above, and for one seen from so low that up must stay up.
VIEWS = (
    (1, 1.0, 0.0, 0.0),
    (-1, 1.04, 2.4, 0.0),
    (1, 1.12, 4.0, 0.2),
    (-1, 1.0, 5.5, 0.2),
    (1, 1.06, 2.0, -0.2),
    (-1, 1.12, 0.9, -0.2),
)
FROM_ABOVE = 0.4  # the sine of the greatest lean at which a crop may be turned right round


@dataclass(eq=False)
class Candidate:
    """A spot, and all that the looks at it have said."""

    spot: Spot
    centre: Array
    size: float
    upright: float = 0.0  # the angle by which the picture is turned before each look
    tilt: Array = field(default_factory=lambda: np.zeros(2))
    spin: float | None = None
    looks: list[Array] = field(default_factory=list)
    face_chances: Array = field(default_factory=lambda: np.full(6, 1 / 6))
    die_chance: float = 0.0
    odd_chance: float = 0.0
    hidden_chance: float = 0.0
    verifiers_face: int | None = None  # an index of the chances, by that net alone

    @property
    def lean(self) -> float:
        return math.hypot(*self.tilt)

    @property
    def is_verified(self) -> bool:
        return self.verifiers_face is not None

    def gap_to(self, other: "Candidate") -> float:
        return math.dist(self.centre, other.centre)

    def add(self, look: Array, turn: Array, seen_as: float) -> None:
        """Weigh one more look, and move to where it puts the die."""
        self.looks.append(look)
        share = 1 / len(self.looks)
        mean = np.sum(self.looks, axis=0) * share
        self.face_chances = softmax(mean[tensors.FACES])
        self.die_chance, self.odd_chance = sigmoid(mean[[tensors.IS_DIE, tensors.IS_ODD]]).tolist()
        if look[tensors.IS_DIE] > 0:
            self.centre = self.centre + look[tensors.SHIFT] @ turn * (share * seen_as)
            self.size += share * (seen_as * math.exp(look[tensors.SIZE]) - self.size)
            self.tilt = self.tilt + share * (look[tensors.TILT] @ turn - self.tilt)


class Examiner:
    """Looks closely at each candidate, and says whether it is a die and which face is up."""

    def __init__(self) -> None:
        self._net = load_net("examiner")

    def look(self, picture: Frame, cases: list[Candidate], view: int) -> None:
        """Add one look to each case."""
        mirror, zoom, *angles = VIEWS[view]
        free, slight = (turning(angle, mirror) for angle in angles)
        for start in range(0, len(cases), 16):
            batch = [
                (case, (free if case.lean < FROM_ABOVE else slight) @ turning(case.upright))
                for case in cases[start : start + 16]
            ]
            crops = [
                cut_die(picture, case.centre, case.size / zoom, turn * tensors.CROP_DIE, tensors.CROP)
                for case, turn in batch
            ]
            for (case, turn), look in zip(batch, run_net(self._net, tensors.examiner_input(crops)), strict=True):
                case.add(look, turn, case.size / zoom)


def cut_die(picture: Frame, centre: Array, size: float, linear: Array, side: int) -> Frame:
    """As `tensors.cut`, but `linear` takes offsets in edges of a die of this `size`."""
    if size > 2.4 * tensors.CROP_DIE:  # shrink first, or fine patterns would alias into pips
        whole = np.array(picture.shape[1::-1])
        low = np.clip(centre - 1.3 * size, 0, whole - 1).astype(int)
        high = np.clip(centre + 1.3 * size, low + 1, whole).astype(int)
        zoom = 1.6 * tensors.CROP_DIE / size
        shape = np.maximum(1, np.round((high - low) * zoom)).astype(int)
        picture = shrunk(picture[low[1] : high[1], low[0] : high[0]], *shape.tolist())
        centre, size = (centre - low + 0.5) * shape / (high - low) - 0.5, size * zoom
    return tensors.cut(picture, centre, linear / size, side)
