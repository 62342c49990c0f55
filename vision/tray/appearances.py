"""When a die came to its place, and so whether several came together or one after another."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

# Seconds.
ONE_GO = 0.5  # dice that are thrown together show within this, unless a hand hides some
SAME_BOUNCE = 0.29  # they are in their places within this, which is just under three slow frames
FINGERING = 0.25  # a hand moves for longer than this between setting two dice down
WITHDRAWING = 0.42  # and for less than this to uncover a die that it has dropped
JUST_BEFORE = 0.15
OUT_OF_VIEW = 0.05


@dataclass(frozen=True)
class Appearance:
    """A die came at some time between its place being seen bare and its showing there, perhaps in the fingers."""

    bare_at: float = -math.inf
    showed_at: float = 0.0
    hand_seconds: float = 0.0  # the view's, when it showed
    handless_seconds: float = 0.0  # the view's, just before it came
    peeping: float = 0.0  # seconds before it showed, for which a part of it could be seen beside the hand
    hand_peeping: float = 0.0  # those of them in which the hand moved

    @property
    def peeped_at(self) -> float:
        return self.showed_at - self.peeping

    @property
    def hand_seconds_at_peep(self) -> float:
        return self.hand_seconds - self.hand_peeping

    def is_after(self, other: "Appearance") -> bool:
        """A die that shows later may have lain under the hand all along, unless its place was seen bare."""
        was_absent = self.bare_at > other.peeped_at - JUST_BEFORE
        is_later = self.peeped_at - other.peeped_at > SAME_BOUNCE and self.showed_at - other.peeped_at > ONE_GO
        return is_later and self.hand_seconds - other.hand_seconds_at_peep > (FINGERING if was_absent else WITHDRAWING)

    def came_with(self, other: "Appearance") -> bool:
        return not (self.is_after(other) or other.is_after(self))

    def is_of_one_visit(self, other: "Appearance") -> bool:
        return abs(self.handless_seconds - other.handless_seconds) < OUT_OF_VIEW


def count_goes(appearances: Iterable[Appearance]) -> int:
    return 1 + sum(later.is_after(earlier) for earlier, later in _steps(appearances))


def seconds_of_fingering(appearances: Iterable[Appearance]) -> float:
    """For how long a hand moved between one die and the next, without leaving the picture."""
    steps = [(earlier, later) for earlier, later in _steps(appearances) if later.is_of_one_visit(earlier)]
    return sum(later.hand_seconds_at_peep - earlier.hand_seconds_at_peep for earlier, later in steps)


def _steps(appearances: Iterable[Appearance]) -> Iterable[tuple[Appearance, Appearance]]:
    return pairwise(sorted(appearances, key=lambda appearance: appearance.peeped_at))
