"""The account of each die in the tray: which are thrown, which are spent, and which cannot be told."""

from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Array, Frame
from vision.reading import Die
from vision.tray import matching
from vision.tray.activity import Activity
from vision.tray.arrivals import LONG_ROLL, arrival_at, doubt_lone_arms, follow_trails, has_just_rolled, trace
from vision.tray.entries import STANDING_ON, Arrival, Entry, Presence, Standing
from vision.tray.history import NEVER, Place, Roll
from vision.tray.looks import Look
from vision.tray.portraits import ALIKE, UNMOVED, offset_of, portrait_of

# In edges: how far a die may seem to move and still be lying.
CREEP = 0.13
PARALLAX = 0.35  # under a camera that is moving
# Seconds.
SETTLED = 0.12  # after the look, which itself comes when the dice have stopped
SETTLED_IF_IDENTICAL = 0.31  # a stalled camera repeats a frame in mid-throw
HAND_JUST_LEFT = 0.35
LAST_CREEP = 0.5  # from the last tumble of a roll to the last stir of its dice
ROLLS_ON = 1.0  # dice that are seen to roll have stopped within this
LONGEST_CARRY = 6.0
VOUCH_WITHIN = 2.0  # later, whatever hides a die may have been taken for floor


@dataclass
class Hold:
    """A spell in which a hand has been on new dice."""

    began_at: float
    is_told: bool = False  # the table has heard that the hand is in the way


class Account:
    """Thumbnails and portraits tell when a die is covered or gone; looks tell what has come."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.read_at = NEVER
        self.cleared_at = NEVER  # when a spent die last left
        self.held: list[Die] = []  # new dice with a hand on them, at the last look
        self.hold: Hold | None = None  # while each look has found some
        self._closed_at = NEVER
        self._closed_in_a_roll_at = NEVER
        self._held_at_close: list[Die] = []
        self._unvouched: list[Entry] = []  # spent, and gone it seems, but from a tray that was not seen plainly

    @property
    def there(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.is_there]

    @property
    def unspent(self) -> list[Entry]:
        """Of the dice that are there, those that may yet be scored."""
        return [entry for entry in self.there if not entry.is_spent]

    def close(self, now: float, *, is_rolling: bool) -> None:
        """A throw is over: nothing that lies in the tray is part of the next, even if it has yet to be read."""
        self._closed_at = now
        if is_rolling:
            self._closed_in_a_roll_at = now
        self._held_at_close = self.held
        self._unvouched = []
        for entry in self.entries:
            entry.spend()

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
                by_hand = place.covered_at > min(entry.seen_at, now - HAND_JUST_LEFT)
                entry.leave(Presence.TAKEN if by_hand else Presence.KNOCKED, now)
            elif not entry.is_settled or place.covered or place.stirred_at > entry.seen_at:
                in_question.append(entry)
        _check_portraits(in_question, frame, activity)
        self._tidy()

    def take_in(self, look: Look, activity: Activity) -> list[Entry]:
        """Match a look against the account. Gives the dice that are new where they lie."""
        self._recall(look)
        unseen, newcomers = self.there, []
        spent = [entry.die for entry in self.there if entry.is_spent]
        is_lone = sum(all(die.gap_to(old) > matching.SAME_PLACE for old in spent) for die in look.dice) <= 1
        were_held, self.held = self.held, []
        for die in (*look.dice, *look.patches):
            place, is_read = activity.place(die), die in look.dice
            entry = matching.entry_for(die, unseen, place)
            if entry is not None:
                unseen.remove(entry)
                matching.see_again(entry, die, look, activity.now, is_read=is_read)
            elif not is_read and not has_just_rolled(place, activity.roll):
                continue  # a stain, or a chip that was put down
            elif _is_held(die, place, look, activity, is_lone=is_lone):
                activity.hold(die)
                self.held.append(die)
                continue
            else:
                arrival = arrival_at(place, activity.roll, self.read_at)
                if any(_is_unmoved(die, held) for held in were_held) and not _is_of_a_long_roll(place, activity.roll):
                    arrival = Arrival.UNCOVERED  # the fingers that let it go can look like a roll
                portrait = portrait_of(die, look.frame)
                entry = Entry(die, is_read, STANDING_ON[arrival], arrival, activity.now, portrait, activity.now)
                entry.rested_at = self._rested_at(die, place, were_held)
                newcomers.append(entry)
            entry.seen_at = activity.now
            entry.outlined |= place.stands_out and not place.guessed
        for entry in unseen:
            matching.miss(entry, look, activity)
        self._tidy()
        self._enter(newcomers, activity)
        self._note_hold(were_held, activity.now)
        return newcomers

    def forget_gone(self, activity: Activity, *, hands_away: bool) -> None:
        """Nothing rolls and all has been read, so what was knocked has left, and what was taken may have."""

        def is_kept(entry: Entry) -> bool:
            if entry.presence is Presence.TAKEN:
                may_be_carried = not hands_away and activity.now - entry.left_at < LONGEST_CARRY
                return may_be_carried or (entry.standing is Standing.THROWN and not entry.told)
            return entry.is_there

        gone = [entry for entry in self.entries if not is_kept(entry)]
        self.entries = [entry for entry in self.entries if entry not in gone]
        if gone and not (activity.calm < VOUCH_WITHIN and activity.shows_only(entry.die for entry in self.there)):
            self._unvouched += [entry for entry in gone if entry.is_spent]

    def doubt_the_gone(self) -> None:
        """Something large has been taken for floor, and the old dice that seem to have gone may lie under it."""
        self._unvouched += [entry for entry in self.entries if entry.is_spent and not entry.is_there]
        self.entries = [entry for entry in self.entries if entry not in self._unvouched]

    def forget_long_gone(self, now: float) -> None:
        """In a tray that never rests, dice that have left would otherwise be taken for each new one of their face."""
        gone = [entry for entry in self.entries if not entry.is_there and now - entry.left_at >= LONGEST_CARRY]
        self.entries = [entry for entry in self.entries if entry not in gone]
        self._unvouched += [entry for entry in gone if entry.is_spent]

    def _enter(self, newcomers: list[Entry], activity: Activity) -> None:
        doubt_lone_arms(newcomers, self.entries, activity)
        follow_trails(newcomers, self.entries, activity)
        missing = [entry for entry in self.entries if entry.presence is not Presence.LYING]
        found = trace(newcomers, missing, activity.now, activity.roll)
        for entry in newcomers:
            if self._came_before_closing(entry, activity):
                entry.spend()
            elif entry.standing is Standing.THROWN and entry.rested_at < self._closed_in_a_roll_at + ROLLS_ON:
                entry.arrive(Arrival.EARLY)
        self.entries = [entry for entry in self.entries if entry not in found] + newcomers
        self.read_at = activity.now

    def _note_hold(self, were_held: list[Die], now: float) -> None:
        """Each die that joins those under a hand is owed a word of its own."""
        if not self.held:
            self.hold = None
        elif self.hold is None or (self.hold.is_told and len(self.held) > len(were_held)):
            self.hold = Hold(now)

    def _rested_at(self, die: Die, place: Place, were_held: list[Die]) -> float:
        """A hand that leaves a die stirs its place, long after it came to lie there."""
        if self.hold and not self.hold.is_told and any(_is_unmoved(die, held) for held in were_held):
            return min(place.stirred_at, self.hold.began_at)
        return place.stirred_at

    def _came_before_closing(self, entry: Entry, activity: Activity) -> bool:
        if any(_is_unmoved(entry.die, held) for held in self._held_at_close):
            return True
        if entry.arrival is Arrival.UNDER_AN_ARM and activity.visit.began_at < self._closed_at:
            return activity.roll.lasted_to < self._closed_at
        return activity.place(entry.die).stirred_at < self._closed_at

    def _recall(self, look: Look) -> None:
        """A die that is back in its very place and pose never left: something that passed for floor hid it."""
        for entry in [*self._unvouched, *(entry for entry in self.entries if not entry.is_there)]:
            is_back = any(_is_unmoved(die, entry.die) for die in look.dice)
            is_free = all(other.die.gap_to(entry.die) > matching.SAME_PLACE for other in self.there)
            if is_back and is_free and offset_of(entry.portrait, entry.die, look.frame) is not None:
                entry.presence = Presence.HIDDEN
                if entry in self._unvouched:
                    self._unvouched.remove(entry)
                    self.entries.append(entry)

    def _tidy(self) -> None:
        self.entries = [entry for entry in self.entries if entry.is_there or entry.leaves_a_trace]
        for entry in self.entries:
            if not entry.is_there and entry.is_spent:
                self.cleared_at = max(self.cleared_at, entry.left_at)
            if entry.suspects and all(old.presence is Presence.LYING for old in entry.suspects):
                entry.arrive(Arrival.ROLLED)
                entry.suspects = ()


def _is_unmoved(die: Die, before: Die) -> bool:
    return die.face == before.face and die.gap_to(before) < CREEP


def _is_of_a_long_roll(place: Place, roll: Roll) -> bool:
    return roll.tumbles >= LONG_ROLL and place.stirred_at <= roll.lasted_to + LAST_CREEP


def _is_held(die: Die, place: Place, look: Look, activity: Activity, *, is_lone: bool) -> bool:
    """A lone die that is carried by a hand like the floor looks just as if it rolled."""
    is_of_a_long_roll = _is_of_a_long_roll(place, activity.roll)
    is_of_a_handful = is_of_a_long_roll and not is_lone
    if activity.is_touched(die):
        return not (place.was_rolled_into and is_of_a_handful)
    if activity.has_hand and is_of_a_handful:  # it is the hand that threw them
        return False
    if activity.is_at_a_fingertip(die) and not is_of_a_long_roll:
        return True
    return bool((activity.faint_hand(look.dice) & activity.discs([die], 1.3)).any())


def _check_portraits(entries: list[Entry], frame: Frame, activity: Activity) -> None:
    offsets = {entry: offset_of(entry.portrait, entry.die, frame, _likeness_for(entry)) for entry in entries}
    found = [offset for offset in offsets.values() if offset is not None]
    # Over a featureless tray, only the dice show that the camera drifts.
    drift = np.median(found, axis=0) if len(found) > 1 else np.zeros(2)
    for entry, offset in offsets.items():
        if offset is None or np.hypot(*offset - drift) > (PARALLAX if activity.is_adrift else CREEP):
            entry.presence = Presence.HIDDEN
            continue
        if entry.presence is Presence.HIDDEN and not entry.is_still:
            entry.posed_at = activity.now  # a die that spins is like its portrait once in each turn
        step_x, step_y = ((offset if activity.is_adrift else drift) * entry.die.size).tolist()
        entry.die = replace(entry.die, x=entry.die.x + step_x, y=entry.die.y + step_y)
        entry.presence = Presence.LYING
        entry.seen_at = activity.now
        if not entry.is_read and activity.place(entry.die).stirred_at == activity.now:
            entry.is_still = False  # a spinning die is a steady blur
            entry.posed_at = activity.now + SETTLED
        entry.is_still = entry.is_still or _has_posed(entry, activity)


def _likeness_for(entry: Entry) -> float:
    """A die that has yet to be taken for lying, or is in doubt, must show that it does not move."""
    is_proven = entry.is_still and (entry.die.certain or entry.is_spent)
    return ALIKE if is_proven or not entry.is_read else UNMOVED


def _has_posed(entry: Entry, activity: Activity) -> bool:
    if activity.changed_at <= entry.posed_at <= activity.now:
        return activity.now - activity.changed_at >= SETTLED_IF_IDENTICAL
    return activity.now - entry.posed_at >= SETTLED
