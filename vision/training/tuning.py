"""The tuning rounds' lessons for the finder and the examiner: 1s, logos, and things that are taken for dice."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.reader import tensors
from vision.render.makes import everyday_make, narrow_six_make
from vision.render.scene import Mix, any_scene, diceless_scene, likeness_scene
from vision.training import crops, lessons, patches
from vision.training.lessons import FIRST_SEED, POOL, Draw, Lesson, drawn

MIX = Mix(
    everyday_make,
    alike=0.5,
    gleaming=0.2,
    propped=0.12,
    ones=0.12,
    logos=0.03,
    slabs=0.2,
    likenesses=0.15,
    grilles=0.06,
)
# The look-alikes of the first round teach that pips with little edge round them are no die. The second mends that.
SECOND_MIX = replace(MIX, camouflaged=0.35, logos=0.06, crests=True, likenesses=0.05, slabs=0.1)
# The examiner's last round is for what the others left out: sixes in two close columns, cocked dice, and plugs.
LAST_MIX = replace(SECOND_MIX, makes=narrow_six_make, sixes=0.22, cocked=0.1, ones=0.08)
LAST_FROM = 100_000  # its steps are numbered from here, so that its scenes are new
FINDER_SECOND_FROM, EXAMINER_SECOND_FROM = 8_000, 18_000
CROPS = 96
_dice_scene: Draw = partial(any_scene, mix=MIX)
_second_scene: Draw = partial(any_scene, mix=SECOND_MIX)
_last_scene: Draw = partial(any_scene, mix=LAST_MIX)


def finder_batch(step: int, _work: Path) -> tuple[Array, Array]:
    rng = np.random.default_rng([5, step])
    if step > FINDER_SECOND_FROM:
        draws = [(_second_scene, 0.6)] * 8 + [(diceless_scene, 0.15)] * 2 + [(likeness_scene, 0.1)]
    else:
        draws = [(_dice_scene, 0.6)] * 7 + [(diceless_scene, 0.15)] * 2 + [(likeness_scene, 0.2)] * 2
    scenes = [drawn(draw, _seed(step, new_scenes, rng)) for draw, new_scenes in draws]
    return patches.batch_of([(scene, lessons.any_shot(scene, rng, fair=0.3)) for scene in scenes] * 3, rng)


def examiner_batch(step: int, work: Path) -> tuple[Array, Array]:
    """The look-alikes include the mistakes of the finder that this round starts from."""
    rng, made = np.random.default_rng([6, step]), list[Lesson]()
    shares: list[tuple[Draw, float, int]] = [(_dice_scene, 0.8, 72), (likeness_scene, 0.35, 86)]
    if step > EXAMINER_SECOND_FROM:
        shares = [(_second_scene, 0.8, 78), (likeness_scene, 0.2, 86)]
    if step > LAST_FROM:
        shares = [(_last_scene, 0.5, 78), (likeness_scene, 0.15, 86)]
    scout = work / "finder.onnx"
    for draw, new_scenes, until in [*shares, (diceless_scene, 0.2, CROPS)]:
        while len(made) < until:
            seed = _seed(step, new_scenes, rng)
            made += crops.of_a_scene(draw, seed, scout, rng, most_dice=10, most_mistakes=3, squeezed=True)
    pictures, targets = zip(*made[:CROPS], strict=True)
    return tensors.examiner_input(list(pictures)), np.array(targets, np.float32)


def _seed(step: int, new_scenes: float, rng: Generator) -> int:
    return 4 * FIRST_SEED + int(step * new_scenes) + int(rng.integers(POOL // 3 if step > LAST_FROM else POOL))
