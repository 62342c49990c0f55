"""Make the hub's own sounds: a short tune for each kind of news, and the night's sound."""

from functools import cache

import numpy as np

from hardware.audio.sounds import RATE, Samples, SoundClip

NIGHT_SECONDS = 20
MIDDLE_C = 261.63
# Each tune's notes, in semitones above middle C, and the seconds from one to the next.
TUNES: dict[str, tuple[tuple[int, ...], float]] = {
    "score": ((19,), 0.05),
    "pass": ((16, 23), 0.06),
    "drop": ((19, 12), 0.06),
    "round": ((12, 16, 19, 24), 0.09),
    "win": ((12, 16, 19, 24, 19, 24, 28), 0.11),
    "dawn": ((7, 14, 19, 23), 0.2),
    "verdict": ((0, 0, -5), 0.2),
    "warning": ((21, 21), 0.12),
}


@cache
def tune(name: str) -> SoundClip:
    """As if on a xylophone: each note rings on under the next."""
    notes, step = TUNES[name]
    time = np.arange(round(RATE * step * (len(notes) + 1.5))) / RATE
    sound = np.zeros_like(time)
    for number, note in enumerate(notes):
        age = np.maximum(time - number * step, 0)
        phase = 2 * np.pi * MIDDLE_C * 2 ** (note / 12) * age
        sound += (np.sin(phase) + 0.3 * np.sin(3 * phase)) * np.exp(-1.6 * age / step)
    return SoundClip(0.35 * sound / np.abs(sound).max())


@cache
def night_sound() -> SoundClip:
    """Wind, rain and crickets, to cover rustling and clicks. It is always the same, and loops without a seam."""
    rng = np.random.default_rng(7)
    length = RATE * NIGHT_SECONDS
    time = np.arange(length) / RATE
    pitch = np.fft.rfftfreq(length, 1 / RATE)

    def hiss(centre: float) -> Samples:
        band = np.exp(-(np.log2((pitch + 1) / centre) ** 2) / 2)
        noise = np.fft.irfft(band * np.exp(2j * np.pi * rng.random(len(pitch))), length)
        return np.asarray(noise / noise.std())

    sound = 0.07 * hiss(300) * (1 + 0.4 * np.sin(2 * np.pi * time / 10)) + 0.03 * hiss(2200)
    for tone, chirps in ((4200, 1.5), (3700, 1.1), (4650, 0.85)):
        pulses = np.maximum(np.sin(2 * np.pi * 28 * time), 0) * np.maximum(np.sin(2 * np.pi * chirps * time), 0) ** 4
        sound += 0.06 * pulses * np.sin(2 * np.pi * tone * time)
    return SoundClip(sound)
