"""Say what the account amounts to for the throw that is due, and how long that can wait."""

from collections.abc import Sequence
from dataclasses import dataclass

from vision.reading import Concern, Reading, Trouble
from vision.tray.entries import Arrival, Entry, Presence, Standing

# Seconds after the last die landed.
SECOND_LOOK = 0.7  # a die in doubt may yet settle
EARLIER = 0.4
SECOND_HANDFUL = 1.5
PATIENCE = 2.6  # whatever is in the way, the table hears within four seconds
LATEST = 3.1  # likewise from when they stopped, for dice that were read late
ONE_HANDFUL = 1.0  # dice that land within this of each other came together


@dataclass(frozen=True)
class Verdict:
    """These dice are the throw, or the reason why there is none."""

    entries: list[Entry]
    concern: Concern | None
    wait: float
    spends: bool = False  # once the table has been told, they count for nothing
    strays: Sequence[Entry] = ()  # unaccounted dice beside them, which the same word answers

    @property
    def answers(self) -> list[Entry]:
        return [*self.entries, *self.strays]

    @property
    def landed_at(self) -> float:
        return max(entry.moved_at or entry.entered_at for entry in self.answers)

    def is_overdue(self, now: float) -> bool:
        """Whether the table must hear of it now, whatever may still be coming."""
        waited = now - self.landed_at
        rested_at = max(entry.rested_at for entry in self.answers)
        return waited >= PATIENCE or (waited >= EARLIER and now - rested_at >= LATEST)

    @property
    def essence(self) -> object:
        """What the table would hear of it."""
        return self.concern, [(entry, entry.die.could_be) for entry in self.entries]

    def reading(self, trouble: Trouble | None) -> Reading:
        dice = sorted((entry.die for entry in self.entries if entry.is_read), key=lambda die: (die.face, die.x))
        patches = tuple(entry.die for entry in self.entries if not entry.is_read)
        is_plain = dice and all(entry.die.certain for entry in self.entries)
        return Reading(tuple(dice), patches, None if is_plain and trouble != "dark" else trouble)


def judge(entries: list[Entry], due: int | None, *, trusting: bool) -> Verdict | None:
    """With `due` unknown, any number of dice is a throw. `trusting` takes dice set down in a bare tray as one."""
    new = _new(entries)
    thrown = [entry for entry in new if entry.standing is Standing.THROWN]
    unsure = [entry for entry in new if entry.standing is Standing.UNACCOUNTED and entry.is_read]
    is_alone = all(entry in new for entry in entries if entry.presence is Presence.LYING)
    if trusting and is_alone and not any(entry.arrival is Arrival.KNOCKED for entry in unsure):
        thrown, unsure = thrown + unsure, []
    count = _count(thrown)
    doubtful = [entry for entry in _last_handful(thrown + unsure) if entry in unsure]
    if due is None and count and doubtful and not trusting:  # no count can say whether they belong to the throw
        return Verdict(thrown + doubtful, Concern.UNSEEN, SECOND_LOOK)
    if count == due or (due is None and count):
        knocked = any(entry.arrival is Arrival.KNOCKED for entry in _last_handful(thrown + unsure))
        return _complete(_without_old_patches(thrown), Concern.KNOCKED if knocked else None)
    for some in (unsure, _last_handful(unsure)):
        if some and (due is None or count + len(some) == due):
            is_hidden = any(old.is_there for entry in some for old in entry.suspects)
            return Verdict(thrown + some, Concern.UNSEEN, PATIENCE if is_hidden else SECOND_LOOK)
    if due is not None and count > due:
        return _surplus(thrown, due)
    if thrown and not any(entry.is_there for entry in thrown):
        return Verdict(thrown, Concern.MISSED, SECOND_HANDFUL)
    if thrown:
        return Verdict(thrown, None, SECOND_HANDFUL if _all_settled(thrown) else PATIENCE, strays=unsure)
    if unsure:
        return Verdict(unsure, Concern.NOT_THROWN, PATIENCE, spends=True)
    moved = [entry for entry in entries if entry.moved_at is not None and entry.presence is Presence.LYING]
    if moved and len(moved) == due:  # a throw from very low, showing the same faces, would look so too
        return Verdict(moved, Concern.NOT_THROWN, PATIENCE, spends=True)
    return None


def judge_on_request(entries: list[Entry], due: int) -> Verdict:
    """The thrower says that the throw is there. That still makes no spent die a thrown one without a question."""
    lying = [entry for entry in entries if entry.presence is Presence.LYING]
    thrown = [entry for entry in lying if entry.standing is Standing.THROWN]
    new = [entry for entry in lying if not entry.is_spent]
    moved = [entry for entry in lying if entry.moved_at is not None and entry not in new]
    if _count(thrown) == due:
        knocked = any(entry.arrival is Arrival.KNOCKED for entry in new)
        return Verdict(thrown, Concern.KNOCKED if knocked else None, 0)
    if _count(new) == due:
        return Verdict(new, Concern.UNSEEN, 0)
    for dice in (new + moved, lying):
        if _count(dice) == due:
            return Verdict(dice, Concern.WITH_OLD, 0)
    if lying and not new:
        return Verdict(lying, Concern.UNCHANGED, 0)
    return Verdict(thrown if _count(thrown) > due else new, None, 0)


def _new(entries: list[Entry]) -> list[Entry]:
    """The unspent dice, and any snatched away before the table was told of them, unless more have come since."""
    unspent = [entry for entry in entries if not entry.is_spent]
    there = [entry for entry in unspent if entry.is_there]
    latest = max((entry.entered_at for entry in there), default=0)
    snatched = [
        entry
        for entry in unspent
        if entry.presence is Presence.TAKEN and entry.standing is Standing.THROWN and not entry.told
    ]
    return there + [entry for entry in snatched if entry.left_at > latest]


def _without_old_patches(thrown: list[Entry]) -> list[Entry]:
    """A chip that was tossed in before the dice casts no doubt on them."""
    first = min(entry.entered_at for entry in thrown if entry.is_read)
    return [entry for entry in thrown if entry.is_read or entry.entered_at > first - EARLIER]


def _complete(thrown: list[Entry], concern: Concern | None) -> Verdict:
    if not _all_settled(thrown):
        snatched = all(entry.presence is Presence.TAKEN for entry in thrown)
        return Verdict(thrown, concern or Concern.GLIMPSED, SECOND_LOOK if snatched else PATIENCE)
    is_plain = concern is None and all(entry.die.certain for entry in thrown)
    return Verdict(thrown, concern, 0 if is_plain else SECOND_LOOK)


def _surplus(thrown: list[Entry], due: int) -> Verdict:
    handful = _last_handful(thrown)
    wait = EARLIER if _all_settled(thrown) else PATIENCE
    if _count(handful) == due:
        return Verdict(handful, Concern.BESIDE_STRAYS, wait)
    return Verdict(thrown, None, wait, spends=True)  # taking the surplus away would not make a throw


def _last_handful(entries: list[Entry]) -> list[Entry]:
    latest = max((entry.entered_at for entry in entries), default=0)
    return [entry for entry in entries if latest - entry.entered_at < ONE_HANDFUL]


def _count(entries: list[Entry]) -> int:
    return sum(entry.is_read for entry in entries)


def _all_settled(entries: list[Entry]) -> bool:
    return all(entry.is_settled for entry in entries)
