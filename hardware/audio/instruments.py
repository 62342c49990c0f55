"""The few instruments and noises from which all of the hub's sounds are made."""

import numpy as np

from hardware.audio.sounds import RATE, Samples

MIDDLE_C = 261.63
# Each partial's pitch as a multiple of the note's, and its strength.
Timbre = tuple[tuple[float, float], ...]
FLUTE: Timbre = ((1, 1), (2, 0.15))
XYLOPHONE: Timbre = ((1, 1), (3, 0.3))
MUSIC_BOX: Timbre = ((1, 1), (2, 0.2), (5.4, 0.08))
PIANO: Timbre = ((1, 1), (2, 0.5), (3, 0.25), (4, 0.1))
REED: Timbre = ((1, 1), (1.004, 0.7), (2, 0.6), (3, 0.5), (4, 0.25), (5, 0.2))
BELL: Timbre = ((0.5, 0.5), (1, 1), (1.19, 0.6), (1.5, 0.3), (2, 0.7), (3, 0.3), (4.2, 0.15))


def hertz(note: float) -> float:
    """Of a note that is so many semitones above middle C."""
    return float(MIDDLE_C * 2 ** (note / 12))


def times(seconds: float) -> Samples:
    return np.arange(round(RATE * seconds)) / RATE


def tone(notes: tuple[float, ...], seconds: float, timbre: Timbre) -> Samples:
    """A steady sound, which slides evenly through the notes."""
    time = times(seconds)
    pitch = np.interp(time, np.linspace(0, seconds, len(notes)), [hertz(note) for note in notes])
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return np.asarray(sum(strength * np.sin(multiple * phase) for multiple, strength in timbre))


def struck(note: float, seconds: float, timbre: Timbre) -> Samples:
    """It dies away to nothing."""
    time = times(seconds)
    return np.asarray(tone((note,), seconds, timbre) * np.minimum(time / 0.004, 1) * (1 - time / seconds) ** 3)


def swelling(sound: Samples, edge: float = 0.5) -> Samples:
    """It rises from nothing in that share of its length, and falls in the same."""
    through = np.linspace(0, 1, len(sound))
    return np.asarray(sound * np.sin(np.pi / 2 * np.minimum(np.minimum(through, 1 - through) / edge, 1)) ** 2)


def hiss(centre: float, seconds: float) -> Samples:
    """Noise about a pitch in hertz. It is always the same, and its end joins its start."""
    length = round(RATE * seconds)
    pitch = np.fft.rfftfreq(length, 1 / RATE)
    band = np.exp(-(np.log2((pitch + 1) / centre) ** 2) / 2)
    noise = np.fft.irfft(band * np.exp(2j * np.pi * np.random.default_rng(round(centre)).random(len(pitch))), length)
    return np.asarray(noise / noise.std())


def together(parts: list[tuple[float, Samples]], seconds: float | None = None) -> Samples:
    """Each part from its time. With a length it is a loop: what runs past the end sounds at the start."""
    placed = [(round(RATE * start), sound) for start, sound in parts]
    length = round(RATE * seconds) if seconds else max(start + len(sound) for start, sound in placed)
    whole = np.zeros(length)
    for start, sound in placed:
        whole[(start + np.arange(len(sound))) % length] += sound
    return whole
