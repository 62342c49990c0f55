"""Decide which layouts in the tray are new throws, and report each once."""

from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from vision.arrays import Frame
from vision.reader.reader import Reader
from vision.reading import Die, Reading
from vision.tray import motion
from vision.tray.layout import among, unmoved
from vision.tray.lookout import Lookout
from vision.tray.rest import Rest

SECOND_HANDFUL = 1.5  # seconds to wait when dice are missing
TrayState = Literal["empty", "moving", "at rest", "read", "waiting to be cleared"]
Catch = Literal["uncleared", "unchanged"]


@dataclass(frozen=True)
class Awaited:
    """The throw that the table waits for."""

    ticket: int
    count: int | None
    joins: bool = False  # a one-die roll, which may land beside earlier ones


@dataclass(frozen=True)
class Sighting:
    ticket: int
    reading: Reading
    catch: Catch | None = None  # why this may not be a new throw at all
    photo: bytes = b""  # JPEG; filled in by the camera's thread
    shape: tuple[int, int] = (1, 1)  # width and height that the dice's places refer to


class Watcher:
    """With `fresh`, dice lying in the first frame are a throw; without, the tray must first be cleared."""

    def __init__(self, reader: Reader, die_size: float | None = None, *, fresh: bool = False) -> None:
        self.lookout = Lookout(reader, die_size)
        self.sighted_frame: Frame | None = None
        self._awaited: Awaited | None = None
        self._cleared = fresh
        self._blind = not fresh  # nothing is known of what lies in the tray
        self._present: tuple[Die, ...] = ()
        self._spent: tuple[Die, ...] = ()  # dice that are not to be scored (again)
        self._told: tuple[Die, ...] = ()  # reported for this throw, but not scored yet
        self._short: tuple[float, Rest] | None = None
        self._bare: Rest | None = None  # the tray when it was last surely clear
        self._laid: Rest | None = None  # and when it last held dice

    @property
    def state(self) -> TrayState:
        if self.lookout.moving:
            return "moving"
        if self.lookout.pending or self._short:
            return "at rest"
        return "read" if self._told else "waiting to be cleared" if self._present else "empty"

    def look_afresh(self) -> None:
        """The view has been cut differently, so old dice would seem new."""
        self._blind, self._bare = True, None

    def await_throw(self, awaited: Awaited | None) -> None:
        """Wait for another throw, or for none. Whatever lies in the tray now is not that throw."""
        if awaited == self._awaited:
            return
        self._awaited, self._told, self._short = awaited, (), None
        self.lookout.count = awaited.count if awaited and not awaited.joins else None
        pending = self.lookout.pending
        self._spend(pending.reading.dice if pending and pending.reading.dice else self._present)

    def see(self, frame: Frame, now: float) -> Sighting | None:
        rest = self.lookout.see(frame, now)
        if rest is not None:
            return self._judge(rest, now)
        if self._short and now >= self._short[0] and not self.lookout.moving:
            return self._tell(self._short[1])
        return None

    def read_now(self, frame: Frame) -> Sighting | None:
        """The thrower vouches that the tray holds a new throw."""
        if self._awaited is None:
            return None
        rest = self.lookout.read_now(frame)
        dice = rest.reading.dice
        new = _without(dice, self._spent)
        if dice and not new:
            return Sighting(self._awaited.ticket, rest.reading, "unchanged")
        self._present = dice
        return self._tell(rest, new if self._awaited.joins else dice)

    def finish(self) -> Sighting | None:
        """The clip has ended: report a throw that was still being waited on."""
        last = self.lookout.finish()
        if last and not last.reading.dice:
            self._present = self._told = ()
        elif last and (sighting := self._judge(last, 0)):
            return sighting
        return self._tell(self._short[1]) if self._short else None

    def _spend(self, dice: tuple[Die, ...]) -> None:
        if dice:
            self._spent, self._cleared = (*dice, *_without(self._spent, dice)), False

    def _judge(self, rest: Rest, now: float) -> Sighting | None:
        before, dice = self._present, rest.reading.dice
        self._present, blind, self._blind = dice, self._blind, False
        if not dice:
            return self._emptied(rest)
        self._laid = rest
        if self._awaited is None or blind:
            self._spend(dice)
            return None
        new = _without(dice, self._spent)
        if not new or (self._told and not _is_news(dice, self._told)):
            return None
        if self._cleared and (not self._spent or 2 * len(new) > len(dice)):
            return self._thrown(rest, now)
        if self._awaited.joins:
            earlier = len(before) - len(_without(before, self._spent))
            tidy = len(new) == 1 and len(dice) == earlier + 1
            if not tidy and len(dice) < len(before):  # being picked up
                return None
            return self._tell(rest, new, None if tidy else "uncleared")
        due = self._awaited.count
        nudged = among(dice, self._spent) and (len(dice) > 2 or len(dice) != due)
        if nudged or (len(new) < due if due else 2 * len(new) <= len(dice)):
            return None
        return self._tell(rest, dice, "uncleared")

    def _thrown(self, rest: Rest, now: float) -> Sighting | None:
        assert self._awaited is not None
        dice, due = rest.reading.dice, self._awaited.count
        if self._spent and len(dice) != due and len(dice) < len(self._spent) and among(dice, self._spent):
            return None  # a hand hid the tray, and has left some of the old dice
        if due and len(dice) < due:
            if not (self._short and not _is_news(dice, self._short[1].reading.dice)):
                self._short = now + SECOND_HANDFUL, rest
            return None
        return self._tell(rest)

    def _emptied(self, rest: Rest) -> Sighting | None:
        smudged = rest.reading.trouble == "blurred" and self._bare and motion.differs(self._bare.thumb, rest.thumb)
        if smudged and self._awaited and self._cleared:
            return self._tell(rest)
        # Seeing no dice may only mean that a hand covers them, unless the rest of the tray looks as it did.
        if not self._spent or any(_much_alike(earlier, rest) for earlier in (self._bare, self._laid)):
            self._bare, self._spent = rest, ()
        sighting = self._tell(self._short[1]) if self._short else None
        self._cleared, self._told = True, ()
        return sighting

    def _tell(self, rest: Rest, dice: tuple[Die, ...] | None = None, catch: Catch | None = None) -> Sighting:
        assert self._awaited is not None
        reading = rest.reading if dice is None else replace(rest.reading, dice=dice)
        if self._cleared and catch is None and not self._awaited.joins:
            self._spent = ()
        self._told, self._short, self.sighted_frame = rest.reading.dice, None, rest.frame
        if self._awaited.count and len(reading.dice) > self._awaited.count:
            self._spend(rest.reading.dice)  # taking the surplus away does not make a throw
        return Sighting(self._awaited.ticket, reading, catch)


def _without(dice: tuple[Die, ...], others: tuple[Die, ...]) -> tuple[Die, ...]:
    same = unmoved(others, dice)
    return tuple(die for index, die in enumerate(dice) if index not in same)


def _is_news(dice: tuple[Die, ...], told: tuple[Die, ...]) -> bool:
    """Whether a die has been added, thrown again or laid flat since these were reported."""
    if len(dice) < len(told):
        return False
    return bool(_without(dice, told)) or sum(die.certain for die in dice) > sum(die.certain for die in told)


def _much_alike(earlier: Rest | None, now: Rest) -> bool:
    """But for the earlier dice, and a few chips more or fewer."""
    if earlier is None or earlier.thumb.shape != now.thumb.shape:
        return False
    gain = (np.median(now.thumb) + 1) / (np.median(earlier.thumb) + 1)
    was, zoom = cv2.convertScaleAbs(earlier.thumb, alpha=float(gain)), len(now.thumb) / len(now.frame)
    dice = np.zeros(was.shape[:2], np.uint8)
    for die in earlier.reading.dice:
        cv2.circle(dice, (round(die.x * zoom), round(die.y * zoom)), round(1.3 * die.size * zoom), [1], -1)
    return motion.stir(cv2.copyTo(now.thumb, dice, was), now.thumb) < 0.01 * was.size
