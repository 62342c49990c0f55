"""Notice a die that rolls out of sight, over the picture's edge."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.reading import Label
from vision.tray.background import LOGARITHMS
from vision.tray.observations import FINGERTIP, Blob, Observation
from vision.tray.tracks import Track
from vision.tray.verdict import PATIENCE

LULL = 0.25  # seconds in which no die moves, after which the next begins another roll
SKIN = 10  # percent of a hand and its sleeve, at least, has a fingertip's colour
# Edges.
AT_THE_EDGE = 1.0  # from the picture's edge to the middle of a blob that it may cut off
LAST_STEP = 1.5  # likewise, for one that can be out of the picture by the next look
STEP = 4.0  # the furthest that a die rolls from one look to the next
NEARBY = 1.5  # a die so near may be the same one
REBOUND = 0.8  # from where it touched a wall at the picture's edge, for one that has come back
GLANCING = 2.5  # likewise, for one that has rolled on along the wall
ENTRANCE = 5.0  # if a roll begins so near a side of the picture, more dice may be coming in there
# Squared edges.
SLIVER = 0.12  # the least of a die that is noticed, behind a wall or at the picture's edge
MOST_OF_A_DIE = 0.6


@dataclass(frozen=True)
class Exit:
    """Where something was last seen, on its way out."""

    now: float
    place: Array
    colour: Array  # in logarithms
    rival_gap: float  # from that colour to the hand's or the floor's, whichever is nearer

    def is_of_another_die(self, lying: Sequence[Track]) -> bool:
        """The mask can take a fingertip, or its shadow, for a die. Its colour then matches none of these."""
        if any(math.dist(self.place, track.place) < REBOUND * track.die.size for track in lying):
            return False
        colours = (LOGARITHMS[track.template.colour.astype(int) - 1] for track in lying)
        return any(math.dist(colour, self.colour) < self.rival_gap for colour in colours)


class ExitDetector:
    """Keeps the exits of the last few seconds."""

    def __init__(self) -> None:
        self._exits: list[Exit] = []
        self._inside: list[Blob] = []  # the dice that showed whole at the last look
        self._with_hand: Observation | None = None  # the latest view that had one
        self._start_depths = np.full(4, np.inf)  # of the latest roll: its hand, or its first dice
        self._moved_at = -math.inf

    def has_lost_a_die(self, since: float, lying: Sequence[Track]) -> bool:
        return any(exit.now > since and exit.is_of_another_die(lying) for exit in self._exits)

    def see(self, view: Observation, last: Observation, size: float, moving: list[Blob]) -> None:
        """`size` is a die's, and `moving` are the blobs that have just moved."""
        if view.has_hand:
            self._with_hand = view
        if moving and view.now > self._moved_at + LULL:
            sources = np.vstack([view.points_of(view.labels == Label.HAND), *(blob.centre for blob in moving)])
            self._start_depths = _depths(sources, view).max(axis=0)
        if moving:
            self._moved_at = view.now
        blobs = [blob for blob in view.blobs if blob.is_novel and blob.area > SLIVER * size**2]
        cut_off = [blob for blob in blobs if self._is_on_the_way_out(blob, view, AT_THE_EDGE, size)]
        rolling = [blob for blob in self._inside if not blob.is_still]
        at_the_brink = [blob for blob in rolling if self._is_on_the_way_out(blob, view, LAST_STEP, size)]
        rolled_up = [blob for blob in cut_off if not blob.is_still and _is_near(blob, self._inside, STEP * size)]
        vanished = [blob for blob in at_the_brink if not _is_near(blob, blobs, NEARBY * size)]
        self._exits += [self._exit(blob, view, may_be_a_finger=blob.hand_gap <= FINGERTIP) for blob in rolled_up]
        self._exits += [self._exit(blob, last, may_be_a_finger=True) for blob in vanished]
        inside = [blob for blob in blobs if blob.area > MOST_OF_A_DIE * size**2]
        if self._exits:
            self._forget_rebounds(view, inside, size)
        self._inside = inside
        # A camera that moves may be following the die.
        self._exits = [exit for exit in self._exits if exit.now > view.now - PATIENCE and not view.is_shaken]

    def _exit(self, blob: Blob, view: Observation, *, may_be_a_finger: bool) -> Exit:
        colour = view.colour_of(blob)
        if not may_be_a_finger:
            return Exit(view.now, blob.centre, colour, math.inf)
        skin = _colours_of_the_hand(self._with_hand or view)
        gap_to_skin = np.percentile(np.linalg.norm(skin - colour, axis=1), SKIN) if len(skin) else math.inf
        return Exit(view.now, blob.centre, colour, min(float(gap_to_skin), view.gap_to_floor(blob)))

    def _forget_rebounds(self, view: Observation, inside: list[Blob], size: float) -> None:
        """A die has come back off a wall if it shows where it went, or further along where no other can have come."""
        were_clear = [blob for blob in self._inside if view.margin(blob) >= AT_THE_EDGE * size]
        for blob in (blob for blob in inside if view.margin(blob) >= AT_THE_EDGE * size):
            may_be_another = blob.hand_gap <= FINGERTIP or _is_near(blob, were_clear, NEARBY * size)
            reach = (REBOUND if may_be_another else GLANCING) * size
            self._exits = [exit for exit in self._exits if blob.gap_to(exit.place) > reach]

    def _is_on_the_way_out(self, blob: Blob, view: Observation, within: float, size: float) -> bool:
        """Whether it is within so many edges of a side of the picture, and not of one where dice come in."""
        depths = _depths(blob.centre, view)
        return bool(depths.min() < within * size and self._start_depths[depths.argmin()] > ENTRANCE * size)


def _colours_of_the_hand(view: Observation) -> Array:
    """Without its outline, where the floor is mixed in."""
    inner = cv2.erode((view.labels == Label.HAND).view(np.uint8), np.ones((3, 3)))
    return view.colours_at(view.points_of(inner), view.thumbnail)


def _is_near(blob: Blob, others: list[Blob], pixels: float) -> bool:
    return any(other.gap_to(blob.centre) < pixels for other in others)


def _depths(points: Array, view: Observation) -> Array:
    """How far each is from the picture's left, top, right and bottom, in pixels."""
    return np.hstack([points, view.frame.shape[1::-1] - points])
