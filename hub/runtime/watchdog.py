"""Tell systemd that the hub is ready, and that the table's thread is still turning."""

import os
import socket
from contextlib import suppress

from hub.referee.referee import Referee

BEATS_A_PERIOD = 3


class Watchdog:
    """Does nothing unless systemd has started the hub. It is the last service, so a tick that fails gives no beat."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        microseconds = os.environ.get("WATCHDOG_USEC", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._every = int(microseconds) / 1e6 / BEATS_A_PERIOD if microseconds.isdecimal() else 0
        self._due = 0.0

    def ready(self) -> None:
        self._notify("READY=1")

    def update(self, referee: Referee, now: float) -> None:
        if self._every and now >= self._due:
            self._due = now + self._every
            self._notify("WATCHDOG=1")

    def _notify(self, message: str) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.setblocking(False)
                channel.sendto(message.encode(), self._address)
