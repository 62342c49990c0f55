"""Keep what was glimpsed on the move, so that a die which has come to rest can be shown to have travelled there."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.reading import Die
from vision.tray.blobs import Blob, Blobs
from vision.tray.history import NEVER
from vision.tray.thumbs import Thumb

KEPT_FOR = 2.0  # seconds
ELSEWHERE = 0.6  # edges from any die; nearer, a glimpse may be of that die coming out from under a hand
ASIDE = 0.22  # edges, which is enough if the die showed whole
WHOLE = 0.75  # of what shows of it at rest
SHOWING = 0.2  # of a die's area must have its colour
# A tumbling die catches the light otherwise than a lying one: by this share of its brightness, and these grey levels.
SHEEN, SLACK = 0.22, 12


@dataclass(frozen=True)
class Glimpse:
    """A loose thing in one thumbnail in which it moved."""

    at: float
    places: Array  # the x and y of each of its pixels
    colours: Array

    def places_of(self, colour: Array) -> Array:
        is_alike = np.abs(self.colours - colour).max(axis=1) < SHEEN * colour.max() + SLACK
        return np.asarray(self.places[is_alike])


class Trails:
    """The latest glimpses. A fingertip or a shadow gives them too, but not in the dice's colour."""

    def __init__(self) -> None:
        self._glimpses: deque[Glimpse] = deque()

    def add(self, blob: Blob, blobs: Blobs, thumb: Thumb, now: float) -> None:
        rows, columns = blob.window
        own = blobs.labels[blob.window] == blob.label
        places = np.argwhere(own)[:, ::-1] + (columns.start, rows.start)
        self._glimpses.append(Glimpse(now, places, thumb.pixels[blob.window][own]))
        while self._glimpses[0].at < now - KEPT_FOR:
            self._glimpses.popleft()

    def travelled_at(self, die: Die, others: Sequence[Die], thumb: Thumb, zoom: float) -> float:
        """When something of this die's colour last moved where neither it nor any of the `others` lies."""
        edge = die.size * zoom
        centre = np.array([die.x, die.y]) * zoom - 0.5
        colour = np.median(_around(centre, 0.4 * edge, thumb).colours, axis=0)
        at_rest = _around(centre, 0.9 * edge, thumb).places_of(colour)
        taken = np.array([(other.x, other.y) for other in others]).reshape(-1, 2) * zoom - 0.5
        for glimpse in reversed(self._glimpses):
            places = glimpse.places_of(colour)
            if len(places) < SHOWING * edge**2:
                continue
            middle = places.mean(axis=0)
            if (np.linalg.norm(taken - middle, axis=1) < ELSEWHERE * edge).any():
                continue
            is_elsewhere = math.dist(middle, centre) > ELSEWHERE * edge
            is_whole = WHOLE < len(places) / max(1, len(at_rest)) < 1 / WHOLE
            if is_elsewhere or (is_whole and math.dist(middle, at_rest.mean(axis=0)) > ASIDE * edge):
                return glimpse.at
        return NEVER


def _around(centre: Array, radius: float, thumb: Thumb) -> Glimpse:
    """What lies about a place now."""
    reach = max(1, round(radius))
    steps = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
    places = np.clip(np.round(centre).astype(int) + steps, 0, np.array(thumb.size) - 1)
    return Glimpse(NEVER, places, thumb.pixels[places[:, 1], places[:, 0]])
