"""Make the night's sound, and set a clip's volume."""

import io
import wave
from functools import cache

import numpy as np
import numpy.typing as npt

RATE = 22050
NIGHT_SECONDS = 20


def _wav(samples: npt.NDArray[np.float64], rate: int) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as clip:
        clip.setparams((1, 2, rate, 0, "NONE", ""))
        clip.writeframes(np.clip(samples, -32768, 32767).astype("<i2").tobytes())
    return file.getvalue()


def at_volume(wav: bytes, percent: int) -> tuple[bytes, float]:
    """A 16-bit mono clip made quieter or louder, and its length in seconds."""
    with wave.open(io.BytesIO(wav)) as clip:
        rate, samples = clip.getframerate(), np.frombuffer(clip.readframes(clip.getnframes()), "<i2")
    return _wav(samples * (percent / 100), rate), len(samples) / rate


@cache
def night_sound() -> bytes:
    """Wind, rain and crickets, to cover rustling and clicks. It is always the same, and loops without a seam."""
    rng, length = np.random.default_rng(7), RATE * NIGHT_SECONDS
    time, pitch = np.arange(length) / RATE, np.fft.rfftfreq(length, 1 / RATE)

    def hiss(centre: float) -> npt.NDArray[np.float64]:
        band = np.exp(-(np.log2((pitch + 1) / centre) ** 2) / 2)
        noise = np.fft.irfft(band * np.exp(2j * np.pi * rng.random(len(pitch))), length)
        return np.asarray(noise / noise.std())

    sound = 0.07 * hiss(300) * (1 + 0.4 * np.sin(2 * np.pi * time / 10)) + 0.03 * hiss(2200)
    for tone, chirps in ((4200, 1.5), (3700, 1.1), (4650, 0.85)):
        pulses = np.maximum(np.sin(2 * np.pi * 28 * time), 0) * np.maximum(np.sin(2 * np.pi * chirps * time), 0) ** 4
        sound += 0.06 * pulses * np.sin(2 * np.pi * tone * time)
    return _wav(sound * 32767, RATE)
