"""A stretch of sound, and what is done to one."""

import io
import wave
from dataclasses import dataclass
from typing import Self

import numpy as np
import numpy.typing as npt

Samples = npt.NDArray[np.floating]
RATE = 22050
FULL_SCALE = 32767
KNEE = 0.8  # of full scale; louder samples are squeezed, so that no volume clips
HUSH = 0.01  # of a clip's peak
MARGIN_SECONDS = 0.04


@dataclass(frozen=True, eq=False)
class SoundClip:
    """Mono sound, with samples from -1 to 1."""

    samples: Samples
    rate: int = RATE

    @classmethod
    def of_wav(cls, wav: bytes) -> Self:
        """It must be 16-bit mono. Raises EOFError or wave.Error."""
        with wave.open(io.BytesIO(wav)) as file:
            frames = file.readframes(file.getnframes())
            if len(frames) < 2 * file.getnframes():
                raise EOFError("it is cut short")
            return cls(np.frombuffer(frames, "<i2") / FULL_SCALE, file.getframerate())

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    def frames(self, percent: int = 100) -> bytes:
        """16 bits each."""
        level = np.abs(self.samples) * percent / 100
        squeezed = KNEE + (1 - KNEE) * np.tanh((level - KNEE) / (1 - KNEE))
        samples = np.sign(self.samples) * np.where(level > KNEE, squeezed, level)
        return bytes(np.rint(samples * FULL_SCALE).astype("<i2"))

    def wav(self, percent: int = 100) -> bytes:
        file = io.BytesIO()
        with wave.open(file, "wb") as out:
            out.setparams((1, 2, self.rate, 0, "NONE", ""))
            out.writeframes(self.frames(percent))
        return file.getvalue()

    def at_rate(self, rate: int) -> "SoundClip":
        if rate == self.rate or not len(self.samples):
            return SoundClip(self.samples, rate)
        times = np.arange(round(self.seconds * rate)) * self.rate / rate
        return SoundClip(np.interp(times, np.arange(len(self.samples)), self.samples), rate)

    def trimmed(self) -> "SoundClip":
        """Without the silence at its ends, and no louder than the knee."""
        peak = float(np.abs(self.samples).max(initial=0))
        (loud,) = np.nonzero(np.abs(self.samples) > HUSH * peak)
        if not len(loud):
            return self
        margin = round(MARGIN_SECONDS * self.rate)
        return SoundClip(self.samples[max(0, loud[0] - margin) : loud[-1] + margin] * min(1, KNEE / peak), self.rate)

    def after_silence(self, seconds: float) -> "SoundClip":
        return SoundClip(np.pad(self.samples, (round(seconds * self.rate), 0)), self.rate)


def joined(clips: list[SoundClip]) -> SoundClip:
    """At the rate of the last."""
    rate = clips[-1].rate if clips else RATE
    return SoundClip(np.concatenate([np.zeros(0), *(clip.at_rate(rate).samples for clip in clips)]), rate)
