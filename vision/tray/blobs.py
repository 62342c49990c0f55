"""Sort what differs from the empty tray into hands and loose things."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.tray.history import Window

# In edges of a die, or their squares. A palm is about five edges wide.
SMALLEST = 0.2
FINGERS_AREA = 3.2  # across the picture's rim
ARM_AREA = 7.0  # near it; dice huddle against walls too, but seldom so many
ARM_REACH = 4.0
DIE_OUTLINE = 0.45
HAND_OUTLINE = 1.2
WALL = 0.7  # an arm may not show against the tray's wall
HAND_AREA = 16.0  # anywhere, since a sleeve may be the colour of the tray
SWEEP_AREA = 5.0
PALM = 5.0
WRIST = 1.9  # a row of dice with their shadows is seldom so thick
STRAIGHT = 0.85  # the share of a strip that lies within its width
FINGER = 0.7  # a thinner strip is the tray's wall, or a lamp's band


@dataclass(frozen=True)
class Blob:
    """A loose thing, in a thumbnail's pixels."""

    centre: Array
    window: Window
    own: Array  # which of the window's pixels are its own
    area: float  # in squared edges
    outline: float  # likewise, the part of it that has sharp edges
    rim_gap: float  # in edges, to the picture's rim

    @property
    def at_rim(self) -> bool:
        return self.rim_gap == 0

    def share(self, mask: Array) -> float:
        """How much of it lies in the mask."""
        inside = mask[self.window][self.own]
        return int(np.count_nonzero(inside)) / len(inside)

    def colour_in(self, pixels: Array) -> Array:
        return np.asarray(pixels[self.window][self.own].mean(axis=0) + 1)

    @property
    def is_compact(self) -> bool:
        """Shaped like a die or a huddle of dice, and not like the edge of a shadow."""
        height, width = (side.stop - side.start for side in self.window)
        return bool(min(height, width) >= 2 and max(height, width) < 3.2 * min(height, width))

    @property
    def is_like_a_die(self) -> bool:
        return self.is_compact and not self.at_rim and self.outline > DIE_OUTLINE


@dataclass(frozen=True)
class Blobs:
    """The hands, as a mask or None, and the loose things."""

    hand: Array | None
    loose: list[Blob]


def sort_blobs(differs: Array, crisp: Array, solid: Array, edge: float) -> Blobs:
    """`crisp` marks sharp edges that the floor has not. A loose thing needs some, and a hand something `solid`."""
    _, labels, boxes, centres = cv2.connectedComponentsWithStats(differs, connectivity=8, ltype=cv2.CV_16U)
    rows, columns = differs.shape
    hand = None
    loose = []
    for label in np.flatnonzero(boxes[1:, 4] >= max(2, SMALLEST * edge**2)) + 1:
        left, top, width, height, pixels = boxes[label].tolist()
        area = pixels / edge**2
        window = slice(top, top + height), slice(left, left + width)
        own = labels[window] == label
        outline = int(np.count_nonzero(crisp[window] & own)) / edge**2
        side_gap = min(left, columns - left - width) / edge
        end_gap = min(top, rows - top - height) / edge
        reach = max(width if side_gap < WALL else 0, height if end_gap < WALL else 0) / edge
        rim_gap = min(side_gap, end_gap)
        is_long = reach > ARM_REACH and area > 0.5 * reach
        if rim_gap == 0:
            is_arm = area > FINGERS_AREA or is_long
        else:
            is_arm = reach > 0 and (area > ARM_AREA or is_long)
            is_arm = is_arm and (_goes_on_over_the_wall(differs, window, edge) or is_thick(own, WRIST * edge))
        if is_long and _is_strip(own, edge):
            continue
        if (area > HAND_AREA or is_arm) and np.count_nonzero(solid[window] & own) > HAND_OUTLINE * edge**2:
            part = (labels == label).view(np.uint8)
            hand = part if hand is None else hand | part
        elif outline > min(0.12 * area, 0.3):
            loose.append(Blob(centres[label], window, own, area, outline, rim_gap))
    return Blobs(hand, loose)


def _goes_on_over_the_wall(differs: Array, window: Window, edge: float) -> bool:
    """Whether something crosses the picture's rim just beyond it. The foot of the wall can cut a hand in two."""
    margin = round(WALL * edge) + 1
    rows, columns = (slice(max(0, side.start - margin), side.stop + margin) for side in window)
    rim = differs.copy()
    rim[1:-1, 1:-1] = 0
    return bool(np.count_nonzero(rim[rows, columns]) > FINGER * edge)


def _is_strip(own: Array, edge: float) -> bool:
    """Straight and thin, but for a few burrs. The outline of a hand is thin too, and not straight."""
    across = np.count_nonzero(own, axis=int(own.shape[1] > own.shape[0]))
    return bool(np.sort(across)[-max(1, round(FINGER * edge)) :].sum() > STRAIGHT * across.sum())


def is_thick(own: Array, pixels: float) -> bool:
    """Whether a disc so wide fits in it anywhere."""
    mask = cv2.copyMakeBorder(own.view(np.uint8), 2, 2, 2, 2, cv2.BORDER_CONSTANT, value=[0])
    return bool(2 * cv2.distanceTransform(_closed(mask, 3), cv2.DIST_L2, 3).max() - 1 > pixels)


def filled(hand: Array, edge: float) -> Array:
    """With its gaps closed: skin of the tray's own colour shows only as an outline."""
    return np.asarray(hand | _closed(hand, PALM * edge))


def sweep_in(stir: Array, edge: float) -> Array | None:
    """Where something far larger than a die has moved. This finds a hand that is hard to tell from the floor."""
    if cv2.countNonZero(stir) < SWEEP_AREA * edge**2:
        return None
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(
        cv2.bitwise_or(stir, _closed(stir, 1.5 * edge)), ltype=cv2.CV_16U
    )
    # Dice that fly in a bunch stir as much, but have no arm to join them to the rim.
    large = _large_at_rim(boxes, stir, edge, 2 * SWEEP_AREA)
    return filled(large[labels.astype(np.intp)].view(np.uint8), edge) if large.any() else None


def outlines_at_rim(marks: Array, edge: float) -> Array:
    """Of sharp marks, those that join up to something large at the rim: all that may show of a hand like the floor."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(cv2.dilate(marks, square(0.8 * edge)), ltype=cv2.CV_16U)
    return np.asarray(_large_at_rim(boxes, marks, edge, ARM_AREA)[labels.astype(np.intp)].view(np.uint8))


def _large_at_rim(boxes: Array, picture: Array, edge: float, area: float) -> Array:
    gaps = np.minimum(boxes[:, :2], picture.shape[::-1] - boxes[:, :2] - boxes[:, 2:4]).min(axis=1)
    large = (boxes[:, 4] > area * edge**2) & (gaps < WALL * edge)
    large[0] = False  # the background
    return np.asarray(large)


def square(side: float) -> Array:
    return np.ones((int(side) | 1,) * 2, np.uint8)


def _closed(mask: Array, side: float) -> Array:
    return cv2.morphologyEx(mask, cv2.MORPH_CLOSE, square(side), borderValue=[0])
