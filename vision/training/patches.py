"""The finder's lessons: patches of drawn scenes, and what each cell should say."""

from pathlib import Path

import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Frame
from vision.reader import tensors
from vision.render import paint
from vision.render.lens import through_a_lens
from vision.render.scene import Still, any_scene
from vision.training.lessons import NO_FACE, any_linear, drawn, legible, picks, pips_show

PATCH = 80


def finder_batch(step: int, _work: Path) -> tuple[Array, Array]:
    """Patches, and for each cell: heat, heat's weight, place's weight, shift (2), log size, face."""
    rng = np.random.default_rng([1, step])
    scenes = [drawn(*pick) for pick in picks(step, rng, any_scene, 9, 4)]
    shots = [(scene, through_a_lens(scene.picture, rng, scene.size)) for scene in scenes]
    return batch_of(shots * 2, rng)


def batch_of(shots: list[tuple[Still, Frame]], rng: Generator) -> tuple[Array, Array]:
    """One patch from each shot of a scene."""
    patches, targets = zip(*(_finder_patch(*shot, rng) for shot in shots), strict=True)
    return tensors.finder_input(np.stack(patches)), np.stack(targets)


def _finder_patch(scene: Still, picture: Frame, rng: Generator) -> tuple[Frame, Array]:
    low, high = tensors.FINDER_SIZES
    size = paint.log_uniform(rng, low * 1.1, high * 0.92) if rng.random() < 0.88 else paint.log_uniform(rng, high, 90)
    zoom = size / scene.size
    linear = any_linear(rng, scene, zoom)
    side = scene.picture.shape[0]
    centre = side / 2 + rng.uniform(-1, 1, 2) * max(10, (side - PATCH / zoom) / 2)
    patch = tensors.cut(picture, centre, linear, PATCH)
    cells = PATCH // tensors.STRIDE
    y, x = np.mgrid[:cells, :cells]
    target = np.zeros((7, cells, cells), np.float32)
    target[1], target[6] = 1, NO_FACE
    for die in scene.dice:
        edge = die.size * zoom
        at = linear @ (die.centre - centre) / tensors.STRIDE + (cells - 1) / 2
        distance = np.hypot(x - at[0], y - at[1])
        inside = min(at.min() + 0.5, cells - 0.5 - at.max()) > 0.1 * edge / tensors.STRIDE
        if not (inside and die.seen > 0.45 and low * 0.9 < edge < high * 1.1 and pips_show(picture, die)):
            target[1][distance < max(1.3, 0.22 * edge / tensors.STRIDE)] = 0
            continue
        bump = np.exp(-(distance**2 - distance.min() ** 2) / (2 * (edge / tensors.STRIDE / 5.5) ** 2))
        mine = (bump > target[0]) & (bump > 0.2)
        target[0] = np.maximum(target[0], bump)
        target[2:6, mine] = bump[mine], (at[0] - x)[mine], (at[1] - y)[mine], np.full(mine.sum(), np.log(edge))
        target[6, mine] = legible(die)
    target[5] -= np.log(tensors.FINDER_SIZE)
    return patch, target
