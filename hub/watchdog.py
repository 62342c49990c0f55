"""Tell systemd that the hub is ready, and that the table's thread is still turning."""

import os
import socket
from contextlib import suppress


class Watchdog:
    def __init__(self) -> None:
        address, micros = os.environ.get("NOTIFY_SOCKET", ""), os.environ.get("WATCHDOG_USEC", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._every = int(micros) / 3e6 if micros.isdecimal() and int(micros) else None
        self._due = 0.0

    def notify(self, message: str) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.setblocking(False)
                channel.sendto(message.encode(), self._address)

    def beat(self, now: float) -> None:
        if self._every and now >= self._due:
            self._due = now + self._every
            self.notify("WATCHDOG=1")
