"""What the nets take and give. Training and reading share these, so that they cannot drift apart."""

import cv2
import numpy as np

from vision.arrays import Array, Frame

# The finder looks at a whole picture and fills one cell for each STRIDE x STRIDE pixels.
STRIDE = 4
FINDER_SIZES = (9.5, 24.0)  # the dice it is taught, edge in pixels
FINDER_SIZE = 15.0
HEAT, CELL_SHIFT, CELL_SIZE, CELL_FACES = 0, slice(1, 3), 3, slice(4, 10)
FINDER_OUTPUTS = 10

# The examiner looks at one die at a time.
CROP = 48
CROP_DIE = 26.0
FACES, IS_DIE, IS_ODD, SHIFT, SIZE, TILT = slice(0, 6), 6, 7, slice(8, 10), 10, slice(11, 13)
EXAMINER_OUTPUTS = 13

# The counter looks at one top face, levelled and turned square. Its answer also starts with FACES.
CLOSEUP = 32
CLOSEUP_DIE = 25.0
SPIN = slice(6, 8)
COUNTER_OUTPUTS = 8

# The verifier looks at one die in more detail. Its answer also starts with FACES, IS_DIE and IS_ODD.
PORTRAIT = 56
PORTRAIT_DIE = 30.0
IS_HIDDEN, FINE_TILT = 8, slice(9, 11)
VERIFIER_OUTPUTS = 11


def cut(picture: Frame, centre: Array, linear: Array, side: int) -> Frame:
    """A square of `side` pixels about `centre`; `linear` (2 x 2) takes the picture's offsets to the square's."""
    zoom = float(np.sqrt(abs(linear[0, 0] * linear[1, 1] - linear[0, 1] * linear[1, 0])))
    fine = 1 if zoom > 0.7 else 2  # a plain warp would skip pixels
    matrix = np.column_stack([linear * fine, (side * fine - 1) / 2 - linear @ centre * fine])
    square = cv2.warpAffine(picture, matrix, (side * fine, side * fine), borderMode=cv2.BORDER_REPLICATE)
    return square if fine == 1 else cv2.resize(square, (side, side), interpolation=cv2.INTER_AREA)


def finder_input(pictures: Array) -> Array:
    """n x height x width x 3 bytes, as floats in the same order."""
    return np.asarray(pictures * np.float32(1 / 64) - np.float32(2))


def examiner_input(crops: list[Frame]) -> Array:
    """Crops with the middle of each brought to one brightness and contrast, so that dark dice read like pale ones."""
    batch = np.empty((len(crops), CROP, CROP, 3), np.float32)
    for index, crop in enumerate(crops):
        mean, spread = cv2.meanStdDev(crop[11:-11, 11:-11])
        gain = 1 / (spread.mean() + 5)
        batch[index] = cv2.transform(crop.astype(np.float32), np.column_stack([np.eye(3), -mean]) * gain)
    return np.clip(batch, -5, 5, out=batch)


def counter_input(closeups: list[Frame]) -> Array:
    return _contrasted(closeups, margin=6, limit=4)


def verifier_input(portraits: list[Frame]) -> Array:
    return _contrasted(portraits, margin=16, limit=6)


def _contrasted(squares: list[Frame], margin: int, limit: float) -> Array:
    """Each square twice: with one contrast, and with every shade of its middle spread equally far apart.

    In the second, red pips on slate, or white ones among tinted ones, stand out as black on white does.
    """
    pixels = np.stack(squares).astype(np.float32)
    face = pixels[:, margin:-margin, margin:-margin].reshape(len(pixels), -1, 3)
    mean = face.mean(axis=1, keepdims=True)
    variance, shades = np.linalg.eigh((face - mean).transpose(0, 2, 1) @ (face - mean) / face.shape[1])
    spread = np.sqrt(np.maximum(variance, 0))[:, None]
    strongest = spread[..., -1:]
    alike = np.eye(3, dtype=np.float32) * 1.7 / (strongest + 8)
    apart = shades / (spread + 0.05 * strongest + 2) @ shades.transpose(0, 2, 1)
    both = (pixels.reshape(len(pixels), -1, 3) - mean) @ np.concatenate([alike, apart], axis=2)
    return np.asarray(np.clip(both, -limit, limit, out=both).reshape(*pixels.shape[:3], 6))


def levelling(tilt: Array) -> Array:
    """The 2 x 2 matrix that makes a top face square again, seen with this tilt."""
    cosine = np.sqrt(max(1 - tilt @ tilt, 0.4))
    return np.asarray(np.eye(2) + np.outer(tilt, tilt) * (1 / cosine - 1) / max(tilt @ tilt, 1e-9))
