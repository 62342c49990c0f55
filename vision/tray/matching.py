"""Match a look against the entries: which die is which, and what it means when one is not found."""

import math
from dataclasses import replace

from vision.reading import Die
from vision.tray.activity import Activity
from vision.tray.entries import Entry, Presence
from vision.tray.history import Place
from vision.tray.looks import Look
from vision.tray.portraits import portrait_of

# In edges.
SAME_PLACE = 0.45
OVERLAP = 0.8  # no two dice lie closer
NEIGHBOUR = 1.4  # a die this near may be all that makes a place look taken


def entry_for(die: Die, entries: list[Entry], place: Place) -> Entry | None:
    """The entry of the die that lay here, unless this plainly shows another face since it was disturbed."""
    nearest = min(entries, key=lambda entry: entry.die.gap_to(die), default=None)
    if nearest is None:
        return None
    is_vague = not nearest.is_read or die.confidence == 0
    if nearest.die.gap_to(die) > (OVERLAP if is_vague else SAME_PLACE):
        return None
    may_be_the_same = place.disturbed_at <= nearest.seen_at or set(die.could_be) & set(nearest.die.could_be)
    return nearest if may_be_the_same else None


def see_again(entry: Entry, die: Die, look: Look, now: float, *, is_read: bool) -> None:
    """Two looks that were sure of different faces leave both in doubt."""
    if not is_read and entry.is_read:
        return  # blurred, or lost by the reader
    earlier = entry.die
    if earlier.certain and earlier.face != die.face:
        die = replace(die, could_be=tuple(sorted({*die.could_be, earlier.face})))
    elif earlier.certain and entry.is_settled:
        die = replace(die, could_be=earlier.could_be)  # a fingertip or a shadow brings no new doubt
    if entry.presence is Presence.HIDDEN or is_read != entry.is_read or die.face != earlier.face:
        entry.posed_at = now
        entry.is_still = False
    entry.portrait = portrait_of(die, look.frame)
    entry.die = die
    entry.is_read = is_read
    entry.presence = Presence.LYING


def miss(entry: Entry, look: Look, activity: Activity) -> None:
    """The look did not find this die, so it has either gone or is hidden."""
    if entry.presence is Presence.LYING and entry.is_read:
        # Its portrait is there, unless the picture has slipped: two dice cannot lie so close.
        if any(die.face == entry.die.face and die.gap_to(entry.die) < OVERLAP for die in look.dice):
            entry.presence = Presence.HIDDEN
        return
    place = activity.place(entry.die)
    if not _has_gone(entry, place, look, activity):
        entry.presence = Presence.HIDDEN
    elif place.covered_at > entry.seen_at:
        entry.leave(Presence.TAKEN, place.covered_at)
    else:
        entry.leave(Presence.KNOCKED, activity.now)


def _has_gone(entry: Entry, place: Place, look: Look, activity: Activity) -> bool:
    """Thumbnails cannot show that a faint die has gone, so a sharp look at its place must."""
    gap = min((die.gap_to(entry.die) for die in look.dice), default=math.inf)
    if gap < OVERLAP:
        return True
    seems_blurred = look.trouble == "blurred" or activity.difference.is_blurred
    if place.covered or (seems_blurred and not any(die.certain for die in look.dice)):
        return False
    if not entry.is_still and not entry.is_spent:
        return True  # it was only caught in passing
    if place.shaded or activity.is_touched(entry.die):
        return False
    if not entry.is_read or place.covered_at > entry.seen_at:
        return True
    return place.stirred_at > entry.seen_at and (gap < NEIGHBOUR or not place.stands_out)
