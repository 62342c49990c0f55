"""The real clock, and the queue by which other threads reach the table's."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from hub.referee.referee import Referee

T = TypeVar("T")
PATIENCE = 10.0


class Busy(Exception):
    """The table's thread did not get to a job, which will now never be done."""


@dataclass(frozen=True)
class Job:
    """Something to do on the table's thread. With a `reply`, its sender is waiting."""

    do: Callable[[Referee], Any]
    reply: Future[Any] | None = None


class Inbox:
    """The queue of jobs for the table's thread. Any thread may use it."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Job] = SimpleQueue()
        self._began = time.monotonic()

    def now(self) -> float:
        """Seconds since the hub started. The wall clock, which can jump, is never used."""
        return time.monotonic() - self._began

    def post(self, do: Callable[[Referee], Any]) -> None:
        self._jobs.put(Job(do))

    def call(self, do: Callable[[Referee], T]) -> T:
        reply: Future[T] = Future()
        self._jobs.put(Job(do, reply))
        try:
            return reply.result(PATIENCE)
        except TimeoutError:
            if reply.cancel():
                raise Busy from None
            return reply.result()  # it has begun, so only its own end can say what happened

    def take(self, patience: float) -> Job | None:
        try:
            return self._jobs.get(timeout=patience)
        except Empty:
            return None
