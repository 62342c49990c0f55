"""Keep the account up to date: follow every frame cheaply, and decide when the reader must look."""

from vision.arrays import Frame
from vision.reading import Trouble
from vision.tray.account import Account
from vision.tray.activity import Activity
from vision.tray.entries import Arrival, Entry, Presence, Standing
from vision.tray.history import NEVER, Roll, Visit
from vision.tray.looks import Looks
from vision.tray.verdict import PATIENCE

# Seconds. Hands come back about a third of a second after the dice stop.
FIRST_LOOK = 0.055
LOOK_AGAIN = 0.12
SECOND_OPINION = 0.3
PAST_A_HAND = 0.7  # the calm after which the tray is read although a hand is in it
RESTLESS = 1.5  # after this long, dice are read although something keeps rolling
LONGEST_UNREAD = 1.5  # for a die that came with no roll, into a tray that never rests
QUIET = 0.4  # before the floor is learnt where it looks like floor
RELEARN = 2.5  # before small things are taken for floor too; and it is learnt so often, as the light changes
FURNITURE = 4.0  # what lies still for this long is no hand
LINES = 1.5  # and sooner, if it is only thin lines
DUSK = 10.0  # for so long, lights that have gone down are expected back, and the floor is kept as it was


class Bookkeeper:
    """Begins with a frame, whose dice lay there beforehand. If they are `fresh`, they count as thrown."""

    def __init__(self, looks: Looks, frame: Frame, now: float, *, fresh: bool = False) -> None:
        self.account = Account()
        self.activity = Activity(frame, now, looks.size_in(frame))
        self.frame_read = frame  # the last in which dice were read
        self.trouble: Trouble | None = None  # with the last look
        self.fruitful_roll: Roll | None = None  # the last that was followed by new dice
        self.fruitful_visit: Visit | None = None  # likewise
        self._looks = looks
        self._looked_at = now
        self._surveyed_at = NEVER  # the last look at a tray in which nothing moved
        self._learnt_at = now
        self._began_at = now
        self._fresh = fresh
        self.read(frame)

    @property
    def is_surveyed(self) -> bool:
        """Whether the tray has been looked at since anything last stirred."""
        return self._surveyed_at >= self.activity.stirred_at

    def is_rolling(self, within: float) -> bool:
        """Whether dice have rolled in the last so many seconds. Something that never stops is not waited for."""
        now, roll = self.activity.now, self.activity.roll
        if now - roll.lasted_to < within and roll.lasted_to - roll.began_at > RESTLESS:
            return False
        return now - self.activity.rolled_at < within

    def follow(self, frame: Frame, now: float) -> None:
        activity = self.activity
        lying = [entry.die for entry in self.account.there if entry.presence is Presence.LYING]
        move = activity.follow(frame, now, lying)
        if move is not None:
            self.account.shift(move)
        self.account.follow(frame, activity)
        if activity.is_dark:
            return
        if self._wants_look():
            self._look(frame)
        if left_at := [entry.left_at for entry in self.account.entries if not entry.is_there]:
            hands_away = self._are_hands_away()
            if hands_away or now - max(activity.rolled_at, self._looked_at, *left_at) > PATIENCE:
                self.account.forget_gone(activity, hands_away=hands_away)
            self.account.forget_long_gone(now)
        if self.is_surveyed:
            self._keep_floor(frame)

    def read(self, frame: Frame, *, search: bool = False) -> None:
        activity = self.activity
        look = self._looks.take(frame, activity, search=search)
        self.trouble = look.trouble
        newcomers = self.account.take_in(look, activity)
        if newcomers:
            self.fruitful_roll = activity.roll
        if any(entry.is_read for entry in newcomers):
            self.fruitful_visit = activity.visit
        if lay_there := [entry for entry in newcomers if entry.arrival is Arrival.LAY_THERE]:
            activity.guess_floor(entry.die for entry in lay_there)
        if self._fresh and activity.stirred_at == self._began_at:
            for entry in lay_there:
                entry.standing = Standing.THROWN
        if look.dice:
            self.frame_read = frame

    def _are_hands_away(self) -> bool:
        """A hand of the tray's own colour may go unrecognised, but it leaves marks, and does not pause for long."""
        activity = self.activity
        if activity.has_hand or self.account.held or activity.calm < FIRST_LOOK or not self.is_surveyed:
            return False
        if activity.calm > PAST_A_HAND:
            return True
        faint_hand = activity.faint_hand([entry.die for entry in self.account.there])
        return not activity.difference.is_blurred and not faint_hand.any()

    def _look(self, frame: Frame) -> None:
        self._looked_at = self.activity.now
        if self.activity.calm >= FIRST_LOOK:
            self._surveyed_at = self.activity.now
        if self.activity.stirred_at == self._began_at and self._looks.die_size is None:
            self.read(frame, search=True)  # dice of an unusual size may be lying there
        elif not self._is_all_known():
            self.read(frame)
        elif not self.account.there:
            self.trouble = None

    def _is_all_known(self) -> bool:
        """Whether thumbnails and portraits leave the reader nothing to add."""
        there = self.account.there
        if self.activity.roll.is_real and self.activity.roll.lasted_to >= self.account.read_at:
            return False
        if self.account.held or any(entry.presence is Presence.HIDDEN or _is_in_doubt(entry) for entry in there):
            return False
        return self.activity.shows_only(entry.die for entry in there)

    def _wants_look(self) -> bool:
        activity = self.activity
        since = activity.now - self._looked_at
        if since < LOOK_AGAIN or self.is_rolling(FIRST_LOOK):
            return False
        # Until the dice's size is known, a large one may pass for a hand.
        may_be_dice = self._looks.die_size is None and activity.now - activity.roll.lasted_to < QUIET
        is_surely_a_hand = activity.has_hand and not may_be_dice
        if not self.is_surveyed and activity.calm >= (PAST_A_HAND if is_surely_a_hand else FIRST_LOOK):
            return True
        if not self.is_surveyed and since >= LONGEST_UNREAD and self._lies_unread(LONGEST_UNREAD):
            return True
        if self.account.held and not activity.has_hand and since >= SECOND_OPINION:
            return True
        new = self.account.unspent
        if any(self._has_come_out(entry) for entry in new) or self._has_landed():
            return True
        in_doubt = [entry for entry in new if _is_in_doubt(entry) and activity.now - entry.entered_at < PATIENCE]
        return since >= SECOND_OPINION and any(entry.presence is Presence.LYING for entry in in_doubt)

    def _has_come_out(self, entry: Entry) -> bool:
        """Whether a die that has been covered or stirred, and is not known by its portrait, can be read again."""
        if entry.presence is not Presence.HIDDEN or not entry.is_read:
            return False
        disturbed_at = self.activity.place(entry.die).disturbed_at
        is_owed_a_look = max(disturbed_at, entry.seen_at) > self._looked_at - FIRST_LOOK
        return is_owed_a_look and self.activity.now - disturbed_at >= FIRST_LOOK

    def _has_landed(self) -> bool:
        """Whether a loose thing has come to rest since the last look, whatever hands do elsewhere."""
        activity = self.activity
        if not activity.roll.is_real or activity.roll.lasted_to < self._looked_at - PATIENCE / 2:
            return False
        is_read = activity.roll is self.fruitful_roll and activity.roll.lasted_to < self.account.read_at
        if is_read and not self.account.unspent:
            return False  # its dice have been dealt with, and what moves now is the hand that takes them
        return self._lies_unread(FIRST_LOOK)

    def _lies_unread(self, seconds: float) -> bool:
        """Whether something like a die has come since the last look, and has lain still for so long."""
        activity = self.activity
        known = activity.discs((entry.die for entry in self.account.there), 1.2)
        blobs = activity.blobs_stirred(self._looked_at - FIRST_LOOK, activity.now - seconds)
        return any(blob.is_like_a_die and blob.share(known) < 0.5 for blob in blobs)

    def _keep_floor(self, frame: Frame) -> None:
        activity = self.activity
        if activity.floor.thumb.outshines(activity.thumb) and activity.now - self._learnt_at < DUSK:
            return
        still_for = min(activity.calm, activity.now - self._learnt_at)
        if still_for > QUIET and activity.thumb.outshines(activity.floor.thumb):
            self._learn_floor_anew(frame)
        elif activity.has_hand or activity.difference.is_blurred:
            if still_for > FURNITURE or (still_for > LINES and activity.has_thin_hand):
                self._learn_floor_anew(frame)
        elif activity.calm > QUIET and self._learnt_at < max(activity.stirred_at, activity.now - RELEARN):
            self._learn_floor(wholly=activity.calm > RELEARN)

    def _learn_floor_anew(self, frame: Frame) -> None:
        """What fills the picture is floor from now on, although it may hide dice."""
        self._learn_floor(wholly=True)
        self.read(frame)
        self.account.doubt_the_gone()

    def _learn_floor(self, *, wholly: bool) -> None:
        self._learnt_at = self.activity.now
        kept = [entry.die for entry in self.account.there if entry.is_read or not entry.is_spent]
        self.activity.learn_floor(kept + self.account.held, wholly=wholly)


def _is_in_doubt(entry: Entry) -> bool:
    return not entry.is_spent and not entry.die.certain
