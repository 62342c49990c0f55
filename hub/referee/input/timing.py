"""When a press counts: not late, not early, not doubled, and not one of a mashing."""

from collections import defaultdict, deque
from dataclasses import dataclass
from math import inf

from hub.referee.press import Counts, Press
from hub.table.table import Table

SLOWEST_REACTION = 2.1
DOUBLE_TAP_SECONDS = 0.5
DRUMMING_PRESSES = 7  # that answer nothing,
DRUMMING_SECONDS = 4.0  # within this time
REST_SECONDS = 3.0  # with no press, after which the seat is listened to again
TELL_EVERY_SECONDS = 60.0


@dataclass(frozen=True)
class Occasion:
    """A stretch of time in which the buttons keep their meaning."""

    key: object
    name: str = ""  # by which a phone says what it was showing
    since: float = -inf
    mover: int | None = None  # the seat whose press began it, which cannot be late for the last one

    def is_settled_for(self, seat: int, at: float) -> bool:
        """Whether a press at that time cannot have been meant for the occasion before."""
        return at >= self.since + (0 if seat == self.mover else SLOWEST_REACTION)


class PressTiming:
    """Taps go by the prompt and the question. Holds go only by whether the game is paused."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._count = 0
        self.occasion = Occasion(self._key(), self._name())
        self._pause = Occasion(table.step.paused)

    def notice(self, now: float, mover: int | None = None) -> None:
        """Call it after anything that may have moved the table on."""
        if self._key() != self.occasion.key:
            self._count += 1
            self.occasion = Occasion(self._key(), self._name(), now, mover)
        if self._table.step.paused != self._pause.key:
            self._pause = Occasion(self._table.step.paused, since=now, mover=mover)

    def is_stale(self, press: Press) -> bool:
        return press.shown not in (None, self.occasion.name)

    def is_late(self, press: Press, counts: Counts, began: float) -> bool:
        return counts not in (Counts.EACH, Counts.ALWAYS) and not self.occasion.is_settled_for(press.seat, began)

    def is_early(self, press: Press, counts: Counts, began: float) -> bool:
        return counts is Counts.ONCE_HEARD and press.shown is None and not self._table.dialogue.was_heard_by(began)

    def is_late_hold(self, press: Press, began: float) -> bool:
        """Two people who ask for a pause, or for its end, get it once."""
        return not self._pause.is_settled_for(press.seat, began)

    def _key(self) -> object:
        return self._table.prompt_number, self._table.dialogue.question

    def _name(self) -> str:
        return f"{self._table.step.moment}.{self._count}"  # the count alone starts again with the hub


@dataclass(frozen=True)
class _Tap:
    """A seat's latest."""

    yes: bool
    at: float
    is_secret: bool


class DoubleTapDetector:
    """A tap on the same button, straight after the last, is the same tap."""

    def __init__(self) -> None:
        self._latest: dict[int, _Tap] = {}

    def is_repeat(self, press: Press, began: float, now: float, *, is_secret: bool) -> bool:
        """Notes the tap. A seat's first secret press always counts, whatever came before it."""
        last = self._latest.get(press.seat)
        self._latest[press.seat] = _Tap(press.yes, now, is_secret)
        if last is None or (is_secret and not last.is_secret):
            return False
        return last.yes == press.yes and began - last.at < DOUBLE_TAP_SECONDS


class MashDetector:
    """Ignores a seat for a while when it is pressed too fast.

    It is told of open presses alone, so a rest can give no secret away.
    """

    def __init__(self) -> None:
        self._idle: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=DRUMMING_PRESSES))
        self._rested_until: dict[int, float] = {}
        self._told_at: dict[int, float] = {}

    def is_resting(self, seat: int, now: float) -> bool:
        """Ask at each press, which makes the rest longer."""
        if now >= self._rested_until.get(seat, -inf):
            return False
        self._rested_until[seat] = now + REST_SECONDS
        return True

    def note_idle_press(self, seat: int, now: float) -> bool:
        """Says whether the seat should be told that it is being rested."""
        times = self._idle[seat]
        times.append(now)
        if len(times) < DRUMMING_PRESSES or now - times[0] > DRUMMING_SECONDS:
            return False
        times.clear()
        self._rested_until[seat] = now + REST_SECONDS
        if now - self._told_at.get(seat, -inf) < TELL_EVERY_SECONDS:
            return False
        self._told_at[seat] = now
        return True
