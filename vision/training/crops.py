"""The examiner's lessons: crops of drawn dice, and of what might be taken for them."""

from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Frame
from vision.reader import tensors
from vision.reader.finder import Finder, Spot
from vision.render import paint
from vision.render.lens import through_a_lens
from vision.render.makes import dim_make, hard_make, tricky_make
from vision.render.scene import DieTruth, Mix, Still, any_scene, diceless_scene
from vision.training import lessons
from vision.training.lessons import FIRST_SEED, NO_FACE, POOL, Draw, Lesson, any_linear, drawn, legible, squeezed_linear

HARD_FROM, TRICKY_FROM, SQUEEZED_FROM = 38_000, 47_000, 122_000  # the second, third and fourth rounds

# The examiner learns to throw out the finder's mistakes: from this step on, those of the finder at that step.
SCOUTS = {0: 1000, 8000: 6000, 20_000: 14_000, TRICKY_FROM + 1: 36_000}
_hard_scene = partial(any_scene, mix=Mix(hard_make))
_tricky_scene = partial(any_scene, mix=Mix(tricky_make, alike=0.45, gleaming=0.25, propped=0.15))
_dim_scene = partial(any_scene, mix=Mix(dim_make, alike=0.5, gleaming=0.25, propped=0.15))


def scout_file(work: Path, finder_step: int) -> Path:
    return work / f"scout-{finder_step}.onnx"


def examiner_batch(step: int, work: Path) -> tuple[Array, Array]:
    """Crops, and for each: face, is a die, is odd, shift (2), log size, tilt (2).

    One batch size throughout a round spares the library from planning each layer again.
    """
    scout = scout_file(work, max(taught for first, taught in SCOUTS.items() if first <= step))
    crops, targets = zip(*(_tricky_lessons if step > TRICKY_FROM else _early_lessons)(step, scout), strict=True)
    return tensors.examiner_input(list(crops)), np.array(targets, np.float32)


def _early_lessons(step: int, scout: Path) -> list[Lesson]:
    rng, made = np.random.default_rng([2, step]), list[Lesson]()
    for pick in lessons.picks(step, rng, _hard_scene if step > HARD_FROM else any_scene, 13, 6):
        scene = drawn(*pick)
        picture = through_a_lens(scene.picture, rng, scene.size)
        dice = [die for die in scene.dice if die.seen > 0.45 and lessons.pips_show(picture, die)]
        made += [_die_crop(picture, scene, dice[index], rng) for index in rng.permutation(len(dice))[:7]]
        made += _look_alikes(picture, scene, _mistakes(scout, *pick), 0 if dice else 3, rng)
    return [made[index] for index in np.resize(rng.permutation(len(made)), 112)]


def _tricky_lessons(step: int, scout: Path) -> list[Lesson]:
    rng, made = np.random.default_rng([3, step]), list[Lesson]()
    last_round = step > SQUEEZED_FROM
    with_dice: Draw = _dim_scene if last_round else _tricky_scene
    for draw, new_scenes, until in ((with_dice, 1.2, 82), (diceless_scene, 0.4, 96)):
        while len(made) < until:
            seed = 2 * FIRST_SEED + int(step * new_scenes) + int(rng.integers(POOL))
            made += of_a_scene(draw, seed, scout, rng, most_dice=9, most_mistakes=4, squeezed=last_round)
    return made[:96]


def of_a_scene(
    draw: Draw, seed: int, scout: Path, rng: Generator, *, most_dice: int, most_mistakes: int, squeezed: bool
) -> list[Lesson]:
    """Some of its dice, and some of what might be taken for dice."""
    scene = drawn(draw, seed)
    picture = lessons.any_shot(scene, rng, fair=0.6)
    dice = [die for die in scene.dice if die.seen > 0.45 and lessons.pips_differ(picture, die)]
    chosen = rng.permutation(len(dice))[:most_dice]
    made = [_die_crop(picture, scene, dice[index], rng, squeezed=squeezed) for index in chosen]
    made += _look_alikes(picture, scene, _mistakes(scout, draw, seed), 0 if dice else most_mistakes, rng)
    return made + _likenesses(picture, scene, rng)


def _die_crop(picture: Frame, scene: Still, die: DieTruth, rng: Generator, *, squeezed: bool = False) -> Lesson:
    slack = 1 if rng.random() < 0.7 else 2.2
    error = float(np.clip(rng.normal(0, 0.075 * slack), -0.33, 0.33))
    miss = np.clip(rng.normal(0, 0.04 * slack, 2), -0.18, 0.18) * die.size
    zoom = tensors.CROP_DIE / die.size * np.exp(error)
    linear = (squeezed_linear if squeezed and rng.random() < 0.25 else any_linear)(rng, scene, zoom)
    odd = die.odd or die.seen < 0.9
    place = [*linear @ -miss / tensors.CROP_DIE, error, *linear @ die.tilt / zoom]
    return tensors.cut(picture, die.centre + miss, linear, tensors.CROP), [legible(die), 1, odd, *place]


def _look_alikes(picture: Frame, scene: Still, spots: list[Spot], most: int, rng: Generator) -> Iterator[Lesson]:
    """A decoy, and `most` of the finder's mistakes; if that is 0, one half the time."""
    places = [(spot.centre, spot.size * rng.uniform(0.85, 1.15)) for spot in spots]
    chosen = [places[index] for index in rng.permutation(len(places))[: most or rng.integers(2)]]
    for centre, size in chosen + decoy(scene, rng):
        yield _no_die(picture, scene, centre, size, rng)


def _likenesses(picture: Frame, scene: Still, rng: Generator) -> list[Lesson]:
    clear = [lure for lure in scene.likenesses if all(np.hypot(*lure[0] - die.centre) > die.size for die in scene.dice)]
    chosen = [clear[index] for index in rng.permutation(len(clear))[:3]]
    return [
        _no_die(picture, scene, centre + rng.normal(0, 0.05, 2) * size, size * rng.uniform(0.85, 1.15), rng)
        for centre, size in chosen
    ]


def _no_die(picture: Frame, scene: Still, centre: Array, size: float, rng: Generator) -> Lesson:
    linear = any_linear(rng, scene, tensors.CROP_DIE / size)
    return tensors.cut(picture, centre, linear, tensors.CROP), [NO_FACE, 0, 0, 0, 0, 0, 0, 0]


@lru_cache(maxsize=1)
def _scout(file: Path) -> Finder:
    return Finder(cv2.dnn.readNetFromONNX(str(file)), faintest=0.02)


@lru_cache(maxsize=4 * POOL)
def _mistakes(scout: Path, draw: Draw, seed: int) -> list[Spot]:
    scene = drawn(draw, seed)
    spots = _scout(scout).find(scene.picture, scene.size * 0.85)
    return [spot for spot in spots if not _on_a_die(scene, spot.centre, spot.size)][:4]


def _on_a_die(scene: Still, centre: Array, size: float) -> bool:
    return any(
        np.hypot(*centre - die.centre) < (0.8 if die.odd else 0.42) * die.size and 0.55 < size / die.size < 1.8
        for die in scene.dice
    )


def decoy(scene: Still, rng: Generator) -> list[tuple[Array, float]]:
    """At most one place that is likely to be mistaken for a top face."""
    kind, size = rng.random(), scene.size * paint.log_uniform(rng, 0.5, 1.7)
    if kind < 0.9 and scene.dice:
        die = scene.dice[rng.integers(len(scene.dice))]
        if kind < (0.8 if scene.upright else 0.2):
            centre, size = die.side + rng.normal(0, 0.05, 2) * die.size, die.size * rng.uniform(0.6, 1.1)
        elif kind < 0.55:  # between it and a neighbour
            centre, size = die.centre + paint.any_heading(rng) * die.size * rng.uniform(0.45, 0.8), die.size
        elif kind < 0.78:  # a pip or two
            centre, size = die.pips[rng.integers(len(die.pips))], die.size * rng.uniform(0.25, 0.52)
        else:  # a huddle
            centre, size = die.centre + rng.normal(0, 0.4, 2) * die.size, die.size * rng.uniform(2, 3.5)
    elif scene.lures:
        centre = scene.lures[rng.integers(len(scene.lures))] + rng.normal(0, 0.08, 2) * size
    else:
        centre = rng.uniform(0, len(scene.picture), 2)
    return [] if _on_a_die(scene, centre, size) else [(centre, size)]
