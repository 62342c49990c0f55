"""Hold the frames that come while the watcher is at work."""

import threading
from collections import deque
from typing import Generic, TypeVar

SPACING = 0.09  # seconds; the watcher needs ten frames a second
MOST_FRAMES = 8

Picture = TypeVar("Picture")


class Backlog(Generic[Picture]):
    """A short queue between two threads: the newest frame, and a thinned-out few before it.

    A slow machine can take half a second to read a handful of dice. By then a hand may be over them, and only these
    frames show that they came to rest.
    """

    def __init__(self) -> None:
        self._shots: deque[tuple[Picture, float]] = deque(maxlen=MOST_FRAMES)
        self._has_come = threading.Condition()
        self._taken_at = float("-inf")  # the time of the last frame that was taken

    def put(self, picture: Picture, now: float) -> None:
        with self._has_come:
            times = [self._taken_at, *(time for _, time in self._shots)]
            if self._shots and times[-1] - times[-2] < SPACING:
                self._shots.pop()
            self._shots.append((picture, now))
            self._has_come.notify()

    def take(self, timeout: float = 0) -> tuple[Picture, float] | None:
        """The oldest frame and its time, or None if none comes within `timeout` seconds."""
        with self._has_come:
            if not self._has_come.wait_for(lambda: self._shots, timeout):
                return None
            picture, self._taken_at = self._shots.popleft()
            return picture, self._taken_at
