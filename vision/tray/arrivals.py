"""Work out how newly seen dice got there, and whether any is an old one that has moved."""

from collections import Counter

from vision.tray.activity import Activity
from vision.tray.entries import Arrival, Entry, Presence, Standing
from vision.tray.history import NEVER, Place, Roll

NUDGED = 2.0  # edges; a die knocked any further has probably turned over
SLIPPED = 1.0  # edges; how far a die that is not seen may be from where it is thought to lie
CARRIED = 1.5  # edges; less is only a touch
SPILL_SECONDS = 1.0  # from a hand's taking dice to one of them coming to rest
HANDFUL = 3  # so many dice are not spilt by accident
LONG_ROLL = 3  # pictures
PLAIN_ROLL = 5  # the fingers of a hand that is hard to see do not pass for dice in so many
# Seconds.
LONGEST_TRAVEL = 1.0  # from a glimpse of a die to its rest
LAST_STRETCH = 0.4  # likewise, if the glimpse is all that speaks for it
LONG_AGO = 1.5  # a roll that ended so long before a die appeared says nothing for it
HAND_ABOUT = 0.35  # after a hand was last seen, in which it may be there unseen
BARE_AT_FIRST = 0.35  # before a roll, in which a patch's place must have been bare
# Seconds. A die that comes out from under an arm counts as part of a roll if:
UNCOVERED_FROM = 0.7  # it came out no earlier than this before the roll,
UNCOVERED_TO = 0.7  # no later than this after it,
BARE_WITHIN = 4.0  # and its place was in view this shortly before.


def arrival_at(place: Place, roll: Roll, read_at: float) -> Arrival:
    """`read_at` is the time of the last look, which did not find this die."""
    is_in_the_floor = place.bare and not place.guessed
    if is_in_the_floor or place.disturbed_at == NEVER:
        return Arrival.LAY_THERE
    if place.was_rolled_into or place.tumbled_at > place.covered_at:
        return Arrival.ROLLED
    if not roll.is_real:
        return Arrival.UNCOVERED
    # The shadow of another die keeps a place from ever looking bare.
    if place.covered_at < read_at < roll.began_at <= place.stirred_at <= roll.lasted_to + UNCOVERED_TO:
        return Arrival.ROLLED
    in_time = roll.began_at - UNCOVERED_FROM <= place.covered_at <= roll.lasted_to + UNCOVERED_TO
    if in_time and max(place.bare_at, roll.hands_away_at) > roll.began_at - BARE_WITHIN:
        return Arrival.UNDER_AN_ARM
    return Arrival.UNCOVERED


def has_just_rolled(place: Place, roll: Roll) -> bool:
    """Whether a patch that could not be read came with this roll."""
    is_of_the_roll = roll.is_real and place.bare_at > roll.began_at - BARE_AT_FIRST
    return is_of_the_roll and place.was_rolled_into and place.stands_out and not place.guessed


def doubt_lone_arms(newcomers: list[Entry], earlier: list[Entry], activity: Activity) -> None:
    """Dice that came out from under an arm need a long roll, or another die of that roll, to vouch for them."""
    roll = activity.roll
    of_the_roll = [entry for entry in (*earlier, *newcomers) if entry.is_read and entry.entered_at >= roll.began_at]
    if any(entry.arrival is Arrival.ROLLED for entry in of_the_roll):
        return
    is_by_a_hand = activity.hand_seen_at > activity.now - HAND_ABOUT
    if roll.tumbles >= LONG_ROLL and not (is_by_a_hand and _left_no_trail(of_the_roll, activity)):
        return
    for entry in newcomers:
        if entry.arrival is Arrival.UNDER_AN_ARM:
            entry.arrive(Arrival.UNCOVERED)


def _left_no_trail(entries: list[Entry], activity: Activity) -> bool:
    """Then what rolled was not these dice, but the parts that show of a hand like the floor."""
    dice = [entry.die for entry in entries]
    return all(activity.travelled_at(die, [other for other in dice if other is not die]) == NEVER for die in dice)


def follow_trails(newcomers: list[Entry], earlier: list[Entry], activity: Activity) -> None:
    """Near a hand, the history of a place can mislead either way. Whether a die was seen to travel settles it."""
    dice = [entry for entry in (*earlier, *newcomers) if entry.is_read]
    is_lone = sum(entry.standing is Standing.THROWN for entry in dice) == 1
    for entry in newcomers:
        place = activity.place(entry.die)
        is_uncovered = entry.arrival is Arrival.UNCOVERED
        is_by_a_hand = activity.hand_seen_at > place.stirred_at - HAND_ABOUT
        has_no_roll = not _speaks_for(activity.roll, place)
        is_weakly_shown = has_no_roll or (is_lone and activity.roll.tumbles < PLAIN_ROLL)
        may_be_put = entry.standing is Standing.THROWN and is_by_a_hand and is_weakly_shown
        if not entry.is_read or not (is_uncovered or may_be_put):
            continue
        travelled_at = activity.travelled_at(entry.die, [other.die for other in dice if other is not entry])
        if travelled_at is None:
            if may_be_put and has_no_roll:
                entry.arrive(Arrival.UNCOVERED)
        elif may_be_put and travelled_at < place.stirred_at - LONGEST_TRAVEL:
            entry.arrive(Arrival.UNCOVERED)
        elif is_uncovered and not activity.has_hand and _has_just_travelled(place, travelled_at):
            entry.arrive(Arrival.UNDER_AN_ARM)


def _speaks_for(roll: Roll, place: Place) -> bool:
    """Dice that a hand uncovers seem to roll for one picture."""
    return roll.tumbles > 1 and roll.lasted_to >= place.stirred_at - LONG_AGO


def _has_just_travelled(place: Place, travelled_at: float) -> bool:
    return 0 < place.stirred_at - travelled_at < LAST_STRETCH and place.bare_at > travelled_at - BARE_WITHIN


def trace(newcomers: list[Entry], missing: list[Entry], now: float, roll: Roll) -> list[Entry]:
    """Give each newcomer its standing. Returns the missing dice that have turned up among them."""
    found: list[Entry] = []
    fresh = list(newcomers)
    for old, new in _likely_pairs(newcomers, missing):
        if old not in found and new in fresh and _is_same_die(old, new, newcomers, missing):
            _inherit(new, old, now)
            found.append(old)
            fresh.remove(new)
    lost = [old for old in missing if old not in found and old.standing is not Standing.THROWN]
    for old in lost:
        dice = [new for new in fresh if new.is_read]
        if old.is_read and dice and _may_be_knocked(old, roll):
            new = min(dice, key=lambda new: (new.die.face != old.die.face, new.die.gap_to(old.die)))
            new.arrive(Arrival.KNOCKED)
            found.append(old)
            fresh.remove(new)
    lost = [old for old in lost if old not in found and old.is_read]
    rolled = [new for new in fresh if new.standing is Standing.THROWN]
    _doubt_spills(rolled, [old for old in lost if _is_in_hand(old, now)])
    may_be_pushed = len(rolled) < HANDFUL or (roll.tumbles < PLAIN_ROLL and not _has_other_faces(rolled, lost))
    for new in rolled:
        namesakes = [old for old in lost if old.die.face == new.die.face]
        if may_be_pushed:  # by fingers that were hard to see
            _suspect(new, [old for old in namesakes if old.presence is Presence.TAKEN])
        if new.arrival is Arrival.UNDER_AN_ARM:
            _suspect(new, [old for old in namesakes if _was_in_hand(old, roll)])
    return found


def _likely_pairs(newcomers: list[Entry], missing: list[Entry]) -> list[tuple[Entry, Entry]]:
    """Those that show the same face, nearest first."""
    pairs = [(old, new) for old in missing for new in newcomers if old.die.face == new.die.face]
    return sorted(
        ((old, new) for old, new in pairs if old.is_read and new.is_read),
        key=lambda pair: pair[0].die.gap_to(pair[1].die),
    )


def _is_same_die(old: Entry, new: Entry, newcomers: list[Entry], missing: list[Entry]) -> bool:
    if new.standing is not Standing.THROWN:
        return True
    if old.presence is Presence.HIDDEN and old.die.gap_to(new.die) < SLIPPED:
        return True
    if old.presence is not Presence.KNOCKED or old.standing is Standing.THROWN:
        return False
    nothing_was_added = len(newcomers) <= sum(other.presence is Presence.KNOCKED for other in missing)
    return nothing_was_added or old.die.gap_to(new.die) < NUDGED


def _inherit(new: Entry, old: Entry, now: float) -> None:
    new.standing = old.standing
    new.arrival = old.arrival
    new.told = old.told
    new.entered_at = old.entered_at
    if old.die.gap_to(new.die) > CARRIED:
        new.moved_at = now


def _may_be_knocked(old: Entry, roll: Roll) -> bool:
    """A die that went while dice were flying may have been hit, although they or the thrower's hand hid it."""
    went_in_the_roll = old.presence is Presence.TAKEN and roll.tumbles >= LONG_ROLL and old.left_at >= roll.began_at
    return old.presence is Presence.KNOCKED or went_in_the_roll


def _is_in_hand(old: Entry, now: float) -> bool:
    if old.presence is Presence.TAKEN:
        return now - old.left_at < SPILL_SECONDS
    return old.is_covered


def _doubt_spills(rolled: list[Entry], in_hand: list[Entry]) -> None:
    """Dice that roll while a hand is on old ones may be those, unless they are a handful with other faces."""
    if not in_hand or (len(rolled) >= HANDFUL and _has_other_faces(rolled, in_hand)):
        return
    for new in rolled:
        _suspect(new, in_hand)


def _has_other_faces(rolled: list[Entry], earlier: list[Entry]) -> bool:
    return bool(Counter(new.die.face for new in rolled) - Counter(old.die.face for old in earlier))


def _was_in_hand(old: Entry, roll: Roll) -> bool:
    return old.left_at > roll.hands_away_at if old.presence is Presence.TAKEN else old.is_covered


def _suspect(new: Entry, suspects: list[Entry]) -> None:
    if suspects:
        new.arrive(Arrival.SPILT)
        new.suspects = tuple(suspects)
