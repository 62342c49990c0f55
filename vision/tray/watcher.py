"""Watch frames go by, and tell the table, once, of whatever lands."""

from enum import StrEnum

from vision.arrays import Frame
from vision.reader.reader import Reader
from vision.reading import Awaited, Concern, Reading, Sighting
from vision.tray.activity import Activity
from vision.tray.blobs import ARM_AREA
from vision.tray.bookkeeper import FIRST_LOOK, Bookkeeper
from vision.tray.entries import Standing
from vision.tray.history import Roll, Visit
from vision.tray.looks import Looks
from vision.tray.verdict import PATIENCE, Verdict, judge, judge_on_request

# Seconds.
GLANCE = 0.055  # between frames that are looked at
DOZE = 0.09  # likewise while nothing happens
STRAGGLER = 0.15  # a throw is not over while a die has rolled so lately
LONGEST_ROLL = 1.0  # patience runs from here, if the dice roll on
AT_EASE = 0.4  # of calm, before a reading that the thrower asks for
LONGEST_WAIT = 2.5
CLEARING = 0.25  # a roll that begins so soon after dice were taken is part of the taking
HELD = 2.2  # dice that a hand has lain by for so long may have been thrown
AFTER_THE_END = (0.1, 0.25, 0.5, 1, PATIENCE + 1)  # when the last frame of a film is shown again


class TrayState(StrEnum):
    """What the page says of the tray."""

    EMPTY = "empty"
    MOVING = "moving"
    AT_REST = "at rest"
    READ = "read"
    UNCLEARED = "waiting to be cleared"


class Watcher:
    """With `fresh`, dice lying in the first frame are a throw. `trusting` is for when there is nobody to ask."""

    def __init__(self, reader: Reader, *, fresh: bool = False, trusting: bool = False) -> None:
        self.looks = Looks(reader)
        self.books: Bookkeeper | None = None
        self._fresh = fresh
        self._trusting = trusting
        self._awaited: Awaited | None = None
        self._answered_roll: Roll | None = None  # the last that the table has heard about, or need not
        self._answered_visit: Visit | None = None  # likewise
        self._told: object = None
        self._asked_at: float | None = None  # when the thrower asked for a reading that has had to wait
        self._ended_at: float | None = None  # the last moment of a film, after which there is no frame to wait for

    @property
    def state(self) -> TrayState:
        if self.books is None or self.books.activity.calm < FIRST_LOOK:
            return TrayState.MOVING
        dice = [entry for entry in self.books.account.there if entry.is_read]
        new = [entry for entry in self.books.account.unspent if entry.is_read]
        if new:
            return TrayState.READ if all(entry.told for entry in new) else TrayState.AT_REST
        return TrayState.UNCLEARED if dice else TrayState.EMPTY

    @property
    def sees_blur(self) -> bool:
        """Whether something lies in the tray that is too blurred to read."""
        if self.books is None:
            return False
        thrown = [entry for entry in self.books.account.there if entry.standing is Standing.THROWN]
        return self.books.trouble == "blurred" or any(not entry.is_read for entry in thrown)

    def look_afresh(self) -> None:
        """The view has been cut differently, so all that was known of it is void."""
        self.books = None

    def await_throw(self, awaited: Awaited | None) -> None:
        """Wait for a throw, or for none. Under a new ticket, whatever lies in the tray now is not that throw."""
        if awaited == self._awaited:
            return
        is_the_same_throw = awaited and self._awaited and awaited.ticket == self._awaited.ticket
        self._awaited = awaited
        self._asked_at = None
        if not is_the_same_throw:
            self._close()

    def dozes(self, now: float) -> bool:
        """Whether a frame of this moment would go unseen, and so need not be decoded."""
        if self.books is None:
            return False
        activity = self.books.activity
        is_only_a_hand = activity.has_hand and activity.now - activity.rolled_at > LONGEST_ROLL / 2
        has_news = any(not entry.told for entry in self.books.account.unspent)
        idle = (self.books.is_surveyed or is_only_a_hand) and not has_news
        return 0 <= now - self.books.activity.now < (DOZE if idle else GLANCE)

    def see(self, frame: Frame, now: float) -> Sighting | None:
        if self.dozes(now):
            return None
        if self.books is None or self.books.activity.frame_shape != frame.shape:
            self._begin(frame, now)
            return None
        self.books.follow(frame, now)
        has_seen_dice = self.books.fruitful_visit is not None  # then the tray is not unlit, but black
        if not has_seen_dice and self.books.activity.floor.was_unlit(self.books.activity.thumb):
            self._begin(frame, now)
        if self._awaited is None:
            self._close()
            return None
        sighting = self._report(self.books, self._awaited)
        if sighting is None and self._asked_at is not None:
            return self.read_now(frame)
        return sighting

    def read_now(self, frame: Frame) -> Sighting | None:
        """The thrower says that the throw is there. If it still moves, the answer comes with a later frame."""
        books, awaited = self.books, self._awaited
        if awaited is None or awaited.count is None or books is None or books.activity.frame_shape != frame.shape:
            return None
        activity = books.activity
        if self._asked_at is None:
            self._asked_at = activity.now
        may_settle = activity.calm < AT_EASE and activity.now - self._asked_at < LONGEST_WAIT
        if may_settle and activity.now != self._ended_at:
            return None
        books.read(frame, search=True)
        return self._tell(books, awaited, judge_on_request(books.account.entries, awaited.count))

    def finish(self, frame: Frame) -> Sighting | None:
        """The film has ended on this frame, so nothing moves any more: report whatever was being waited on."""
        if self.books is None:
            return None
        if self.books.is_rolling(FIRST_LOOK):
            self.await_throw(None)  # dice in the air are no throw
        end = self.books.activity.now
        sightings = (self.see(frame, end + seconds) for seconds in AFTER_THE_END)
        sighting = next(filter(None, sightings), None)
        self._ended_at = self.books.activity.now
        return sighting

    def _begin(self, frame: Frame, now: float) -> None:
        self.books = Bookkeeper(self.looks, frame, now, fresh=self._fresh)
        self._fresh = False

    def _close(self) -> None:
        if self.books is not None:
            self.books.account.close(self.books.activity.now, is_rolling=self.books.is_rolling(STRAGGLER))
            self._note_answered(self.books.activity)

    def _note_answered(self, activity: Activity) -> None:
        self._answered_roll = activity.roll
        self._answered_visit = activity.visit

    def _report(self, books: Bookkeeper, awaited: Awaited) -> Sighting | None:
        now, roll = books.activity.now, books.activity.roll
        verdict = judge(books.account.entries, awaited.count, trusting=self._trusting)
        if verdict is not None and self._is_news(verdict):
            waited = now - verdict.landed_at
            more_to_come = books.is_rolling(STRAGGLER) or (awaited.count is None and _may_be_more(books))
            if verdict.is_overdue(now) or (waited >= verdict.wait and not more_to_come):
                return self._tell(books, awaited, verdict)
            return None
        is_unexplained = roll is not self._answered_roll and roll is not books.fruitful_roll
        waited = now - min(roll.lasted_to, roll.began_at + LONGEST_ROLL)
        if roll.is_real and is_unexplained and waited > PATIENCE and not _may_be_clearing(books):
            self._note_answered(books.activity)
            return Sighting(awaited.ticket, Reading(trouble=books.trouble), _why_unread(books.activity))
        if self._has_missed_a_glimpse(books):
            self._note_answered(books.activity)
            return Sighting(awaited.ticket, Reading(trouble=books.trouble), Concern.MISSED)
        hold = books.account.hold
        if hold and not hold.is_told and books.activity.has_hand and now - hold.began_at > HELD:
            hold.is_told = True
            return Sighting(awaited.ticket, Reading(), _why_unread(books.activity))
        return None

    def _has_missed_a_glimpse(self, books: Bookkeeper) -> bool:
        """Whether a bare tray is bare again after a visit in which a die may have crossed it, too fast to follow."""
        activity, visit = books.activity, books.activity.visit
        if visit.glimpsed_at is None or visit is self._answered_visit or visit is books.fruitful_visit:
            return False
        has_stayed_bare = not books.account.entries and books.account.cleared_at < visit.began_at
        is_over = not activity.has_hand and activity.calm > AT_EASE
        return has_stayed_bare and is_over and activity.now - visit.glimpsed_at > PATIENCE

    def _is_news(self, verdict: Verdict) -> bool:
        """Whether a die has come since the table was told, or a doubt has lifted."""
        if verdict.spends or not all(entry.told for entry in verdict.answers):
            return True
        return verdict.wait == 0 and self._told != verdict.essence

    def _tell(self, books: Bookkeeper, awaited: Awaited, verdict: Verdict) -> Sighting:
        self._told = verdict.essence
        self._asked_at = None
        self._note_answered(books.activity)
        spent = [entry for entry in books.account.there if entry.is_read and entry.is_spent]
        for entry in verdict.answers:
            entry.told = True
        if verdict.spends:
            for entry in verdict.entries:
                entry.spend()
        concern = verdict.concern
        if concern is Concern.NOT_THROWN and _is_shaken(books.activity):
            concern = Concern.SHAKEN  # the dice only seem to have moved
        return Sighting(awaited.ticket, verdict.reading(books.trouble), concern, beside_old=bool(spent))


def _may_be_clearing(books: Bookkeeper) -> bool:
    """A hand that reaches for old dice, or takes them, can look like dice rolling."""
    roll = books.activity.roll
    is_plain = roll.is_handless and roll.tumbles > 1
    has_old_dice = any(entry.is_spent for entry in books.account.there)
    return books.account.cleared_at > roll.began_at - CLEARING or (has_old_dice and not is_plain)


def _may_be_more(books: Bookkeeper) -> bool:
    """With no count to go by, a die under a finger or still rolling along the rim must be waited for."""
    activity = books.activity
    if books.account.held:
        return True
    if activity.now - activity.roll.lasted_to > 2 * STRAGGLER or activity.is_adrift:
        return False
    # Across the rim, a die passes for fingertips.
    hand = activity.blobs.hand
    is_small_hand = hand is not None and int(hand.sum()) < ARM_AREA * activity.edge**2
    stirred = activity.blobs_stirred(activity.now - STRAGGLER, activity.now)
    return is_small_hand or any(blob.at_rim and blob.is_compact for blob in stirred)


def _is_shaken(activity: Activity) -> bool:
    return activity.is_adrift or (activity.floor.seems_moved and activity.calm < STRAGGLER)


def _why_unread(activity: Activity) -> Concern:
    if _is_shaken(activity):
        return Concern.SHAKEN
    if activity.now - activity.roll.lasted_to < LONGEST_ROLL:
        return Concern.ROLLING
    return Concern.HAND if activity.has_hand else Concern.MISSED
