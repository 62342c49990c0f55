"""Say why a picture cannot be read: the dice are too small, too dark or blurred."""

from statistics import median

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.reader.finder import shrunk
from vision.reading import Die, Trouble

SMALLEST = 13.0
DARKEST = 28
DIM = 2 * DARKEST  # with nothing brighter, pips are hard to make out
USUAL_DIE = 0.055  # of the picture's mean side: the size to assume before one is learnt
WIPED_OUT = (0.085, 0.4)  # blur, in edges, that hides pips; anything softer is only a shadow
SHARP = 0.12  # the least curvature on a die, against its steepest slope
CRISP = 0.16  # likewise, for a face that is in any doubt: slight blur can wipe out a pip that glints
COSINES, SINES = (part(np.arange(12) * np.pi / 12) for part in (np.cos, np.sin))
EDGE = 16
SMUDGE = 15  # grey levels


def usual_size(picture: Frame) -> float:
    return float(USUAL_DIE * (picture.shape[0] * picture.shape[1]) ** 0.5)


def brightest(picture: Frame) -> float:
    return cv2.norm(picture[::4], cv2.NORM_INF)


def trouble_with(picture: Frame, dice: list[Die], hunches: list[Die], die_size: float | None) -> Trouble | None:
    """`hunches` are what might be dice, in a picture where none was made out."""
    if brightest(picture) < DARKEST:
        return "dark"
    if dice and median(die.size for die in dice) < SMALLEST:
        return "small"
    unclear = [die for die in dice if not die.certain] if dice else hunches
    if unclear and 2 * len(unclear) >= len(dice):
        if median(float(patch_of(picture, die.x, die.y, die.size).max()) for die in unclear) < DIM:
            return "dark"
        if 2 * sum(is_smeared(picture, die) for die in unclear) >= len(unclear):
            return "blurred"
    size = dice[0].size if dice else die_size or usual_size(picture)
    if dice and not _is_soft(_reduced(_square(picture, dice[0].x, dice[0].y, 2 * size), size)):
        return None
    grey = _reduced(picture, size)
    return "blurred" if _is_soft(grey) and (dice or _has_smudge(grey)) else None


def is_smeared(picture: Frame, die: Die, least: float = SHARP) -> bool:
    """Whether poor focus or a moving camera may have run its pips together, as a 4's can into the rows of a 6.

    Sharp pips curve the picture in every direction, so the least curvature is held against the steepest slope.
    """
    patch = shrunk(_square(picture, die.x, die.y, 2 * die.size), 64, 64)
    patch = cv2.GaussianBlur(patch.astype(np.float32), (0, 0), 1.2)
    slopes = _strengths(patch, [(1, 0), (0, 1)], np.column_stack([COSINES, SINES]))
    curvatures = _strengths(
        patch, [(2, 0), (1, 1), (0, 2)], np.column_stack([COSINES**2, 2 * COSINES * SINES, SINES**2])
    )
    return bool(curvatures.min() < least * slopes.max())


def _strengths(patch: Array, orders: list[tuple[int, int]], directions: Array) -> Array:
    """Of a derivative on the die, in each direction. Each is a weighted sum of the derivatives of these orders."""
    parts = np.stack([cv2.Sobel(patch, cv2.CV_32F, x, y)[12:-12, 12:-12].ravel() for x, y in orders])
    return np.asarray(np.sqrt(np.abs((directions @ (parts @ parts.T) * directions).sum(axis=1))))


def _reduced(picture: Frame, die_size: float) -> Array:
    """In grey, with dice EDGE pixels wide."""
    zoom = min(EDGE / die_size, 2)
    width, height = (max(1, round(side * zoom)) for side in picture.shape[1::-1])
    return cv2.cvtColor(shrunk(picture, width, height), cv2.COLOR_BGR2GRAY).astype(np.float32)


def _is_soft(grey: Array) -> bool:
    """Whether even the sharpest edge is too soft for pips to show."""
    # An edge of height h and blur b, blurred again by s, rises by h / sqrt(2 pi (b² + s²)) a pixel.
    fine, coarse = (_steepest(cv2.GaussianBlur(grey, (0, 0), again)) ** 2 for again in (1, 3))
    return fine > coarse and WIPED_OUT[0] < (max(0, 9 * coarse - fine) / (fine - coarse)) ** 0.5 / EDGE < WIPED_OUT[1]


def _has_smudge(grey: Array) -> bool:
    """Whether a die-sized patch is paler, or darker, than everything round it. The shadow of a wall is not."""
    smooth = cv2.blur(grey, (EDGE // 2, EDGE // 2))
    ring = cv2.circle(np.zeros((2 * EDGE + 1,) * 2, np.uint8), (EDGE, EDGE), EDGE, [1])
    beyond = np.maximum(smooth - cv2.dilate(smooth, ring), cv2.erode(smooth, ring) - smooth)
    return bool(beyond[EDGE:-EDGE, EDGE:-EDGE].max(initial=0) > SMUDGE)


def _steepest(grey: Array) -> float:
    return float(cv2.magnitude(*(cv2.Sobel(grey, cv2.CV_32F, x, 1 - x, ksize=1) for x in (0, 1))).max()) / 2


def patch_of(picture: Frame, x: float, y: float, side: float) -> Frame:
    """A grey square about a point."""
    return cv2.cvtColor(_square(picture, x, y, side), cv2.COLOR_BGR2GRAY)


def _square(picture: Frame, x: float, y: float, side: float) -> Frame:
    return cv2.getRectSubPix(picture, (int(side) + 1, int(side) + 1), (x, y))
