"""Refuse requests that come too often."""

import threading
import time
from collections import OrderedDict

MOST_CALLERS = 1000


class RateLimit:
    """A token bucket for each caller. Each caller may make `burst` requests at once, and `rate` a second after that."""

    def __init__(self, burst: int, rate: float) -> None:
        self._burst = burst
        self._rate = rate
        self._callers: OrderedDict[str, tuple[float, float]] = OrderedDict()  # requests left, and when
        self._lock = threading.Lock()

    def is_spent(self, caller: str) -> bool:
        with self._lock:
            return self._left(caller, time.monotonic()) < 1

    def allows(self, caller: str) -> bool:
        """If so, the request is counted."""
        with self._lock:
            now = time.monotonic()
            left = self._left(caller, now)
            self._callers[caller] = left - 1 if left >= 1 else left, now
            self._callers.move_to_end(caller)
            if len(self._callers) > MOST_CALLERS:
                self._callers.popitem(last=False)
        return left >= 1

    def _left(self, caller: str, now: float) -> float:
        left, then = self._callers.get(caller, (self._burst, now))
        return min(self._burst, left + (now - then) * self._rate)
