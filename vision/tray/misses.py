"""Notice that something has landed and led to no verdict, and name the likeliest cause."""

import math
from collections import deque

import numpy as np

from vision.reading import Concern
from vision.tray.detector import Detector
from vision.tray.exits import MOST_OF_A_DIE, SLIVER, ExitDetector
from vision.tray.observations import FINGERTIP, Blob, Observation
from vision.tray.pairs import ABSENCE
from vision.tray.tracker import CLEAR_OF_HANDS, FOOTPRINT, LEFT_OVER, OVERLAP, Glimpse, Tracker
from vision.tray.tracks import ROLL, Age, Track, TrackState
from vision.tray.verdict import PATIENCE, SECOND_HANDFUL

UNREST = 1.0  # seconds without a roll that end a spell of rolling
# In the logarithm of a colour.
OTHER_COLOUR = 0.2  # more than a fingertip changes from one look to the next
SHADOW = 0.15  # the most by which shade tints the floor
# Edges.
CUT_OFF = 0.6  # from the picture's edge to a blob's middle
BRINK = 2.5  # likewise, for a die that is on its way out
WHOLE = 0.9  # the least width of one that shows whole
APART = 0.5  # from a hand, for a whole one to be plainly out of it
LET_GO = 1.5  # likewise, if it is where the hand has just been


class MissDetector:
    """Gives each roll, and each die that stays unread, one concern at most."""

    def __init__(self, tracker: Tracker, detector: Detector, now: float) -> None:
        self._tracker = tracker
        self._detector = detector
        self._strays: deque[Glimpse] = deque(maxlen=200)  # of dice that may be new
        self._plain: list[Glimpse] = []  # those of them that were whole, and so no flaw in the mask
        self._exits = ExitDetector()
        self._answered_at = now
        self._is_restless = False  # the table has heard that something keeps rolling

    def see(self, view: Observation, last: Observation) -> None:
        """After the tracker has."""
        size, moving = self._detector.size_in(view), self._tracker.moving
        cut_off = [blob for blob in self._parts(view) if view.margin(blob) <= CUT_OFF * size]
        leaving = [blob for blob in cut_off if not blob.is_still and self._has_rolled_out(blob, view)]
        rolling = [blob for blob in moving if self._is_no_fingertip(blob, view)]
        # A camera that moves makes specks of the floor's grain.
        least = (LEFT_OVER * size) ** 2 if view.is_shaken else 0
        plain = [Glimpse(view.now, blob.centre) for blob in moving if self._is_plain(blob, view, last)]
        self._strays += self._glimpses([blob for blob in rolling + leaving if blob.area > least], view) + plain
        self._forget_old_dice()
        self._plain = [glimpse for glimpse in self._plain + plain if self._is_still_owed(glimpse, view)]
        self._exits.see(view, last, size, moving)

    def has_lost_a_die(self, since: float) -> bool:
        """Whether one has rolled out of sight, and stayed there."""
        return self._exits.has_lost_a_die(since, self._tracker.in_view)

    def strangers(self, view: Observation) -> list[Blob]:
        """The blobs with no track that may be new dice, or parts of them."""
        novel = [blob for blob in (*self._tracker.unread, *self._parts(view)) if blob.is_at_rest and blob.is_novel]
        likely = [blob for blob in novel if self._detector.suspects(blob) or self._is_nearly_hidden(blob, view)]
        likely = [blob for blob in likely if not self._is_left_of_a_hand(blob, view)]
        return [blob for blob in likely if not any(_accounts_for(track, blob) for track in self._tracker.tracks)]

    def answer(self, now: float) -> None:
        """All that has landed until now has been spoken of, or need not be."""
        self._answered_at = now

    def concern(self, view: Observation, due: int | None) -> Concern | None:
        now, tracker = view.now, self._tracker
        is_opening = self._answered_at <= view.opened_at and SECOND_HANDFUL < now - view.opened_at < PATIENCE + UNREST
        if is_opening and self._opened_too_late(view, due):
            return Concern.LYING
        if self._is_restless:
            self._answered_at = now
            self._is_restless = now - tracker.rolled_at < UNREST
        wait = PATIENCE if view.has_hand else SECOND_HANDFUL  # the hand's shadow may be all that is wrong
        # Nothing is read while dice roll, and one may have just stopped where the mask has long shown another.
        was_tried = tracker.rolled_at < now
        if was_tried and any(self._answered_at < blob.showed_at < now - wait for blob in self.strangers(view)):
            return Concern.UNREAD
        signs = {tracker.lost_at, *(stray.now for stray in self._strays)}
        times = sorted(time for time in signs if time > self._answered_at)
        if not times or now - times[0] < PATIENCE:
            return None
        if max(*np.diff([*times, now]), now - tracker.rolled_at) < UNREST:
            self._is_restless = True
            return Concern.SHAKEN if view.is_shaken else Concern.ROLLING
        times = [time for time in times if time < times[0] + UNREST]
        self._answered_at = times[-1]
        sure_signs = {tracker.lost_at, *(glimpse.now for glimpse in self._plain)}
        were_dice = len(times) > 1 or times[0] in sure_signs  # one stray may be a flaw in the mask
        if not were_dice or _were_old_dice(tracker, times[0], times[-1]):
            return None
        return Concern.HAND if view.has_hand else Concern.MISSED

    def _forget_old_dice(self) -> None:
        """A glimpse just where an old die lies was of that die, blurred or half uncovered."""
        lying = [old for old in self._tracker.in_view if old.is_old_news]
        for glimpse in [stray for stray in self._strays if stray.now > self._answered_at]:
            if any(math.dist(glimpse.place, old.place) < OVERLAP * old.die.size for old in lying):
                self._strays.remove(glimpse)

    def _opened_too_late(self, view: Observation, due: int | None) -> bool:
        """Whether the frame that was taken for the empty tray held a throw, perhaps with its last dice rolling."""
        tracker = self._tracker
        rolls = [glimpse.now for glimpse in tracker.glimpses if glimpse.now >= view.opened_at]
        if not rolls:
            return sum(track.was_moved for track in tracker.of_age(Age.OLD)) == due
        was_rolling = rolls[0] < view.opened_at + ROLL and rolls[-1] < view.now - UNREST
        return was_rolling and any(track.was_moved for track in tracker.tracks)

    def _away(self) -> list[Track]:
        return [track for track in self._tracker.tracks if track.is_away]

    def _parts(self, view: Observation) -> list[Blob]:
        return [blob for blob in view.blobs if blob.area > SLIVER * self._detector.size_in(view) ** 2]

    def _glimpses(self, blobs: list[Blob], view: Observation) -> list[Glimpse]:
        """Of those that are not old dice, blurred or just dislodged."""
        just_lost = [old for old in self._away() if old.seen_at > view.now - ROLL or old.has_faded]
        others = [blob for blob in blobs if not any(_accounts_for(old, blob) for old in just_lost)]
        return [Glimpse(view.now, blob.centre) for blob in others]

    def _is_whole(self, blob: Blob, view: Observation) -> bool:
        size = self._detector.size_in(view)
        return view.margin(blob) > CUT_OFF * size and blob.area > (WHOLE * size) ** 2

    def _is_plain(self, blob: Blob, view: Observation, last: Observation) -> bool:
        """Whether it is a whole die, in no hand, and can be no old one."""
        may_be_old = any(_may_be_about(old, view) for old in self._away())
        is_new = blob.is_novel and not (view.is_shaken or may_be_old)
        size = self._detector.size_in(view)
        if not is_new or blob.area <= (WHOLE * size) ** 2:
            return False
        if blob.hand_gap > APART:
            return True
        change = math.dist(view.colour_of(blob), last.colour_of(blob))
        return change > OTHER_COLOUR and not view.has_hand_within(LET_GO * size, blob)

    def _is_still_owed(self, glimpse: Glimpse, view: Observation) -> bool:
        """Whether it has had no word, and has gone. A chip that is put down stays."""
        reach = self._detector.size_in(view) / 2
        has_stayed = any(blob.is_still and blob.gap_to(glimpse.place) < reach for blob in view.blobs)
        return glimpse.now > self._answered_at and not has_stayed

    def _is_no_fingertip(self, blob: Blob, view: Observation) -> bool:
        """One can pass for a die, above all if the picture's edge cuts it off from its hand."""
        is_leaving = view.margin(blob) < BRINK * self._detector.size_in(view) and blob.is_novel and not view.is_shaken
        if is_leaving:
            return blob.hand_gap > FINGERTIP or self._is_whole(blob, view)
        return blob.hand_gap > CLEAR_OF_HANDS

    def _is_left_of_a_hand(self, blob: Blob, view: Observation) -> bool:
        """When a hand that rests on the rim is taken for floor, a fingertip of it can stay in the mask."""
        if blob.showed_at > view.furnished_at + UNREST:
            return False
        gaps = np.linalg.norm(view.points_of(view.furnished) - blob.centre, axis=1)
        return bool((gaps < FINGERTIP * self._detector.size_in(view)).any())

    def _is_nearly_hidden(self, blob: Blob, view: Observation) -> bool:
        """Whether it is what shows of a die that has stopped behind a tower, or nearly out of the picture."""
        is_a_sliver = blob.area < MOST_OF_A_DIE * self._detector.size_in(view) ** 2 and not view.is_shaken
        may_be_shade = view.has_hand and not self._tracker.of_age(Age.NEW)  # a real floor can tint a hand's shadow
        is_plain = is_a_sliver and not may_be_shade and view.gap_to_floor(blob) > SHADOW
        return is_plain or self._has_rolled_out(blob, view)

    def _has_rolled_out(self, blob: Blob, view: Observation) -> bool:
        """Whether it is what still shows of a die that is rolling out of sight."""
        size = self._detector.size_in(view)
        before = (stray for stray in self._strays if abs(stray.now - blob.showed_at) < ROLL)
        is_a_part = blob.is_novel and not self._is_whole(blob, view)
        return is_a_part and any(blob.gap_to(stray.place) < BRINK * size for stray in before)


def _may_be_about(old: Track, view: Observation) -> bool:
    """Of an old die that is missing."""
    was_carried_off = old.seconds_out_of_the_picture(view.handless_seconds) > ABSENCE
    return old.was_buried or (view.now <= old.may_return_until and not was_carried_off)


def _accounts_for(track: Track, blob: Blob) -> bool:
    """A blob where an old die lay is that die blurred or jolted, or its ghost, unless the place was bare in between."""
    if track.is_in_view:
        return blob.gap_to(track.place) <= FOOTPRINT * track.die.size
    was_there = track.is_away and track.gone_at > blob.showed_at - ROLL
    return was_there and math.dist(blob.centre, track.place) <= track.die.size


def _were_old_dice(tracker: Tracker, began_at: float, ended_at: float) -> bool:
    """Whether an old die was on its way all that time. A hand that takes some up sets others rolling."""
    gone = [track for track in tracker.tracks if track.is_old_news and track.state is TrackState.GONE]
    left = [track for track in gone if track.seen_at - (ROLL if track.was_covered else 0) < began_at]
    return any(ended_at < max(track.gone_at, track.returned_at or 0) + ROLL for track in left)
