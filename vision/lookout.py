"""Watch frames go by and say, once, what lies in the tray each time it comes to rest."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision import motion
from vision.arrays import Array, Frame
from vision.layout import unmoved
from vision.reader import Reader, patch_of
from vision.reading import ALL_FACES, Die, Reading

# Seconds. Hands come back about half a second after the dice stop.
FIRST_LOOK = 0.09
SETTLED = 0.22
SETTLED_IF_IDENTICAL = 0.32  # a stalled camera repeats a frame in mid-throw
LOOK_AGAIN = 0.12
SPIN_WAIT = 0.9  # a die in doubt may still be spinning
RESTLESS = 1.5  # after this long, dice are read although something else keeps moving
POLL = 0.35
DRIFT_CHECK = 0.25
SAME_PATCH = 0.85


@dataclass(frozen=True)
class Rest:
    reading: Reading
    frame: Frame
    thumb: Array


class Lookout:
    """`count`, the dice due, only decides how hard to look; it never changes what is seen."""

    def __init__(self, reader: Reader, die_size: float | None = None) -> None:
        self.die_size = die_size
        self.count: int | None = None
        self.moving = False
        self.pending: Rest | None = None  # seen at rest, but not yet for long enough
        self._reader = reader
        self._anchor: Array | None = None  # the picture when the calm began
        self._last: Array | None = None
        self._empty: Array | None = None
        self._calm_since = self._looked_at = self._checked_at = self._stirred_at = 0.0
        self._live = self._told = False

    def see(self, frame: Frame, now: float) -> Rest | None:
        thumb, last = motion.thumbnail(frame), self._last
        self._last = thumb
        if last is None or last.shape != thumb.shape:
            self._empty = self.pending = None
            return self._stir(frame, thumb, now)
        if motion.differs(last, thumb) or self._crept(thumb, now):
            return self._stir(frame, thumb, now)
        self._live = self._live or cv2.norm(last, thumb, cv2.NORM_INF) > 3
        calm = now - self._calm_since
        if self._told or calm < FIRST_LOOK:
            return None
        if self.moving:
            self.moving = False
            self.pending = self._look(frame, thumb, now, search=False)
            return None
        if calm < (SETTLED if self._live else SETTLED_IF_IDENTICAL) and self.pending and self.pending.reading.dice:
            return None
        return self._confirm(frame, thumb, now, calm) if now - self._looked_at >= LOOK_AGAIN else None

    def read_now(self, frame: Frame) -> Rest:
        return Rest(self._read(frame, search=True), frame, motion.thumbnail(frame))

    def _crept(self, thumb: Array, now: float) -> bool:
        """Movement too slow to show between one frame and the next."""
        if self._anchor is None or self.moving or now - self._checked_at < DRIFT_CHECK:
            return False
        self._checked_at = now
        crept = self._told and motion.differs(self._anchor, thumb)
        if not self._told:
            self._anchor = thumb
        return crept

    def _stir(self, frame: Frame, thumb: Array, now: float) -> Rest | None:
        if not self.moving and (self._told or self._anchor is None):
            self._stirred_at = now
        interrupted = self.pending if not self.moving and not self._told else None
        self._anchor, self._calm_since = thumb, now
        self.moving, self._live, self._told = True, False, False
        if interrupted and not interrupted.reading.dice and self._is_empty(interrupted.thumb):
            self.pending = None
            return interrupted  # a tray is often clear only for a moment
        if self.count is None or now - self._stirred_at < RESTLESS or now - self._looked_at < POLL:
            return None
        earlier, self.pending = self.pending, self._look(frame, thumb, now, search=False)
        reading = self.pending.reading
        if earlier and reading.sure(self.count if reading.dice else 0) and _lies_still(earlier, frame):
            return self.pending if earlier.reading.faces == reading.faces else None
        return None

    def _confirm(self, frame: Frame, thumb: Array, now: float, calm: float) -> Rest | None:
        first = self.pending
        assert first is not None
        still = _lies_still(first, frame)
        if still and self._complete(first):
            return self._tell(first)
        self.pending = second = self._look(frame, thumb, now, search=calm < SETTLED_IF_IDENTICAL + LOOK_AGAIN)
        if not still and calm < 3 * SPIN_WAIT:
            return None
        agreed = replace(second, reading=_agreed(first.reading, second.reading))
        if agreed.reading.sure() and (agreed.reading.dice or calm >= SETTLED):
            return self._tell(agreed)
        if calm < SPIN_WAIT:
            self._looked_at += LOOK_AGAIN if calm > SETTLED_IF_IDENTICAL + LOOK_AGAIN else 0
            return None
        return self._tell(agreed)

    def _complete(self, rest: Rest) -> bool:
        if not rest.reading.dice:
            return self._is_empty(rest.thumb)
        return rest.reading.sure(self.count)

    def _tell(self, rest: Rest) -> Rest:
        self._told, self.pending, self._anchor = True, None, self._last
        if not rest.reading.dice:
            self._empty = rest.thumb
        return rest

    def _is_empty(self, thumb: Array) -> bool:
        return self._empty is not None and not motion.differs(self._empty, thumb)

    def _look(self, frame: Frame, thumb: Array, now: float, *, search: bool) -> Rest:
        self._looked_at = now
        if self._empty is not None and cv2.norm(self._empty, thumb, cv2.NORM_INF) <= motion.CHANGE:
            return Rest(Reading(), frame, thumb)
        return Rest(self._read(frame, search=search), frame, thumb)

    def _read(self, frame: Frame, *, search: bool) -> Reading:
        """Read at the learnt size, and search all sizes if that looks wrong: the camera may have been moved."""
        reading = self._reader.read(frame, self.die_size)
        if self.die_size:
            resized = reading.die_size is not None and not 0.8 < reading.die_size / self.die_size < 1.3
            if resized or (search and not (reading.dice and reading.sure(self.count))):
                reading = self._reader.read(frame)
        if reading.die_size and reading.sure():
            close = self.die_size and 0.9 < reading.die_size / self.die_size < 1.1
            self.die_size = self.die_size if close else reading.die_size  # a steady size keeps the net's buffers
        return reading


def _lies_still(rest: Rest, frame: Frame) -> bool:
    """Whether every die looks as it did, and all have shifted alike. A slow spin shows here."""
    shifts = []
    for die in rest.reading.dice:
        was = cv2.resize(patch_of(rest.frame, die.x, die.y, die.size), (20, 20), interpolation=cv2.INTER_AREA)
        near = cv2.resize(patch_of(frame, die.x, die.y, 3 * die.size), (60, 60), interpolation=cv2.INTER_AREA)
        likeness = cv2.matchTemplate(cv2.blur(near, (2, 2)), cv2.blur(was, (2, 2)), cv2.TM_CCOEFF_NORMED)
        _, best, _, place = cv2.minMaxLoc(likeness)
        if best < SAME_PATCH:
            return False
        shifts.append((20, 20) if likeness[19:22, 19:22].max() > best - 0.02 else place)
    return not shifts or bool(np.ptp(shifts, axis=0).max() <= 6)


def _agreed(first: Reading, second: Reading) -> Reading:
    """The later reading, doubting any face that the earlier one was certain was another."""
    blind = [replace(die, could_be=ALL_FACES) for die in first.dice]
    pairs = unmoved(blind, second.dice)

    def weighed(index: int, die: Die) -> Die:
        earlier = first.dice[pairs[index]] if index in pairs else die
        return replace(die, could_be=tuple(sorted({*die.could_be, earlier.face}))) if earlier.certain else die

    return replace(second, dice=tuple(weighed(index, die) for index, die in enumerate(second.dice)))
