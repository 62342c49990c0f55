"""Serve the hub with uvicorn, over http and https, on a thread of its own."""

import asyncio
import logging
import socket
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from web.asgi import AsgiApp
from web.hub import Hub

HEADERS_SECONDS = 20
STOPPING_SECONDS = 5  # for requests that are being worked on; those still being sent are dropped at once
OPEN_FILES = 8192
BACKLOG = 1024


def listen(host: str, port: int) -> socket.socket:
    """Raises OSError. Done first, so that a busy port is found before anything else is touched."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a reply's body waits 40 ms behind its head
    return listener


class _IdleTimeoutProtocol(H11Protocol):
    """Closes a connection that has gone a while with no request in hand, which uvicorn would keep for ever."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._check = self.loop.call_later(HEADERS_SECONDS, self._close_if_idle, None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._check.cancel()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        """A hub that is stopping waits for no upload."""
        self.transport.abort()

    def _close_if_idle(self, last_seen: object) -> None:
        is_idle = self.cycle is None or self.cycle.response_complete
        if is_idle and self.cycle is last_seen:
            self.transport.close()
        else:
            self._check = self.loop.call_later(HEADERS_SECONDS, self._close_if_idle, self.cycle)


class Server:
    """The web server, on a thread of its own.

    `listeners` gives each socket's certificate, with its key, or None for plain http.
    """

    def __init__(self, hub: Hub, listeners: Mapping[socket.socket, Path | None]) -> None:
        _allow_many_connections()
        logging.getLogger("uvicorn.error").setLevel(logging.ERROR)  # it warns of every stray request
        app = AsgiApp(hub)
        self._feed = hub.feed
        self._servers = {listener: uvicorn.Server(_config(app, pem)) for listener, pem in listeners.items()}
        # Not Thread.join: once a signal has interrupted that, Python takes the thread for finished while it still runs.
        self._has_stopped = threading.Event()
        threading.Thread(target=self._run, name="web", daemon=True).start()

    def wait(self) -> None:
        while not self._has_stopped.wait(1):  # on Windows an endless wait would not hear Ctrl+C
            pass

    def reload_certificates(self) -> None:
        """For connections that are made from now on."""
        for config in (server.config for server in self._servers.values()):
            if config.loaded and config.ssl and config.ssl_certfile:
                config.ssl.load_cert_chain(config.ssl_certfile)

    def close(self) -> None:
        self._feed.close()
        for server in self._servers.values():
            server.should_exit = True
        self._has_stopped.wait(2 * STOPPING_SECONDS)

    def _run(self) -> None:
        try:
            asyncio.run(self._serve())
        finally:
            self._has_stopped.set()

    async def _serve(self) -> None:
        await asyncio.gather(*(server.serve([listener]) for listener, server in self._servers.items()))


def _config(app: AsgiApp, certificate: Path | None) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        http=_IdleTimeoutProtocol,
        ws="none",
        lifespan="off",
        interface="asgi3",
        ssl_certfile=certificate,
        backlog=BACKLOG,
        proxy_headers=False,  # or a caller could name another address, and escape the limits
        server_header=False,
        access_log=False,
        log_config=None,
        timeout_graceful_shutdown=STOPPING_SECONDS,
    )


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource  # Windows has none

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(OPEN_FILES, hard % 2**63)), hard))
