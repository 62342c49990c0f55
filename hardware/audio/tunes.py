"""The short sounds that come before a line: a tune for each kind of news, and a few noises for each place."""

from collections.abc import Callable
from functools import cache

import numpy as np

from hardware.audio.instruments import BELL, FLUTE, REED, XYLOPHONE, Timbre, hiss, struck, swelling, together, tone
from hardware.audio.sounds import Samples, SoundClip

PEAK = 0.35
# Each tune's notes, in semitones above middle C, and the seconds from one to the next.
TUNES: dict[str, tuple[tuple[int, ...], float]] = {
    "score": ((19,), 0.05),
    "pass": ((16, 23), 0.06),
    "drop": ((19, 12), 0.06),
    "round": ((12, 16, 19, 24), 0.09),
    "win": ((12, 16, 19, 24, 19, 24, 28), 0.11),
    "fanfare": ((7, 7, 7, 12, 12, 12, 16, 16, 16, 19, 16, 19, 24, 19, 24, 28, 31), 0.13),
    "dawn": ((7, 14, 19, 23), 0.2),
    "verdict": ((0, 0, -5), 0.2),
    "warning": ((21, 21), 0.12),
}


def _calls(starts: tuple[float, ...], notes: tuple[float, ...], seconds: float, timbre: Timbre = FLUTE) -> Samples:
    return together([(start, swelling(tone(notes, seconds, timbre), 0.25)) for start in starts])


NOISES: dict[str, Callable[[], Samples]] = {
    "owl": lambda: together([(0, _calls((0, 0.2), (7, 9), 0.14)), (0.45, _calls((0,), (8, 9, 7, 5), 0.45))]),
    "birds": lambda: together(
        [(0, _calls((0, 0.13, 0.26), (38, 45), 0.08)), (0.45, _calls((0, 0.2), (46, 40, 43), 0.15))]
    ),
    "church_bell": lambda: struck(2, 1.1, BELL),
    "ships_horn": lambda: swelling(tone((-15,), 1, REED) + tone((-12,), 1, REED), 0.12),
    "gulls": lambda: _calls((0, 0.33, 0.6), (27, 32, 29, 24), 0.25, REED),
    "ships_bell": lambda: together([(start, struck(24, 0.7, BELL)) for start in (0, 0.25)]),
    "thrusters": lambda: swelling(hiss(250, 1) + 1.5 * tone((-12, 0, 14), 1, FLUTE)),
    "radio": lambda: together(
        [(0.1 * at, _calls((0,), (note,), 0.08)) for at, note in enumerate((24, 31, 19, 28, 36))]
    ),
    "airlock": lambda: together([(0, 3 * struck(-14, 0.3, BELL)), (0.15, swelling(hiss(3000, 0.7), 0.2))]),
}
NAMES = (*TUNES, *NOISES)


@cache
def tune(name: str) -> SoundClip:
    sound = NOISES[name]() if name in NOISES else _on_a_xylophone(*TUNES[name])
    return SoundClip(PEAK * sound / np.abs(sound).max())


def _on_a_xylophone(notes: tuple[int, ...], step: float) -> Samples:
    """Each note rings on under the next."""
    return together([(at * step, struck(note, 2.5 * step, XYLOPHONE)) for at, note in enumerate(notes)])
