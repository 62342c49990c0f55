"""Refuse requests that come too often."""

import threading
import time
from collections import OrderedDict

from web.hub import Problem

MOST_CALLERS = 1000


class Limit:
    """Each caller may make `burst` requests at once, and `rate` a second after that."""

    def __init__(self, burst: int, rate: float) -> None:
        self._burst, self._rate = burst, rate
        self._callers: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, caller: str) -> None:
        with self._lock:
            now = time.monotonic()
            left, then = self._callers.pop(caller, (self._burst, now))
            left = min(self._burst, left + (now - then) * self._rate)
            self._callers[caller] = left - (left >= 1), now
            if len(self._callers) > MOST_CALLERS:
                self._callers.popitem(last=False)
        if left < 1:
            raise Problem(429, "Too many requests, and nothing has changed. Wait a moment, and try again.")
