"""What the hub has learnt about its tray. None of it is required."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.reading import Lean

SCENE = (48, 27)
Area = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the picture


@dataclass(frozen=True)
class Calibration:
    """What the hub has learnt of one camera's view."""

    die_share: float | None = None  # a die's edge, as a share of the picture's width
    area: Area | None = None
    scene: str | None = None  # the whole view, tiny and grey, in hexadecimal: how a moved camera is noticed
    lean: Lean | None = None  # of a die that lies flat in the middle of the area


def within(frame: Frame, area: Area | None) -> Frame:
    if area is None:
        return frame
    left, top, right, bottom = (np.array(area) * np.tile(frame.shape[1::-1], 2)).astype(int)
    return frame[top : max(bottom, top + 16), left : max(right, left + 16)]


def scene_of(frame: Frame) -> str:
    grey = cv2.cvtColor(np.ascontiguousarray(frame[::4, ::4]), cv2.COLOR_BGR2GRAY)
    return cv2.resize(grey, SCENE, interpolation=cv2.INTER_AREA).tobytes().hex()


def has_moved(before: str, after: str) -> bool:
    """Whether the edges in the view lie elsewhere. Light alone leaves them, and a blank view cannot tell."""
    edges = [_edges(scene) for scene in (before, after)]
    if min(edge.std() for edge in edges) < 0.02:
        return False
    return bool(np.corrcoef(edges[0].ravel(), edges[1].ravel())[0, 1] < 0.6)


def _edges(scene: str) -> Array:
    grey = np.log(np.frombuffer(bytes.fromhex(scene), np.uint8).reshape(SCENE[::-1]).astype(np.float32) + 10)
    return np.asarray(cv2.GaussianBlur(grey, (0, 0), 0.8) - cv2.GaussianBlur(grey, (0, 0), 3))
