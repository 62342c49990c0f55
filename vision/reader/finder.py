"""The finder net: search a picture for places that look like the top of a die."""

from dataclasses import dataclass
from importlib.resources import files

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.geometry import turning
from vision.reader import tensors

FAINTEST = 0.1  # the least heat worth a second look
MOST_SPOTS = 120
WORKING_SIZE = 13.5  # a known die is shrunk to this edge
WIDEST = 1000  # the finest search, in pixels along the longer side
SEARCH_STEP = 1.7
TURN_STEP = np.pi / 8  # a steady shape keeps the net's buffers


@dataclass(frozen=True)
class Spot:
    """A place where the finder has marked a die."""

    centre: Array
    size: float
    heat: float
    faces: Array  # six chances
    has_landed: bool = False  # a tray's mask shows a new die here, so it is no plug or domino


def load_net(name: str) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(
        np.frombuffer((files("vision.reader") / "weights" / f"{name}.onnx").read_bytes(), np.uint8)
    )


def run_net(net: cv2.dnn.Net, batch: Array) -> Array:
    net.setInput(np.ascontiguousarray(batch.transpose(0, 3, 1, 2)))
    return np.asarray(net.forward())


def softmax(scores: Array) -> Array:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


def sigmoid(scores: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(scores / 2))


def shrunk(picture: Frame, width: int, height: int) -> Frame:
    """Halving is far quicker than area resizing by any other factor."""
    while picture.shape[1] >= 1.9 * width and min(picture.shape[:2]) > 3:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(picture, (width, height))


class Finder:
    """Marks the places in a picture that may hold a die."""

    def __init__(self, net: cv2.dnn.Net, faintest: float = FAINTEST) -> None:
        self._net, self._faintest = net, faintest

    def find(self, picture: Frame, die_size: float | None, upright: float = 0, *, between: bool = False) -> list[Spot]:
        """Spots, hottest first. Without `die_size`, every size is tried, in steps or else `between` those.

        The picture is searched as if turned by about the angle `upright`.
        """
        finest = min(1.3, WIDEST / max(picture.shape[:2]))
        if die_size:
            zooms = [min(finest, WORKING_SIZE / die_size)]
        else:
            steps = np.arange(12) + between / 2
            zooms = [zoom for zoom in (finest / SEARCH_STEP**steps).tolist() if zoom * min(picture.shape[:2]) >= 12]
        angle = round(upright / TURN_STEP) * TURN_STEP
        spots = [spot for zoom in zooms for spot in self._at(picture, zoom, angle)]
        spots.sort(key=lambda spot: -spot.heat)
        return _without_twins(spots[: 4 * MOST_SPOTS])[:MOST_SPOTS]

    def _at(self, picture: Frame, zoom: float, angle: float) -> list[Spot]:
        whole = np.array(picture.shape[1::-1])
        width, height = np.maximum(1, np.round(whole * zoom)).astype(int).tolist()
        small = _turned(shrunk(picture, width, height), angle)
        sides = np.array(small.shape[1::-1])
        brightest = float(small[::4, ::4].max())
        if brightest < 140:
            small = cv2.convertScaleAbs(small, alpha=140 / max(brightest, 25))
        small = cv2.copyMakeBorder(small, 0, -sides[1] % 8, 0, -sides[0] % 8, cv2.BORDER_REPLICATE)
        cells = run_net(self._net, tensors.finder_input(small[None]))[0]
        heat = sigmoid(cells[tensors.HEAT])
        spots = []
        for y, x in np.argwhere((heat >= self._faintest) & (heat == cv2.dilate(heat, np.ones((3, 3))))):
            cell = cells[:, y, x]
            from_the_middle = (cell[tensors.CELL_SHIFT] + (x + 0.5, y + 0.5)) * tensors.STRIDE - sides / 2
            centre = (from_the_middle @ turning(angle) / (width, height) + 0.5) * whole - 0.5
            size = float(np.exp(cell[tensors.CELL_SIZE])) * tensors.FINDER_SIZE / zoom
            spots.append(Spot(centre, size, float(heat[y, x]), softmax(cell[tensors.CELL_FACES])))
        return [spot for spot in spots if np.all(np.abs(spot.centre - whole / 2) < (whole + spot.size) / 2)]


def _turned(picture: Frame, angle: float) -> Frame:
    """On a canvas that holds all of it."""
    if not angle:
        return picture
    turn, whole = turning(angle), np.array(picture.shape[1::-1])
    sides = np.round(np.abs(turn) @ whole).astype(int)
    matrix = np.column_stack([turn, (sides - 1) / 2 - turn @ (whole - 1) / 2])
    return cv2.warpAffine(picture, matrix, sides.tolist(), borderMode=cv2.BORDER_REPLICATE)


def _without_twins(spots: list[Spot]) -> list[Spot]:
    """Of spots with much the same place and size, the first."""
    if not spots:
        return []
    places, sizes = np.array([complex(*spot.centre) for spot in spots]), np.array([spot.size for spot in spots])
    ratios = sizes[:, None] / sizes
    twins = (ratios > 0.7) & (ratios < 1.43) & (np.abs(places[:, None] - places) < 0.3 * sizes)
    kept = np.zeros(len(spots), bool)
    for index, row in enumerate(twins):
        kept[index] = not (row & kept).any()
    return [spot for spot, keep in zip(spots, kept, strict=True) if keep]
