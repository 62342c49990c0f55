"""Decide who is asking. Credentials travel in headers, which no other site's page can set."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from flask import request

from web.hub import Allowed, Hub, Problem, Rank
from web.limits import RateLimit

REMEMBERED_GUESSES = 1000
OPEN_TO_SEATS = (Allowed.SEATS, Allowed.HOSTS_AND_SEATS, Allowed.EVERYONE_PRESENT)
RANKS = {
    Allowed.GUESTS: (Rank.HOST, Rank.GUEST),
    Allowed.HOSTS_AND_SEATS: (Rank.HOST,),
    Allowed.EVERYONE_PRESENT: (Rank.HOST, Rank.GUEST),
    Allowed.HOSTS: (Rank.HOST,),
    Allowed.CAMERAS: (Rank.CAMERA,),
}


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
        self._hosts = RateLimit(1000, 300)
        self._others = RateLimit(40, 10)
        self._cameras = RateLimit(60, 30)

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
        if caller.rank and caller.rank in RANKS.get(allowed, ()):
            limits = {Rank.HOST: self._hosts, Rank.GUEST: self._others, Rank.CAMERA: self._cameras}
            self.count(limits[caller.rank], address)
        elif caller.seat_channel and allowed in OPEN_TO_SEATS:
            self.count(self._others, caller.seat_channel)
        else:
            words = self._hub.wording.words
            raise Problem(401, words("refused.needs_seat") if allowed is Allowed.SEATS else words("refused.needs_key"))
        return caller

    def count(self, limit: RateLimit, caller: str) -> None:
        if not limit.allows(caller):
            raise self._too_frequent()

    def _too_frequent(self) -> Problem:
        return Problem(429, self._hub.wording.words("refused.too_frequent"))
