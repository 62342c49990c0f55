"""Decide who is asking. Credentials travel in headers, which no other site's page can set."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from flask import request

from web.hub import Hub, Problem, Rank
from web.limits import Limit

REMEMBERED_GUESSES = 1000


@dataclass(frozen=True)
class Caller:
    """With neither a rank nor a seat, they may only watch."""

    address: str
    rank: Rank | None = None
    token: str = ""
    seat_channel: str | None = None


class Gate:
    """Checks keys and tokens, and how often each caller comes."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._wrong_guesses = Limit(60, 1)
        # A page that keeps sending an old key has guessed once.
        self._count_guess = lru_cache(REMEMBERED_GUESSES)(lambda address, _: self._wrong_guesses.allows(address))
        self._hosts = Limit(1000, 300)
        self._others = Limit(40, 10)
        self._cameras = Limit(60, 30)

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

    def need(self, *ranks: Rank, or_a_seat: bool = False) -> Caller:
        """For the request that Flask has in hand."""
        headers = {name.lower(): value for name, value in request.headers}
        caller = self.identify(headers, request.remote_addr or "")
        if caller.rank and caller.rank in ranks:
            limits = {Rank.HOST: self._hosts, Rank.GUEST: self._others, Rank.CAMERA: self._cameras}
            self.count(limits[caller.rank], caller.address)
        elif or_a_seat and caller.seat_channel:
            self.count(self._others, caller.seat_channel)
        else:
            raise Problem(401, self._hub.words("refused.needs_key") if ranks else self._hub.words("refused.needs_seat"))
        return caller

    def count(self, limit: Limit, caller: str) -> None:
        if not limit.allows(caller):
            raise self._too_frequent()

    def _too_frequent(self) -> Problem:
        return Problem(429, self._hub.words("refused.too_frequent"))
