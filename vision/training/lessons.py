"""Turn drawn scenes into batches. A batch depends on its step alone, so a run can stop and go on."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision import sheets
from vision.arrays import Array, Frame
from vision.finder import Finder, Spot
from vision.render import paint
from vision.render.lens import through_a_lens
from vision.render.makes import hard_make
from vision.render.scene import Scene, Truth, any_scene, diceless_scene

FIRST_SEED = 10**9  # smaller seeds are kept for measuring
POOL = 1500  # scenes in use at once
NEW_SCENES = 2  # of each kind, at each step
HARD_FROM = 38_000  # the examiner's last steps dwell on hard dice
PATCH = 80
NO_FACE = -1

# The examiner learns to throw out the mistakes of a half-taught finder: from this step on, the finder at that step.
SCOUTS = {0: 1000, 8000: 6000, 20_000: 14_000}


@lru_cache(maxsize=4 * POOL)
def _scene(draw: Callable[[int], Scene], seed: int) -> Scene:
    return draw(seed)


def _hard_scene(seed: int) -> Scene:
    return any_scene(seed, makes=hard_make)


def _picks(step: int, rng: Generator, with_dice: int, without: int) -> list[tuple[Callable[[int], Scene], int]]:
    draws = [_hard_scene if step > HARD_FROM else any_scene] * with_dice + [diceless_scene] * without
    seeds = FIRST_SEED + step * NEW_SCENES + rng.integers(POOL, size=len(draws))
    return list(zip(draws, seeds.tolist(), strict=True))


def scout_file(work: Path, finder_step: int) -> Path:
    return work / f"scout-{finder_step}.onnx"


@lru_cache(maxsize=1)
def _scout(file: Path) -> Finder:
    return Finder(cv2.dnn.readNetFromONNX(str(file)), faintest=0.02)


@lru_cache(maxsize=4 * POOL)
def _mistakes(scout: Path, draw: Callable[[int], Scene], seed: int) -> list[Spot]:
    scene = _scene(draw, seed)
    spots = _scout(scout).find(scene.picture, scene.size * 0.85)
    return [spot for spot in spots if not _on_a_die(scene, spot.centre, spot.size)][:4]


def _on_a_die(scene: Scene, centre: Array, size: float) -> bool:
    return any(
        np.hypot(*centre - die.centre) < (0.8 if die.odd else 0.42) * die.size and 0.55 < size / die.size < 1.8
        for die in scene.dice
    )


def _pips_show(picture: Frame, die: Truth) -> bool:
    """Dice whose pips the lens has wiped out would teach that anything may be a die."""
    x, y = np.clip(np.vstack([die.blanks, die.pips]) + 0.5, 0, len(picture) - 1).astype(int).T
    colours = picture[y, x].astype(np.float32)
    away = np.sqrt(((colours - colours[:9].mean(axis=0)) ** 2).sum(axis=1))
    return die.pipless or bool(away[9:].mean() > max(24, 1.2 * np.sort(away[:9])[4] + 10))


def _any_linear(rng: Generator, scene: Scene, zoom: float) -> Array:
    """A turn, perhaps a mirror, and perhaps the squeeze of a picture resized to the wrong shape."""
    angle = rng.normal(0, 0.12) if scene.upright else rng.uniform(0, 2 * np.pi)
    squeeze = np.exp(rng.normal(0, 0.12) if rng.random() < 0.35 else 0)
    turn = np.array([paint.heading(angle), paint.heading(angle + np.pi / 2)])
    return np.asarray(np.diag([squeeze * (rng.integers(2) * 2 - 1), 1 / squeeze]) @ turn * zoom)


def _legible(die: Truth) -> int:
    return die.face - 1 if die.seen > 0.7 and not die.pipless else NO_FACE


def finder_batch(step: int, _work: Path) -> tuple[Array, Array]:
    """Patches, and for each cell: heat, heat's weight, place's weight, shift (2), log size, face."""
    rng = np.random.default_rng([1, step])
    scenes = [_scene(*pick) for pick in _picks(step, rng, 9, 4)]
    shots = [(scene, through_a_lens(scene.picture, rng, scene.size)) for scene in scenes]
    patches, targets = zip(*(_finder_patch(*shot, rng) for shot in shots * 2), strict=True)
    return sheets.finder_input(np.stack(patches)), np.stack(targets)


def _finder_patch(scene: Scene, picture: Frame, rng: Generator) -> tuple[Frame, Array]:
    low, high = sheets.FINDER_SIZES
    size = paint.log_uniform(rng, low * 1.1, high * 0.92) if rng.random() < 0.88 else paint.log_uniform(rng, high, 90)
    zoom = size / scene.size
    linear = _any_linear(rng, scene, zoom)
    side = scene.picture.shape[0]
    centre = side / 2 + rng.uniform(-1, 1, 2) * max(10, (side - PATCH / zoom) / 2)
    patch = sheets.cut(picture, centre, linear, PATCH)
    cells = PATCH // sheets.STRIDE
    y, x = np.mgrid[:cells, :cells]
    target = np.zeros((7, cells, cells), np.float32)
    target[1], target[6] = 1, NO_FACE
    for die in scene.dice:
        edge = die.size * zoom
        at = linear @ (die.centre - centre) / sheets.STRIDE + (cells - 1) / 2
        distance = np.hypot(x - at[0], y - at[1])
        inside = min(at.min() + 0.5, cells - 0.5 - at.max()) > 0.1 * edge / sheets.STRIDE
        if not (inside and die.seen > 0.45 and low * 0.9 < edge < high * 1.1 and _pips_show(picture, die)):
            target[1][distance < max(1.3, 0.22 * edge / sheets.STRIDE)] = 0
            continue
        bump = np.exp(-(distance**2 - distance.min() ** 2) / (2 * (edge / sheets.STRIDE / 5.5) ** 2))
        mine = (bump > target[0]) & (bump > 0.2)
        target[0] = np.maximum(target[0], bump)
        target[2:6, mine] = bump[mine], (at[0] - x)[mine], (at[1] - y)[mine], np.full(mine.sum(), np.log(edge))
        target[6, mine] = _legible(die)
    target[5] -= np.log(sheets.FINDER_SIZE)
    return patch, target


def examiner_batch(step: int, work: Path) -> tuple[Array, Array]:
    """Crops, and for each: face, is a die, is odd, shift (2), log size, tilt (2)."""
    rng = np.random.default_rng([2, step])
    scout = scout_file(work, max(taught for first, taught in SCOUTS.items() if first <= step))
    crops, targets = [], []
    for pick in _picks(step, rng, 13, 6):
        scene = _scene(*pick)
        picture = through_a_lens(scene.picture, rng, scene.size)
        dice = [die for die in scene.dice if die.seen > 0.45 and _pips_show(picture, die)]
        for index in rng.permutation(len(dice))[:7]:
            crop, target = _die_crop(picture, scene, dice[index], rng)
            crops.append(crop)
            targets.append(target)
        mistakes = [(spot.centre, spot.size * rng.uniform(0.85, 1.15)) for spot in _mistakes(scout, *pick)]
        chosen = [mistakes[index] for index in rng.permutation(len(mistakes))[: rng.integers(2) if dice else 3]]
        for centre, size in chosen + _decoy(scene, rng):
            crops.append(sheets.cut(picture, centre, _any_linear(rng, scene, sheets.CROP_DIE / size), sheets.CROP))
            targets.append([NO_FACE, 0, 0, 0, 0, 0, 0, 0])
    # One batch size throughout spares the library from planning each layer again.
    keep = np.resize(rng.permutation(len(crops)), 112)
    return sheets.examiner_input([crops[index] for index in keep]), np.array(targets, np.float32)[keep]


def _die_crop(picture: Frame, scene: Scene, die: Truth, rng: Generator) -> tuple[Frame, list[float]]:
    slack = 1 if rng.random() < 0.7 else 2.2
    error = float(np.clip(rng.normal(0, 0.075 * slack), -0.33, 0.33))
    miss = np.clip(rng.normal(0, 0.04 * slack, 2), -0.18, 0.18) * die.size
    zoom = sheets.CROP_DIE / die.size * np.exp(error)
    linear = _any_linear(rng, scene, zoom)
    odd = die.odd or die.seen < 0.9
    place = [*linear @ -miss / sheets.CROP_DIE, error, *linear @ die.tilt / zoom]
    return sheets.cut(picture, die.centre + miss, linear, sheets.CROP), [_legible(die), 1, odd, *place]


def _decoy(scene: Scene, rng: Generator) -> list[tuple[Array, float]]:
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
