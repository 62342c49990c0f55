"""Read what a caller has sent, up to a limit."""

import json
import threading
from collections.abc import Callable
from typing import Any

from flask import request

from web.hub import Json, Problem

MOST_JSON = 16 * 1024
MOST_PHOTO = 25 * 2**20
MOST_FRAME = 2**19
MOST_AT_ONCE = 3


class Uploads:
    """Large bodies of one kind. Each holds a thread while it arrives, so only a few may at once."""

    def __init__(self, most_bytes: int, too_large: Callable[[], str], too_many: Callable[[], str]) -> None:
        self._most_bytes = most_bytes
        self._too_large = too_large
        self._too_many = too_many
        self._room = threading.BoundedSemaphore(MOST_AT_ONCE)

    def read(self) -> bytes:
        if not self._room.acquire(blocking=False):
            raise Problem(429, self._too_many())
        try:
            return _sent_bytes(self._most_bytes, self._too_large())
        finally:
            self._room.release()


def sent_json() -> Json:
    sent = _sent_bytes(MOST_JSON, f"A request may be at most {MOST_JSON // 1024} KB. Send a smaller one.")
    try:
        body: Any = json.loads(sent)
    except (ValueError, RecursionError) as error:
        raise Problem(400, "The request is not JSON. Send one object, in UTF-8.") from error
    if not isinstance(body, dict):
        raise Problem(400, 'The request must be a JSON object, such as {"type": "undo"}.')
    return body


def _sent_bytes(most: int, too_large: str) -> bytes:
    if (request.content_length or 0) > most:
        raise Problem(413, too_large)
    body: bytes = request.environ["wsgi.input"].read(most + 1)  # the server marks its end, even if it came in chunks
    if len(body) > most:
        raise Problem(413, too_large)
    if len(body) < (request.content_length or 0):
        raise Problem(400, "The request was cut short. Send it again.")
    return body
