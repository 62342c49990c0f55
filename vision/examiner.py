"""Second witness: look closely at each spot, several ways round, at the picture's full detail."""

from dataclasses import dataclass, field

import numpy as np

from vision import sheets
from vision.arrays import Array, Frame
from vision.finder import Spot, load_net, run_net, shrunk, sigmoid, softmax
from vision.render.paint import heading

# Mirror, turn (radians) and zoom. None turns the picture over: from a low camera, up must stay up.
VIEWS = ((1, 0.0, 1.0), (-1, 0.0, 1.0), (1, 0.2, 1.08), (-1, 0.2, 0.95), (1, -0.2, 1.0), (-1, -0.2, 1.08))


@dataclass
class Case:
    """A spot, and all that the looks at it have said."""

    spot: Spot
    centre: Array
    size: float
    tilt: Array = field(default_factory=lambda: np.zeros(2))
    on_edge: bool = False
    looks: list[Array] = field(default_factory=list)

    @property
    def face_chances(self) -> Array:
        return softmax(np.mean(self.looks, axis=0)[sheets.FACES])

    @property
    def faces_named(self) -> set[int]:
        """Each look's own first choice, counting from 0."""
        return {int(look[sheets.FACES].argmax()) for look in self.looks}

    @property
    def die_chance(self) -> float:
        return float(sigmoid(np.mean([look[sheets.IS_DIE] for look in self.looks])))

    @property
    def odd_chance(self) -> float:
        return float(sigmoid(np.mean([look[sheets.IS_ODD] for look in self.looks])))


class Examiner:
    def __init__(self) -> None:
        self._net = load_net("examiner")

    def look(self, picture: Frame, cases: list[Case], view: int) -> None:
        """Add one look to each case, and move the case to where that look puts the die."""
        mirror, angle, zoom = VIEWS[view]
        turn = np.array([heading(angle) * mirror, heading(angle + np.pi / 2)])
        for start in range(0, len(cases), 16):
            batch = cases[start : start + 16]
            crops = [_crop(picture, case.centre, turn, case.size / zoom) for case in batch]
            for case, look in zip(batch, run_net(self._net, sheets.examiner_input(crops)), strict=True):
                case.looks.append(look)
                if look[sheets.IS_DIE] > 0:
                    seen_as, share = case.size / zoom, 1 / len(case.looks)
                    case.centre = case.centre + share * turn.T @ look[sheets.SHIFT] * seen_as
                    case.size += share * (seen_as * float(np.exp(look[sheets.SIZE])) - case.size)
                    case.tilt = case.tilt + share * (turn.T @ look[sheets.TILT] - case.tilt)


def _crop(picture: Frame, centre: Array, turn: Array, size: float) -> Frame:
    if size > 2.4 * sheets.CROP_DIE:  # shrink first, or fine patterns would alias into pips
        whole = np.array(picture.shape[1::-1])
        low = np.clip(centre - 1.3 * size, 0, whole - 1).astype(int)
        high = np.clip(centre + 1.3 * size, low + 1, whole).astype(int)
        zoom = 1.6 * sheets.CROP_DIE / size
        shape = np.maximum(1, np.round((high - low) * zoom)).astype(int)
        picture = shrunk(picture[low[1] : high[1], low[0] : high[0]], *shape.tolist())
        centre, size = (centre - low + 0.5) * shape / (high - low) - 0.5, size * zoom
    return sheets.cut(picture, centre, turn * sheets.CROP_DIE / size, sheets.CROP)
