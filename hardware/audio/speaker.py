"""Play lines one at a time, with the night's sound between them."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from hardware.audio.renderer import SpeechRenderer
from hardware.audio.tunes import night_sound
from hardware.errors import HardwareError

IDLE_SECONDS = 0.1


class Output(Protocol):
    """Where sound comes out."""

    def play(self, wav: bytes, seconds: float, is_cut: Callable[[], bool]) -> None:
        """Returns when it has ended or is cut. Raises HardwareError."""


@dataclass
class _QueuedLine:
    """A line that waits to be played."""

    text: str
    sound: str | None
    output: Output
    has_begun: bool = False  # its words, as against its sound
    is_cut: bool = False


class Speaker:
    """Plays lines on a sound device.

    `say` returns at once; `busy` falls when the line has ended or failed, and `fault` tells which.
    """

    def __init__(self, renderer: SpeechRenderer, volume: int = 100) -> None:
        self.renderer = renderer
        self.fault: str | None = None
        self.failures = 0
        self.night: Output | None = None  # where the night's sound is wanted
        self.volume = volume  # per cent
        self._lines: deque[_QueuedLine] = deque()
        self._latest: _QueuedLine | None = None
        self._is_closed = False
        self._news = threading.Event()
        self._thread = threading.Thread(target=self._play_all, name="speaker", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return bool(self._lines)

    @property
    def has_begun(self) -> bool:
        return self._latest is not None and self._latest.has_begun

    def say(self, text: str, sound: str | None, output: Output) -> None:
        self._latest = _QueuedLine(text, sound, output)
        self._lines.append(self._latest)
        self._news.set()

    def stop(self) -> None:
        """Cut short all that it has been given to say."""
        for line in self._lines.copy():
            line.is_cut = True

    def close(self) -> None:
        self._is_closed = True
        self.stop()
        self.renderer.close()
        self._thread.join(1)

    def _play_all(self) -> None:
        while not self._is_closed:
            self._news.clear()
            line = self._lines[0] if self._lines else None
            night = self.night
            try:
                if line:
                    self._say(line)
                elif night:
                    night.play(night_sound().wav(self.volume), night_sound().seconds, self._is_night_cut)
                else:
                    self._news.wait(IDLE_SECONDS)
            except HardwareError as error:
                self.fault = str(error)
                self.failures += 1
                self.night = None
            if line:
                self._lines.popleft()

    def _say(self, line: _QueuedLine) -> None:
        for number, clip in enumerate(self.renderer.parts(line.text, line.sound)):
            if line.is_cut:
                return
            line.has_begun = number > 0 or not line.sound
            line.output.play(clip.wav(self.volume), clip.seconds, lambda: line.is_cut)
            if line.is_cut:
                return
        self.fault = None

    def _is_night_cut(self) -> bool:
        return self._is_closed or self.busy or self.night is None
