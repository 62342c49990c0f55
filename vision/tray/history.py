"""When each place in the tray was last bare, last under a hand and last stirred, and when dice last rolled."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array

NEVER = -math.inf
Window = tuple[slice, slice]


@dataclass(frozen=True)
class Place:
    """What is known of the place where a die lies or lay."""

    stands_out: bool  # plainly unlike the floor
    bare: bool
    covered: bool  # by a hand
    shaded: bool
    guessed: bool  # the floor here has never been seen
    bare_at: float
    covered_at: float
    stirred_at: float
    tumbled_at: float  # when a loose thing last moved here, clear of any hand

    @property
    def was_rolled_into(self) -> bool:
        """Whether it was seen bare after the last hand, and then something moved there."""
        return self.bare_at >= self.covered_at and self.stirred_at > self.covered_at

    @property
    def disturbed_at(self) -> float:
        return max(self.stirred_at, self.covered_at)


@dataclass
class Roll:
    """A spell in which loose things were seen to tumble."""

    began_at: float = NEVER
    lasted_to: float = NEVER
    hands_away_at: float = NEVER  # the last time before it with no hand in view
    tumbles: int = 0  # the pictures that showed it
    is_handless: bool = False  # one of them had no hand in it

    @property
    def is_real(self) -> bool:
        """Beside a hand, a fingertip or the corner of a shadow can pass for a die, but only for a moment."""
        return self.tumbles > 1 or self.is_handless


@dataclass
class Visit:
    """A spell in which a hand was in the tray, or anything stirred there."""

    began_at: float = NEVER
    lasted_to: float = NEVER
    glimpsed_at: float | None = None  # when something that might be a die first moved in it


class History:
    """A time for each pixel of a thumbnail, for each thing that can happen there."""

    def __init__(self, shape: tuple[int, ...], now: float) -> None:
        self.bare: Array = np.full(shape, now)
        self.covered: Array = np.full(shape, NEVER)
        self.stirred: Array = np.full(shape, NEVER)
        self.tumbled: Array = np.full(shape, NEVER)

    def shift(self, move: Array) -> None:
        """The camera has moved."""
        for times in (self.bare, self.covered, self.stirred, self.tumbled):
            size = times.shape[::-1]
            times[:] = cv2.warpAffine(times, move, size, flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)


def most_since(times: Array, share: float = 0.5) -> float:
    """The latest time that this share of the pixels have reached."""
    return float(np.sort(times, axis=None)[int(times.size * (1 - share))])
