"""Know a double tap, and a seat that is being drummed on."""

from collections import defaultdict, deque
from dataclasses import dataclass
from math import inf

from hub.referee.press import Press

DOUBLE_TAP_SECONDS = 0.5
DRUMMING_PRESSES = 7  # that answer nothing,
DRUMMING_SECONDS = 4.0  # within this time
REST_SECONDS = 3.0  # with no press, after which the seat is listened to again
TELL_EVERY_SECONDS = 60.0


@dataclass(frozen=True)
class _Tap:
    """A seat's latest."""

    yes: bool
    at: float
    is_secret: bool


class DoubleTaps:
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


class Drumming:
    """It is told of open presses alone, so a rest can give no secret away."""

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
