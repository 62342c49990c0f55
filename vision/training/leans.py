"""The leveller's lessons: crops of dice that lie flat, cocked or partly hidden, and are never squeezed."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Frame
from vision.geometry import turning
from vision.reader import tensors
from vision.render import paint, surfaces
from vision.render.makes import Make, legible_make, narrow_six_make
from vision.render.scene import SQUARE, DieTruth, Mix, Still, any_scene
from vision.training.lessons import FIRST_SEED, POOL, Lesson, any_shot, drawn, pips_differ

CROPS = 96
CROPS_OF_A_DIE = 2
NEW_SCENES = 0.6  # at each step
SHADED = 0.12  # the share of crops that the edge of a shadow crosses
PIP, PAST_THE_PIPS = 0.24, 0.36  # edges from the middle of a face, along each side
UNCLEAR = -1  # whether a pip could be hidden


def leveller_batch(step: int, _work: Path) -> tuple[Array, Array]:
    """Crops, and for each: tilt (2), and whether a pip could be hidden."""
    rng = np.random.default_rng([7, step])
    made: list[Lesson] = []
    while len(made) < CROPS:
        scene = drawn(_leaning_scene, 5 * FIRST_SEED + int(step * NEW_SCENES) + int(rng.integers(POOL // 2)))
        screened, cover = _screened(scene, rng)
        picture = any_shot(screened, rng, fair=0.8)
        for die in scene.dice:
            hiddenness = _hiddenness(die, cover)
            if die.seen > 0.6 and pips_differ(scene.picture if hiddenness else picture, die):
                made += [_crop(picture, die, hiddenness, rng) for _ in range(CROPS_OF_A_DIE)]
    crops, targets = zip(*made[:CROPS], strict=True)
    return tensors.examiner_input(list(crops)), np.array(targets, np.float32)


def _leaning_scene(seed: int) -> Still:
    makes = (legible_make, legible_make, narrow_six_make, _patterned_make)[seed % 4]
    return any_scene(seed, mix=Mix(makes, alike=0.1, gleaming=0.12, crowd=8, camouflaged=0.2, cocked=0.3))


def _patterned_make(rng: Generator) -> Make:
    """A legible one that is marbled, speckled or clear."""
    while True:
        make = legible_make(rng)
        if make.vein is not None or make.clarity:
            return make


def _screened(scene: Still, rng: Generator) -> tuple[Still, Array]:
    """With up to two walls or towers in front of its dice. Also gives where they are."""
    side = len(scene.picture)
    cover = np.zeros((side, side), np.uint8)
    for index in rng.permutation(len(scene.dice))[: rng.integers(3)]:
        paint.fill(cover, _screen(scene.dice[index], rng), 1.0)
    surface = (surfaces.plain, surfaces.felt, surfaces.wood)[rng.integers(3)](rng, (side, side), scene.size)
    canvas = paint.mixed(paint.to_canvas(scene.picture), surface * rng.uniform(0.4, 1.1), paint.to_canvas(cover))
    return replace(scene, picture=paint.to_bytes(canvas)), cover


def _screen(die: DieTruth, rng: Generator) -> Array:
    """The corners of something straight that reaches over a die, or just up to it."""
    way = paint.any_heading(rng)
    if rng.random() < 0.5:  # dice often lie square against a wall
        way = die.edges[:, rng.integers(2)] * rng.choice([-1, 1]) + rng.normal(0, 0.05, 2)
    angle = float(np.arctan2(way[1], way[0]))
    width, length = die.size * rng.uniform(0.6, 1.6), die.size * rng.uniform(1.8, 4)
    offset = die.size * rng.uniform(0, 0.55) + width / 2, length * rng.uniform(-0.45, 0.45)
    return paint.box(die.centre + offset @ turning(angle), width, length, angle)


def _hiddenness(die: DieTruth, cover: Array) -> int:
    def is_covered(reach: float) -> bool:
        corners = die.centre + SQUARE * reach * die.size @ die.edges.T
        x, y = np.clip(corners + 0.5, 0, len(cover) - 1).astype(int).T
        return bool(cover[y, x].max() > 127)

    if die.seen <= 0.8 or is_covered(PIP):
        return 1
    return UNCLEAR if die.seen < 1 or is_covered(PAST_THE_PIPS) else 0


def _crop(picture: Frame, die: DieTruth, hiddenness: int, rng: Generator) -> Lesson:
    slack = 1 if rng.random() < (0.4 if hiddenness else 0.8) else 2  # the examiner centres on what shows
    turn = turning(rng.uniform(0, 2 * np.pi), int(rng.choice([-1, 1])))
    zoom = tensors.CROP_DIE / die.size * np.exp(rng.normal(0, 0.06 * slack))
    centre = die.centre + rng.normal(0, 0.04 * slack, 2) * die.size
    crop = tensors.cut(picture, centre, turn * zoom, tensors.CROP)
    return _shaded(crop, rng) if rng.random() < SHADED else crop, [*turn @ die.tilt, hiddenness]


def _shaded(crop: Frame, rng: Generator) -> Frame:
    places = (np.indices(crop.shape[:2]).T - tensors.CROP / 2) / tensors.CROP_DIE
    beyond = places @ paint.any_heading(rng) - rng.uniform(-0.5, 0.5)
    shade = np.clip(0.5 + beyond / paint.log_uniform(rng, 0.04, 0.6), 0, 1) * rng.uniform(0.3, 0.8)
    return np.asarray(crop * (1 - shade[..., None]), np.uint8)
