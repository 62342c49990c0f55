"""Step 2, track: follow the dice that are known, and take in those that have come to rest."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Array, Frame
from vision.reading import ALL_FACES, Die, Label, Reading
from vision.tray.background import DRIFT
from vision.tray.detector import Detector
from vision.tray.history import ViewHistory
from vision.tray.observations import FINGERTIP, Blob, Observation
from vision.tray.observer import FURNITURE
from vision.tray.stacks import are_stacked, may_hide
from vision.tray.templates import Template
from vision.tray.tracks import AWAY, ROLL, Age, Track, TrackState

# Seconds.
REST = 0.16  # for which a die must stay put
STALL = 0.35  # likewise, if all the pictures of it are the same one, as a stalled camera's are
UNCOVERING = 0.5  # for which a die that has shown beside a hand is waited for
SLIPPING = 0.3  # likewise, for one that was read and then moved on, which the mask can miss
FORGOTTEN = 300.0
# Edges.
CREEP = 2.0  # a second: a hand-held camera drifts so fast
SAME_PLACE = 0.2
VERY_PLACE = 0.1
NUDGE = 0.15  # from one look to the next
OVERLAP = 0.6
NEXT_FACE = 0.8  # from one face of a die to another is less
SAME_CELLS = 0.86  # two dice so close share much of their mask
FOOTPRINT = 1.0
TRAIL = 4.0
CLEAR_OF_HANDS = 2.8  # further than a finger reaches, since the mask can miss one that pushes a die
GRASP = 2.0
LEFT_OVER = 0.75  # anything narrower is a finger, or the side of a die
FINGERS = 2.0  # squared: more than one die that has gone unread
# Shares of the mask.
TOUCHED = 0.06  # hand, round a die
BARE = 0.8


@dataclass(frozen=True, eq=False)
class Glimpse:
    """A die on the move, and in no hand."""

    now: float
    place: Array


class Tracker:
    """Keeps the tracks. A die in the air cannot be followed, so it is known only by its glimpses."""

    def __init__(self, detector: Detector, before: Frame | None) -> None:
        self.tracks: list[Track] = []
        self.glimpses: deque[Glimpse] = deque(maxlen=200)  # of dice that are well clear of hands
        self.moving: list[Blob] = []  # the mask shows dice there that have no track, and have just moved
        self.unread: list[Blob] = []  # the mask shows dice at rest there, but they have no track
        self.has_loose_dice = False  # there are dice with no track, that move, spin or have just shown
        self.came_at = -math.inf  # when the mask last showed a die come to rest by a hand, perhaps too near to be read
        self.lost_at = -math.inf  # when a die that had been read last went without coming to rest
        self._slipped_at = -math.inf  # likewise for a doubted one too, unless a die has been read since
        self._detector = detector
        self._before = before  # the frame in which the throw fell due: what lay there then is old
        self._shift = np.zeros(2)  # of the picture since then, in pixels
        self._closed_at = -math.inf
        self._history = ViewHistory()
        self._recent: deque[Observation] = deque(maxlen=4)

    @property
    def rolled_at(self) -> float:
        return self.glimpses[-1].now if self.glimpses else -math.inf

    @property
    def in_view(self) -> list[Track]:
        return [track for track in self.tracks if track.is_in_view]

    @property
    def missing(self) -> list[Track]:
        """The old dice that cannot be seen."""
        return [track for track in self.tracks if track.is_missing]

    @property
    def is_busy(self) -> bool:
        """Whether some die is about to be known."""
        return self.has_loose_dice or any(track.state is TrackState.SETTLING for track in self.of_age(Age.UNDECIDED))

    def of_age(self, age: Age) -> list[Track]:
        return [track for track in self.tracks if track.age is age and track.state is not TrackState.GONE]

    def pan(self, shift: Array) -> None:
        """The camera has moved the picture by so many pixels."""
        self._shift += shift
        for track in self.tracks:
            track.die = _moved(track.die, shift)

    def update(self, view: Observation, *, search: bool = False) -> None:
        """With `search`, the whole tray is read now."""
        self._history.add(view)
        for track in self.tracks:
            self._follow(track, view)
        untracked = self._untracked(view)
        self.moving = [blob for blob in untracked if not blob.is_still and blob.stirred_at == view.now]
        rolling = [blob for blob in self.moving if blob.hand_gap > CLEAR_OF_HANDS]
        self.glimpses.extend(Glimpse(view.now, blob.centre) for blob in rolling)
        self.unread = [blob for blob in untracked if blob.is_at_rest]
        by_a_hand = [blob for blob in untracked if blob.is_still and blob.is_novel and blob.hand_gap <= CLEAR_OF_HANDS]
        self.came_at = max([self.came_at, *(blob.showed_at for blob in by_a_hand)])
        is_landing = bool(self.of_age(Age.UNDECIDED))  # and the mask may have missed a die that is still rolling
        has_doubts = is_landing or any(map(_needs_reading, self.tracks))
        if search or (not rolling and self._detector.is_due(view, self.unread, has_doubts=has_doubts)):
            known = [track.die for track in self.in_view if _is_known(track)]
            self._take_in(self._detector.detect(view, self.unread, known, search=search), view)
            untracked = self._untracked(view)
            self.unread = [blob for blob in untracked if blob.is_at_rest]
        has_slipped = view.now - self._slipped_at < SLIPPING
        self.has_loose_dice = has_slipped or any(_is_loose(blob, view.now) for blob in untracked)
        for track in self.tracks:
            if track.is_in_view:
                track.hand_seconds_when_seen = view.hand_seconds
            if track.state is TrackState.SETTLING and view.now - track.rested_at >= (REST if track.is_live else STALL):
                track.state = TrackState.RESTING
        self.tracks = [track for track in self.tracks if _is_worth_keeping(track, view.now)]
        self._recent.append(view)

    def close(self, view: Observation) -> None:
        """Whatever is in the tray now is not the next throw."""
        self._before = view.frame
        self._shift = np.zeros(2)
        self._closed_at = view.now
        self.tracks = [track for track in self.tracks if track.state is not TrackState.GONE]
        for track in self.tracks:
            track.age = Age.OLD
            track.was_moved = False

    def overlapping(self, track: Track, aside: Sequence[int], *, is_alone: bool = False) -> list[Track]:
        """An old die may be underneath, unless its place was seen bare first, or a hand took it with others.

        Even then, a die that shows there alone may have lain underneath the old one.
        """
        untaken = [old for old in self.missing if old.die.face in aside or not any(map(old.went_with, self.missing))]
        olds = self.missing if is_alone else untaken
        vanished = [old for old in olds if old.gone_at >= track.rested_at or old.seen_at >= track.appearance.bare_at]
        others = [other for other in self.tracks if other.is_in_view and other is not track]
        hidden = [old for old in vanished if may_hide(track.die, old.die)]
        return [other for other in others if are_stacked(other.die, track.die)] + hidden

    def move(self, old: Track, track: Track) -> None:
        """The track is of this old die, in a new place."""
        track.age = Age.OLD
        track.was_moved = True
        if old.state is TrackState.HIDDEN:  # it may yet be found where it was, if this was a mistake
            old.end(track.rested_at)
        old.returned_at = track.appearance.showed_at

    def _follow(self, track: Track, view: Observation) -> None:
        if track.state is TrackState.GONE:
            track.was_covered |= view.has_hand and _is_in_reach(track.die, view)
            last = self._recent[-1]
            track.handless_when_gone = min(track.handless_when_gone, last.handless_seconds)
            may_be_held = view.handless_seconds == last.handless_seconds
            if view.now <= track.may_return_until and (may_be_held or self.rolled_at >= last.now):
                track.may_return_until = view.now + AWAY
        elif view.changed_at < view.now and track.state is TrackState.RESTING:
            track.seen_at = view.now
        elif (offset := _found(track, view)) is not None and not self._is_taken(track, offset):
            self._see_again(track, view, offset)
        else:
            self._lose(track, view)

    def _is_taken(self, track: Track, offset: Array) -> bool:
        """Whether the die that it has found has a track already. In a row of like dice, one can pass for the next."""
        found = _moved(track.die, offset * track.die.size)
        return any(other is not track and other.die.gap_to(found) < SAME_PLACE for other in self.in_view)

    def _see_again(self, track: Track, view: Observation, offset: Array) -> None:
        if track.state is TrackState.SETTLING:
            track.is_live |= not view.is_repeat
            if _is_touched(track.die, view) or np.hypot(*offset) > _creep(view.now - track.seen_at):
                track.rested_at = view.now
        else:
            track.state = TrackState.RESTING
        if np.hypot(*offset) > NUDGE:  # it may have turned over, however alike it looks
            if track.age is Age.OLD:
                track.is_presumed = track.die.certain
            else:
                track.die = replace(track.die, could_be=ALL_FACES)
        track.die = _moved(track.die, offset * track.die.size)
        track.seen_at = view.now
        track.was_covered = track.was_buried = False

    def _lose(self, track: Track, view: Observation) -> None:
        if track.is_in_view:
            track.throw_from = _source_of_a_throw(self.moving, self._recent[-1])
        track.was_covered |= _is_in_reach(track.die, view)
        has_not_rested = track.state is TrackState.SETTLING and track.age is not Age.OLD
        track.was_buried |= view.is_furnished(track.die)
        track.state = TrackState.HIDDEN
        if has_not_rested:
            self._slipped_at = view.now
        if has_not_rested and track.die.certain:
            self.lost_at = view.now
        may_be_a_blur = track.has_faded and self._detector.trouble == "blurred"
        if has_not_rested or (view.share(Label.FLOOR, track.die) > BARE and not may_be_a_blur):
            track.end(view.now)

    def _untracked(self, view: Observation) -> list[Blob]:
        """The blobs that the dice in view do not account for."""
        tracks = self.in_view
        xs, ys, sizes = np.array([(track.die.x, track.die.y, track.die.size) for track in tracks]).reshape(-1, 3).T
        size = self._detector.die_size or sizes.max(initial=0)
        untracked = []
        least = LEFT_OVER * size
        for blob in (blob for blob in view.blobs if blob.area > least**2):
            squared_gaps = np.subtract.outer(blob.points[:, 0], xs) ** 2 + np.subtract.outer(blob.points[:, 1], ys) ** 2
            rest = replace(blob, points=blob.points[(squared_gaps > (FOOTPRINT * sizes) ** 2).all(axis=1)])
            if rest.area > least**2 and rest.breadth > least:
                untracked.append(rest)
        return untracked

    def _take_in(self, reading: Reading, view: Observation) -> None:
        dice = [*reading.dice, *(track.die for track in self.in_view)]
        for die in reading.dice:
            if not (_is_touched(die, view) or _is_in_a_palm(die, view, dice) or self._is_a_second_face(die)):
                self._assign(self._begin(die, view, reading.dice), view)
        self._compare_leans(view)
        if not (view.has_hand or reading.trouble):  # all is in plain view, whatever the mask shows in their places
            for track in self.tracks:
                may_be_a_blur = track.has_faded and not dice
                if track.state is TrackState.HIDDEN and not (view.labels.all() or may_be_a_blur):
                    track.end(view.now)

    def _compare_leans(self, view: Observation) -> None:
        """The first die to be read had little to go by: the others may have been rolling still."""
        lying = [track for track in self.in_view if track.age is not Age.OLD]
        dice = [track.die for track in lying]
        for track in lying:
            if track.die.certain and self._detector.is_cocked_among(track.die, dice, view.frame.shape):
                track.die = replace(track.die, could_be=ALL_FACES, is_askew=True)

    def _is_a_second_face(self, die: Die) -> bool:
        """A die that stands on an edge shows two, and each can be read as a cocked die."""
        cocked = [track.die for track in self.in_view if track.die.is_askew]
        return die.is_askew and any(OVERLAP <= die.gap_to(other) < NEXT_FACE for other in cocked)

    def _begin(self, die: Die, view: Observation, beside: Sequence[Die]) -> Track:
        track = Track(die, Template(die, view.frame), view.now, view.now)
        later = view
        for earlier in reversed(self._recent):
            if _is_touched(die, earlier) or not track.template.is_at(
                earlier.frame, die, _creep(view.now - earlier.now)
            ):
                break
            track.rested_at = earlier.now
            track.is_live |= not later.is_repeat
            later = earlier
        # Where another die has lain, the mask may have shown that one.
        lately = [other for other in self.tracks if other.seen_at > view.now - FURNITURE]
        is_fresh = all(other.die.gap_to(die) > SAME_CELLS for other in lately)
        showed_at = min(view.first_showed(die), track.rested_at) if is_fresh else track.rested_at
        track.appearance = self._history.appearance_of(die, view, showed_at)
        heard_of = [other for other in self.tracks if other.told and other.seen_at > track.appearance.bare_at]
        track.was_uncovered = any(other.age is Age.NEW and may_hide(other.die, die) for other in heard_of)
        places = np.array([(one.x, one.y) for one in (*beside, *(other.die for other in self.tracks))])
        track.has_rolled = any(
            glimpse.now > track.rested_at - ROLL
            and math.dist(glimpse.place, track.place) < TRAIL * die.size
            and np.linalg.norm(places - glimpse.place, axis=1).min() > 0.7 * die.size
            for glimpse in self.glimpses
        )
        return track

    def _assign(self, fresh: Track, view: Observation) -> None:
        """A die in the very place of an earlier one, with a face that fits, is that die. Any other displaces it."""
        near = [track for track in self.tracks if track.die.gap_to(fresh.die) < OVERLAP]
        if same := next((track for track in near if _is_the_same(track, fresh, view)), None):
            if not same.is_in_view:  # then whatever was doubted in its place was this die, badly seen
                self.tracks = [track for track in self.tracks if not (track in near and _is_doubted(track))]
            same.read_again(fresh)
            return
        for track in near:
            if track.state is not TrackState.GONE:
                track.end(view.now)
                track.was_displaced = True
        if self._before is not None:
            then, within = _moved(fresh.die, -self._shift), DRIFT if self._shift.any() else VERY_PLACE
            lay_before = not near and fresh.template.is_at(self._before, then, within, pip_by_pip=True)
            if lay_before or view.is_a_mark(fresh.die):
                fresh.age = Age.OLD
                fresh.was_moved = self._closed_at < view.opened_at  # a throw may have ended just before
        self.tracks.append(fresh)
        self._slipped_at = -math.inf


def _is_the_same(track: Track, fresh: Track, view: Observation) -> bool:
    """One that was seen to have gone needs its very pose back, and one that was only hidden its place and face."""
    has_its_face = bool({*track.die.could_be} & {*fresh.die.could_be})
    if track.is_in_view:
        return has_its_face or not track.is_presumed
    if not has_its_face:
        return False
    if track.state is TrackState.HIDDEN or (track.was_buried and view.is_furnished(track.die)):
        is_another = fresh.seems_to_lie_on(track) and fresh.die.face != track.die.face
        return track.die.gap_to(fresh.die) < SAME_PLACE and not is_another
    if not (track.was_covered or fresh.has_rolled) and track.die.gap_to(fresh.die) < VERY_PLACE:
        return True  # nothing can have taken its place, so it was only out of focus
    may_have_stayed = track.was_buried or not fresh.has_rolled
    return may_have_stayed and track.template.is_at(view.frame, track.die, VERY_PLACE)


def _source_of_a_throw(moving: list[Blob], view: Observation) -> Array | None:
    """The middle of the dice that are on the move, or else of the hand."""
    if moving:
        return np.asarray(np.mean([blob.centre for blob in moving], axis=0))
    return view.points_of(view.labels == Label.HAND).mean(axis=0) if view.has_hand else None


def _is_loose(blob: Blob, now: float) -> bool:
    """One that a hand has just uncovered is still too near it to be read."""
    if blob.hand_gap <= FINGERTIP:
        return now - blob.showed_at < UNCOVERING
    return now - max(blob.stirred_at, blob.showed_at) < REST


def _is_doubted(track: Track) -> bool:
    return track.is_in_view and not track.die.certain


def _needs_reading(track: Track) -> bool:
    """One that has faded may only have turned, and among others the mask does not show that."""
    return track.has_faded or (track.is_in_view and not _is_known(track))


def _is_known(track: Track) -> bool:
    """Whether there is nothing to gain by reading it again."""
    return not track.is_presumed and (track.die.certain or track.age is Age.OLD)


def _is_touched(die: Die, view: Observation) -> bool:
    """Under a camera that moves, any stretch of floor may pass for a hand."""
    return view.has_hand and not view.is_shaken and view.share(Label.HAND, die, FOOTPRINT) > TOUCHED


def _is_in_a_palm(die: Die, view: Observation, dice: Sequence[Die]) -> bool:
    """Fingers that a heap of dice cuts off from their arm pass for tan dice. A hand that rests passes for floor."""
    is_furniture = view.is_furnished(die) and view.share(Label.DIE, die) < 0.5
    has_lain_as_long = is_furniture or view.last_bare(die) < view.now - FURNITURE
    skin = view.islands | view.resting_arms if has_lain_as_long else view.islands
    return not view.is_shaken and view.area_beside(skin, die, CLEAR_OF_HANDS, dice) > FINGERS


def _is_in_reach(die: Die, view: Observation) -> bool:
    return view.share(Label.HAND, die, GRASP) > TOUCHED


def _creep(seconds: float) -> float:
    return 0.05 + CREEP * seconds


def _moved(die: Die, offset: Array) -> Die:
    return replace(die, x=die.x + offset[0], y=die.y + offset[1]) if offset.any() else die


def _found(track: Track, view: Observation) -> Array | None:
    """A die in view is followed as it creeps. One that was hidden must be just where and as it was."""
    if track.state is TrackState.HIDDEN and view.share(Label.HAND, track.die) > BARE:
        return None
    offset = track.template.offset_in(view.frame, track.die, pip_by_pip=not track.is_in_view)
    return offset if offset is None or track.is_in_view or np.hypot(*offset) < SAME_PLACE else None


def _is_worth_keeping(track: Track, now: float) -> bool:
    """An old die that seems to have gone may only have been in the dark, or under a sheet of paper."""
    return track.state is not TrackState.GONE or (track.is_old_news and now - track.gone_at < FORGOTTEN)
