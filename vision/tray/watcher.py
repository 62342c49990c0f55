"""Watch frames go by, keep the account, and tell the table of whatever lands."""

from dataclasses import dataclass
from enum import StrEnum

from vision.arrays import Frame
from vision.reader.reader import Reader
from vision.reading import Awaited, Concern, Reading, Sighting, Trouble
from vision.tray.account import Account
from vision.tray.activity import NEVER, Activity
from vision.tray.entries import Arrival, Entry, Presence, Standing
from vision.tray.looks import Looks
from vision.tray.verdict import PATIENCE, Verdict, judge, judge_on_request

# Seconds. Hands come back about a third of a second after the dice stop.
FIRST_LOOK = 0.06
LOOK_AGAIN = 0.12
SECOND_OPINION = 0.3
POLL = 0.5  # between looks that a hand or a restless picture keeps from being any use
SETTLED = 0.19
SETTLED_IF_IDENTICAL = 0.31  # a stalled camera repeats a frame in mid-throw
RESTLESS = 1.5  # after this long, dice are read although something keeps rolling
FURNITURE = 4.0  # what lies still for this long is no hand
SHORTEST_ROLL = 0.1
GLANCE = 0.024  # between frames that are looked at
DOZE = 0.09  # likewise while nothing happens
RELEARN = 3.0  # the light changes through an evening


class TrayState(StrEnum):
    """What the page says of the tray."""

    EMPTY = "empty"
    MOVING = "moving"
    AT_REST = "at rest"
    READ = "read"
    UNCLEARED = "waiting to be cleared"


@dataclass
class Roll:
    """A spell of dice rolling, which the table is owed a word about."""

    began_at: float
    lasted_to: float
    explained: bool = False

    @property
    def is_real(self) -> bool:
        return self.lasted_to - self.began_at >= SHORTEST_ROLL - 1e-3


class Watcher:
    """With `fresh`, dice lying in the first frame are a throw. `trusting` is for when there is nobody to ask."""

    def __init__(
        self, reader: Reader, die_size: float | None = None, *, fresh: bool = False, trusting: bool = False
    ) -> None:
        self.looks = Looks(reader, die_size)
        self.account = Account()
        self.activity: Activity | None = None
        self.sighted_frame: Frame | None = None
        self.trouble: Trouble | None = None  # with the last look
        self._fresh = fresh
        self._trusting = trusting
        self._awaited: Awaited | None = None
        self._roll: Roll | None = None
        self._told: object = None
        self._looked_at = NEVER
        self._surveyed_at = NEVER  # the last look at a tray in which nothing moved
        self._learnt_at = NEVER

    @property
    def state(self) -> TrayState:
        activity = self.activity
        if activity is None or activity.now - activity.stirred_at < FIRST_LOOK:
            return TrayState.MOVING
        dice = [entry for entry in self.account.there if entry.is_read]
        new = [entry for entry in dice if entry.standing is not Standing.SPENT]
        if new:
            return TrayState.READ if all(entry.told for entry in new) else TrayState.AT_REST
        return TrayState.UNCLEARED if dice else TrayState.EMPTY

    @property
    def sees_blur(self) -> bool:
        """Whether something lies in the tray that is too blurred to read."""
        unread = any(not entry.is_read and entry.standing is Standing.THROWN for entry in self.account.there)
        return self.trouble == "blurred" or unread

    def look_afresh(self) -> None:
        """The view has been cut differently, so all that was known of it is void."""
        self.activity = None
        self.account = Account()

    def await_throw(self, awaited: Awaited | None) -> None:
        """Wait for another throw, or for none. Whatever lies in the tray now is not that throw."""
        if awaited != self._awaited:
            self._awaited = awaited
            self._roll = None
            self.account.close()

    def dozes(self, now: float) -> bool:
        """Whether a frame of this moment would go unseen, and so need not be decoded."""
        activity = self.activity
        if activity is None:
            return False
        idle = self._surveyed_at >= activity.stirred_at and self.state is not TrayState.AT_REST
        return 0 <= now - activity.now < (DOZE if idle else GLANCE)

    def see(self, frame: Frame, now: float) -> Sighting | None:
        if self.dozes(now):
            return None
        activity = self.activity
        if activity is None or activity.frame_shape != frame.shape:
            self._begin(frame, now)
            return None
        move = activity.follow(frame, now)
        if move is not None:
            self.account.shift(move)
        self.account.follow(frame, activity)
        self._note_roll(activity)
        if not activity.thumb.is_dark:
            self._keep_account(frame, activity)
        return self._report(activity)

    def read_now(self, frame: Frame) -> Sighting | None:
        """The thrower says that the tray holds their throw."""
        activity, awaited = self.activity, self._awaited
        if activity is None or awaited is None or awaited.count is None or activity.frame_shape != frame.shape:
            return None
        self._look(frame, activity, search=True)
        return self._tell(judge_on_request(self.account.entries, awaited.count))

    def finish(self, frame: Frame) -> Sighting | None:
        """The film has ended on this frame, so nothing moves any more: report whatever was being waited on."""
        activity = self.activity
        if activity is None:
            return None
        was_rolling = activity.now - activity.rolled_at < FIRST_LOOK
        end = activity.now
        for step in (FIRST_LOOK, SETTLED_IF_IDENTICAL, 2 * SETTLED_IF_IDENTICAL, PATIENCE + 1):
            if was_rolling:  # dice in the air are no throw
                self.account.close()
            if (sighting := self.see(frame, end + step + 0.1)) and not was_rolling:
                return sighting
        return None

    def _begin(self, frame: Frame, now: float) -> None:
        self.account = Account()
        self.activity = activity = Activity(frame, now, self.looks.size_in(frame))
        if activity.thumb.is_dark:
            self.activity = None
            return
        lying = self._look(frame, activity, search=self._fresh and self.looks.die_size is None)
        for entry in lying if self._fresh else ():
            entry.standing = Standing.THROWN
        self._fresh = False

    def _note_roll(self, activity: Activity) -> None:
        now = activity.now
        if activity.tumbled_at != now:
            return
        if self._roll is None or now - self._roll.lasted_to > 2 * SETTLED:
            self._roll = Roll(now, now)
        self._roll.lasted_to = now

    def _is_rolling(self, activity: Activity, within: float) -> bool:
        """Whether dice are still rolling. Something that never stops is not waited for."""
        roll = self._roll
        if roll and roll.lasted_to - roll.began_at > RESTLESS:
            return False
        return activity.now - activity.rolled_at < within

    def _keep_account(self, frame: Frame, activity: Activity) -> None:
        now = activity.now
        calm = now - activity.stirred_at
        if self._wants_look(activity):
            self._look(frame, activity)
        if self._surveyed_at < activity.stirred_at or calm < FIRST_LOOK:
            return
        self.account.forget_gone(now, hands_away=not activity.has_hand)
        if calm > FURNITURE and activity.has_hand:
            self._learn_floor(activity, with_hands=True)
            self._look(frame, activity)
        elif self._learnt_at < activity.stirred_at or now - self._learnt_at > RELEARN:
            self._learn_floor(activity)

    def _wants_look(self, activity: Activity) -> bool:
        now = activity.now
        since = now - self._looked_at
        if since < LOOK_AGAIN - 1e-3 or self._is_rolling(activity, FIRST_LOOK):
            return False
        calm = now - activity.stirred_at
        if self._surveyed_at < activity.stirred_at and calm >= (POLL if activity.has_hand else FIRST_LOOK):
            return True
        new = [entry for entry in self.account.there if entry.standing is not Standing.SPENT and not entry.told]
        if any(self._has_come_out(entry, activity) for entry in new) or self._has_landed(activity):
            return True
        in_doubt = [entry for entry in new if not entry.die.certain]
        return since >= SECOND_OPINION and any(now - entry.entered_at < PATIENCE for entry in in_doubt)

    def _has_come_out(self, entry: Entry, activity: Activity) -> bool:
        """Whether a die that was covered or stirred can be read again."""
        if entry.presence is not Presence.HIDDEN:
            return False
        place = activity.place(entry.die)
        return (
            activity.now - max(place.stirred_at, place.covered_at) >= FIRST_LOOK
            and activity.now - entry.seen_at < PATIENCE
        )

    def _has_landed(self, activity: Activity) -> bool:
        """Whether a loose thing has come to rest since the last look, whatever hands do elsewhere."""
        known = activity.discs((entry.die for entry in self.account.there), 1.1)
        blobs = activity.still_blobs(activity.now - FIRST_LOOK, after=self._looked_at - FIRST_LOOK)
        return any(blob.is_compact and activity.blobs.share(blob, known) < 0.6 for blob in blobs)

    def _look(self, frame: Frame, activity: Activity, *, search: bool = False) -> list[Entry]:
        now = activity.now
        self._looked_at = now
        if now - activity.stirred_at >= FIRST_LOOK:
            self._surveyed_at = now
        if not search and self._learnt_at > NEVER and not self.account.there and activity.is_bare:
            self.trouble = None
            return []
        look = self.looks.take(frame, activity, search=search)
        self.trouble = look.trouble
        roll = self._roll
        newcomers = self.account.take_in(look, activity, tumbled=roll is not None and roll.is_real)
        if newcomers and roll:
            roll.explained = True
        if lay_there := [entry.die for entry in newcomers if entry.arrival is Arrival.LAY_THERE]:
            activity.guess_floor(lay_there)
        if look.dice:
            self.sighted_frame = frame
        return newcomers

    def _learn_floor(self, activity: Activity, *, with_hands: bool = False) -> None:
        self._learnt_at = activity.now
        kept = [entry for entry in self.account.there if entry.is_read or entry.standing is not Standing.SPENT]
        activity.learn_floor((entry.die for entry in kept), with_hands=with_hands)

    def _report(self, activity: Activity) -> Sighting | None:
        awaited, now = self._awaited, activity.now
        if awaited is None:
            self.account.close()
            return None
        verdict = judge(self.account.entries, awaited.count, trusting=self._trusting)
        if verdict is not None and self._is_news(verdict):
            is_late = now >= verdict.due_at - verdict.wait + PATIENCE
            if is_late or (now >= verdict.due_at and not self._is_rolling(activity, SETTLED)):
                return self._tell(verdict)
            return None
        roll = self._roll
        if roll and roll.is_real and not roll.explained and now - min(roll.lasted_to, roll.began_at + 1) > PATIENCE:
            roll.explained = True
            return self._sighting(Reading(trouble=self.trouble), _why_unread(activity))
        return None

    def _is_news(self, verdict: Verdict) -> bool:
        """Whether a die has come since the table was told, or a doubt has lifted."""
        if not all(entry.told for entry in verdict.entries) or verdict.spends:
            return True
        return verdict.wait == 0 and self._told != _essence(verdict)

    def _tell(self, verdict: Verdict) -> Sighting:
        self._told = _essence(verdict)
        for entry in verdict.entries:
            entry.told = True
        if verdict.spends:
            self.account.spend(verdict.entries)
        if self._roll:
            self._roll.explained = True
        trouble = None if verdict.entries and all(entry.die.certain for entry in verdict.entries) else self.trouble
        return self._sighting(verdict.reading(trouble), verdict.concern)

    def _sighting(self, reading: Reading, concern: Concern | None) -> Sighting:
        assert self._awaited is not None
        lying = [entry for entry in self.account.there if entry.is_read]
        old = tuple(entry.die.face for entry in lying if entry.standing is Standing.SPENT)
        return Sighting(self._awaited.ticket, reading, concern, old)


def _essence(verdict: Verdict) -> object:
    return verdict.concern, [(entry, entry.die.could_be) for entry in verdict.entries]


def _why_unread(activity: Activity) -> Concern:
    if activity.now - activity.tumbled_at < 2 * SETTLED:
        return Concern.ROLLING
    return Concern.HAND if activity.has_hand else Concern.MISSED
