"""The leveller's lessons: crops of dice that lie flat or cocked, never squeezed, so that foreshortening tells."""

from pathlib import Path

import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Frame
from vision.geometry import turning
from vision.reader import tensors
from vision.render import paint
from vision.render.makes import Make, legible_make, narrow_six_make
from vision.render.scene import DieTruth, Mix, Still, any_scene
from vision.training.lessons import FIRST_SEED, POOL, Lesson, any_shot, drawn, pips_differ

CROPS = 96
CROPS_OF_A_DIE = 2
NEW_SCENES = 0.6  # at each step
SHADED = 0.12  # the share of crops that the edge of a shadow crosses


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
    makes = (legible_make, legible_make, narrow_six_make, _patterned_make)[seed % 4]
    return any_scene(seed, mix=Mix(makes, alike=0.1, gleaming=0.12, crowd=8, camouflaged=0.2, cocked=0.3))


def _patterned_make(rng: Generator) -> Make:
    """A legible one that is marbled, speckled or clear."""
    while True:
        make = legible_make(rng)
        if make.vein is not None or make.clarity:
            return make


def _crop(picture: Frame, die: DieTruth, rng: Generator) -> Lesson:
    slack = 1 if rng.random() < 0.8 else 2
    turn = turning(rng.uniform(0, 2 * np.pi), int(rng.choice([-1, 1])))
    zoom = tensors.CROP_DIE / die.size * np.exp(rng.normal(0, 0.06 * slack))
    centre = die.centre + rng.normal(0, 0.04 * slack, 2) * die.size
    crop = tensors.cut(picture, centre, turn * zoom, tensors.CROP)
    return _shaded(crop, rng) if rng.random() < SHADED else crop, list(turn @ die.tilt)


def _shaded(crop: Frame, rng: Generator) -> Frame:
    places = (np.indices(crop.shape[:2]).T - tensors.CROP / 2) / tensors.CROP_DIE
    beyond = places @ paint.any_heading(rng) - rng.uniform(-0.5, 0.5)
    shade = np.clip(0.5 + beyond / paint.log_uniform(rng, 0.04, 0.6), 0, 1) * rng.uniform(0.3, 0.8)
    return np.asarray(crop * (1 - shade[..., None]), np.uint8)
