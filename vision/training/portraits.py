"""The verifier's lessons: portraits of dice that are hard to count, cocked or partly hidden, and of look-alikes."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Frame
from vision.geometry import turning
from vision.reader import tensors
from vision.reader.finder import Finder, load_net
from vision.render import makes, paint, surfaces
from vision.render.makes import Make
from vision.render.scene import SQUARE, DieTruth, Mix, Still, any_scene, diceless_scene, likeness_scene
from vision.training import crops
from vision.training.closeups import CLEAR_FACES
from vision.training.lessons import FIRST_SEED, NO_FACE, UNKNOWN, Lesson, any_shot, pips_differ

NEW_LESSONS = 128  # in a drawing
SIDE = 272  # of a scene
SHOTS = 4  # of a scene
SCREENED = 0.3  # the share of shots with something in front of a die
MIX = Mix(
    alike=0.1,
    gleaming=0.18,
    crowd=9,
    ones=0.05,
    sixes=0.04,
    logos=0.04,
    crests=True,
    slabs=0.06,
    likenesses=0.1,
    camouflaged=0.2,
    cocked=0.16,
    grilles=0.02,
)
# Shares of portraits.
SHADED = 0.12  # crossed by the edge of a shadow
SQUEEZED = 0.12  # from a picture resized to the wrong shape, in which lean cannot be told
PIP, PAST_THE_PIPS = 0.24, 0.36  # edges from the middle of a face, along each side
STEEP = 0.55  # the sine of a lean past which a side looks much like a top


def verifier_batch(drawing: int, _work: Path) -> tuple[Array, Array]:
    """Portraits, and for each: face, is a die, is odd, has a pip's place hidden, tilt (2), whether that is known."""
    rng = np.random.default_rng([8, drawing])
    portraits, targets = zip(*islice(_lessons(rng), NEW_LESSONS), strict=True)
    return tensors.verifier_input(list(portraits)), np.array(targets, np.float32)


def _lessons(rng: Generator) -> Iterator[Lesson]:
    def any_seed() -> int:
        return 6 * FIRST_SEED + int(rng.integers(FIRST_SEED))

    if rng.random() < 0.7:
        yield from _look_alikes((diceless_scene, likeness_scene)[rng.integers(2)](any_seed()), rng)
    while True:
        scene = any_scene(any_seed(), SIDE, _any_mix(rng))
        for _ in range(SHOTS):
            yield from _of_a_shot(scene, rng)


def _any_mix(rng: Generator) -> Mix:
    if rng.random() < 0.36:
        return replace(MIX, makes=makes.worn_make, clear_faces=CLEAR_FACES)
    kinds = (makes.legible_make, _patterned_make, makes.narrow_six_make, makes.swirled_make, _worn_or_large_make)
    return replace(MIX, makes=kinds[rng.choice(len(kinds), p=[0.2, 0.35, 0.2, 0.1, 0.15])])


def _worn_or_large_make(rng: Generator) -> Make:
    """Its paint has rubbed off, or its pips are so deep and glossy that a large 1 looks like a logo."""
    make = makes.legible_make(rng)
    if rng.random() < 0.5:
        return replace(make, wear=rng.uniform(0.3, 0.6))
    return replace(make, one_scale=rng.uniform(1.4, 2.2), dimple=rng.uniform(0.4, 0.9), gloss=rng.uniform(0.5, 1.1))


def _of_a_shot(scene: Still, rng: Generator) -> Iterator[Lesson]:
    screened, cover = scene, np.zeros((SIDE, SIDE), np.uint8)
    if rng.random() < SCREENED:
        screened, cover = _screened(scene, rng)
    picture = any_shot(screened, rng, fair=0.75)
    for die in scene.dice:
        hiddenness = _hiddenness(die, cover)
        if die.seen > 0.6 and pips_differ(scene.picture if hiddenness else picture, die):
            yield _die(picture, die, hiddenness, rng)
    decoys = crops.decoy(scene, rng) if all(np.hypot(*die.tilt) < STEEP for die in scene.dice) else []
    for centre, size in [*decoys, *scene.likenesses[:1], *_edge(scene, rng)]:
        if all(np.hypot(*centre - die.centre) > 0.3 * die.size for die in scene.dice):
            yield _no_die(picture, centre, size, rng)


def _edge(scene: Still, rng: Generator) -> list[tuple[Array, float]]:
    """Between the two faces of a die that lies on its edge, which together can pass for a six."""
    steep = [die for die in scene.dice if np.hypot(*die.tilt) > STEEP]
    return [((die.centre + die.side) / 2, die.size) for die in steep if rng.random() < 0.1]


def _look_alikes(scene: Still, rng: Generator) -> list[Lesson]:
    mistakes = [(spot.centre, spot.size) for spot in _finder().find(scene.picture, scene.size * 0.85)[:3]]
    shots = [any_shot(scene, rng, fair=0.6) for _ in range(2)]
    return [_no_die(shot, *place, rng) for shot in shots for place in (*mistakes, *scene.likenesses[:4])]


@cache
def _finder() -> Finder:
    return Finder(load_net("finder"), faintest=0.02)


def _patterned_make(rng: Generator) -> Make:
    """A legible one that is marbled, speckled or clear."""
    while True:
        make = makes.legible_make(rng)
        if make.vein is not None or make.clarity:
            return make


def _screened(scene: Still, rng: Generator) -> tuple[Still, Array]:
    """With one or two walls or towers in front of its dice. Also gives where they are."""
    side = len(scene.picture)
    cover = np.zeros((side, side), np.uint8)
    for index in rng.permutation(len(scene.dice))[: rng.integers(1, 3)]:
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
    return UNKNOWN if die.seen < 1 or is_covered(PAST_THE_PIPS) else 0


def _die(picture: Frame, die: DieTruth, hiddenness: int, rng: Generator) -> Lesson:
    slack = 1 if rng.random() < (0.4 if hiddenness else 0.8) else 2  # the examiner centres on what shows
    miss = np.clip(rng.normal(0, 0.04 * slack, 2), -0.18, 0.18)
    if die.clear and rng.random() < 0.25:  # or on the underside
        miss -= np.clip(die.tilt * rng.uniform(0, 0.5), -0.12, 0.12)
    turn = _any_turn(rng)
    squeeze = np.exp(rng.uniform(0.08, 0.26)) if rng.random() < SQUEEZED else 1
    way = _any_turn(rng)
    linear = turn @ np.diag([squeeze, 1 / squeeze]) @ way
    zoom = tensors.PORTRAIT_DIE / die.size * np.exp(rng.normal(0, 0.06 * slack))
    portrait = tensors.cut(picture, die.centre + miss * die.size, linear * zoom, tensors.PORTRAIT)
    if rng.random() < SHADED:
        portrait = _shaded(portrait, rng)
    face = NO_FACE if die.pipless or hiddenness == 1 else die.face - 1
    is_cocked = die.odd and not die.pipless and np.hypot(*die.tilt) > STEEP  # which is for its tilt to tell
    odd = UNKNOWN if is_cocked or (hiddenness == 1 and not die.pipless) else die.odd
    is_die = UNKNOWN if hiddenness == 1 else 1
    return portrait, [face, is_die, odd, hiddenness, *turn @ way @ die.tilt, squeeze == 1 and hiddenness < 1]


def _no_die(picture: Frame, centre: Array, size: float, rng: Generator) -> Lesson:
    linear = _any_turn(rng) * tensors.PORTRAIT_DIE / size * rng.uniform(0.87, 1.15)
    portrait = tensors.cut(picture, centre + rng.normal(0, 0.03, 2) * size, linear, tensors.PORTRAIT)
    return portrait, [NO_FACE, 0, UNKNOWN, UNKNOWN, 0, 0, False]


def _any_turn(rng: Generator) -> Array:
    return turning(rng.uniform(0, 2 * np.pi), int(rng.integers(2)) * 2 - 1)


def _shaded(portrait: Frame, rng: Generator) -> Frame:
    places = (np.indices(portrait.shape[:2]).T - tensors.PORTRAIT / 2) / tensors.PORTRAIT_DIE
    beyond = places @ paint.any_heading(rng) - rng.uniform(-0.5, 0.5)
    shade = np.clip(0.5 + beyond / paint.log_uniform(rng, 0.04, 0.6), 0, 1) * rng.uniform(0.3, 0.8)
    return np.asarray(portrait * (1 - shade[..., None]), np.uint8)
