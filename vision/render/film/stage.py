"""What stays the same throughout a film: the tray, the camera, the lamps, the dice and the players."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render import paint, surfaces
from vision.render.cube import Lamp, turn_of
from vision.render.film.hands import JointedHand
from vision.render.makes import Make, legible_make
from vision.render.scene import any_lamps

Surface = Callable[[Generator, tuple[int, int], float], Array]
MATERIALS: dict[str, Surface] = {
    "felt": surfaces.felt,
    "wood": surfaces.wood,
    "card": surfaces.plain,
    "cloth": surfaces.cloth,
}
FRAME_RATES = (10, 15, 20, 24, 30, 30, 30, 60)
PLAYERS = 4
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], float)


@dataclass(frozen=True)
class Pinhole:
    """A camera that looks at the middle of the tray."""

    shape: tuple[int, int]  # the picture's height and width
    turn: Array  # 3 x 3, from the table's axes to the camera's
    distance: float
    die_pixels: float  # a die's edge, in the middle of the tray

    def project(self, points: Array) -> tuple[Array, Array]:
        """Where points (n x 3) fall in the picture, and the pixels to an edge at each."""
        seen = points @ self.turn.T
        scale = self.die_pixels * self.distance / np.maximum(self.distance - seen[:, 2], 0.25 * self.distance)
        return seen[:, :2] * scale[:, None] + np.array(self.shape[::-1]) / 2, scale

    def turn_at(self, point: Array) -> Array:
        """From the table's axes to those of the ray through a point."""
        seen = self.turn @ point
        return np.asarray(turn_of(np.arctan(seen[:2] / (self.distance - seen[2])), 0) @ self.turn)

    def shows(self, points: Array, margin: float = 0) -> bool:
        """Whether all the points are in the picture, by `margin` edges."""
        places, scale = self.project(points)
        inset = margin * scale[:, None]
        return bool(np.all((places >= inset) & (places <= np.array(self.shape[::-1]) - inset)))


@dataclass(frozen=True)
class Stage:
    """One family's table."""

    camera: Pinhole
    fps: float
    material: str  # of the tray's floor
    floor: Surface
    reach: Array  # half the tray's width and depth
    wall: float  # its height, or 0 for a mat
    tower: Array | None  # where a dice tower's mouth is
    lamps: list[Lamp]
    makes: list[Make]  # each player's dice
    hands: list[JointedHand]
    grain: float  # the sensor's noise, in grey levels
    softness: float  # the lens's blur, in pixels
    seed: int  # of whatever is painted

    @property
    def tower_corners(self) -> Array:
        """Those of its foot and of its top, by turns."""
        assert self.tower is not None
        x, y = self.tower
        return np.array(list(product((x, x + np.sign(x) * 4), (y - 2, y + 2), (0, 8))))

    @classmethod
    def any(cls, rng: Generator, shape: tuple[int, int] = (360, 640), die_pixels: float | None = None) -> "Stage":
        tilt = paint.any_heading(rng) * np.radians(rng.uniform(0, 12) if rng.random() < 0.6 else rng.uniform(12, 30))
        size = die_pixels or rng.uniform(25, 34)
        camera = Pinhole(shape, turn_of(tilt, rng.normal(0, 0.06)), max(shape) / size * rng.uniform(1, 1.8) + 8, size)
        reach = np.array(shape[::-1]) / size / 2
        while not camera.shows(np.column_stack([CORNERS * reach, np.ones(4)])):
            reach = reach * 0.97
        material = str(rng.choice([*MATERIALS, "felt"]))
        side = rng.choice([-1, 1])
        return cls(
            camera=camera,
            fps=float(rng.choice(FRAME_RATES)),
            material=material,
            floor=MATERIALS[material],
            reach=reach * rng.uniform(0.88, 1),
            wall=rng.uniform(1.2, 2.5) if rng.random() < 0.75 else 0.0,
            tower=np.array([side * (reach[0] - 2.5), rng.uniform(-1, 1)]) if rng.random() < 0.25 else None,
            lamps=any_lamps(rng),
            makes=_any_makes(rng),
            hands=[JointedHand.any(rng) for _ in range(PLAYERS)],
            grain=rng.uniform(0.5, 4),
            softness=rng.uniform(0.3, 0.9),
            seed=int(rng.integers(2**31)),
        )


def _any_makes(rng: Generator) -> list[Make]:
    """All alike, or each player's in a colour of their own."""
    make = legible_make(rng)
    if rng.random() < 0.55:
        return [make] * PLAYERS
    colours = [paint.whitish(rng), *(paint.bright_colour(rng) for _ in range(PLAYERS - 1))]
    return [_in_colour(make, body) for body in colours]


def _in_colour(make: Make, body: Array) -> Make:
    """Pale dice are solid with black pips, and dark ones have white pips."""
    if body @ paint.LUMA > 0.5:
        return replace(make, body=body, pip=np.full(3, 0.06, np.float32), vein=None, red_pip=None, clarity=0)
    return replace(make, body=body, pip=np.full(3, 0.95, np.float32), vein=None, red_pip=None)
