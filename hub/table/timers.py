"""Run a game's timers on game time, which stands still in a pause."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hub.games.game import Starts, Timer
from hub.games.lines import Line


@dataclass(frozen=True)
class Countdown:
    """A timer to show: when it ends if it runs, or what is left if it does not."""

    of: float
    ends: float | None = None
    left: float | None = None


class Timers:
    """The game's running timers.

    Each timer is either held, with so many seconds left, or running, with a time at which it ends.
    """

    def __init__(self) -> None:
        self._timers: Sequence[Timer] = ()
        self._held: dict[str, float] = {}
        self._ends: dict[str, float] = {}
        self._warned: set[tuple[str, float]] = set()  # by key and length, so that an extended timer warns again

    def left(self, timers: Sequence[Timer], now: float, saved: Mapping[str, float]) -> dict[str, float]:
        """Seconds left on each: by the clock if it is one of ours, else as saved, else in full."""
        running = {key: round(end - now, 3) for key, end in self._ends.items()}
        known = {**saved, **self._held, **running}
        return {timer.key: max(0.0, known.get(timer.key, timer.seconds) + self._added(timer)) for timer in timers}

    def keep(self, timers: Sequence[Timer], now: float, saved: Mapping[str, float], *, paused: bool) -> None:
        """These are the game's timers from now on."""
        left = self.left(timers, now, saved)
        still_running = [] if paused else [timer for timer in timers if timer.key in self._ends]
        self._ends = {timer.key: self._ends[timer.key] + self._added(timer) for timer in still_running}
        self._held = {key: seconds for key, seconds in left.items() if key not in self._ends}
        self._timers = timers

    def start(self, now: float, *, is_heard: bool, is_quiet: bool) -> None:
        may_start = {Starts.AT_ONCE: True, Starts.ONCE_HEARD: is_heard, Starts.ONCE_QUIET: is_quiet}
        for timer in self._timers:
            if timer.key in self._held and may_start[timer.starts]:
                self._ends[timer.key] = now + self._held.pop(timer.key)

    def hold(self, now: float) -> None:
        """Stop each timer that waits for quiet, until there is quiet again."""
        for timer in self._timers:
            if timer.key in self._ends and timer.starts is Starts.ONCE_QUIET:
                self._held[timer.key] = max(0.0, self._ends.pop(timer.key) - now)

    def top_up(self, now: float, seconds: float) -> None:
        """Leave each timer at least so long, or its whole length if that is less."""
        for timer in self._timers:
            least = min(seconds, timer.seconds)
            if timer.key in self._ends:
                self._ends[timer.key] = max(self._ends[timer.key], now + least)
            else:
                self._held[timer.key] = max(self._held[timer.key], least)

    def _added(self, timer: Timer) -> float:
        """By how much the game has just extended it."""
        return next((timer.seconds - was.seconds for was in self._timers if was.key == timer.key), 0.0)

    @property
    def next_event(self) -> float | None:
        return min((*self._ends.values(), *(at for _, at in self._warnings())), default=None)

    def take_warnings(self, now: float) -> list[Line]:
        due = [timer for timer, at in self._warnings() if at <= now]
        self._warned |= {(timer.key, timer.seconds) for timer in due}
        return [timer.warning for timer in due if timer.warning and self._ends[timer.key] > now]

    def _warnings(self) -> list[tuple[Timer, float]]:
        """Each timer that has yet to warn, and when it will."""
        running = [timer for timer in self._timers if timer.warning and timer.key in self._ends]
        unwarned = [timer for timer in running if (timer.key, timer.seconds) not in self._warned]
        return [(timer, self._ends[timer.key] - min(timer.warns_within, timer.seconds / 2)) for timer in unwarned]

    def expired(self, now: float) -> Timer | None:
        ended = [timer for timer in self._timers if timer.key in self._ends and self._ends[timer.key] <= now]
        return min(ended, key=lambda timer: self._ends[timer.key], default=None)

    @property
    def countdown(self) -> Countdown | None:
        timer = next((timer for timer in self._timers if timer.shown), None)
        if timer is None:
            return None
        if timer.key in self._ends:
            return Countdown(timer.seconds, ends=round(self._ends[timer.key], 2))
        return Countdown(timer.seconds, left=self._held[timer.key])


def soonest(*times: float | None) -> float | None:
    return min((time for time in times if time is not None), default=None)
