"""The account of each die in the tray: which are thrown, which are spent, and which cannot be told."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from vision.arrays import Array, Frame
from vision.reading import Die
from vision.tray.activity import NEVER, Activity, Place, Roll
from vision.tray.arrivals import arrival_at, trace
from vision.tray.entries import Arrival, Entry, Presence, Standing
from vision.tray.looks import Look
from vision.tray.portraits import offset_of, portrait_of

SAME_PLACE = 0.45  # edges
OVERLAP = 0.8  # no two dice lie closer
NEIGHBOUR = 1.4  # one this near may be all that makes a place look taken
CREEP = 0.13
PARALLAX = 0.35  # likewise, under a camera that is moving
HAND_JUST_LEFT = 0.35  # seconds
SETTLED = 0.12  # after the look, which itself comes when the dice have stopped
SETTLED_IF_IDENTICAL = 0.31  # a stalled camera repeats a frame in mid-throw
LONGEST_CARRY = 6.0
LONG_ROLL = 3  # pictures
REMEMBERED = 30
VOUCH_WITHIN = 2.0  # later, whatever hides a die may have been taken for floor
STANDING_ON = {
    Arrival.LAY_THERE: Standing.SPENT,
    Arrival.ROLLED: Standing.THROWN,
    Arrival.UNDER_AN_ARM: Standing.THROWN,
    Arrival.UNCOVERED: Standing.UNACCOUNTED,
}


class Account:
    """Thumbnails tell when a die is covered or gone; looks tell what has come."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._unvouched: deque[Entry] = deque(maxlen=REMEMBERED)  # gone, it seems, but from a tray not seen plainly
        self.read_at = NEVER
        self.held: list[Die] = []  # new dice with a hand on them, at the last look
        self.held_since: float | None = None  # since when each look has found some

    @property
    def there(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.is_there]

    def spend(self, entries: list[Entry]) -> None:
        for entry in entries:
            entry.standing = Standing.SPENT
            entry.moved_at = None
            entry.suspects = ()

    def close(self) -> None:
        """A throw is over: nothing that lies in the tray is part of the next."""
        self.spend(self.entries)

    def shift(self, move: Array) -> None:
        """The camera has moved."""
        for entry in (*self.entries, *self._unvouched):
            x, y = (move @ (entry.die.x, entry.die.y, 1)).tolist()
            entry.die = replace(entry.die, x=x, y=y)

    def follow(self, frame: Frame, activity: Activity) -> None:
        """Note which dice are covered, which have gone, and which lie as they did."""
        now, in_question = activity.now, []
        for entry in self.there:
            place = activity.place(entry.die)
            entry.is_covered = place.covered or place.shaded
            if place.bare and entry.outlined and not activity.difference.is_blurred:
                _leave(entry, now, by_hand=place.covered_at > min(entry.seen_at, now - HAND_JUST_LEFT))
            elif not entry.is_settled or place.covered or place.stirred_at > entry.seen_at:
                in_question.append(entry)
        offsets = {entry: offset_of(entry.portrait, entry.die, frame) for entry in in_question}
        found = [offset for offset in offsets.values() if offset is not None]
        # Over a featureless tray, only the dice show that the camera drifts.
        drift = np.median(found, axis=0) if len(found) > 1 else np.zeros(2)
        creep = PARALLAX if activity.is_adrift else CREEP
        for entry, offset in offsets.items():
            if offset is None or np.hypot(*offset - drift) > creep:
                entry.presence = Presence.HIDDEN
                continue
            x, y = ((offset if activity.is_adrift else drift) * entry.die.size + (entry.die.x, entry.die.y)).tolist()
            entry.die = replace(entry.die, x=x, y=y)
            entry.presence = Presence.LYING
            entry.seen_at = now
            if not entry.is_read and activity.place(entry.die).stirred_at == now:  # a spinning die is a steady blur
                entry.is_still = False
                entry.posed_at = now + SETTLED
            entry.is_still = entry.is_still or _has_posed(entry, activity)
        self.entries = [entry for entry in self.entries if _matters(entry)]
        self._clear_suspicions()

    def forget_gone(self, activity: Activity, *, hands_away: bool) -> None:
        """Nothing rolls and all has been read, so what was knocked has left, and what was taken may have."""
        now = activity.now

        def is_kept(entry: Entry) -> bool:
            if entry.presence is Presence.TAKEN:
                glimpsed = entry.standing is Standing.THROWN and not entry.told
                return glimpsed or (not hands_away and now - entry.left_at < LONGEST_CARRY)
            return entry.is_there

        gone = [entry for entry in self.entries if not is_kept(entry)]
        if not gone:
            return
        self.entries = [entry for entry in self.entries if entry not in gone]
        is_plain = activity.shows_only(entry.die for entry in self.there)
        for entry in gone:
            if entry.standing is Standing.SPENT and not (is_plain and activity.calm < VOUCH_WITHIN):
                self._unvouched.append(entry)

    def take_in(self, look: Look, activity: Activity) -> list[Entry]:
        """Match a look against the account. Gives the dice that are new where they lie."""
        self._recall(look)
        unseen = self.there
        newcomers = []
        self.held = []
        for die, is_read in [(die, True) for die in look.dice] + [(patch, False) for patch in look.patches]:
            place = activity.place(die)
            entry = _entry_for(die, unseen, place)
            if entry is not None:
                unseen.remove(entry)
                _see_again(entry, die, look, activity.now, is_read=is_read)
            elif place.was_rolled_into or not activity.is_touched(die):
                arrival = arrival_at(place, activity.roll, self.read_at)
                if not is_read and not _has_just_rolled(place, activity.roll):
                    continue  # a stain, or a chip that was put down
                portrait = portrait_of(die, look.frame)
                entry = Entry(die, is_read, STANDING_ON[arrival], arrival, activity.now, portrait, activity.now)
                newcomers.append(entry)
            else:
                if is_read:
                    self.held.append(die)
                continue
            entry.seen_at = activity.now
            entry.outlined = entry.outlined or (place.stands_out and not place.guessed)
        if not self.held:
            self.held_since = None
        elif self.held_since is None:
            self.held_since = activity.now
        self._doubt_lone_arms(newcomers, activity.roll)
        for entry in unseen:
            _miss(entry, look, activity)
        missing = [entry for entry in self.entries if entry.presence is not Presence.LYING and _matters(entry)]
        found = trace(newcomers, missing, activity.now, activity.roll)
        self.entries = [entry for entry in self.entries if entry not in found and _matters(entry)]
        self.entries += newcomers
        self.read_at = activity.now
        self._clear_suspicions()
        return newcomers

    def _doubt_lone_arms(self, newcomers: list[Entry], roll: Roll) -> None:
        """Dice that came out from under an arm need a long roll, or another die of that roll, to vouch for them."""
        of_the_roll = [entry for entry in (*self.entries, *newcomers) if entry.entered_at >= roll.began_at]
        if roll.tumbles >= LONG_ROLL or any(entry.is_read and entry.arrival is Arrival.ROLLED for entry in of_the_roll):
            return
        for entry in newcomers:
            if entry.arrival is Arrival.UNDER_AN_ARM:
                entry.arrival = Arrival.UNCOVERED
                entry.standing = Standing.UNACCOUNTED

    def _recall(self, look: Look) -> None:
        """A die that is back in its very place and pose never left: something that passed for floor hid it."""
        for entry in [*self._unvouched, *(entry for entry in self.entries if not entry.is_there)]:
            again = [die for die in look.dice if die.face == entry.die.face and die.gap_to(entry.die) < CREEP]
            is_free = all(other.die.gap_to(entry.die) > SAME_PLACE for other in self.there)
            if again and is_free and offset_of(entry.portrait, entry.die, look.frame) is not None:
                entry.presence = Presence.HIDDEN
                if entry in self._unvouched:
                    self._unvouched.remove(entry)
                    self.entries.append(entry)

    def _clear_suspicions(self) -> None:
        for entry in self.entries:
            if entry.suspects and all(old.presence is Presence.LYING for old in entry.suspects):
                entry.standing = Standing.THROWN
                entry.arrival = Arrival.ROLLED
                entry.suspects = ()


def _entry_for(die: Die, entries: list[Entry], place: Place) -> Entry | None:
    """The entry of the die that lay here, unless this plainly shows another face since it was stirred."""
    nearest = min(entries, key=lambda entry: entry.die.gap_to(die), default=None)
    if nearest is None:
        return None
    is_vague = not nearest.is_read or die.confidence == 0
    if nearest.die.gap_to(die) > (OVERLAP if is_vague else SAME_PLACE):
        return None
    undisturbed = max(place.stirred_at, place.covered_at) <= nearest.seen_at
    return nearest if undisturbed or set(die.could_be) & set(nearest.die.could_be) else None


def _has_just_rolled(place: Place, roll: Roll) -> bool:
    is_of_the_roll = roll.is_real and place.bare_at > roll.began_at - HAND_JUST_LEFT
    return is_of_the_roll and place.was_rolled_into and place.stands_out and not place.guessed


def _has_posed(entry: Entry, activity: Activity) -> bool:
    if activity.changed_at <= entry.posed_at <= activity.now:
        return activity.now - activity.changed_at >= SETTLED_IF_IDENTICAL
    return activity.now - entry.posed_at >= SETTLED


def _see_again(entry: Entry, die: Die, look: Look, now: float, *, is_read: bool) -> None:
    if not is_read and entry.is_read:
        return  # blurred, or lost by the reader
    earlier = entry.die
    if earlier.certain and earlier.face != die.face:
        die = replace(die, could_be=tuple(sorted({*die.could_be, earlier.face})))
    elif earlier.certain and entry.is_settled:
        die = replace(die, could_be=earlier.could_be)  # a fingertip or a shadow brings no new doubt
    if entry.presence is Presence.HIDDEN or is_read != entry.is_read:
        entry.posed_at = now
        entry.is_still = False
    entry.portrait = portrait_of(die, look.frame)
    entry.die = die
    entry.is_read = is_read
    entry.presence = Presence.LYING


def _miss(entry: Entry, look: Look, activity: Activity) -> None:
    """Decide what it means that a look did not find this die."""
    if entry.presence is Presence.LYING and entry.is_read:
        return  # its portrait is there
    place = activity.place(entry.die)
    handled = place.covered_at > entry.seen_at
    gap = min((die.gap_to(entry.die) for die in look.dice), default=math.inf)
    disturbed = handled or place.stirred_at > entry.seen_at
    is_sharp = any(die.certain for die in look.dice) or not (
        look.trouble == "blurred" or activity.difference.is_blurred
    )
    is_open = is_sharp and not place.covered
    # Thumbnails cannot show that a faint die has gone, so a sharp look at its place must.
    in_clear_view = is_open and not place.shaded and not activity.is_touched(entry.die)
    may_have_gone = handled or not entry.is_read or (disturbed and (gap < NEIGHBOUR or not place.stands_out))
    was_passing = not entry.is_still and entry.standing is not Standing.SPENT
    if gap < OVERLAP or (is_open and was_passing) or (in_clear_view and may_have_gone):
        _leave(entry, place.covered_at if handled else activity.now, by_hand=handled)
    else:
        entry.presence = Presence.HIDDEN


def _matters(entry: Entry) -> bool:
    """A patch, or a die that was only caught in passing, leaves no trace when it goes."""
    return entry.is_there or (entry.is_read and (entry.is_still or entry.arrival is not Arrival.UNCOVERED))


def _leave(entry: Entry, now: float, *, by_hand: bool) -> None:
    entry.presence = Presence.TAKEN if by_hand else Presence.KNOCKED
    entry.left_at = now
