"""Send each request to the streams or to Flask, and see that a slow one holds none of Flask's threads for long."""

import asyncio
from typing import cast

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import HTTPScope, Receive, ReceiveEvent, Send, SendEvent
from a2wsgi.wsgi_typing import WSGIApp

from web.app import MOST_JSON, create_app
from web.auth import Authenticator
from web.hub import Hub
from web.streams import LIVE, STATE, Streams

THREADS = 16
SMALL_BODY_SECONDS = 15
LARGE_BODY_SECONDS = 90  # a photo, on poor Wi-Fi


class AsgiApp:
    """The whole ASGI application. A small body is waited for here. Flask reads a large one, once it has seen a key."""

    def __init__(self, hub: Hub) -> None:
        authenticator = Authenticator(hub)
        self._streams = Streams(hub, authenticator)
        self._flask = WSGIMiddleware(cast(WSGIApp, create_app(hub, authenticator)), workers=THREADS)

    async def __call__(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        if scope["method"] == "GET" and scope["path"] in (STATE, LIVE):
            await self._streams(scope, receive, send)
            return
        body = _RequestBody(receive)
        if int(dict(scope["headers"]).get(b"content-length", 0)) <= MOST_JSON:
            await body.gather()

        async def reply(event: SendEvent) -> None:
            if event["type"] == "http.response.body" and not event.get("more_body"):
                await body.discard_the_rest()
            await send(event)

        await self._flask(scope, body.next, reply)


class _RequestBody:
    """A request's body, read against a deadline. One that is overdue ends as if its sender had gone."""

    def __init__(self, receive: Receive) -> None:
        self._receive = receive
        self._began = asyncio.get_running_loop().time()
        self._gathered: ReceiveEvent | None = None
        self._has_more = True

    async def gather(self) -> None:
        body = b""
        while self._has_more and len(body) <= MOST_JSON:
            part = await self._within(SMALL_BODY_SECONDS)
            body += part["body"] if part["type"] == "http.request" else b""
        self._gathered = {"type": "http.request", "body": body, "more_body": self._has_more}

    async def next(self) -> ReceiveEvent:
        gathered = self._gathered
        self._gathered = None
        return gathered or await self._within(LARGE_BODY_SECONDS)

    async def discard_the_rest(self) -> None:
        """Closing on a caller who is still sending would lose them the refusal."""
        while self._has_more:
            await self._within(SMALL_BODY_SECONDS)

    async def _within(self, seconds: float) -> ReceiveEvent:
        try:
            async with asyncio.timeout_at(self._began + seconds):
                part = await self._receive()
        except TimeoutError:
            part = {"type": "http.disconnect"}
        self._has_more = part["type"] == "http.request" and part.get("more_body", False)
        return part
