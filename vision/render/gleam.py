"""The image of a lamp in a polished top face. Moulded faces sag, most of all round the pips, and so bend it."""

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.geometry import heading
from vision.render import paint


def gleam(spot: Array, pips: Array, pip_radius: float, rng: Generator) -> Array:
    """How much of the lamp shows at each point (2 x n) of the face: rings, hooks and threads between the pips."""
    slope = spot * rng.uniform(-0.3, 1) + spot**5 * rng.uniform(0.5, 4)
    away = spot[:, None] - pips.T[:, :, None]
    reach = pip_radius * rng.uniform(1, 2.2)
    sag = away / reach * np.exp(-(away**2).sum(axis=0) / (2 * reach**2))
    slope += sag.sum(axis=1) * paint.log_uniform(rng, 0.3, 3)
    slope += np.sin(rng.normal(0, 3, (2, 2)) @ spot + rng.uniform(0, 6, (2, 1))) * rng.uniform(0, 0.15)
    slope -= rng.normal(0, 0.35, (2, 1))
    if rng.random() < 0.45:  # a round shade or a ring light
        off = np.abs(np.hypot(*slope) - rng.uniform(0, 0.9))
        return np.asarray(np.clip(1.4 - off / paint.log_uniform(rng, 0.05, 0.22), 0, 1))
    along, across = (heading(angle) @ slope for angle in rng.uniform(0, np.pi) + np.array([0, np.pi / 2]))
    tube = np.clip(1.4 - np.abs(across) / paint.log_uniform(rng, 0.06, 0.35), 0, 1)
    return np.asarray(tube * np.clip(3 - 3 * np.abs(along) / rng.uniform(0.5, 3), 0, 1))
