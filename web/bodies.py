"""Read what a caller has sent, up to a limit."""

import json
import threading
from typing import Any

from flask import request

from web.hub import Json, Problem, Upload, Wording

MOST_JSON = 16 * 1024
MOST_AT_ONCE = 3


class Uploads:
    """Large bodies of one kind. Each holds a thread while it arrives, so only a few may at once."""

    def __init__(self, upload: Upload, wording: Wording) -> None:
        self._upload = upload
        self._words = wording.words
        self._room = threading.BoundedSemaphore(MOST_AT_ONCE)

    def read(self) -> bytes:
        if not self._room.acquire(blocking=False):
            raise Problem(429, self._words("refused.too_frequent"))
        try:
            most = self._upload.most_bytes
            return _sent_bytes(most, self._words(self._upload.refusal, kilobytes=most // 1024, megabytes=most // 2**20))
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
