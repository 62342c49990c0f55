"""Each place's night music: a slow tune over a steady noise, which covers rustles and clicks. Every piece is a loop."""

from collections.abc import Callable
from functools import cache

import numpy as np

from hardware.audio.instruments import (
    FLUTE,
    MUSIC_BOX,
    PIANO,
    REED,
    Timbre,
    hiss,
    struck,
    swelling,
    times,
    together,
    tone,
)
from hardware.audio.sounds import RATE, Samples, SoundClip

SECONDS = 32
BARS = 16
BAR = SECONDS / BARS
LOUDNESS = 0.075  # the root mean square; a voice's is about twice that
DUCKED = 0.2  # of its level, under speech
DUCK_SECONDS = 0.04
RISE_SECONDS = 0.6
Parts = list[tuple[float, Samples]]


def _melody(bars: str, timbre: Timbre, strength: float) -> Parts:
    """Bars are parted by |, and a bar's notes share it equally. A note is in semitones, and a dot is a rest."""
    parts = []
    for number, bar in enumerate(bars.split("|")):
        notes = bar.split()
        for at, note in enumerate(notes):
            if note != ".":
                parts.append((BAR * (number + at / len(notes)), strength * struck(int(note), BAR, timbre)))
    return parts


def _chords(chords: list[tuple[int, ...]], timbre: Timbre, strength: float) -> Parts:
    """They share the piece equally, and each melts into the next."""
    each = SECONDS / len(chords)
    return [
        (each * (number - 0.15), strength * swelling(tone((note,), 1.3 * each, timbre), 0.25))
        for number, chord in enumerate(chords)
        for note in chord
    ]


def _wave(cycles: int) -> Samples:
    return np.sin(2 * np.pi * cycles * times(SECONDS) / SECONDS)


def _village() -> Samples:
    """A music box in A minor, with wind and crickets."""
    tune = (
        "9 12 16|15 . 16|12 . 9|. . .|9 14 17|16 . 17|14 . 9|. . .|16 19 23|21 . 20|17 16 14|12 . .|14 12 11|8 . 11|9|."
    )
    chords = [(-15, -8), (-15, -8), (-10, -3), (-10, -3), (-8, -1), (-15, -8), (-8, -1), (-15, -8)]
    sound = together(_melody(tune, MUSIC_BOX, 2.4) + _chords(list(chords), FLUTE, 0.3), SECONDS)
    for pitch, chirps in ((4200, 48), (3700, 35)):
        pulses = np.maximum(_wave(28 * SECONDS), 0) * np.maximum(_wave(chirps), 0) ** 4
        sound += 0.5 * pulses * _wave(pitch * SECONDS)
    return np.asarray(sound + 0.6 * hiss(300, SECONDS) * (1 + 0.4 * _wave(3)) + 0.3 * hiss(2200, SECONDS))


def _liner() -> Samples:
    """A waltz in D minor from the ballroom, with the sea."""
    tune = "9 . 10|9 5 2|7 . 9|7|4 . 7|10 9 7|5 . 4|5|14 . 12|10 9 7|9 . 5|2|4 5 7|1 . 4|2|."
    dm, gm, a = "-10 -3 -3", "-17 -2 -2", "-15 -5 -5"
    bass = "|".join([dm, dm, gm, gm, a, a, dm, dm, gm, gm, dm, dm, a, a, dm, dm])
    band = _melody(tune, PIANO, 2) + _melody(bass, PIANO, 0.7) + _chords([(2,), (-2,), (1,), (2,)] * 2, REED, 0.1)
    surf = 0.45 * hiss(500, SECONDS) + 0.3 * hiss(2400, SECONDS)
    return np.asarray(together(band, SECONDS) + surf * (1.2 + 0.4 * _wave(4)))


def _station() -> Samples:
    """Slow chords and a computer's notes, with the hum of the air vents."""
    figures = ("12 19 24 19|26 . . .", "8 15 20 15|26 . . .", "5 12 20 12|24 . . .", "7 14 19 14|23 . . .")
    chords = [(-12, -5, 3), (-16, -9, 0), (-19, -12, -4), (-17, -10, -1)] * 2
    sound = together(_melody("|".join(figures * 2), FLUTE, 1.3) + _chords(list(chords), REED, 0.2), SECONDS)
    return np.asarray(sound + 0.5 * hiss(400, SECONDS) + 0.35 * hiss(2600, SECONDS) * (1 + 0.2 * _wave(2)))


PIECES: dict[str, Callable[[], Samples]] = {"village": _village, "liner": _liner, "station": _station}


@cache
def piece(name: str) -> SoundClip:
    sound = PIECES[name]()
    return SoundClip((LOUDNESS * sound / sound.std()).astype(np.float32))


class MusicLoop:
    """Plays a piece round and round, a stretch at a time. Its level slides, so that no change clicks."""

    def __init__(self, clip: SoundClip, *, seconds_in: float = 0, level: float = 0) -> None:
        self.level = level
        self._samples = clip.samples
        self._position = round(seconds_in * RATE)

    def take(self, frames: int, level: float) -> Samples:
        """The next stretch, on its way to that level."""
        steps = np.arange(1, frames + 1)
        if level < self.level:
            levels = np.maximum(self.level - steps / (DUCK_SECONDS * RATE), level)
        else:
            levels = np.minimum(self.level + steps / (RISE_SECONDS * RATE), level)
        stretch = self._samples.take(self._position + steps, mode="wrap")
        self._position = (self._position + frames) % len(self._samples)
        self.level = float(levels[-1])
        return np.asarray(stretch * levels)
