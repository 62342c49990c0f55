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


def stir(before: Array, after: Array, enough: int = MOVING_PIXELS) -> int:
    """How many values have changed because things moved on the table, and not the camera or the light.

    A count below `enough` is returned without looking for those excuses.
    """
    changed = changed_pixels(before, after)
    if changed < enough:
        return changed
    grey = [cv2.cvtColor(thumb, cv2.COLOR_BGR2GRAY) for thumb in (before, after)]
    gain = (cv2.mean(grey[1])[0] + 1) / (cv2.mean(grey[0])[0] + 1)
    if abs(gain - 1) > 0.02:
        before, grey[0] = (cv2.convertScaleAbs(thumb, alpha=gain) for thumb in (before, grey[0]))
        changed = min(changed, changed_pixels(before, after))
    move = _camera_move(*grey) if changed >= enough else None
    if move is None:
        return changed
    moved = cv2.warpAffine(before, move, before.shape[1::-1], after.copy(), borderMode=cv2.BORDER_TRANSPARENT)
    return min(changed, changed_pixels(moved, after))


def differs(before: Array, after: Array) -> bool:
    return stir(before, after) >= MOVING_PIXELS


def _camera_move(before: Array, after: Array) -> Array | None:
    corners = cv2.goodFeaturesToTrack(before, 24, 0.01, 12)
    if corners is None or len(corners) < 2:
        return None
    followed, found, _ = cv2.calcOpticalFlowPyrLK(before, after, corners, corners.copy(), winSize=(9, 9), maxLevel=2)
    corners, followed = corners[found.ravel() > 0], followed[found.ravel() > 0]
    if len(corners) < 2:
        return None
    move, agree = cv2.estimateAffinePartial2D(corners, followed, ransacReprojThreshold=0.7, maxIters=60)
    if move is None:
        return None
    agreeing = agree.ravel() > 0
    shift = np.abs(followed - corners)[agreeing].max()
    # Dice sliding together over a plain tray also move as one, but over little of the picture.
    everywhere = agreeing.sum() >= 6 and np.ptp(corners[agreeing], axis=0).prod() > 0.35 * before.size
    return np.asarray(move) if 0.3 < shift < (len(before) / 6 if everywhere else 2.5) else None
