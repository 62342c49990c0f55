"""Play speech over music, as one unbroken stream. A sound card takes only one player at a time."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future

import numpy as np

from hardware.audio.alsa import Alsa, AlsaStream
from hardware.audio.music import DUCKED, MusicLoop
from hardware.audio.sounds import HUSH, RATE, Samples, SoundClip
from hardware.errors import HardwareError

BLOCK = RATE // 50
DELAY_SECONDS = 0.12  # from a block's writing to its being heard
HOLD_SECONDS = 0.5  # after speech, so that the music does not swell between two sentences
LOOK_SECONDS = 0.005


class MusicMixer:
    """Feeds a device from a thread of its own. Speech does not wait for music that is still being made."""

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
