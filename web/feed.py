"""Hand each change to every open page, as server-sent events."""

import json
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from typing import Any

MOST_STREAMS = 56  # each holds one of the server's threads
HEARTBEAT_SECONDS = 5.0
LOOK_SECONDS = 0.25
GONE = "null"


@dataclass(eq=False)
class _Stream:
    """One open page."""

    events: Mapping[str, str]  # the event's name for each channel; "" for none
    gone: Callable[[], bool]
    is_seat: bool
    waiting: deque[bytes] = field(default_factory=lambda: deque(maxlen=500))
    wake: threading.Event = field(default_factory=threading.Event)
    ended: bool = False

    def send(self, channel: str, data: str) -> None:
        name = self.events[channel]
        heading = f"event: {name}\n" if name else ""
        self.waiting.append(f"{heading}data: {data}\n\n".encode())
        self.wake.set()


class Feed:
    """Each channel holds one value. A stream gets those of its channels at once, and again when they change."""

    def __init__(self) -> None:
        self._lock = threading.RLock()  # a signal handler closes the feed
        self._values: dict[str, tuple[Any, str]] = {}
        self._streams: list[_Stream] = []

    def publish(self, channel: str, value: Any) -> None:
        if channel not in self._values or self._values[channel][0] != value:
            data = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
            with self._lock:
                self._values[channel] = value, data
                self._send(channel, data)

    def publish_all(self, prefix: str, values: Mapping[str, Any]) -> None:
        """Publish these, and end the other channels that start with `prefix`."""
        for channel, value in values.items():
            self.publish(channel, value)
        with self._lock:
            for channel in [name for name in self._values if name.startswith(prefix) and name not in values]:
                del self._values[channel]
                self._send(channel, GONE)

    def _send(self, channel: str, data: str) -> None:
        for stream in self._streams:
            if channel in stream.events:
                stream.send(channel, data)

    def stream(
        self, events: Mapping[str, str], gone: Callable[[], bool], *, is_seat: bool = False
    ) -> Generator[bytes, None, None]:
        stream = _Stream(events, gone, is_seat)
        with self._lock:
            if len(self._streams) >= MOST_STREAMS:
                # A phone can vanish without a word, so the oldest makes room; a live page just reconnects.
                self._end(min(self._streams, key=lambda other: (not other.gone(), other.is_seat)))
            self._streams.append(stream)
            for channel in events:
                if channel in self._values:
                    stream.send(channel, self._values[channel][1])
        try:
            beat = time.monotonic() + HEARTBEAT_SECONDS
            while not stream.ended and not gone():
                stream.wake.wait(LOOK_SECONDS)
                stream.wake.clear()
                if stream.waiting:
                    yield b"".join([stream.waiting.popleft() for _ in range(len(stream.waiting))])
                if time.monotonic() >= beat:
                    beat += HEARTBEAT_SECONDS
                    yield b": still here\n\n"
        finally:
            with self._lock:
                self._end(stream)

    def close(self) -> None:
        with self._lock:
            for stream in list(self._streams):
                self._end(stream)

    def _end(self, stream: _Stream) -> None:
        if not stream.ended:
            stream.ended = True
            stream.wake.set()
            self._streams.remove(stream)
