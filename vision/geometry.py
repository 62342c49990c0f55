"""Directions and turns in a picture's plane."""

import numpy as np

from vision.arrays import Array


def heading(angle: float) -> Array:
    return np.array([np.cos(angle), np.sin(angle)])


def turning(angle: float, mirror: int = 1) -> Array:
    """The 2 x 2 matrix that turns `heading(angle)` to point along x, or against it if `mirror` is -1."""
    return np.array([heading(angle) * mirror, heading(angle + np.pi / 2)])
