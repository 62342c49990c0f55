"""Play lines one at a time, over the night's music while there is any."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import Protocol

import numpy as np

from hardware.audio.alsa import LOOK_SECONDS, Alsa, AlsaStream
from hardware.audio.music import DUCKED, MusicLoop, piece
from hardware.audio.renderer import SpeechRenderer
from hardware.audio.sounds import HUSH, RATE, Samples, SoundClip
from hardware.errors import HardwareError

IDLE_SECONDS = 0.1
COMPOSER = ThreadPoolExecutor(1, "composer")
BLOCK = RATE // 50
DELAY_SECONDS = 0.12  # from a block's writing to its being heard
HOLD_SECONDS = 0.5  # after speech, so that the music does not swell between two sentences


class MusicMixer:
    """Plays speech over music as one unbroken stream, since a sound card takes only one player at a time.

    It feeds the device from a thread of its own. Speech does not wait for music that is still being made.
    """

    def __init__(self, output: Alsa) -> None:
        self.output = output
        self.music: Future[SoundClip] | None = None  # with none, it fades out
        self.volume = 100
        self.is_held_down = False  # somebody else is speaking
        self.failure: HardwareError | None = None
        self._stream = AlsaStream(output.device)
        self._loop: MusicLoop | None = None
        self._looping: Future[SoundClip] | None = None
        self._speech: Samples = np.zeros(0)
        self._spoke_at = -np.inf
        self._lock = threading.Lock()
        self._is_closed = False
        self._thread = threading.Thread(target=self._feed, name="mixer", daemon=True)
        self._thread.start()

    @property
    def is_silent(self) -> bool:
        return self.music is None and self._loop is None

    def play(self, wav: bytes, seconds: float, is_cut: Callable[[], bool]) -> None:
        """Returns when it has been heard or is cut. The stream's delay takes the place of its opening silence."""
        samples = SoundClip.of_wav(wav).at_rate(RATE).samples
        silence = int(np.argmax(np.abs(samples) > HUSH * np.abs(samples).max()))
        with self._lock:
            self._speech = samples[min(silence, round(DELAY_SECONDS * RATE) + BLOCK) :]
        while len(self._speech) or time.monotonic() < self._spoke_at + DELAY_SECONDS:
            if self.failure:
                raise self.failure
            if is_cut():
                with self._lock:
                    self._speech = np.zeros(0)
                return
            time.sleep(LOOK_SECONDS)

    def close(self) -> None:
        self._is_closed = True
        self._thread.join(1)
        self._stream.close()

    def _feed(self) -> None:
        try:
            while not self._is_closed:
                self._stream.write(SoundClip(self._next_speech() + self._next_music()).frames())
        except HardwareError as error:
            self.failure = error

    def _next_speech(self) -> Samples:
        with self._lock:
            block = self._speech[:BLOCK]
            if len(block):
                self._spoke_at = time.monotonic()
            self._speech = self._speech[BLOCK:]
        return np.pad(block, (0, BLOCK - len(block)))

    def _next_music(self) -> Samples:
        wanted = self.music
        if self._loop is None and wanted and wanted.done():
            self._loop = MusicLoop(wanted.result())
            self._looping = wanted
        if self._loop is None:
            return np.zeros(BLOCK)
        is_under_speech = self.is_held_down or time.monotonic() < self._spoke_at + HOLD_SECONDS
        level = DUCKED if is_under_speech else 1
        block = self._loop.take(BLOCK, level if wanted is self._looping else 0)
        if self._loop.level == 0:
            self._loop = None
        return block * self.volume / 100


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
