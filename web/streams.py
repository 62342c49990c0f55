"""The two event streams. They run on the server's loop, so an open page costs no thread."""

import asyncio
import json
from contextlib import suppress
from functools import partial

from a2wsgi.asgi_typing import HTTPScope, Receive, Send

from web.auth import Authenticator, Caller
from web.feed import Stream
from web.hub import Hub, Problem, Rank

STATE = "/api/events"
LIVE = "/api/live"
HEARTBEAT_SECONDS = 5.0
FLUSH_SECONDS = 0.05  # WebKit holds a chunk back until the next arrives, so heartbeats come quickly after news
HEARTBEAT = b": still here\n\n"


class Streams:
    """An ASGI application."""

    def __init__(self, hub: Hub, authenticator: Authenticator) -> None:
        self._hub = hub
        self._authenticator = authenticator

    async def __call__(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        address = (scope.get("client") or ("",))[0]
        try:
            caller = self._authenticator.identify(headers, address) if scope["path"] == LIVE else Caller(address)
        except Problem as problem:
            await _begin(send, problem.status, b"application/json")
            await send({"type": "http.response.body", "body": json.dumps({"error": str(problem)}).encode()})
            return
        live = "live"  # a page that only watches, such as a TV, is in the language that is spoken
        if caller.rank or caller.seat_channel:
            live = self._hub.access.live_channel(caller.seat_channel, headers.get("accept-language", ""))
        await _begin(send, 200, b"text/event-stream; charset=utf-8")
        if scope["path"] == LIVE:
            hello = {"now": self._hub.now(), "rank": caller.rank, "seat": bool(caller.seat_channel)}
            await _write(send, f"event: hello\ndata: {json.dumps(hello)}\n\n".encode())
        await self._follow(_channels(caller, live) if scope["path"] == LIVE else {"state": ""}, caller, receive, send)

    async def _follow(self, channels: dict[str, str], caller: Caller, receive: Receive, send: Send) -> None:
        feed = self._hub.feed
        news = asyncio.Event()
        wake = partial(asyncio.get_running_loop().call_soon_threadsafe, news.set)
        stream = Stream(channels, caller.address, bool(caller.rank or caller.seat_channel), wake)
        feed.open(stream)
        leaving = asyncio.create_task(_until_gone(receive))
        leaving.add_done_callback(lambda _: feed.end(stream))
        patience = FLUSH_SECONDS
        try:
            while not stream.has_ended:
                with suppress(TimeoutError):
                    async with asyncio.timeout(patience):
                        await news.wait()
                is_idle = not news.is_set()
                patience = min(3 * patience, HEARTBEAT_SECONDS) if is_idle else FLUSH_SECONDS
                news.clear()
                await _write(send, HEARTBEAT if is_idle else stream.take())
            await send({"type": "http.response.body", "body": b""})
        finally:
            leaving.cancel()
            feed.end(stream)


def _channels(caller: Caller, live: str) -> dict[str, str]:
    """The public view, and whatever a key and a seat's token add."""
    channels = {live: "live"}
    if caller.rank is Rank.HOST or caller.seat_channel:
        channels["tray"] = "tray"
    if caller.seat_channel:
        channels[caller.seat_channel] = "seat"
    elif caller.rank is Rank.HOST:  # a player is never shown the lights of others
        channels["virtual"] = "virtual"
    return channels


async def _begin(send: Send, status: int, kind: bytes) -> None:
    headers = [(b"content-type", kind), (b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]
    await send({"type": "http.response.start", "status": status, "headers": headers})


async def _write(send: Send, events: bytes) -> None:
    if events:
        await send({"type": "http.response.body", "body": events, "more_body": True})


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
