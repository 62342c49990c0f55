"""Decide who is asking, and whether too often. Credentials travel in headers, which no other site's page can set."""

import threading
import time
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from flask import request

from web.hub import Allowed, Hub, Problem, Rank

REMEMBERED_GUESSES = 1000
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


@dataclass(frozen=True)
class Caller:
    """Whoever has sent a request. With neither a rank nor a seat, they may only watch."""

    address: str
    rank: Rank | None = None
    token: str = ""
    seat_channel: str | None = None


class Authenticator:
    """Checks keys and tokens, and how often each caller comes."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._wrong_guesses = RateLimit(60, 1)
        # A page that keeps sending an old key has guessed once.
        self._count_guess = lru_cache(REMEMBERED_GUESSES)(lambda address, _: self._wrong_guesses.allows(address))
        self._limits = {Rank.HOST: RateLimit(1000, 300), Rank.GUEST: RateLimit(40, 10), Rank.CAMERA: RateLimit(60, 30)}

    def identify(self, headers: Mapping[str, str], address: str) -> Caller:
        """An address that has guessed too often is told nothing, even of a right guess."""
        scheme, _, key = headers.get("authorization", "").partition(" ")
        token = headers.get("x-seat-token", "")
        if (key or token) and self._wrong_guesses.is_spent(address):
            raise self._too_frequent()
        rank = self._hub.access.rank_of(key.strip()) if scheme.lower() == "bearer" else None
        channel = self._hub.access.seat_channel(token) if token else None
        if (key and not rank) or (token and not channel):
            self._count_guess(address, hash((key, token)))
        return Caller(address, rank, token if channel else "", channel)

    def admit(self, allowed: Allowed) -> Caller:
        """Who has sent the request that Flask has in hand. Raises Problem if they may not."""
        address = request.remote_addr or ""
        if allowed is Allowed.ANYONE or (allowed is Allowed.OUR_PAGES and "X-Page" in request.headers):
            return Caller(address)
        caller = self.identify({name.lower(): value for name, value in request.headers}, address)
        if caller.rank and caller.rank in allowed.value:
            self.count(self._limits[caller.rank], address)
        elif caller.seat_channel and "seat" in allowed.value:
            self.count(self._limits[Rank.GUEST], caller.seat_channel)
        else:
            words = self._hub.wording.words
            raise Problem(401, words("refused.needs_seat") if allowed is Allowed.SEATS else words("refused.needs_key"))
        return caller

    def count(self, limit: RateLimit, caller: str) -> None:
        if not limit.allows(caller):
            raise self._too_frequent()

    def _too_frequent(self) -> Problem:
        return Problem(429, self._hub.wording.words("refused.too_frequent"))
