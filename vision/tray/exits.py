"""Notice a die that rolls out of the picture: the edge cuts it off, or it is near the edge and then gone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.reading import Die, Label
from vision.tray.observer import Blob, Observation
from vision.tray.tracks import FINGERTIP
from vision.tray.verdict import PATIENCE

LULL = 0.25  # seconds in which no die moves, after which the next begins another roll
# Edges.
CUT_OFF = 0.6  # from the picture's edge to a blob's middle
LAST_STEP = 1.5  # likewise, for one that can be out of the picture by the next look
STEP = 4.0  # the furthest that a die rolls from one look to the next
NEARBY = 2.0  # a die so near may be the same one
THUMB = 2.0  # from the rest of its hand, when the mask parts them
REBOUND = 1.0  # from where it touched a wall at the picture's edge, for one that has come back
ENTRANCE = 5.0  # if a roll begins so near a side of the picture, more dice may be coming in there
# Squared edges.
SLIVER = 0.12
MOST_OF_A_DIE = 0.6


@dataclass(frozen=True)
class Exit:
    """Where a die was last seen, on its way out."""

    now: float
    place: Array


class ExitDetector:
    """Keeps the exits of the last few seconds."""

    def __init__(self) -> None:
        self._exits: list[Exit] = []
        self._inside: list[Blob] = []  # the dice that showed whole at the last look
        self._start_depths = np.full(4, np.inf)  # of the latest roll: its hand, or its first dice
        self._moved_at = -math.inf

    def has_lost_a_die(self, since: float, lying: Sequence[Die]) -> bool:
        places = [exit.place for exit in self._exits if exit.now > since]
        return any(all(math.dist(place, (die.x, die.y)) > REBOUND * die.size for die in lying) for place in places)

    def see(self, view: Observation, size: float, moving: list[Blob]) -> None:
        """`size` is a die's, and `moving` are the blobs that have just moved."""
        if moving and view.now > self._moved_at + LULL:
            sources = np.vstack([view.points_of(view.labels == Label.HAND), *(blob.centre for blob in moving)])
            self._start_depths = _depths(sources, view).max(axis=0)
        if moving:
            self._moved_at = view.now
        blobs = [blob for blob in view.blobs if blob.is_novel and blob.area > SLIVER * size**2]
        cut_off = [blob for blob in blobs if view.margin(blob) < CUT_OFF * size and not blob.is_still]
        at_the_brink = [blob for blob in self._inside if view.margin(blob) < LAST_STEP * size and blob.hand_gap > THUMB]
        rolled_up = [blob for blob in cut_off if _is_near(blob, self._inside, STEP * size)]
        vanished = [blob for blob in at_the_brink if not _is_near(blob, blobs, NEARBY * size)]
        leaving = [blob for blob in rolled_up + vanished if self._is_leaving(blob, view, size)]
        self._inside = [blob for blob in blobs if blob.area > MOST_OF_A_DIE * size**2]
        self._exits = [exit for exit in self._exits if not self._is_over(exit, view, size)]
        self._exits += [Exit(view.now, blob.centre) for blob in leaving]
        if view.is_shaken:  # the camera may be following the die
            self._exits = []

    def _is_over(self, exit: Exit, view: Observation, size: float) -> bool:
        """Whether the die has come back off a wall, or went too long ago to matter."""
        clear = [blob for blob in self._inside if view.margin(blob) >= CUT_OFF * size]
        has_rebounded = any(blob.gap_to(exit.place) < REBOUND * size for blob in clear)
        return has_rebounded or exit.now < view.now - PATIENCE

    def _is_leaving(self, blob: Blob, view: Observation, size: float) -> bool:
        """A fingertip can pass for a die, but stays with its hand."""
        side = _depths(blob.centre, view).argmin()
        return bool(blob.hand_gap > FINGERTIP and self._start_depths[side] > ENTRANCE * size)


def _is_near(blob: Blob, others: list[Blob], pixels: float) -> bool:
    return any(other.gap_to(blob.centre) < pixels for other in others)


def _depths(points: Array, view: Observation) -> Array:
    """How far each is from the picture's left, top, right and bottom, in pixels."""
    return np.hstack([points, view.frame.shape[1::-1] - points])
