"""Keep what was glimpsed on the move, so that a die which has come to rest can be shown to have travelled there."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.tray.blobs import Blob
from vision.tray.history import NEVER
from vision.tray.thumbs import Thumb, same_hue

KEPT_FOR = 2.0  # seconds
NEAR = 2.5  # edges; a die slows before it stops, so some glimpse of it is so near its place
ALREADY_THERE = 0.8  # a glimpse that fills so much of a die's place is of that die coming out from under a hand
ASIDE = 0.2  # edges; unless it lay so far aside, and was as large as it is now
# How far two glimpses of one die may differ, as ratios.
SIZES = 1.35
SAME_SIZE = 1.12
SHADES = 1.3
SPREADS = 1.25  # the outline of a finger may have a die's area, but is strung out


@dataclass(frozen=True)
class Glimpse:
    """A loose thing in one thumbnail."""

    at: float
    places: Array  # the x and y of each of its pixels
    colour: Array

    @classmethod
    def of(cls, blob: Blob, thumb: Thumb, now: float) -> "Glimpse":
        rows, columns = blob.window
        places = np.argwhere(blob.own)[:, ::-1] + (columns.start, rows.start)
        return cls(now, places, blob.colour_in(thumb.pixels))

    @property
    def spread(self) -> float:
        return math.hypot(*self.places.std(axis=0))

    def is_like(self, other: "Glimpse") -> bool:
        has_its_size = _are_within(SIZES, len(self.places), len(other.places))
        has_its_shape = _are_within(SPREADS, self.spread, other.spread)
        has_its_shade = _are_within(SHADES, self.colour.sum(), other.colour.sum())
        return has_its_size and has_its_shape and has_its_shade and same_hue(self.colour, other.colour)

    def lay_beside(self, other: "Glimpse", edge: float) -> bool:
        is_aside = math.dist(self.places.mean(axis=0), other.places.mean(axis=0)) > ASIDE * edge
        return is_aside and _are_within(SAME_SIZE, len(self.places), len(other.places))

    def pixels_about(self, centre: Array, radius: float) -> int:
        return int(np.count_nonzero(np.linalg.norm(self.places - centre, axis=1) < radius))


class Trails:
    """The latest glimpses of things that moved. Fingertips and shadows give them too, but are not like the dice."""

    def __init__(self) -> None:
        self._glimpses: deque[Glimpse] = deque()

    def add(self, glimpse: Glimpse) -> None:
        self._glimpses.append(glimpse)
        while self._glimpses[0].at < glimpse.at - KEPT_FOR:
            self._glimpses.popleft()

    def travelled_at(self, lying: Glimpse, centre: Array, others: Sequence[Array], edge: float) -> float:
        """When something like this die, `lying` about its `centre`, last moved where no die has come to lie."""
        filled = ALREADY_THERE * lying.pixels_about(centre, edge / 2)
        near = [glimpse for glimpse in self._glimpses if glimpse.pixels_about(centre, NEAR * edge)]
        for glimpse in reversed(near):
            if not glimpse.is_like(lying) or any(glimpse.pixels_about(place, edge / 2) >= filled for place in others):
                continue
            if glimpse.pixels_about(centre, edge / 2) < filled or glimpse.lay_beside(lying, edge):
                return glimpse.at
        return NEVER


def _are_within(ratio: float, one: float, other: float) -> bool:
    return bool(one < ratio * other and other < ratio * one)
