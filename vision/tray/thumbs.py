"""Compare thumbnails of the tray, allowing for the light and for the camera's own movement."""

from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array, Frame

PIXELS = 192 * 108
NEIGHBOURS = np.ones((3, 3), np.uint8)
GRAIN = 9  # grey levels that noise and compression may explain
SHADING = 0.09  # and the share of a place's brightness that uneven light may
SHADOWS = (0.42, 2.0)  # the least and the most light on one place, against the rest of the picture
WHITE_BALANCE = (0.8, 1.25)  # likewise on one colour
BURNT_OUT = 248
DARKEST = 20  # a thumbnail with nothing brighter shows nothing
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
    def is_dark(self) -> bool:
        return bool(self.pixels.max() < DARKEST)

    @cached_property
    def grey(self) -> Array:
        return cv2.cvtColor(self.pixels, cv2.COLOR_BGR2GRAY)

    @cached_property
    def bounds(self) -> tuple[Array, Array]:
        """The least and the most that each pixel may show if the picture only trembles or blurs."""
        return cv2.erode(self.pixels, NEIGHBOURS), cv2.dilate(self.pixels, NEIGHBOURS)

    @cached_property
    def contrast(self) -> Array:
        lowest, highest = self.bounds
        return strongest(cv2.subtract(highest, lowest))

    @cached_property
    def slack(self) -> Array:
        return cv2.convertScaleAbs(strongest(self.pixels), alpha=SHADING, beta=GRAIN)

    @cached_property
    def detail(self) -> Array:
        """Edges and texture, whatever the light."""
        return cv2.divide(self.grey, cv2.add(cv2.blur(self.grey, (9, 9)), np.full_like(self.grey, 8)), scale=140)

    @cached_property
    def corners(self) -> Array | None:
        corners: Array | None = cv2.goodFeaturesToTrack(self.detail, 32, 0.02, 12)
        return corners

    def gap_to(self, other: "Thumb") -> float:
        return cv2.norm(self.pixels, other.pixels, cv2.NORM_INF)


def strongest(pixels: Array) -> Array:
    """The largest of each pixel's three values."""
    blue, green, red = cv2.split(pixels)
    return cv2.max(cv2.max(blue, green), red)


def light_on(after: Thumb, before: Thumb, edge: float) -> Array:
    """How much more light each place has in `after`, on a grid so coarse that no die shows in it.

    This takes in exposure, white balance, soft shadows and the bands of a flickering lamp.
    """
    cell = max(2.0, 0.6 * edge)
    grid = max(3, round(after.size[0] / cell)), max(3, round(after.size[1] / cell))
    was, now = (cv2.resize(thumb.pixels, grid).reshape(-1, 3) + np.float32(3) for thumb in (before, after))
    brightness = np.ones(3, np.float32)
    gain = (now @ brightness) / (was @ brightness)
    tint = np.clip(_middle(now[::5] / (was[::5] * gain[::5, None])), *WHITE_BALANCE)
    usual = float(_middle(gain[::3]))
    gain = np.clip(gain, SHADOWS[0] * usual, SHADOWS[1] * usual).reshape(grid[::-1])
    gain = cv2.GaussianBlur(cv2.medianBlur(gain, 5), (3, 3), 0)
    return np.asarray(gain[..., None] * tint, np.float32)


def _middle(values: Array) -> Array:
    return np.asarray(np.partition(values, len(values) // 2, axis=0)[len(values) // 2])


def relit(thumb: Thumb, gain: Array) -> Array:
    return cv2.multiply(thumb.pixels, cv2.resize(gain, thumb.size), dtype=cv2.CV_8U)


def unlikeness(before: Thumb, after: Thumb, light: Array) -> Array:
    """For each pixel, how far `after` is from anything that `before` would explain, in hundredths of the slack."""
    lowest, highest = before.bounds
    shown = relit(after, 1 / light)
    too_dark = cv2.subtract(lowest, shown)
    if after.pixels.max() > BURNT_OUT:
        too_dark = cv2.bitwise_and(too_dark, cv2.threshold(after.pixels, BURNT_OUT, 255, cv2.THRESH_BINARY_INV)[1])
    beyond = strongest(cv2.max(too_dark, cv2.subtract(shown, highest)))
    # Making up for a shadow or for dim light makes grain and tints stronger too, so less is made of them there.
    weight = cv2.resize(np.minimum(light[..., 1] + 0.1, 1) * 100, after.size)
    return cv2.divide(cv2.multiply(beyond, weight, dtype=cv2.CV_32F), before.slack, dtype=cv2.CV_8U)


def without_specks(mask: Array) -> Array:
    """Of a mask of 0s and 1s, the pixels that have at least two neighbours in it."""
    neighbours = cv2.boxFilter(mask, -1, (3, 3), normalize=False)
    return np.asarray(mask & (neighbours >= 3))


def camera_move(before: Thumb, after: Thumb) -> Array | None:
    """The 2 x 3 matrix that takes places in `before` to `after`, if enough of its corners agree on one."""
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
