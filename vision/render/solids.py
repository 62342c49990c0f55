"""Draw a slab with any outline and any top: a domino, a brick, a chip, or a die seen from straight above."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render import paint
from vision.render.cube import Cube, Lamp, pip_centres

UNIT = 40  # pixels of a plan for each edge of a die
MARGIN = 4
LEVEL = 0.5  # the relief of a flat top


@dataclass(frozen=True)
class Solid:
    """A plan, seen from above, to be painted on. Places are in edges of a die, from the middle."""

    colour: Array
    outline: Array
    relief: Array
    side: Array  # the colour of its sides
    thickness: float

    @classmethod
    def slab(cls, width: float, height: float, rounding: float, colour: Array, thickness: float) -> "Solid":
        shape = round(height * UNIT) + 2 * MARGIN, round(width * UNIT) + 2 * MARGIN
        y, x = np.indices(shape, np.float32)
        beyond_x = np.maximum(np.abs(x - (shape[1] - 1) / 2) - (width / 2 - rounding) * UNIT, 0)
        beyond_y = np.maximum(np.abs(y - (shape[0] - 1) / 2) - (height / 2 - rounding) * UNIT, 0)
        outline = paint.to_bytes(np.clip(rounding * UNIT + 1 - np.hypot(beyond_x, beyond_y), 0, 1))
        relief = np.full(shape, 255 * LEVEL, np.uint8)
        return cls(paint.to_bytes(paint.flat(shape, colour)), outline, relief, colour, thickness)

    def at(self, place: Array) -> Array:
        """The plan's pixel for a place."""
        return np.asarray((np.array(self.outline.shape[::-1]) - 1) / 2 + place * UNIT)

    def dot(self, place: Array, radius: float, colour: Array, depth: float = 0.0) -> None:
        paint.disc(self.colour, self.at(place), radius * UNIT, colour)
        for ring in (1.0, 0.7, 0.4):
            paint.disc(self.relief, self.at(place), radius * UNIT * ring, LEVEL - depth * (1.3 - ring) / 2)

    def drill(self, place: Array, radius: float) -> None:
        paint.disc(self.outline, self.at(place), radius * UNIT, 0.0)


def die_slab(cube: Cube, rng: Generator) -> Solid:
    """A die drawn as its look-alikes are, so that a net cannot tell them apart by how they were drawn."""
    make = cube.make
    solid = Solid.slab(1, 1, make.edge_radius * rng.random(), make.body, 1)
    if rng.random() < 0.45:  # a round face, whose corners fall away
        solid.colour[:] = paint.to_bytes(make.body[None, None] * rng.uniform(0.5, 1.05))
        paint.disc(solid.colour, solid.at(np.zeros(2)), UNIT * rng.uniform(0.45, 0.53), make.body)
    radius = make.pip_radius * (make.one_scale if cube.face == 1 else 1) / 2
    red = make.red_pip is not None and cube.face in make.red_faces
    for pip in pip_centres(cube.face, make):
        solid.dot(pip / 2, radius, make.red_pip if red and make.red_pip is not None else make.pip, make.dimple)
    return solid


def draw_solid(
    canvas: Array, solid: Solid, top: Array, size: float, turn: Array, lamps: list[Lamp], rng: Generator
) -> Array:
    """The canvas with a solid on it. `top` is where the middle of its top lies."""
    linear = turn[:2, :2] * size / UNIT
    place = np.column_stack([linear, top - linear @ solid.at(np.zeros(2))])
    shape = canvas.shape[1::-1]
    cover = paint.to_canvas(cv2.warpAffine(solid.outline, place, shape))
    down = -turn[:2, 2] * size * solid.thickness
    sides = _swept(cover, down)
    for lamp in lamps[:1]:
        cast = -lamp.direction[:2] / lamp.direction[2] * size * solid.thickness
        shadow = paint.soften(_swept(sides, cast), size * rng.uniform(0.02, 0.2))
        canvas = paint.scaled(canvas, 1 - shadow * rng.uniform(0.1, 0.6))
    canvas = paint.mixed(canvas, paint.flat(canvas.shape, solid.side * rng.uniform(0.4, 1.05)), sides)
    lit = cv2.warpAffine(_lit(solid, turn, lamps, rng), place, shape, borderMode=cv2.BORDER_REPLICATE)
    return paint.mixed(canvas, lit, cover)


def _swept(mask: Array, along: Array) -> Array:
    """All that the mask covers as it moves along a line."""
    for part in (0.5, 0.25, 0.125, 0.125):
        step = np.column_stack([np.eye(2), along * part])
        mask = np.maximum(mask, cv2.warpAffine(mask, step, mask.shape[::-1]))
    return mask


def _lit(solid: Solid, turn: Array, lamps: list[Lamp], rng: Generator) -> Array:
    bevel = paint.soften(paint.to_canvas(solid.outline), rng.uniform(0.5, 2.2)) * min(1.0, 4 * float(solid.thickness))
    height = paint.soften(paint.to_canvas(solid.relief), 0.9) * 7 + bevel * rng.uniform(0, 9)
    slopes = [-cv2.Sobel(height, cv2.CV_32F, x, 1 - x, scale=1 / 8) for x in (1, 0)]
    normal = np.dstack([*slopes, np.ones_like(height)])
    normal = normal / np.linalg.norm(normal, axis=2, keepdims=True)
    curved = np.clip((1 - normal[..., 2]) * 30, 0, 1)
    light = np.full_like(height, 1 - sum(lamp.power for lamp in lamps))
    shine = np.zeros_like(height)
    for lamp in lamps:
        direction = (lamp.direction @ turn).astype(np.float32)
        light += lamp.power / max(0.55, float(direction[2])) * np.maximum(normal @ direction, 0)
        halfway = direction + turn[2].astype(np.float32)
        shine += np.exp((normal @ (halfway / np.linalg.norm(halfway)) - 1) * lamp.sharpness / 3) * curved
    light *= 1 + paint.noise(rng, height.shape, UNIT * rng.uniform(0.1, 1)) * rng.uniform(0, 0.1)
    return np.asarray(paint.scaled(paint.to_canvas(solid.colour), light) + shine[..., None] * rng.uniform(0, 0.8))
