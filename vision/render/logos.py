"""Invent logos to stand in place of a face's pips. Each is a mask as wide as the face."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.geometry import heading
from vision.render import paint


def lines(rng: Generator) -> Array:
    """Rings and strokes."""
    logo = np.zeros((48, 48), np.uint8)
    if rng.random() < 0.5:
        paint.disc(logo, np.array([24.0, 24.0]), rng.uniform(11, 18), 1.0, int(rng.choice([-1, 2, 4])))
    for _ in range(rng.integers(4, 12)):
        ends = rng.uniform(9, 39, (2, 2))
        paint.stroke(logo, ends[0], ends[1], rng.uniform(1, 6), float(rng.random() < 0.7))
    return logo


def bold(rng: Generator) -> Array:
    """A numeral, a letter, or a jagged figure with bites out of it."""
    logo, middle = np.zeros((48, 48), np.uint8), np.array([24.0, 24.0])
    if rng.random() < 0.4:
        sign, font = rng.choice(list("123456123456123456ABKMRSWX?$&")), int(rng.integers(5))
        scale, weight = rng.uniform(0.9, 1.4), int(rng.integers(2, 5))
        (width, height), _ = cv2.getTextSize(sign, font, scale, weight)
        cv2.putText(logo, sign, (24 - width // 2, 24 + height // 2), font, scale, [255], weight, cv2.LINE_AA)
        return logo
    angles = np.linspace(0, 2 * np.pi, rng.integers(7, 18), endpoint=False)
    reach = rng.uniform(13, 19) * rng.uniform(0.5, 1, len(angles))
    paint.fill(logo, middle + np.array([heading(angle) for angle in angles]) * reach[:, None], 1.0)
    for _ in range(rng.integers(2, 7)):
        bite = middle + rng.normal(0, 5, 2)
        paint.stroke(logo, bite, bite + rng.normal(0, 5, 2), rng.uniform(1, 4), 0.0)
    return logo


def crest(rng: Generator) -> Array:
    """A rounded mass with a few holes, the same on both sides, as a skull, a paw or a shield is."""
    logo, middle = np.zeros((48, 48), np.uint8), np.array([24.0, 24.0])
    for _ in range(rng.integers(2, 5)):
        paint.disc(logo, middle + rng.normal(0, (3, 5)), rng.uniform(6, 12), 1.0)
    for _ in range(rng.integers(1, 4)):
        paint.disc(logo, middle + rng.uniform((2, -9), (8, 9)), rng.uniform(1.5, 4), 0.0)
    logo[:, :24] = logo[:, :23:-1]
    return logo
