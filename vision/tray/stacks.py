"""Tell dice that lie side by side from dice that lie on one another. Tops at one height cannot overlap."""

import numpy as np

from vision.geometry import turning
from vision.reader.tensors import levelling
from vision.reading import Die

# Edges.
CORNER = 0.2  # the radius that is allowed for
SLACK = 0.06  # dice that touch seem to overlap by up to 0.04
HIDING = 0.2  # with any less, the lower die would still be found


def are_stacked(one: Die, other: Die) -> bool:
    return overlap(one, other) > SLACK


def may_hide(upper: Die, lower: Die) -> bool:
    return overlap(upper, lower) > HIDING


def overlap(one: Die, other: Die) -> float:
    """The edges by which their tops would have to part to clear each other, by the separating axis test."""
    level = levelling(np.mean([one.tilt, other.tilt], axis=0))
    offset = level @ (one.x - other.x, one.y - other.y) / ((one.size + other.size) / 2)
    sides = np.vstack([turning(one.spin), turning(other.spin)])
    axes = np.vstack([sides, turning(float(np.arctan2(offset[1], offset[0])))])
    reaches = np.abs(axes @ sides.T).sum(axis=1) * (0.5 - CORNER) + 2 * CORNER
    return float((reaches - np.abs(axes @ offset)).min())
