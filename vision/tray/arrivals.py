"""Work out how newly seen dice got there, and whether any is an old one that has moved."""

from collections import Counter

from vision.tray.activity import Activity, Place
from vision.tray.entries import Arrival, Entry, Presence, Standing

NUDGED = 2.0  # edges; a die knocked any further has probably turned over
CARRIED = 1.5  # edges; less is only a touch
SPILL_SECONDS = 1.0  # from a hand's taking dice to one of them coming to rest
HANDFUL = 3  # so many dice are not spilt by accident
UNDER_ARM = (0.5, 1.2)  # seconds; see `_rolled_under_an_arm`


def arrival_at(place: Place, activity: Activity, *, tumbled: bool) -> Arrival:
    """`tumbled` says whether dice have been seen rolling lately."""
    if place.was_rolled_into and not place.guessed:
        return Arrival.ROLLED
    if tumbled and _rolled_under_an_arm(place, activity):
        return Arrival.ROLLED
    if place.stirred_at < 0 and place.covered_at < 0:
        return Arrival.LAY_THERE
    return Arrival.ROLLED if place.was_rolled_into else Arrival.UNCOVERED


def _rolled_under_an_arm(place: Place, activity: Activity) -> bool:
    """Whether the place was bare about when dice were rolling, and was covered only briefly."""
    return abs(place.bare_at - activity.tumbled_at) < UNDER_ARM[0] and activity.now - place.bare_at < UNDER_ARM[1]


def trace(newcomers: list[Entry], missing: list[Entry], now: float) -> list[Entry]:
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
        if old.presence is Presence.KNOCKED and old.is_read and fresh:
            new = min(fresh, key=lambda new: (new.die.face != old.die.face, new.die.gap_to(old.die)))
            new.standing = Standing.UNACCOUNTED
            new.arrival = Arrival.KNOCKED
            found.append(old)
            fresh.remove(new)
    in_hand = [old for old in lost if old not in found and old.is_read and _is_in_hand(old, now)]
    _doubt_spills([new for new in fresh if new.standing is Standing.THROWN], in_hand)
    return found


def _likely_pairs(newcomers: list[Entry], missing: list[Entry]) -> list[tuple[Entry, Entry]]:
    """Those that show the same face, nearest first."""
    pairs = [(old, new) for old in missing for new in newcomers if old.die.face == new.die.face]
    return sorted(
        ((old, new) for old, new in pairs if old.is_read and new.is_read),
        key=lambda pair: pair[0].die.gap_to(pair[1].die),
    )


def _is_same_die(old: Entry, new: Entry, newcomers: list[Entry], missing: list[Entry]) -> bool:
    if new.arrival is not Arrival.ROLLED:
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


def _is_in_hand(old: Entry, now: float) -> bool:
    if old.presence is Presence.TAKEN:
        return now - old.left_at < SPILL_SECONDS
    return old.outlined


def _doubt_spills(rolled: list[Entry], in_hand: list[Entry]) -> None:
    """Dice that roll while a hand is on old ones may be those, unless they are a handful with other faces."""
    other_faces = Counter(new.die.face for new in rolled) - Counter(old.die.face for old in in_hand)
    if not in_hand or (len(rolled) >= HANDFUL and other_faces):
        return
    for new in rolled:
        new.standing = Standing.UNACCOUNTED
        new.arrival = Arrival.SPILT
        new.suspects = tuple(in_hand)
