"""Serve the app with waitress."""

import logging
import socket
from typing import Any

from flask import Flask
from waitress.server import create_server

from web.gate import MOST_PHOTO


def listen(host: str, port: int) -> socket.socket:
    """Raises OSError. Done first, so that a busy port is found before anything else is touched."""
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=256)


def server_for(app: Flask, listener: socket.socket) -> Any:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    return create_server(
        app,
        sockets=[listener],
        threads=64,
        connection_limit=300,
        channel_request_lookahead=1,  # so that a closed page is noticed
        max_request_body_size=4 * MOST_PHOTO,
        asyncore_use_poll=hasattr(socket, "AF_UNIX"),
        ident="mafia-hub",
    )
