"""A track: one die in one place, from when it is first read until it has gone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

import numpy as np

from vision.arrays import Array
from vision.reader.reader import PLAIN
from vision.reading import ALL_FACES, Concern, Die
from vision.tray.appearances import Appearance
from vision.tray.stacks import may_hide
from vision.tray.templates import Template

# Seconds.
ROLL = 0.6  # before a die rests, in which to look for its roll
AWAY = 1.0  # with no hand in view and nothing rolling, after which a die that has gone cannot come back

PLAINER = 10  # times less doubt of a face, which is more than noise brings from one frame to the next


class TrackState(Enum):
    """Where a die is."""

    SETTLING = auto()  # read, but not yet seen to stay put
    RESTING = auto()
    HIDDEN = auto()  # not seen, but nor has its place been seen bare
    GONE = auto()


class Age(Enum):
    """A die's provenance."""

    UNDECIDED = auto()
    NEW = auto()
    OLD = auto()


@dataclass(eq=False)
class Track:
    """One die in one place."""

    die: Die
    template: Template
    rested_at: float  # since when it has been seen here
    seen_at: float
    appearance: Appearance = field(default_factory=Appearance)
    has_rolled: bool = False  # dice were seen rolling near here, clear of any hand, just before
    state: TrackState = TrackState.SETTLING
    age: Age = Age.UNDECIDED
    concern: Concern | None = None  # why it may not be new after all
    was_moved: bool = False  # it is old, and came here since the throw fell due, or may have come unseen
    told: object = None  # what the table has heard about it
    was_uncovered: bool = False  # it lay under a die that the table had heard of
    is_live: bool = False  # it has been seen here in two different pictures
    is_presumed: bool = False  # it is old, and has stirred since it was surely read: another may have taken its place
    was_covered: bool = False  # a hand was over it after it was last seen
    was_buried: bool = False  # whatever hid it lay so long that it was taken for floor
    was_displaced: bool = False  # another showed in its place before that was seen bare, and may be lying on it
    throw_from: Array | None = None  # where rolling dice, or else a hand, were when it was last seen
    hand_seconds_when_seen: float = math.inf  # the view's `hand_seconds`
    gone_at: float = math.inf
    handless_when_gone: float = math.inf  # the view's `handless_seconds`
    may_return_until: float = math.inf
    returned_at: float | None = None  # when it showed in another place, where it has another track
    overlaps: Sequence["Track"] = ()  # dice that were too close to lie beside it, when it came to rest

    @property
    def is_askew(self) -> bool:
        """Whether it is cocked, or lies on or under a die that is still there."""
        is_stacked = any(other.is_in_view or other.is_missing for other in self.overlaps)
        return self.die.is_askew or is_stacked

    @property
    def is_away(self) -> bool:
        """Dice that have been asked about are counted and picked up like old ones, and that is no new throw."""
        return self.is_old_news and not self.is_in_view and self.returned_at is None

    @property
    def is_missing(self) -> bool:
        return self.age is Age.OLD and self.is_away

    @property
    def is_old_news(self) -> bool:
        """Whether no word is owed for it: it is old, or the table has heard of it."""
        return self.age is Age.OLD or bool(self.told)

    @property
    def is_in_view(self) -> bool:
        return self.state in (TrackState.SETTLING, TrackState.RESTING)

    @property
    def has_faded(self) -> bool:
        """Whether it has gone out of sight with no hand near, as it does out of focus."""
        return self.state is TrackState.HIDDEN and not self.was_covered

    @property
    def place(self) -> Array:
        return np.array([self.die.x, self.die.y])

    def has_left_before(self, other: "Track") -> bool:
        """Whether a hand had surely taken it from its place before the other came to its own."""
        return self.was_covered and self.gone_at < other.appearance.bare_at

    def seems_to_lie_on(self, other: "Track") -> bool:
        return other.die.certain and (self.die.looks_odd or self.die.is_askew) and may_hide(self.die, other.die)

    def seconds_out_of_the_picture(self, handless_seconds: float) -> float:
        """For how long the hand that took it has been away, by that clock of the view's."""
        return max(0, handless_seconds - self.handless_when_gone) if self.was_covered else 0

    def seconds_in_a_moving_hand(self, other: "Track") -> float:
        """If the other is this die in a new place."""
        return other.appearance.hand_seconds_at_peep - self.hand_seconds_when_seen if self.was_covered else 0

    def went_with(self, other: "Track") -> bool:
        """Whether a hand came over both at once, and has taken the other."""
        is_taken = other.was_covered and other.state is TrackState.GONE and not other.was_displaced
        return other is not self and self.was_covered and is_taken and abs(other.seen_at - self.seen_at) < ROLL

    def end(self, now: float) -> None:
        self.state = TrackState.GONE
        self.gone_at = now
        self.may_return_until = now + AWAY

    def read_again(self, fresh: "Track") -> None:
        """The fresh track is of this same die."""
        if _is_a_lucky_reading(self.die, fresh.die):
            self.die = replace(fresh.die, could_be=self.die.could_be)
        elif fresh.die.certain or not self.die.certain:
            self.die = fresh.die
            self.is_presumed = False
        else:
            self.is_presumed = self.age is Age.OLD
            self.die = replace(self.die, x=fresh.die.x, y=fresh.die.y, size=fresh.die.size)
        self.template = fresh.template
        self.seen_at = fresh.seen_at
        if not self.is_in_view:
            self.state = TrackState.RESTING
            self.was_covered = self.was_buried = self.was_displaced = False
            self.returned_at = None
            self.gone_at = self.handless_when_gone = self.may_return_until = math.inf


def _is_a_lucky_reading(last: Die, fresh: Die) -> bool:
    """A face that is only just in doubt passes by chance if it is read often enough, so it must become far plainer."""
    was_close = not last.certain and last.could_be != ALL_FACES
    needed = max(PLAIN, 1 - (1 - last.confidence) / PLAINER)
    return was_close and fresh.certain and fresh.face in last.could_be and fresh.confidence < needed
