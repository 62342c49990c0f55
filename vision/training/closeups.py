"""The counter's lessons: close-ups of top faces that are hard to count."""

from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Frame
from vision.geometry import turning
from vision.reader import tensors
from vision.render.makes import (
    dim_make,
    everyday_make,
    glassy_make,
    narrow_six_make,
    puzzling_make,
    swirled_make,
    worn_make,
)
from vision.render.scene import DieTruth, Mix, Still, any_scene
from vision.training.lessons import FIRST_SEED, NO_FACE, POOL, Draw, Lesson, any_shot, drawn, legible, pips_differ

NEW_LESSONS, NEW_SCENES = 64, 0.8  # at each step
AGAIN_AFTER = 200  # steps: drawing is slower than learning, so each lesson comes once more, mirrored
GLASSY_FROM, WORN_FROM = 19_000, 67_200
# With its underside, any clear die can pass for a 5 or a 6. Seldom shown one, the counter is slow to believe it.
CLEAR_FACES = (0.22, 0.3, 0.2, 0.2, 0.04, 0.04)
TUNING_FROM = 200_000  # the tuning course's steps are numbered from here, so that its scenes are new
LAST_FROM = 300_000  # likewise the last course's
_puzzling_scene = partial(any_scene, mix=Mix(puzzling_make, alike=0.1, gleaming=0.25, crowd=8))
_glassy_scene = partial(any_scene, mix=Mix(glassy_make, alike=0.1, gleaming=0.22, crowd=8, clear_faces=CLEAR_FACES))
_worn_scene = partial(any_scene, mix=Mix(worn_make, alike=0.1, gleaming=0.22, crowd=8, clear_faces=CLEAR_FACES))


def counter_batch(step: int, _work: Path) -> tuple[Array, Array]:
    """Close-ups, and for each: face, spin (2)."""
    again = [(closeup.swapaxes(0, 1), [face, cosine, -sine]) for closeup, (face, cosine, sine) in _lessons(step)]
    closeups, targets = zip(*again, *_lessons(step + AGAIN_AFTER), strict=True)
    return tensors.counter_input(list(closeups)), np.array(targets, np.float32)


@lru_cache(maxsize=3 * AGAIN_AFTER)
def _lessons(step: int) -> list[Lesson]:
    rng, made = np.random.default_rng([4, step]), list[Lesson]()
    draw: Draw = _worn_scene if step > WORN_FROM else _glassy_scene if step > GLASSY_FROM else _puzzling_scene
    if step > TUNING_FROM:
        draw = _last_scene if step > LAST_FROM else _gleaming_scene
    while len(made) < NEW_LESSONS:
        scene = drawn(draw, 3 * FIRST_SEED + int(step * NEW_SCENES) + int(rng.integers(POOL)))
        picture = any_shot(scene, rng, fair=0.65)
        dice = [die for die in scene.dice if legible(die) != NO_FACE and die.seen > 0.9 and pips_differ(picture, die)]
        made += [_closeup(picture, die, rng) for die in dice]
    return made[:NEW_LESSONS]


def _gleaming_scene(seed: int) -> Still:
    """Solid dice for the most part, many with a lamp mirrored in them, or with pips as dark as their body."""
    makes = (dim_make, everyday_make, worn_make)[seed % 3]
    return any_scene(seed, mix=Mix(makes, alike=0.1, gleaming=0.4, crowd=8, clear_faces=CLEAR_FACES))


def _last_scene(seed: int) -> Still:
    """In turn: gleaming dice, narrow sixes, swirled dice, and clear ones."""
    if seed % 4 == 0:
        return _gleaming_scene(seed)
    if seed % 4 == 3:
        return _glassy_scene(seed)
    makes, sixes = (narrow_six_make, 0.2) if seed % 4 == 1 else (swirled_make, 0)
    return any_scene(seed, mix=Mix(makes, alike=0.1, gleaming=0.2, crowd=8, sixes=sixes))


def _closeup(picture: Frame, die: DieTruth, rng: Generator) -> Lesson:
    """Mostly nearly square, as the counter turns it after its first look."""
    slack = 1 if rng.random() < 0.75 else 2.2
    level = tensors.levelling(die.tilt + rng.normal(0, 0.06 * slack, 2))
    if rng.random() < 0.2:  # a picture resized to the wrong shape
        way, squeeze = turning(rng.uniform(0, np.pi)), np.exp(rng.uniform(0, 0.28))
        level = way.T @ np.diag([squeeze, 1 / squeeze]) @ way @ level
    off = rng.normal(0, 0.08) if rng.random() < 0.75 else rng.uniform(0, np.pi / 2)
    angle = np.angle(_spin(level @ die.edges)) / 4 + off + rng.integers(4) * np.pi / 2
    zoom = tensors.CLOSEUP_DIE / die.size * np.exp(rng.normal(0, 0.06 * slack))
    linear = turning(angle, int(rng.integers(2)) * 2 - 1) @ level * zoom
    miss = rng.normal(0, 0.028 * slack, 2)
    if die.clear and rng.random() < 0.5:  # the examiner may have centred on the underside
        miss += np.clip(rng.normal(0, 0.06, 2) - die.tilt * rng.uniform(0, 0.6), -0.2, 0.2)
    centre, spin = die.centre + miss * die.size, _spin(linear @ die.edges)
    return tensors.cut(picture, centre, linear, tensors.CLOSEUP), [die.face - 1, spin.real, spin.imag]


def _spin(edges: Array) -> complex:
    """Four times the edges' angle, as a point on a circle: a quarter turn changes nothing."""
    return complex(np.exp(4j * np.arctan2(edges[1], edges[0])).mean())
