"""Tell, cheaply and on every frame, whether anything in the picture moves."""

import cv2
import numpy as np

from vision.arrays import Array, Frame

THUMB_PIXELS = 160 * 90
CHANGE = 16  # grey levels
MOVING_PIXELS = 3
NEIGHBOURS = np.ones((3, 3), np.uint8)


def thumbnail(frame: Frame) -> Array:
    height, width = frame.shape[:2]
    zoom = min(0.5, (THUMB_PIXELS / (height * width)) ** 0.5)
    width, height = max(8, round(width * zoom / 2) * 2), max(8, round(height * zoom / 2) * 2)
    # Colour is kept: a red die on green felt can be invisible in grey.
    sampled = cv2.resize(frame, (2 * width, 2 * height), interpolation=cv2.INTER_NEAREST)
    return cv2.resize(sampled, (width, height))


def changed_pixels(before: Array, after: Array) -> int:
    """How many values lie outside all that their neighbours showed, either way round. A tremble gives none."""
    if cv2.norm(before, after, cv2.NORM_INF) <= CHANGE:
        return 0
    beyond = cv2.max(_beyond(before, after), _beyond(after, before))
    return int(np.count_nonzero(beyond[2:-2, 2:-2] > CHANGE))


def _beyond(one: Array, other: Array) -> Array:
    return cv2.max(cv2.subtract(other, cv2.dilate(one, NEIGHBOURS)), cv2.subtract(cv2.erode(one, NEIGHBOURS), other))


def differs(before: Array, after: Array) -> bool:
    """Whether things have moved on the table, as against the camera or the light."""
    if changed_pixels(before, after) < MOVING_PIXELS:
        return False
    grey = [cv2.cvtColor(thumb, cv2.COLOR_BGR2GRAY) for thumb in (before, after)]
    lit = cv2.convertScaleAbs(before, alpha=(cv2.mean(grey[1])[0] + 1) / (cv2.mean(grey[0])[0] + 1))
    changed = changed_pixels(lit, after)
    if changed < MOVING_PIXELS:
        return False
    shift = _camera_shift(*grey)
    if shift is None:
        return True
    moved = cv2.warpAffine(lit, np.column_stack([np.eye(2), shift]), lit.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    edge = int(np.abs(shift).max()) + 1
    return changed_pixels(moved[edge:-edge, edge:-edge], after[edge:-edge, edge:-edge]) >= MOVING_PIXELS


def _camera_shift(before: Array, after: Array) -> Array | None:
    """The small shift that best lays one picture on the other, if there is one."""
    reach = min(before.shape) // 12
    if reach < 1:
        return None
    errors = cv2.matchTemplate(after, before[reach:-reach, reach:-reach], cv2.TM_SQDIFF)
    least, _, place, _ = cv2.minMaxLoc(errors)
    return np.array(place, float) - reach if least < 0.5 * errors[reach, reach] else None
