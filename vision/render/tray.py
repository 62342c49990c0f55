"""A whole dice tray as a fixed camera sees it, and throws into it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Frame
from vision.render import paint, surfaces
from vision.render.cube import Cube, Lamp, turn_of
from vision.render.makes import Make, any_make, legible_make
from vision.render.scene import Viewpoint, any_lamps, draw_dice, scatter

FPS = 20
CLEAR_FRAMES = 23  # over a second, or the watcher might take the new dice for the old ones, knocked
TUMBLE_FRAMES, REST_FRAMES = 7, 12


@dataclass(frozen=True)
class Tray:
    """A rendered tray, with its dice's make and its lamp."""

    floor: Array
    make: Make
    size: float
    lamps: list[Lamp]
    view: Viewpoint

    @classmethod
    def of_the_demo(cls, shape: tuple[int, int] = (450, 800)) -> "Tray":
        rng, size = np.random.default_rng(1), shape[0] / 9.5
        grain = 1 + paint.noise(rng, shape, 1.5) * 0.03 + paint.noise(rng, shape, 200) * 0.04
        floor = _walled(paint.scaled(paint.flat(shape, paint.hsv(0.42, 0.75, 0.42)), grain), paint.hsv(0.07, 0.6, 0.45))
        make = Make(paint.hsv(0.12, 0.06, 0.97), paint.hsv(0, 0, 0.08), ball_radius=1.52, pip_radius=0.19)
        lamp = Lamp(np.array([-0.35, -0.35, 0.87]), 0.45, 60)
        return cls(
            floor, make, size, [lamp], Viewpoint(np.array(shape[::-1]) / 2, np.array([0, -0.12]), 0.5 / shape[1])
        )

    @classmethod
    def any(cls, rng: Generator, shape: tuple[int, int], *, harsh: bool = False) -> "Tray":
        """Dice of any make whose pips stand out, in a plain, felt or wooden tray of any colour, seen from above.

        A `harsh` one may have faint pips, and cork, carpet or terrazzo in place of felt.
        """
        size = shape[0] / rng.uniform(8, 15)
        make = any_make(rng) if harsh else legible_make(rng)
        painters = (surfaces.plain, surfaces.grainy if harsh else surfaces.felt, surfaces.wood)
        floor = painters[rng.integers(3)](rng, shape, size)
        pitch = paint.any_heading(rng) * np.radians(rng.uniform(0, 10))
        view = Viewpoint(np.array(shape[::-1]) / 2, pitch, np.radians(rng.uniform(15, 40)) / shape[1])
        return cls(_walled(floor, surfaces.base_colour(rng)), make, size, any_lamps(rng), view)

    @cached_property
    def empty(self) -> Frame:
        return paint.to_bytes(self.floor)

    def lay(self, faces: Sequence[int], rng: Generator) -> list[Cube]:
        """Where the dice come to rest. So many that they would not fit are drawn smaller."""
        size = self.size * min(1, (24 / len(faces)) ** 0.5)
        places = scatter(rng, self.floor.shape, [size] * len(faces), 0.15, len(self.floor) * 0.05 + size * 1.1)
        return [
            Cube(face, centre, size, turn_of(self.view.tilt_at(centre), spin), self.make)
            for face, (centre, spin) in zip(faces, places, strict=False)
        ]

    def picture(self, cubes: Sequence[Cube]) -> Frame:
        far_to_near = sorted(cubes, key=lambda cube: -self.view.depth_at(cube.centre))
        return paint.to_bytes(draw_dice(self.floor, far_to_near, self.lamps, np.random.default_rng(0)))

    def tumble(self, cubes: Sequence[Cube], rng: Generator, frames: int, lying: Sequence[Cube] = ()) -> Iterator[Frame]:
        """The dice rolling in from one side, up to but not including their rest."""
        hand = np.array([self.floor.shape[1] * rng.integers(2), len(self.floor) * rng.uniform(0.3, 0.7)])
        rolls = rng.normal(0, 4, (len(cubes), 3))
        for left in np.linspace(1, 0.3, frames) ** 2:
            rolling = [
                replace(
                    cube,
                    centre=cube.centre + (hand - cube.centre) * left,
                    turn=cv2.Rodrigues(roll * left)[0] @ cube.turn,
                )
                for cube, roll in zip(cubes, rolls, strict=True)
            ]
            yield self.picture([*lying, *rolling])

    def film(self, faces: Sequence[int], rng: Generator) -> Iterator[Frame]:
        """A cleared tray, a throw, and the dice at rest, at FPS frames a second."""
        cubes = self.lay(faces, rng)
        yield from [self.empty] * CLEAR_FRAMES
        yield from self.tumble(cubes, rng, TUMBLE_FRAMES)
        yield from [self.picture(cubes)] * REST_FRAMES


def _walled(floor: Array, colour: Array) -> Array:
    wall = np.ones(floor.shape[:2], np.float32)
    width = len(floor) // 22
    wall[width:-width, width:-width] = 0
    shaded = paint.scaled(floor, 1 - 0.7 * paint.soften(wall, width * 0.7))
    return paint.mixed(shaded, paint.flat(floor.shape, colour), paint.soften(wall, 0.9))
