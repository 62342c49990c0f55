"""Play lines one at a time, over the night's music while there is any."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from hardware.audio.alsa import Alsa
from hardware.audio.music import piece
from hardware.audio.music_mixer import MusicMixer
from hardware.audio.renderer import SpeechRenderer
from hardware.audio.sounds import SoundClip
from hardware.errors import HardwareError

IDLE_SECONDS = 0.1
COMPOSER = ThreadPoolExecutor(1, "composer")


class Output(Protocol):
    """Where sound comes out."""

    def play(self, wav: bytes, seconds: float, is_cut: Callable[[], bool]) -> None:
        """Returns when it has ended or is cut. Raises HardwareError."""


@dataclass(frozen=True)
class Music:
    """A piece that is wanted, and where."""

    name: str
    device: Alsa
    is_held_down: bool = False  # for a person who is speaking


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
        self.music: Music | None = None
        self.volume = volume  # per cent
        self._lines: deque[_QueuedLine] = deque()
        self._latest: _QueuedLine | None = None
        self._mixer: MusicMixer | None = None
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
            try:
                if line:
                    self._say(line)
                else:
                    self._follow_music(is_idle=True)
                    self._news.wait(IDLE_SECONDS)
            except HardwareError as error:
                self._close_mixer()
                self.fault = str(error)
                self.failures += 1
                self.music = None
            if line:
                self._lines.popleft()
        self._close_mixer()

    def _say(self, line: _QueuedLine) -> None:
        for number, clip in enumerate(self.renderer.parts(line.text, line.sound)):
            if line.is_cut:
                return
            self._follow_music(is_idle=False)
            output = self._mixer if self._mixer and line.output is self._mixer.output else line.output
            line.has_begun = number > 0 or not line.sound
            output.play(clip.wav(self.volume), clip.seconds, lambda: line.is_cut)
            if line.is_cut:
                return
        self.fault = None

    def _follow_music(self, *, is_idle: bool) -> None:
        """A mixer is closed only in a silence, so that no line waits for the device."""
        music = self.music
        if self._mixer and self._mixer.failure:
            raise self._mixer.failure
        if music and (self._mixer is None or self._mixer.output is not music.device):
            self._close_mixer()
            self._mixer = MusicMixer(music.device)
        if self._mixer:
            self._mixer.music = _composed(music.name) if music else None
            self._mixer.is_held_down = music is not None and music.is_held_down
            self._mixer.volume = self.volume
            if is_idle and self._mixer.is_silent:
                self._close_mixer()

    def _close_mixer(self) -> None:
        if self._mixer:
            self._mixer.close()
        self._mixer = None


@cache
def _composed(name: str) -> Future[SoundClip]:
    return COMPOSER.submit(piece, name)
