"""Sort what differs from the empty tray into hands and loose things."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array

# In edges of a die, or their squares. A palm is about five edges wide.
SMALLEST = 0.2
ARM_AREA = 7.0  # at the picture's rim; dice huddle against walls too, but seldom so many
ARM_REACH = 4.0
HAND_AREA = 20.0  # anywhere, since a sleeve may be the colour of the tray
PALM = 5.0


@dataclass(frozen=True)
class Blob:
    """A loose thing, in a thumbnail's pixels."""

    label: int
    centre: Array
    window: tuple[slice, slice]
    area: float  # in squared edges
    at_rim: bool

    @property
    def is_compact(self) -> bool:
        """Shaped like a die or a huddle of dice, and not like the edge of a shadow."""
        height, width = (side.stop - side.start for side in self.window)
        return bool(min(height, width) >= 2 and max(height, width) < 3.2 * min(height, width))


@dataclass(frozen=True)
class Blobs:
    """The hands, as a mask or None, and the loose things with the map of their labels."""

    hand: Array | None
    loose: list[Blob]
    labels: Array

    def share(self, blob: Blob, mask: Array) -> float:
        """How much of the blob lies in the mask."""
        return float(np.mean(mask[blob.window][self.labels[blob.window] == blob.label] > 0))


def sort_blobs(differs: Array, edge: float) -> Blobs:
    _, labels, boxes, centres = cv2.connectedComponentsWithStats(differs, connectivity=8, ltype=cv2.CV_16U)
    rows, columns = differs.shape
    hand = None
    loose = []
    for label in np.flatnonzero(boxes[1:, 4] >= max(2, SMALLEST * edge**2)) + 1:
        left, top, width, height, pixels = boxes[label].tolist()
        area = pixels / edge**2
        at_side = left == 0 or left + width == columns
        at_end = top == 0 or top + height == rows
        reach = max(width if at_side else 0, height if at_end else 0) / edge
        if area > HAND_AREA or (reach > 0 and area > ARM_AREA) or (reach > ARM_REACH and area > 0.5 * reach):
            part = (labels == label).view(np.uint8)
            hand = part if hand is None else hand | part
        else:
            window = slice(top, top + height), slice(left, left + width)
            loose.append(Blob(int(label), centres[label], window, area, at_rim=reach > 0))
    return Blobs(hand, loose, labels)


def filled(hand: Array, edge: float) -> Array:
    """With its gaps closed: skin of the tray's own colour shows only as an outline."""
    side = int(PALM * edge) | 1
    return hand | cv2.morphologyEx(hand, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8), borderValue=[0])
