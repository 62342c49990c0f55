"""Decide who is asking, and read what they sent. Credentials travel in headers, which no other site's page can set."""

import json
from typing import Any

from flask import request

from web.hub import Hub, Json, Problem
from web.limits import Limit

MOST_JSON = 16 * 1024
MOST_PHOTO = 25 * 2**20


class Gate:
    """Checks keys and tokens, and how often each caller comes."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._wrong_guesses = Limit(60, 1)
        self._keyed = Limit(1000, 300)
        self._presses = Limit(40, 10)
        self._photos = Limit(10, 1)

    def has_key(self) -> bool:
        scheme, _, key = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() == "bearer" and self._hub.is_key(key.strip()):
            return True
        if key:
            self._count(self._wrong_guesses)
        return False

    def need_key(self) -> None:
        if not self.has_key():
            raise Problem(401, self._hub.words("refused.needs_key"))
        self._count(self._keyed)

    def seat_channel(self) -> str | None:
        token = request.headers.get("X-Seat-Token")
        channel = self._hub.seat_channel(token) if token else None
        if token and not channel:
            self._count(self._wrong_guesses)
        return channel

    def need_seat(self) -> str:
        """Gives the seat's token."""
        channel = self.seat_channel()
        if channel is None:
            raise Problem(401, self._hub.words("refused.needs_seat"))
        self._count(self._presses, channel)
        return request.headers["X-Seat-Token"]

    def sent_photo(self) -> bytes:
        self._count(self._photos)
        return _sent_bytes(MOST_PHOTO, self._hub.words("refused.photo_size", megabytes=MOST_PHOTO // 2**20))

    def _count(self, limit: Limit, caller: str | None = None) -> None:
        """By default the caller is the request's address."""
        if not limit.allows(caller or request.remote_addr or ""):
            raise Problem(429, self._hub.words("refused.too_frequent"))


def _sent_bytes(most: int, too_large: str) -> bytes:
    if (request.content_length or 0) > most:
        raise Problem(413, too_large)
    body = request.stream.read(most + 1)
    if len(body) > most:
        raise Problem(413, too_large)
    return body


def sent_json() -> Json:
    sent = _sent_bytes(MOST_JSON, f"A request may be at most {MOST_JSON // 1024} KB. Send a smaller one.")
    try:
        body: Any = json.loads(sent)
    except (ValueError, RecursionError) as error:
        raise Problem(400, "The request is not JSON. Send one object, in UTF-8.") from error
    if not isinstance(body, dict):
        raise Problem(400, 'The request must be a JSON object, such as {"type": "undo"}.')
    return body
