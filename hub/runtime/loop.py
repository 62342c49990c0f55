"""The table's one thread. All that touches the table runs here."""

import logging
import os
import socket
import threading
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Protocol

from hub.errors import HubError
from hub.games.refusals import Refused
from hub.inbox import Inbox, Job
from hub.referee.referee import Referee

TICK_SECONDS = 0.05
SHORTEST_WAIT = 0.002
BEATS_A_PERIOD = 3


class Service(Protocol):
    """Something that keeps up with the table: a device's supervisor, the computer players or the pages."""

    def update(self, referee: Referee, now: float) -> None:
        """Called on the table's thread, after every job and every tick."""


class MainLoop:
    """Takes jobs from the inbox, gives the referee the time, and then calls each service in turn."""

    def __init__(self, inbox: Inbox, referee: Referee, services: Sequence[Service]) -> None:
        self._inbox = inbox
        self._referee = referee
        self._services = services
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="table", daemon=True)

    def start(self) -> None:
        self._catch_up()
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(3)

    def _run(self) -> None:
        while not self._stopping.is_set():
            job = self._inbox.take(self._patience())
            with _survived():
                self._referee.advance(self._inbox.now())
            if job is None:
                self._catch_up()
            else:
                self._do(job)

    def _patience(self) -> float:
        event = self._referee.next_event
        if event is None:
            return TICK_SECONDS
        return min(TICK_SECONDS, max(SHORTEST_WAIT, event - self._inbox.now()))

    def _do(self, job: Job) -> None:
        if job.reply is None:
            with _survived():
                job.do(self._referee)
            self._catch_up()
        elif job.reply.set_running_or_notify_cancel():
            try:
                result = job.do(self._referee)
            except Exception as error:
                self._catch_up()
                job.reply.set_exception(error)
            else:
                self._catch_up()  # pages are told before the caller is
                job.reply.set_result(result)

    def _catch_up(self) -> None:
        with _survived():
            self._referee.advance(self._inbox.now())
            for service in self._services:
                service.update(self._referee, self._inbox.now())


@contextmanager
def _survived() -> Iterator[None]:
    try:
        yield
    except (Refused, HubError):
        pass  # the table has said aloud whatever needs saying
    except Exception as error:
        # Where it happened, but not its message, which might quote a role.
        where = "".join(traceback.format_tb(error.__traceback__))
        logging.error("%s in the table's thread:\n%s", type(error).__name__, where)


class Watchdog:
    """Tells systemd, if that has started the hub, that it is ready, and that the table's thread is still turning.

    It is the last service, so a tick that fails gives no beat.
    """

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
