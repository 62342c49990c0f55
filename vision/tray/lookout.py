"""Watch frames go by and say, once, what lies in the tray each time it comes to rest."""

from dataclasses import replace

import cv2

from vision.arrays import Array, Frame
from vision.reader.lean import with_flat
from vision.reader.reader import Reader
from vision.reader.trouble import usual_size
from vision.reading import Die, Reading
from vision.tray import motion
from vision.tray.rest import Rest, agreed, lies_still, unread_die_stirs, without_fixtures

# Seconds. Hands come back about half a second after the dice stop.
FIRST_LOOK = 0.06
LOOK_AGAIN = 0.12
SETTLED = 0.19
SETTLED_IF_IDENTICAL = 0.31  # a stalled camera repeats a frame in mid-throw
DOUBT_WAIT = 0.9  # a die in doubt may yet settle
SPIN_WAIT = 6.0
RESTLESS = 1.5  # after this long, dice are read although something else keeps moving
POLL = 0.35
DOZE = 0.09  # between glances at a tray whose rest has been reported
DRIFT_CHECK = 0.25
TREMBLE = 45  # changed values in a thumbnail, or a die's area if that is more; a rolling die makes several times that


class Lookout:
    """`count`, the dice due, only decides how hard to look; it never changes what is seen."""

    def __init__(self, reader: Reader, die_size: float | None = None) -> None:
        self.die_size = die_size
        self.count: int | None = None
        self.moving = True
        self.pending: Rest | None = None  # seen, but not yet borne out
        self._reader = reader
        self._flat: tuple[Die, ...] = ()
        self._last: Array | None = None
        self._told: Array | None = None  # the picture when the present rest was reported
        self._empty: Rest | None = None
        self._still_since: float | None = None  # since when the pending dice have been seen not to move
        self._busy_since = self._calm_since = self._changed_at = self._looked_at = self._checked_at = 0.0
        self._glanced_at = 0.0
        self._trembled = self._searched = False

    def dozes(self, now: float) -> bool:
        """Whether a frame of this moment would go unseen."""
        return self._told is not None and 0 <= now - self._glanced_at < DOZE

    def see(self, frame: Frame, now: float) -> Rest | None:
        if self.dozes(now):
            return None
        thumb, last = motion.thumbnail(frame), self._last
        self._last, self._glanced_at = thumb, now
        if last is None or last.shape != thumb.shape:
            self._empty, self.pending, self._flat = None, None, ()
            self._busy_since = self._changed_at = now
            return self._moved(frame, thumb, now)
        if cv2.norm(last, thumb, cv2.NORM_INF) > 3:
            self._changed_at = now
        tremble = max(TREMBLE, int(((self.die_size or 0) * len(thumb) / len(frame)) ** 2))
        stir = motion.stir(last, thumb, tremble)
        if stir >= tremble or self._crept(thumb, now):
            return self._moved(frame, thumb, now)
        self._trembled |= stir >= motion.MOVING_PIXELS
        if self._told is not None or now - self._calm_since < FIRST_LOOK:
            return None
        if self.moving:
            self.moving, self.pending = False, self._look(frame, thumb, now, search=False)
            return None
        live = self._changed_at > self._looked_at
        settled = now - self._calm_since >= SETTLED if live else now - self._changed_at >= SETTLED_IF_IDENTICAL
        pause = POLL if self._still_since or now - self._calm_since > RESTLESS else LOOK_AGAIN
        return self._confirm(frame, thumb, now) if settled and now - self._looked_at >= pause else None

    def read_now(self, frame: Frame) -> Rest:
        return Rest(self._read(frame, search=True), frame, motion.thumbnail(frame))

    def finish(self) -> Rest | None:
        """No later frame will come, so nothing moves any more. Gives the rest that was not yet borne out."""
        last = None if self.moving else self.pending
        self.moving, self.pending, self._last = False, None, None
        return last

    def _crept(self, thumb: Array, now: float) -> bool:
        """Change too slow or too small to show between one frame and the next."""
        if self._told is None or now - self._checked_at < DRIFT_CHECK:
            return False
        self._checked_at = now
        return motion.differs(self._told, thumb)

    def _moved(self, frame: Frame, thumb: Array, now: float) -> Rest | None:
        cut_short = None if self.moving else self.pending
        lay_still = self._still_since is not None
        if self._told is not None:
            self._busy_since = now
        self._calm_since, self._told, self._still_since = now, None, None
        self.moving, self._searched = True, False
        # A tray is often clear only for a moment, and a hand may come for dice that are still in doubt.
        if cut_short and (lay_still if cut_short.reading.dice else self._is_empty(cut_short.thumb)):
            self.pending = None
            return cut_short
        if self.count is None or now - self._busy_since < RESTLESS or now - self._looked_at < POLL:
            return None
        earlier, self.pending = self.pending, self._look(frame, thumb, now, search=False)
        reading = self.pending.reading
        steady = earlier and earlier.reading.faces == reading.faces and lies_still(earlier, frame)
        return self.pending if steady and reading.sure(self.count if reading.dice else 0) else None

    def _confirm(self, frame: Frame, thumb: Array, now: float) -> Rest | None:
        first, trembled = self.pending, self._trembled
        assert first is not None
        still = lies_still(first, frame) and not unread_die_stirs(first, thumb)
        complete = first.reading.sure(self.count) if first.reading.dice else self._is_empty(thumb)
        if still and complete and not trembled:
            return self._tell(first, thumb)
        search = still and not complete and not self._searched
        self._searched |= search
        self.pending = second = self._look(frame, thumb, now, search=search)
        if not still or (trembled and len(second.reading.dice) != len(first.reading.dice)):
            self._still_since = None
            return self._tell(second, thumb) if now - self._calm_since > SPIN_WAIT else None
        self._still_since = self._still_since or now
        both = replace(second, reading=agreed(first.reading, second.reading))
        if both.reading.sure() or now - self._still_since >= DOUBT_WAIT - SETTLED:
            return self._tell(both, thumb)
        self.pending = both
        return None

    def _tell(self, rest: Rest, thumb: Array) -> Rest:
        self._told, self.pending = thumb, None
        if not rest.reading.dice:
            self._empty = rest
        self._flat = with_flat(self._flat, rest.reading)
        return rest

    def _is_empty(self, thumb: Array) -> bool:
        return self._empty is not None and not motion.differs(self._empty.thumb, thumb)

    def _look(self, frame: Frame, thumb: Array, now: float, *, search: bool) -> Rest:
        self._looked_at, self._trembled = now, False
        if self._empty is not None and cv2.norm(self._empty.thumb, thumb, cv2.NORM_INF) <= motion.CHANGE:
            return Rest(Reading(), frame, thumb)
        return Rest(self._read(frame, search=search), frame, thumb)

    def _read(self, frame: Frame, *, search: bool) -> Reading:
        """Read at the learnt size, and search all sizes if that looks wrong: the camera may have been moved."""

        def read(size: float | None) -> Reading:
            return without_fixtures(self._reader.read(frame, size, self._flat), frame, self._empty)

        size = self.die_size or usual_size(frame)
        reading = read(size)
        if reading.die_size and not 0.8 < reading.die_size / size < 1.3:
            reading = read(reading.die_size)
        if search and not (reading.dice and reading.sure(self.count)):
            reading = read(None)
        if reading.die_size and (reading.sure() or sum(die.certain for die in reading.dice) >= 3):
            close = self.die_size and 0.9 < reading.die_size / self.die_size < 1.1
            self.die_size = self.die_size if close else reading.die_size  # a steady size keeps the net's buffers
        return reading
