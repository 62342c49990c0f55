"""Notice a die that rolls out of the picture: it is whole at one look, and cut off by the edge or gone at the next."""

import math
from dataclasses import dataclass

from vision.arrays import Array
from vision.tray.observer import Blob, Observation
from vision.tray.tracks import FINGERTIP
from vision.tray.verdict import PATIENCE

CROSSING = 0.25  # seconds in which a die at the picture's edge goes out or comes in
# Edges.
CUT_OFF = 0.5  # from the picture's edge to a blob's middle
LAST_STEP = 1.5  # likewise, for one that can be out of the picture by the next look
NEARBY = 2.0  # a die so near a hand may go under it, and one so near another may be that one
STEP = 4.0  # the furthest that a die rolls from one look to the next
REBOUND = 1.0  # likewise, off a wall
ENTRANCE = 3.0  # round the first dice of a roll, within which others may follow them in
# Squared edges.
SLIVER = 0.12
MOST_OF_A_DIE = 0.6
WHOLE_DIE = 1.5  # with its blur, and the sides that show


@dataclass(frozen=True)
class Exit:
    """A die at the picture's edge, that seems to be on its way out."""

    now: float
    place: Array
    dice_inside: int
    reach: float  # in pixels: it would show within this, if it were on its way in

    def is_disproved_by(self, inside: list[Blob], count: int, now: float) -> bool:
        """Whether there is soon one die more, and one near here. A neighbour that stays near proves nothing."""
        is_one_more = now < self.now + CROSSING and count > self.dice_inside
        return is_one_more and any(blob.gap_to(self.place) < self.reach for blob in inside)


class ExitDetector:
    """Keeps the exits of the last few seconds."""

    def __init__(self) -> None:
        self._exits: list[Exit] = []
        self._rolling: list[Blob] = []  # inside the picture, at the last look
        self._first: list[Blob] = []  # of the latest roll
        self._moved_at = -math.inf

    def has_lost_a_die(self, since: float) -> bool:
        return any(exit.now > since for exit in self._exits)

    def see(self, view: Observation, size: float, moving: list[Blob]) -> None:
        """`size` is a die's, and `moving` are the blobs that have just moved."""
        if moving:
            self._first = moving if view.now > self._moved_at + CROSSING else self._first
            self._moved_at = view.now
        if view.is_shaken:  # the camera may be following the die
            self._exits = []
        elif self._exits or self._rolling:
            self._update(view, size)
        self._rolling = [blob for blob in moving if view.margin(blob) > CUT_OFF * size]

    def _update(self, view: Observation, size: float) -> None:
        novel = [blob for blob in view.blobs if blob.is_novel and blob.area > SLIVER * size**2]
        inside = [blob for blob in novel if view.margin(blob) > CUT_OFF * size and blob.area > MOST_OF_A_DIE * size**2]
        count = sum(max(1, round(blob.area / (WHOLE_DIE * size**2))) for blob in inside)
        recent = [exit for exit in self._exits if exit.now > view.now - PATIENCE]
        self._exits = [exit for exit in recent if not exit.is_disproved_by(inside, count, view.now)]
        for part in novel:
            if view.margin(part) <= CUT_OFF * size and self._has_rolled_up(part, view, size):
                is_at_the_entrance = any(blob.gap_to(part.centre) < ENTRANCE * size for blob in self._first)
                self._exits.append(Exit(view.now, part.centre, count, size * (STEP if is_at_the_entrance else REBOUND)))
        vanished = [blob for blob in self._rolling if _has_vanished(blob, view, size)]
        self._exits += [Exit(view.now, blob.centre, count, size * STEP) for blob in vanished]

    def _has_rolled_up(self, part: Blob, view: Observation, size: float) -> bool:
        """A fingertip can pass for a die, but stays with its hand."""
        near = [blob for blob in self._rolling if blob.gap_to(part.centre) < STEP * size]
        is_fresh = part.showed_at > view.now - CROSSING
        return is_fresh and any(max(blob.hand_gap, part.hand_gap) > FINGERTIP for blob in near)


def _has_vanished(blob: Blob, view: Observation, size: float) -> bool:
    """Of a die that was rolling at the last look. With no hand in view, it may have been on its way in."""
    is_one_die = blob.is_novel and MOST_OF_A_DIE < blob.area / size**2 < WHOLE_DIE and blob.hand_gap > NEARBY
    was_leaving = is_one_die and view.has_hand and view.margin(blob) < LAST_STEP * size
    return was_leaving and all(other.gap_to(blob.centre) > NEARBY * size for other in view.blobs)
