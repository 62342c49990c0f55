"""What the nets' lessons share. A batch depends on its step alone, so a run can stop and go on."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Frame
from vision.geometry import turning
from vision.render.lens import through_a_fair_lens, through_a_lens
from vision.render.scene import DieTruth, Still, diceless_scene

FIRST_SEED = 10**9  # smaller seeds are kept for measuring
POOL = 1500  # scenes in use at once
NEW_SCENES = 2  # of each kind, at each step
NO_FACE = -1
UNKNOWN = -1  # for a yes or no that a lesson does not teach
Draw = Callable[[int], Still]
Lesson = tuple[Frame, list[float]]


@lru_cache(maxsize=4 * POOL)
def drawn(draw: Draw, seed: int) -> Still:
    return draw(seed)


def picks(step: int, rng: Generator, draw: Draw, with_dice: int, without: int) -> list[tuple[Draw, int]]:
    draws = [draw] * with_dice + [diceless_scene] * without
    seeds = FIRST_SEED + step * NEW_SCENES + rng.integers(POOL, size=len(draws))
    return list(zip(draws, seeds.tolist(), strict=True))


def any_shot(scene: Still, rng: Generator, fair: float) -> Frame:
    """The scene through a sound lens with chance `fair`, or else a poor one."""
    return (through_a_fair_lens if rng.random() < fair else through_a_lens)(scene.picture, rng, scene.size)


def pips_show(picture: Frame, die: DieTruth) -> bool:
    """Dice whose pips the lens has wiped out would teach that anything may be a die."""
    blanks, pips = _colours(picture, die.blanks), _colours(picture, die.pips)
    uneven, away = (np.linalg.norm(some - blanks.mean(axis=0), axis=1) for some in (blanks, pips))
    return die.pipless or bool(away.mean() > max(24, 1.2 * np.median(uneven) + 10))


def pips_differ(picture: Frame, die: DieTruth) -> bool:
    """Kinder than `pips_show` to marbled dice: the pips need only be unlike most of the face, in any way."""
    away = np.linalg.norm(_colours(picture, die.pips)[:, None] - _colours(picture, die.blanks), axis=2)
    return die.pipless or bool(np.sort(away)[:, 2].mean() > 21)


def _colours(picture: Frame, places: Array) -> Array:
    x, y = np.clip(places + 0.5, 0, len(picture) - 1).astype(int).T
    return picture[y, x].astype(np.float32)


def any_linear(rng: Generator, scene: Still, zoom: float) -> Array:
    """A turn, perhaps a mirror, and perhaps the squeeze of a picture resized to the wrong shape."""
    angle = rng.normal(0, 0.12) if scene.upright else rng.uniform(0, 2 * np.pi)
    squeeze = np.exp(rng.normal(0, 0.12) if rng.random() < 0.35 else 0)
    return np.asarray(np.diag([squeeze * (rng.integers(2) * 2 - 1), 1 / squeeze]) @ turning(angle) * zoom)


def squeezed_linear(rng: Generator, scene: Still, zoom: float) -> Array:
    """A picture resized to the wrong shape, and then turned, as the examiner's later looks turn it."""
    angle = rng.normal(0, 0.15) if scene.upright else rng.uniform(0, 2 * np.pi)
    squeeze = np.exp(rng.uniform(0.08, 0.26) * rng.choice([-1, 1]))
    return np.asarray(turning(angle) @ np.diag([squeeze * rng.choice([-1, 1]), 1 / squeeze]) * zoom)


def legible(die: DieTruth) -> int:
    return die.face - 1 if die.seen > 0.7 and not die.pipless else NO_FACE
