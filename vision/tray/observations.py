"""An observation: one frame with its mask, and the blobs in which the mask shows dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.reading import Die, Label
from vision.tray.background import LOGARITHMS, is_in_both

SHAKE = 0.5  # seconds for which a camera that has moved may still be moving
FINGERTIP = 0.8  # edges of a die: a blob so near a hand may be part of it


@dataclass(frozen=True)
class Blob:
    """One or more dice that the mask shows as a single patch."""

    points: Array  # the middle of each of its cells, in the frame's pixels
    cell_area: float
    is_still: bool
    hand_gap: float  # in edges, from its middle to where a hand is or has just been
    stirred_at: float  # when its picture last changed, as that of a die that spins on the spot does
    showed_at: float
    is_novel: bool  # it is not in the picture of the empty tray, as a knot in the wood is

    @property
    def area(self) -> float:
        return len(self.points) * self.cell_area

    @property
    def is_at_rest(self) -> bool:
        """Whether it lies still, and is not part of a hand."""
        return self.is_still and self.hand_gap > FINGERTIP

    @cached_property
    def breadth(self) -> float:
        """Its width the narrowest way, in the frame's pixels."""
        return float(min(cv2.minAreaRect(self.points.astype(np.float32))[1]) + self.cell_area**0.5)

    @cached_property
    def centre(self) -> Array:
        return np.asarray(self.points.mean(axis=0))

    def gap_to(self, place: Array) -> float:
        """From its nearest cell, in the frame's pixels."""
        return float(np.linalg.norm(self.points - place, axis=1).min())


@dataclass(frozen=True)
class Observation:
    """One frame, and what the mask makes of it."""

    frame: Frame
    sample: Frame
    thumbnail: Frame
    now: float
    labels: Array
    blobs: list[Blob]
    has_hand: bool
    shift: Array  # how far the camera has moved the picture since the last view, in the frame's pixels
    changed_at: float  # when the picture last changed
    die_since: Array  # when each cell first showed a die, if it has not been bare since; otherwise infinity
    bare_at: Array  # when each cell that is not floor last was
    furnished: Array  # the cells in which something that has lain still is taken for floor
    floor: Frame  # a thumbnail of the empty tray
    opened_at: float  # when that was taken from one whole frame: the first, or the first in a new light
    islands: Array  # the cells that look like a hand, but have no arm and so are labelled as dice
    shaken_at: float = -np.inf  # when the camera last moved
    furnished_at: float = -np.inf  # when something was last taken for floor
    hand_seen_at: float = -np.inf
    is_hand_moving: bool = False
    hand_seconds: float = 0.0  # a clock that runs only while a hand moves
    handless_seconds: float = 0.0  # one that runs only while none is in the picture, or has lately come to rest there
    is_repeat: bool = False  # the very same picture as the last view's

    @cached_property
    def cell(self) -> Array:
        """The width and height of a cell of the mask, in the frame's pixels."""
        return np.asarray(np.divide(self.frame.shape[1::-1], self.labels.shape[::-1]))

    @property
    def is_shaken(self) -> bool:
        """Whether the camera is on the move, so that the picture of the empty tray lags behind."""
        return self.now - self.shaken_at < SHAKE

    @cached_property
    def resting_arms(self) -> Array:
        """The cells of furniture that reaches in from outside the picture."""
        _, numbers = cv2.connectedComponents((self.furnished | (self.labels != Label.FLOOR)).view(np.uint8))
        border = np.concatenate([numbers[[0, -1]].ravel(), numbers[:, [0, -1]].ravel()])
        return np.asarray(self.furnished & np.isin(numbers, border))

    def share(self, label: Label, die: Die, reach: float = 0.5) -> float:
        """How much has this label, of the square that reaches so many edges from a die's middle."""
        square = self.labels[self._square(die, reach)]
        return float(np.count_nonzero(square == label) / max(square.size, 1))

    def points_of(self, cells: Array) -> Array:
        """The middle of each cell that is true, in the frame's pixels."""
        return np.asarray((np.argwhere(cells)[:, ::-1] + 0.5) * self.cell)

    def colours_at(self, points: Array, thumbnail: Frame) -> Array:
        """In logarithms."""
        x, y = (points * thumbnail.shape[1::-1] / self.frame.shape[1::-1]).astype(int).T
        return np.asarray(LOGARITHMS[thumbnail[y, x]])

    def colour_of(self, blob: Blob) -> Array:
        return np.asarray(np.median(self.colours_at(blob.points, self.thumbnail), axis=0))

    def gap_to_floor(self, blob: Blob) -> float:
        """From its colour to the floor's, in any depth of shade."""
        difference = self.colour_of(blob) - np.median(self.colours_at(blob.points, self.floor), axis=0)
        return float(np.linalg.norm(difference - min(difference.mean(), 0)))

    def area_beside(self, cells: Array, die: Die, reach: float, dice: Sequence[Die]) -> float:
        """The squared edges of these cells within reach of a die, where none of these dice has been read."""
        points = self.points_of(cells)
        gaps = np.array([np.linalg.norm(points - (one.x, one.y), axis=1) for one in (die, *dice)]) / die.size
        count = np.count_nonzero((gaps[0] < reach) & (gaps > 1).all(axis=0))
        return float(count * self.cell.prod() / die.size**2)

    def could_hide_a_die(self, beside: Die, reach: float, since: float) -> bool:
        """Whether a hand has covered room enough for one all this time, within so many edges of a die."""
        square = self._square(beside, reach)
        unseen = (self.labels[square] == Label.HAND) & (self.bare_at[square] < since)
        return bool(np.count_nonzero(unseen) * self.cell.prod() > beside.size**2)

    def has_hand_within(self, pixels: float, blob: Blob) -> bool:
        """Of its middle, in this very picture."""
        points = self.points_of(self.labels == Label.HAND)
        return bool((np.linalg.norm(points - blob.centre, axis=1) < pixels).any())

    def margin(self, blob: Blob) -> float:
        """From its middle to the nearest edge of the picture, in pixels."""
        return float(min(*blob.centre, *(self.frame.shape[1::-1] - blob.centre)))

    def is_furnished(self, die: Die) -> bool:
        return bool(self.furnished[self._square(die, 0.5)].any())

    def is_a_mark(self, die: Die) -> bool:
        """A knot in the wood can pass for a 1. A camera that moves takes things for floor too soon to tell."""
        zoom = np.divide(self.thumbnail.shape[1::-1], self.frame.shape[1::-1])
        middle = (np.array([die.x, die.y]) + 0.5) * zoom - 0.5
        side = max(5, round(die.size * zoom.mean()))
        return not self.is_shaken and is_in_both(self.thumbnail, self.floor, middle, side)

    def first_showed(self, die: Die) -> float:
        """When most of a die was first in the mask, if only between fingers."""
        times = self.die_since[self._square(die, 0.4)]
        return min(self.now, float(np.sort(times, axis=None)[times.size // 2])) if times.size else self.now

    def last_bare(self, die: Die) -> float:
        """When most of a die's place was last seen to be floor."""
        times = self.bare_at[self._square(die, 0.4)]
        return float(np.sort(times, axis=None)[times.size // 3]) if times.size else -np.inf

    def _square(self, die: Die, reach: float) -> tuple[slice, slice]:
        width, height = self.cell.tolist()
        left, right = (max(0, round((die.x + side * reach * die.size) / width)) for side in (-1, 1))
        top, bottom = (max(0, round((die.y + side * reach * die.size) / height)) for side in (-1, 1))
        return slice(top, max(bottom, top + 1)), slice(left, max(right, left + 1))
