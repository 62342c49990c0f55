"""Take each frame through the four steps (segment, track, provenance, verdict), and tell the table once."""

import math
from collections.abc import Iterator
from enum import StrEnum

from vision.arrays import Frame
from vision.reading import Awaited, Concern, Label, Reading, Sighting
from vision.tray.appearances import ONE_GO
from vision.tray.detector import CALM, Detector
from vision.tray.misses import MissDetector
from vision.tray.observations import Observation
from vision.tray.observer import Observer
from vision.tray.provenance import explain, prior_for
from vision.tray.tracker import BARE, TRAIL, Tracker
from vision.tray.tracks import AWAY, ROLL, Age, Track, TrackState
from vision.tray.verdict import HANDFUL, PATIENCE, TrayVerdict, handfuls, judge, judge_on_request

# Seconds.
GLANCE = 0.055  # between frames that are looked at, while dice move
DOZE = 0.095  # likewise, otherwise
STRAGGLER = 0.1  # a throw is not over while a die has rolled so lately
LINGERING = 2.0  # for which a hand that may hide the answer is waited for
AFTER_THE_END = (0.1, 0.25, 0.5, 1, 2, PATIENCE + 1)  # when the last frame of a film is shown again


class TrayState(StrEnum):
    """What the page says of the tray."""

    EMPTY = "empty"
    MOVING = "moving"
    AT_REST = "at rest"
    READ = "read"
    UNCLEARED = "waiting to be cleared"


class Watcher:
    """Watches one view of the tray, from its first frame. With `fresh`, dice that lie in that frame are a throw."""

    def __init__(self, detector: Detector, frame: Frame, now: float, *, fresh: bool = False) -> None:
        self.frame_read = frame  # the one in which the dice of the last sighting lay
        self._detector = detector
        self._observer = Observer(frame, now)
        self._tracker = Tracker(detector, None if fresh else frame)
        self._misses = MissDetector(self._tracker, detector, now)
        self._awaited: Awaited | None = None
        self._pending: TrayVerdict | None = None  # it waits to be told, even if its dice are picked up
        self._handless_at = now
        self._interrupted_at = -math.inf  # when the game last went on while dice were landing
        self._scored_in: Observation | None = None  # the view in which the last whole throw was told
        self._asked_at: float | None = None  # when the thrower asked for a reading that has had to wait
        self._odd_dice: dict[int, list[Track]] = {}  # those of the last sighting, under its ticket
        self._has_ended = False

    @property
    def view(self) -> Observation:
        return self._observer.view

    @property
    def state(self) -> TrayState:
        lying = self._tracker.in_view
        if self.view.now - self.view.changed_at < CALM:
            return TrayState.MOVING
        if new := [track for track in lying if track.age is not Age.OLD]:
            return TrayState.READ if all(track.told for track in new) else TrayState.AT_REST
        return TrayState.UNCLEARED if lying else TrayState.EMPTY

    @property
    def sees_a_bare_tray(self) -> bool:
        """A hand that rests there, perhaps on a die, would pass for a camera that has moved."""
        hides_a_die = any(track.state is TrackState.HIDDEN or track.was_buried for track in self._tracker.tracks)
        return self.state is TrayState.EMPTY and not (self.view.has_hand or hides_a_die)

    @property
    def sees_blur(self) -> bool:
        """Whether something lies in the tray that may be too blurred to read."""
        return self._detector.trouble == "blurred" or bool(self._tracker.unread)

    def await_throw(self, awaited: Awaited | None) -> None:
        """Wait for a throw, or for none. Under a new ticket, whatever lies in the tray now is not that throw."""
        before, self._awaited = self._awaited, awaited
        if awaited and awaited.agreed is not None:
            for track in self._odd_dice.pop(awaited.agreed, []):
                self._detector.learn_face(track.die.face, track.template)
        if before is not None and (awaited is None or awaited.ticket != before.ticket):
            self._interrupt()

    def dozes(self, now: float) -> bool:
        """Whether a frame of this moment would go unseen, and so need not be decoded."""
        is_busy = self._tracker.is_busy or self.view.now - self._tracker.rolled_at < CALM
        return 0 <= now - self.view.now < (GLANCE if is_busy else DOZE)

    def see(self, frame: Frame, now: float) -> Sighting | None:
        last, lying = self.view, [track.die for track in self._tracker.in_view]
        view = self._observer.observe(frame, now, self._detector.size_in(last), lying)
        self._tracker.pan(view.shift)
        self._tracker.update(view)
        self._misses.see(view, last)
        if view.hand_seen_at < last.now:  # what a hand has just uncovered is not known yet
            self._handless_at = now
        if self._awaited is None:
            self._close()
            return None
        sighting = self._report(self._awaited)
        return self.read_now() if sighting is None and self._asked_at is not None else sighting

    def read_now(self) -> Sighting | None:
        """The thrower says that the throw is there. If it still moves, the answer comes with a later frame."""
        view, awaited = self.view, self._awaited
        if awaited is None or awaited.count is None:
            return None
        if self._asked_at is None:
            self._asked_at = view.now
        if view.now - view.changed_at < 2 * CALM and view.now - self._asked_at < LINGERING and not self._has_ended:
            return None
        self._tracker.update(view, search=True)
        self._decide(awaited, self._tracker.of_age(Age.UNDECIDED))
        self.frame_read = view.frame
        return self._tell(awaited, judge_on_request(self._tracker.tracks, awaited.count))

    def finish(self) -> Sighting | None:
        """The film has ended, so nothing moves any more: report whatever was being waited on."""
        last = self.view
        awaited = self._awaited
        if self._tracker.has_loose_dice and self._pending is None:  # dice in the air are no throw
            self._awaited = None
        sighting = next(filter(None, (self.see(last.frame, last.now + seconds) for seconds in AFTER_THE_END)), None)
        self._awaited = awaited
        self._has_ended = True
        return sighting

    def _interrupt(self) -> None:
        """The game has gone on. A throw that is still landing stays whole, and will be asked about."""
        now, tracker = self.view.now, self._tracker
        new = tracker.of_age(Age.NEW)
        is_rolling = now - tracker.rolled_at < STRAGGLER
        has_come = now - tracker.came_at < ROLL or bool(tracker.moving or tracker.of_age(Age.UNDECIDED))
        is_landing = (is_rolling or has_come) and not any(track.told for track in new)
        if is_rolling or is_landing:
            self._interrupted_at = now
        if not is_landing:
            self._close()
            return
        self._pending = self._asked_at = None
        for track in new:
            track.concern = Concern.EARLY

    def _close(self) -> None:
        self._tracker.close(self.view)
        self._misses.answer(self.view.now)
        self._pending = None
        self._asked_at = None

    def _report(self, awaited: Awaited) -> Sighting | None:
        view, tracker = self.view, self._tracker
        arrivals = [track for track in tracker.of_age(Age.UNDECIDED) if track.state is not TrackState.SETTLING]
        for handful in self._handfuls(awaited, arrivals):
            if not self._is_ripe(awaited, handful):
                break  # or a later handful might be taken for the old dice that this one is
            self._decide(awaited, handful)
        moved = [track for track in tracker.of_age(Age.OLD) if track.was_moved]
        verdict = judge(tracker.of_age(Age.NEW), moved, awaited.count)
        if verdict is not None and verdict.supersedes(self._pending):
            self._pending = verdict if verdict.is_news else None
            if all(track.is_in_view for track in verdict.tracks):
                self.frame_read = view.frame
        if (pending := self._pending) is not None:
            waited = view.now - max(track.rested_at for track in (*pending.tracks, *arrivals))
            if len(pending.tracks) < (awaited.count or 0):  # the rest may be coming, too near a hand to be read
                waited = min(waited, view.now - tracker.came_at)
            is_due = waited >= pending.wait and not self._is_unfinished() and not tracker.of_age(Age.UNDECIDED)
            return self._tell(awaited, pending) if is_due or waited >= PATIENCE else None
        if not arrivals and (concern := self._misses.concern(view, awaited.count)):
            self._misses.answer(view.now)
            return Sighting(awaited.ticket, Reading(trouble=self._detector.trouble), concern)
        return None

    def _handfuls(self, awaited: Awaited, arrivals: list[Track]) -> Iterator[list[Track]]:
        """Dice that are in doubt by themselves are weighed with those that come next: a hand may be moving them all."""
        handful: list[Track] = []
        for more in handfuls(arrivals):
            if handful and not explain(handful, self._tracker.missing, prior_for(awaited, self._tracker)).concern:
                yield handful
                handful = []
            handful += more
        if handful:
            yield handful

    def _is_unfinished(self) -> bool:
        """Whether a die is still on its way to rest."""
        return self._tracker.is_busy or self.view.now - self._tracker.rolled_at < STRAGGLER

    def _has_more_to_come(self, verdict: TrayVerdict) -> bool:
        """Whether a die that came with these is undecided, as one beside a hand is, or is unread or out of sight."""
        undecided = [track.appearance.showed_at for track in self._tracker.of_age(Age.UNDECIDED)]
        began_at = min(track.appearance.showed_at for track in verdict.tracks) - ONE_GO
        unread = [blob.showed_at for blob in self._misses.strangers(self.view) if blob.showed_at > began_at]
        is_one_late = any(showed_at < verdict.landed_at + HANDFUL for showed_at in undecided + unread)
        return is_one_late or self._misses.has_lost_a_die(began_at)

    def _is_ripe(self, awaited: Awaited, handful: list[Track]) -> bool:
        """A handful is decided as soon as it plainly completes the throw, or else when no more dice are coming."""
        waited = self.view.now - handful[-1].rested_at
        has_hand = self._handless_at < handful[-1].rested_at
        is_being_taken = not has_hand and any(track.was_covered for track in handful)  # by a hand that has come back
        if waited > LINGERING or is_being_taken:
            return True
        if self._is_unfinished() or (waited <= HANDFUL and not all(track.is_in_view for track in handful)):
            return False
        prior = prior_for(awaited, self._tracker, may_be_more=has_hand)
        account = explain(handful, self._tracker.missing, prior)
        if waited > HANDFUL:
            return not (has_hand and account.concern)
        may_be_more = awaited.count is None and (has_hand or self.view.is_shaken)
        is_whole = prior.is_met_by(len(account.thrown)) and not may_be_more
        return is_whole and account.concern is None and not self._may_uncover_more(handful)

    def _may_uncover_more(self, handful: list[Track]) -> bool:
        """Whether the hand that threw is still drawing back from where a surplus die would lie."""
        view, thrown_at = self.view, min(track.appearance.showed_at for track in handful)
        is_drawing_back = view.is_hand_moving and not view.is_shaken
        return is_drawing_back and any(view.could_hide_a_die(track.die, TRAIL, thrown_at) for track in handful)

    def _decide(self, awaited: Awaited, handful: list[Track]) -> None:
        prior = prior_for(awaited, self._tracker)
        account = explain(handful, self._tracker.missing, prior)
        for track, old in account.moved.items():  # first, or a die that was only knocked would count as taken
            self._tracker.move(old, track)
        for track in account.thrown:
            track.age = Age.NEW
            track.overlaps = self._tracker.overlapping(track, prior.aside, is_alone=len(account.thrown) == 1)
            track.concern = self._left_over(track) or account.concern
        self._detector.learn([track.die for track in account.thrown], self.view.frame.shape)

    def _left_over(self, track: Track) -> Concern | None:
        """Why a die may be of the last throw: it was still rolling then, or a hand has hidden its place ever since."""
        if track.appearance.showed_at < self._interrupted_at + AWAY:
            return Concern.EARLY
        then = self._scored_in
        was_hidden = then and track.appearance.bare_at < then.now and then.share(Label.HAND, track.die) > BARE
        return Concern.BESIDE_STRAYS if was_hidden else None

    def _tell(self, awaited: Awaited, verdict: TrayVerdict) -> Sighting:
        self._pending = None
        self._asked_at = None
        self._misses.answer(self.view.now)
        beside_old = bool(self._tracker.of_age(Age.OLD))
        concern = verdict.concern
        if len(verdict.tracks) < (awaited.count or 0) and concern is None:
            if any(track.state is TrackState.GONE for track in verdict.tracks):
                concern = Concern.MISSED
            elif self.view.has_hand and self._handless_at < verdict.landed_at:
                concern = Concern.HAND
            elif self._misses.strangers(self.view):
                concern = Concern.UNREAD
        elif concern is None and self._has_more_to_come(verdict):
            concern = Concern.BESIDE_STRAYS
        if len(verdict.tracks) == awaited.count:
            self._scored_in = self.view
        for track in verdict.tracks:
            track.told = verdict.essence
            if verdict.is_final:
                track.age = Age.OLD
        self._odd_dice = {awaited.ticket: [track for track in verdict.tracks if track.die.looks_odd]}
        is_plain = verdict.wait == 0 and not self._detector.is_dim  # whatever else was hard to read is no die
        trouble = None if is_plain else self._detector.trouble
        return Sighting(awaited.ticket, Reading(verdict.dice, trouble=trouble), concern, beside_old=beside_old)
