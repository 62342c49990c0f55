"""Paint a stage's empty tray, its walls and its tower."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Frame
from vision.render import paint, surfaces
from vision.render.film.stage import CORNERS, MATERIALS, Stage

RIM = 0.7


def empty_tray(stage: Stage) -> Frame:
    rng = np.random.default_rng(stage.seed)
    size = stage.camera.die_pixels
    table = _laid(stage, MATERIALS[str(rng.choice(["wood", "wood", "card", "cloth"]))](rng, stage.camera.shape, size))
    floor = _laid(stage, stage.floor(rng, stage.camera.shape, size))
    inside = np.zeros(stage.camera.shape, np.uint8)
    paint.fill(inside, _outline(stage, stage.reach, 0), 1.0)
    if stage.wall or rng.random() < 0.5:
        floor = paint.mixed(table, floor, paint.to_canvas(inside))
    if stage.wall:
        floor = _walled(stage, floor, rng)
    light = np.exp(paint.noise(rng, floor.shape, size * rng.uniform(8, 20)) * rng.uniform(0, 0.15))
    return paint.to_bytes(paint.scaled(floor, light))


def tower(stage: Stage) -> tuple[Frame, Array]:
    """The tower, and where it is in the picture."""
    picture = np.zeros((*stage.camera.shape, 3), np.uint8)
    mask = np.zeros(stage.camera.shape, np.uint8)
    if stage.tower is not None:
        colour = surfaces.base_colour(np.random.default_rng([stage.seed, 1]))
        places = stage.camera.project(stage.tower_corners)[0].astype(np.float32)
        picture[:] = paint.ink(colour * 0.7)
        paint.fill(picture, cv2.convexHull(places[1::2].copy())[:, 0], colour * 0.25)
        paint.fill(mask, cv2.convexHull(places)[:, 0], 1.0)
    return picture, mask


def opening(stage: Stage) -> Array:
    """Where the inside of the tray shows, from 0 to 1. To a tilted camera, the near wall hides a strip of it."""
    inside = np.zeros(stage.camera.shape, np.uint8)
    paint.fill(inside, _outline(stage, stage.reach, stage.wall), 1.0)
    return paint.to_canvas(inside)


def _laid(stage: Stage, texture: Array) -> Array:
    """A texture as the camera sees it on the floor."""
    whole = np.array(texture.shape[1::-1])
    seen = _outline(stage, whole / 2 / stage.camera.die_pixels, 0)
    matrix = cv2.getPerspectiveTransform(((CORNERS + 1) / 2 * whole).astype(np.float32), seen.astype(np.float32))
    return cv2.warpPerspective(texture, matrix, tuple(whole), borderMode=cv2.BORDER_REFLECT)


def _outline(stage: Stage, reach: Array, height: float, shift: Array | float = 0) -> Array:
    return stage.camera.project(np.column_stack([CORNERS * reach + shift, np.full(4, height)]))[0]


def _walled(stage: Stage, floor: Array, rng: Generator) -> Array:
    lamp, size = stage.lamps[0], stage.camera.die_pixels
    lit = np.zeros(stage.camera.shape, np.uint8)
    paint.fill(lit, _outline(stage, stage.reach, 0, -lamp.direction[:2] / lamp.direction[2] * stage.wall), 1.0)
    shadow = paint.soften(1 - paint.to_canvas(lit), size * rng.uniform(0.05, 0.4))
    picture = paint.to_bytes(paint.scaled(floor, 1 - shadow * lamp.power * 0.8))
    colour = surfaces.base_colour(rng) if rng.random() < 0.5 else paint.hsv(0.07, 0.55, rng.uniform(0.3, 0.8))
    foot, top = (_outline(stage, stage.reach, height) for height in (0, stage.wall))
    outer = _outline(stage, stage.reach + RIM, stage.wall)
    for near, far, shades in ((foot, top, rng.uniform(0.45, 0.9, 4)), (top, outer, np.ones(4))):
        for corner, shade in enumerate(shades):
            paint.fill(
                picture, np.array([near[corner - 1], near[corner], far[corner], far[corner - 1]]), colour * shade
            )
    return paint.to_canvas(picture)
