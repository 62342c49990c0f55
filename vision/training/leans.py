"""The leveller's lessons: crops of dice that lie flat or cocked, never squeezed, so that foreshortening tells."""

from pathlib import Path

import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Frame
from vision.geometry import turning
from vision.reader import tensors
from vision.render.makes import legible_make, narrow_six_make
from vision.render.scene import DieTruth, Mix, Still, any_scene
from vision.training.lessons import FIRST_SEED, POOL, Lesson, any_shot, drawn, pips_differ

CROPS = 96
CROPS_OF_A_DIE = 2
NEW_SCENES = 0.6  # at each step


def leveller_batch(step: int, _work: Path) -> tuple[Array, Array]:
    """Crops, and the tilt in each."""
    rng = np.random.default_rng([7, step])
    made: list[Lesson] = []
    while len(made) < CROPS:
        scene = drawn(_leaning_scene, 5 * FIRST_SEED + int(step * NEW_SCENES) + int(rng.integers(POOL // 2)))
        picture = any_shot(scene, rng, fair=0.8)
        dice = [die for die in scene.dice if die.seen > 0.8 and pips_differ(picture, die)]
        made += [_crop(picture, die, rng) for die in dice * CROPS_OF_A_DIE]
    crops, tilts = zip(*made[:CROPS], strict=True)
    return tensors.examiner_input(list(crops)), np.array(tilts, np.float32)


def _leaning_scene(seed: int) -> Still:
    makes = (legible_make, legible_make, narrow_six_make)[seed % 3]
    return any_scene(seed, mix=Mix(makes, alike=0.1, gleaming=0.1, crowd=8, camouflaged=0.2, cocked=0.3))


def _crop(picture: Frame, die: DieTruth, rng: Generator) -> Lesson:
    turn = turning(rng.uniform(0, 2 * np.pi), int(rng.choice([-1, 1])))
    zoom = tensors.CROP_DIE / die.size * np.exp(rng.normal(0, 0.07))
    centre = die.centre + rng.normal(0, 0.05, 2) * die.size
    return tensors.cut(picture, centre, turn * zoom, tensors.CROP), list(turn @ die.tilt)
