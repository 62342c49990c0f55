"""Hand each change to every open page, as server-sent events."""

import json
import threading
from collections import Counter, deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

MOST_STREAMS = 400
MOST_WAITING = 500
GONE = "null"


@dataclass(eq=False)
class Stream:
    """One open page. `wake` is called, on any thread, when something is waiting or it has ended."""

    events: Mapping[str, str]  # the event's name for each channel; "" for none
    address: str
    is_known: bool  # it has shown a key or a seat's token
    wake: Callable[[], object]
    has_ended: bool = False
    _waiting: deque[bytes] = field(default_factory=lambda: deque(maxlen=MOST_WAITING))

    def send(self, channel: str, data: str) -> None:
        name = self.events[channel]
        heading = f"event: {name}\n" if name else ""
        self._waiting.append(f"{heading}data: {data}\n\n".encode())
        self.wake()

    def take(self) -> bytes:
        return b"".join([self._waiting.popleft() for _ in range(len(self._waiting))])


class Feed:
    """The values that open pages follow.

    Each channel holds one value. A stream gets those of its channels at once, and again when they change.
    """

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._values: dict[str, tuple[Any, str]] = {}
        self._streams: list[Stream] = []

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

    def open(self, stream: Stream) -> None:
        with self._lock:
            if len(self._streams) >= MOST_STREAMS:
                self.end(self._most_dispensable())
            self._streams.append(stream)
            for channel in stream.events:
                if channel in self._values:
                    stream.send(channel, self._values[channel][1])

    def end(self, stream: Stream) -> None:
        with self._lock:
            if not stream.has_ended:
                stream.has_ended = True
                self._streams.remove(stream)
                stream.wake()

    def close(self) -> None:
        with self._lock:
            for stream in list(self._streams):
                self.end(stream)

    def _most_dispensable(self) -> Stream:
        """The newest of the caller with the most, so that a flood pushes out only its own."""
        counts = Counter((stream.address, stream.is_known) for stream in self._streams)
        return max(reversed(self._streams), key=lambda stream: counts[stream.address, stream.is_known])

    def _send(self, channel: str, data: str) -> None:
        for stream in self._streams:
            if channel in stream.events:
                stream.send(channel, data)
