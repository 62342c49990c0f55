"""Refuse requests that come too often."""

import threading
import time
from collections import OrderedDict

MOST_CALLERS = 1000


class Limit:
    """Each caller may make `burst` requests at once, and `rate` a second after that."""

    def __init__(self, burst: int, rate: float) -> None:
        self._burst = burst
        self._rate = rate
        self._callers: OrderedDict[str, tuple[float, float]] = OrderedDict()  # requests left, and when
        self._lock = threading.Lock()

    def allows(self, caller: str) -> bool:
        """If so, the request is counted."""
        with self._lock:
            now = time.monotonic()
            left, then = self._callers.pop(caller, (self._burst, now))
            left = min(self._burst, left + (now - then) * self._rate)
            is_allowed = left >= 1
            if is_allowed:
                left -= 1
            self._callers[caller] = left, now
            if len(self._callers) > MOST_CALLERS:
                self._callers.popitem(last=False)
        return is_allowed
