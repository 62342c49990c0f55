"""Compare thumbnails of the tray, allowing for the light and for the camera's own movement."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array, Frame

PIXELS = 192 * 108
NEIGHBOURS = np.ones((3, 3), np.uint8)
GRAIN = 9  # grey levels that noise and compression may explain
SHADING = 0.09  # and the share of a place's brightness that uneven light may
SHADOWS = (0.42, 1.9)  # the least and the most light on one place, against the rest of the picture
WHITE_BALANCE = (0.8, 1.25)  # likewise on one colour
TINT = 0.15  # radians; a shadow turns the floor's colour no further
BANDS = 0.04  # rows both brighter and darker by this much are a lamp's doing
EDGE = 22  # grey levels of contrast
FEWEST_EDGES = 0.025  # the share of a picture that must be edges, to judge its sharpness or its movement by
SEAM = 35
BURNT_OUT = 248
MUCH_BURNT = 0.03  # the share of a picture from which burnt-out colours would mislead about the light
DARKEST = 20  # a thumbnail with nothing brighter shows nothing
DIMMED = 2.5  # times; a picture with so much less light is too coarse to stand for the brighter one
NEARLY_ALL = 0.75  # of a picture; black walls or a black floor show no change of light
FEWEST_CORNERS = 3


class Thumb:
    """A small copy of a frame. Colour is kept, since a red die on green felt can be invisible in grey."""

    def __init__(self, pixels: Array) -> None:
        self.pixels = pixels

    @classmethod
    def of(cls, frame: Frame) -> "Thumb":
        height, width = frame.shape[:2]
        zoom = min(0.5, (PIXELS / (height * width)) ** 0.5)
        width = max(16, round(width * zoom / 2) * 2)
        height = max(16, round(height * zoom / 2) * 2)
        sampled = cv2.resize(frame, (2 * width, 2 * height), interpolation=cv2.INTER_NEAREST)
        return cls(cv2.resize(sampled, (width, height)))

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]

    @cached_property
    def brightest(self) -> float:
        return cv2.norm(self.pixels, cv2.NORM_INF)

    @property
    def is_dark(self) -> bool:
        return self.brightest < DARKEST

    @cached_property
    def is_burnt(self) -> bool:
        """Whether much of it is too bright for the camera, in one colour at least."""
        return self.brightest > BURNT_OUT and bool(np.mean(self.pixels[3::8, 3::8] > BURNT_OUT) > MUCH_BURNT)

    @cached_property
    def level(self) -> Array:
        """Brightness, never zero."""
        return self.grey + np.float32(3)

    @cached_property
    def hues(self) -> Array:
        """Of a sample of pixels, each colour against the brightness."""
        return np.asarray(((self.pixels[3::8, 3::8] + np.float32(3)) / self.level[3::8, 3::8, None]).reshape(-1, 3))

    @cached_property
    def grey(self) -> Array:
        return cv2.cvtColor(self.pixels, cv2.COLOR_BGR2GRAY)

    @cached_property
    def planes(self) -> Sequence[Array]:
        """Blue, green and red, which are quicker to work on apart."""
        return cv2.split(self.pixels)

    @cached_property
    def bounds(self) -> list[tuple[Array, Array]]:
        """For each plane, the least and the most that each pixel may show if the picture only trembles or blurs."""
        return [(cv2.erode(plane, NEIGHBOURS), cv2.dilate(plane, NEIGHBOURS)) for plane in self.planes]

    @cached_property
    def contrast(self) -> Array:
        return strongest([cv2.subtract(highest, lowest) for lowest, highest in self.bounds])

    @cached_property
    def keenness(self) -> Array:
        """A hundred over each pixel's slack."""
        return np.asarray(100 / (strongest(self.planes) * np.float32(SHADING) + np.float32(GRAIN)))

    @cached_property
    def edges(self) -> Array:
        return np.asarray(self.contrast > EDGE).view(np.uint8)

    @cached_property
    def has_edges(self) -> bool:
        return cv2.countNonZero(self.edges) > FEWEST_EDGES * self.edges.size

    @cached_property
    def seams(self) -> Array:
        """A mask of the strong, broad edges, such as the tray's walls have, and their surroundings."""
        broad = Thumb(cv2.blur(self.pixels, (3, 3))).contrast
        return cv2.dilate((broad > SEAM).view(np.uint8), NEIGHBOURS)

    @cached_property
    def detail(self) -> Array:
        """Edges and texture, whatever the light."""
        return cv2.divide(self.grey, cv2.add(cv2.blur(self.grey, (9, 9)), np.full_like(self.grey, 8)), scale=140)

    @cached_property
    def corners(self) -> Array | None:
        corners: Array | None = cv2.goodFeaturesToTrack(self.detail, 32, 0.02, 12)
        return corners

    def outshines(self, other: "Thumb") -> bool:
        """Whether nearly all of it is far brighter, which a lamp can do and a hand cannot."""
        sample = np.s_[3::8, 3::8]
        return bool(np.mean(self.level[sample] > DIMMED * other.level[sample]) > NEARLY_ALL)

    def gap_to(self, other: "Thumb") -> float:
        return cv2.norm(self.pixels, other.pixels, cv2.NORM_INF)


def strongest(planes: Sequence[Array]) -> Array:
    """The largest of each pixel's three values."""
    blue, green, red = planes
    return cv2.max(cv2.max(blue, green), red)


@dataclass(frozen=True)
class Light:
    """How much more light one thumbnail has than another."""

    gain: Array  # at each pixel
    shadows: Array  # the part of that which is neither exposure nor bands
    tint: Array  # of each colour
    usual: float  # over the whole picture
    banding: float  # how much it differs between whole rows, or columns
    flickers: bool  # it has a lamp's bands

    def on(self, thumb: Thumb) -> Array:
        return cv2.merge(_scaled(thumb, self.gain, self.tint))

    def undone(self, thumb: Thumb) -> list[Array]:
        """Its planes, as they would be without this light."""
        return _scaled(thumb, 1 / self.gain, 1 / self.tint)


def _scaled(thumb: Thumb, gain: Array, tint: Array) -> list[Array]:
    colours = zip(thumb.planes, tint.tolist(), strict=True)
    return [cv2.multiply(plane, gain, scale=colour, dtype=cv2.CV_8U) for plane, colour in colours]


def light_on(after: Thumb, before: Thumb, edge: float) -> Light:
    """Exposure, white balance, a flickering lamp's bands and soft shadows, but nothing as small as a die."""
    ratio, tint = _unburnt_change(after, before) if after.is_burnt or before.is_burnt else _change(after, before)
    usual = float(_middle(ratio[2::6, 2::6].ravel()))
    ratio /= usual
    rows = _bands(ratio[:, 4::8])[:, None]
    ratio /= rows
    columns = _bands(ratio[4::8].T)
    ratio /= columns
    cell = max(2.0, 0.6 * edge)
    grid = max(3, round(after.size[0] / cell)), max(3, round(after.size[1] / cell))
    shadows = cv2.GaussianBlur(cv2.medianBlur(np.clip(cv2.resize(ratio, grid), *SHADOWS), 5), (3, 3), 0)
    shadows = cv2.resize(shadows, after.size)
    gain = shadows * (rows * usual) * columns
    banding = float(max(np.ptp(rows), np.ptp(columns)))
    flickers = _are_bands(rows) or _are_bands(columns)
    return Light(gain, shadows, np.clip(tint, *WHITE_BALANCE), usual, banding, flickers)


def _change(after: Thumb, before: Thumb) -> tuple[Array, Array]:
    """By how much each pixel has become brighter, and each colour of the whole picture beyond that."""
    return after.level / before.level, _middle(after.hues / before.hues)


def _unburnt_change(after: Thumb, before: Thumb) -> tuple[Array, Array]:
    """The same, going by the tray's weakest colour: one that is burnt out shows nothing of a change of light."""
    weakest = int(np.argmin(cv2.mean(before.pixels)[:3]))
    ratios = (after.pixels + np.float32(3)) / (before.pixels + np.float32(3))
    sample = np.s_[3::8, 3::8]
    hues = ratios[sample] / ratios[sample][..., weakest, None]
    is_sound = np.maximum(after.pixels[sample], before.pixels[sample]) <= BURNT_OUT
    tint = [_tint_of(hues[..., colour], is_sound[..., colour]) for colour in range(3)]
    return np.ascontiguousarray(ratios[..., weakest]), np.array(tint, np.float32)


def _tint_of(hues: Array, is_sound: Array) -> float:
    return float(_middle(hues[is_sound])) if is_sound.mean() > MUCH_BURNT else 1.0


def _bands(ratios: Array) -> Array:
    """For each row, the change of light that nearly all of it shares. An arm along a row leaves some of it alone."""
    ranked = np.sort(ratios, axis=1)
    fifth = ranked.shape[1] // 5
    shared = np.minimum(np.maximum(ranked[:, fifth], 1), ranked[:, -1 - fifth])
    return np.asarray(ranked[:, ranked.shape[1] // 2] if _are_bands(shared) else shared)


def _are_bands(gains: Array) -> bool:
    return bool(gains.min() < 1 - BANDS and gains.max() > 1 + BANDS)


def _middle(values: Array) -> Array:
    return np.asarray(np.partition(values, len(values) // 2, axis=0)[len(values) // 2])


def unlikeness(before: Thumb, after: Thumb, light: Light) -> Array:
    """For each pixel, how far `after` is from anything that `before` would explain, in hundredths of the slack."""
    beyond = []
    for plane, shown, (lowest, highest) in zip(after.planes, light.undone(after), before.bounds, strict=True):
        too_dark = cv2.subtract(lowest, shown)
        if after.brightest > BURNT_OUT:
            too_dark = cv2.bitwise_and(too_dark, cv2.threshold(plane, BURNT_OUT, 255, cv2.THRESH_BINARY_INV)[1])
        beyond.append(cv2.max(too_dark, cv2.subtract(shown, highest)))
    # Making up for a shadow or for dim light makes grain and tints stronger too, so less is made of them there.
    weight: Array = np.minimum(light.gain + 0.1, 1) * before.keenness
    return cv2.convertScaleAbs(strongest(beyond) * weight)


def same_hue(colour: Array, other: Array) -> bool:
    """Whether one colour may be the other in a shadow."""
    return bool(np.linalg.norm(colour / np.linalg.norm(colour) - other / np.linalg.norm(other)) <= TINT)


def without_specks(mask: Array) -> Array:
    """Of a mask of 0s and 1s, the pixels that have at least two neighbours in it."""
    neighbours = cv2.boxFilter(mask, -1, (3, 3), normalize=False)
    return np.asarray(mask & (neighbours >= 3))


def camera_move(before: Thumb, after: Thumb) -> Array:
    """The likeliest 2 x 3 matrix that takes places in `before` to `after`."""
    move = _move_of_corners(before, after)
    if move is not None:
        return move
    # A plain tray has straight walls, but hardly a corner.
    shift, _ = cv2.phaseCorrelate(before.detail.astype(np.float32), after.detail.astype(np.float32))
    return np.column_stack([np.eye(2), shift])


def _move_of_corners(before: Thumb, after: Thumb) -> Array | None:
    corners = before.corners
    if corners is None or len(corners) < FEWEST_CORNERS:
        return None
    followed, found, _ = cv2.calcOpticalFlowPyrLK(
        before.detail, after.detail, corners, corners.copy(), winSize=(11, 11), maxLevel=2, criteria=(3, 8, 0.05)
    )
    kept = found.ravel() > 0
    if kept.sum() < FEWEST_CORNERS:
        return None
    move, agree = cv2.estimateAffinePartial2D(corners[kept], followed[kept], ransacReprojThreshold=0.7, maxIters=60)
    if move is None or agree.sum() < max(FEWEST_CORNERS, len(corners) / 4):
        return None
    return np.asarray(move) if 0.9 < np.linalg.det(move[:, :2]) < 1.1 else None


def reach_of(move: Array, size: tuple[int, int]) -> float:
    """The furthest that a move takes any pixel."""
    corners = np.array([(0, 0, 1), (size[0], 0, 1), (0, size[1], 1), (*size, 1)])
    return float(np.abs(corners @ move.T - corners[:, :2]).max())


def warped(before: Thumb, move: Array, after: Thumb) -> Thumb:
    """`before` as the camera would see it after its move. What has just come into view is taken from `after`."""
    pixels = after.pixels.copy()
    cv2.warpAffine(before.pixels, move, after.size, pixels, cv2.INTER_CUBIC, cv2.BORDER_TRANSPARENT)
    return Thumb(pixels)
