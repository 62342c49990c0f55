"""The queue, the one thread and the real clock. All that touches the table goes through here."""

import logging
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from hub.errors import HubError, StorageError
from hub.games.errors import Refused
from hub.referee import Referee
from hub.watchdog import Watchdog

T = TypeVar("T")
TICK_SECONDS = 0.05
PATIENCE = 10.0


class Runner:
    """`after` runs on the table's thread after every job and every tick."""

    def __init__(self, referee: Referee, after: Callable[[float], None]) -> None:
        self.watchdog = Watchdog()
        self._referee, self._after = referee, after
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any] | None]] = SimpleQueue()
        self._began = time.monotonic()
        self._stopped = False
        self._thread = threading.Thread(target=self._run, name="table", daemon=True)

    def now(self) -> float:
        """Seconds since the hub started. The wall clock, which can jump, is never used."""
        return time.monotonic() - self._began

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped = True
        if self._thread.is_alive():
            self._thread.join(3)

    def post(self, job: Callable[[], Any]) -> None:
        self._jobs.put((job, None))

    def call(self, job: Callable[[], T]) -> T:
        future: Future[T] = Future()
        self._jobs.put((job, future))
        try:
            return future.result(PATIENCE)
        except TimeoutError:
            if not future.cancel():  # it has begun, so only its own end can say what happened
                return future.result()
            raise StorageError("The hub is too busy, and nothing has changed. Try again.") from None

    def _run(self) -> None:
        while not self._stopped:
            event = self._referee.next_event
            try:
                job, future = self._jobs.get(timeout=min(TICK_SECONDS, max(0.002, event - self.now()) if event else 1))
            except Empty:
                job, future = None, None
            _safely(lambda: self._referee.advance(self.now()))
            if future is None:
                _safely(job)
                _safely(self._finish)
            elif job and future.set_running_or_notify_cancel():
                self._answer(job, future)

    def _answer(self, job: Callable[[], Any], future: Future[Any]) -> None:
        try:
            result = job()
        except Exception as error:
            _safely(self._finish)
            future.set_exception(error)
        else:
            _safely(self._finish)  # pages are told before the caller is
            future.set_result(result)

    def _finish(self) -> None:
        self.watchdog.beat(self.now())
        self._referee.advance(self.now())
        self._after(self.now())


def _safely(job: Callable[[], Any] | None) -> None:
    try:
        if job:
            job()
    except (Refused, HubError):
        pass  # the table has said aloud whatever needs saying
    except Exception as error:
        # Where it happened, but not its message, which might quote a role.
        logging.error(
            "%s in the table's thread:\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
        )
