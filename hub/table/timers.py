"""Run a game's timers on game time, which stands still in a pause."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hub.games.game import Timer


@dataclass(frozen=True)
class Countdown:
    """A timer to show: when it ends if it runs, or what is left if it does not."""

    of: float
    ends: float | None = None
    left: float | None = None


class Timers:
    """Each timer is either held, with so many seconds left, or running, with a time at which it ends."""

    def __init__(self) -> None:
        self._timers: Sequence[Timer] = ()
        self._held: dict[str, float] = {}
        self._ends: dict[str, float] = {}

    def left(self, timers: Sequence[Timer], now: float, saved: Mapping[str, float]) -> dict[str, float]:
        """Seconds left on each: by the clock if it is one of ours, else as saved, else in full."""
        running = {key: max(0.0, round(end - now, 3)) for key, end in self._ends.items()}
        known = {**saved, **self._held, **running}
        return {timer.key: known.get(timer.key, timer.seconds) for timer in timers}

    def keep(self, timers: Sequence[Timer], now: float, saved: Mapping[str, float], *, paused: bool) -> None:
        """These are the game's timers from now on."""
        left = self.left(timers, now, saved)
        self._timers = timers
        self._ends = {} if paused else {key: end for key, end in self._ends.items() if key in left}
        self._held = {key: seconds for key, seconds in left.items() if key not in self._ends}

    def start(self, now: float, *, quiet: bool) -> None:
        for timer in self._timers:
            if timer.key in self._held and (quiet or timer.at_once):
                self._ends[timer.key] = now + self._held.pop(timer.key)

    @property
    def next_end(self) -> float | None:
        return min(self._ends.values(), default=None)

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
