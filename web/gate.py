"""Decide who is asking, and read what they sent. Credentials travel in headers, which no other site's page can set."""

import json
from typing import Any

from flask import request

from web.hub import Hub, Json, Problem
from web.limits import Limit

MOST_JSON = 16 * 1024
MOST_PHOTO = 25 * 2**20


class Gate:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._wrong, self._keyed = Limit(60, 1), Limit(1000, 300)
        self._seated, self.photos = Limit(40, 10), Limit(10, 1)

    @property
    def caller(self) -> str:
        return request.remote_addr or ""

    def has_key(self) -> bool:
        scheme, _, key = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() == "bearer" and self._hub.is_key(key.strip()):
            return True
        if key:
            self._wrong.spend(self.caller)
        return False

    def need_key(self) -> None:
        if not self.has_key():
            raise Problem(401, "This needs the table key. Scan the hub's QR code, or send 'Authorization: Bearer KEY'.")
        self._keyed.spend(self.caller)

    def seat_channel(self) -> str | None:
        token = request.headers.get("X-Seat-Token")
        channel = self._hub.seat_channel(token) if token else None
        if token and not channel:
            self._wrong.spend(self.caller)
        return channel

    def need_seat(self) -> str:
        channel = self.seat_channel()
        if channel is None:
            raise Problem(401, "This needs a seat's own token. Sit down on the page first.")
        self._seated.spend(channel)
        return request.headers["X-Seat-Token"]


def sent_bytes(most: int, what: str) -> bytes:
    if (request.content_length or 0) > most or len(body := request.stream.read(most + 1)) > most:
        size = f"{most // 2**20} MB" if most > 2**20 else f"{most // 1024} KB"
        raise Problem(413, f"{what} may be at most {size}. Send a smaller one.")
    return body


def sent_json() -> Json:
    try:
        body: Any = json.loads(sent_bytes(MOST_JSON, "A request"))
    except (ValueError, RecursionError) as error:
        raise Problem(400, "The request is not JSON. Send one object, in UTF-8.") from error
    if not isinstance(body, dict):
        raise Problem(400, 'The request must be a JSON object, such as {"type": "undo"}.')
    return body
