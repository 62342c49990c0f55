"""Draw one die by casting rays at a rounded cube. Axes: x right, y down, z towards the camera."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.geometry import heading
from vision.render import logos, paint
from vision.render.makes import Make

F = np.float32


@dataclass(frozen=True)
class Lamp:
    """The light on a rendered scene."""

    direction: Array  # unit vector towards the lamp
    power: float
    sharpness: float  # of its highlights


@dataclass(frozen=True)
class Cube:
    """A rendered die, and how it lies."""

    face: int
    centre: Array
    size: float  # edge, in pixels
    turn: Array  # 3 x 3, from the die's axes to the camera's
    make: Make
    emblem: bool = False  # a logo in place of the top face's pips
    logo: Callable[[Generator], Array] = logos.lines
    as_slab: bool = False  # drawn by `solids`
    glare: float = 0.0
    streak: float = 0.0  # the sharp image of a lamp in a top face that is not quite flat
    gleam: float = 0.0  # the same, bent round the pips
    whirl: float = 0.0  # degrees that it spins while the shutter is open
    sides: tuple[int, int] | None = None  # the faces on its first two axes, if not left to chance

    def on_top(self, spots: Array) -> Array:
        """Picture positions of points (n x 2, in half edges) on the top face."""
        return np.asarray(self.centre + self.size / 2 * (spots @ self.turn[:2, :2].T + self.turn[:2, 2]))


def turn_of(tilt: Array, spin: float) -> Array:
    """Spin about the vertical, then lean the top towards `tilt` (radians, in the picture's plane)."""
    lean = cv2.Rodrigues(np.array([-tilt[1], tilt[0], 0.0]))[0]
    return np.asarray(lean @ cv2.Rodrigues(np.array([0.0, 0.0, spin]))[0])


def draw_cube(canvas: Array, cube: Cube, lamps: list[Lamp], rng: Generator) -> Array:
    """Draw it on the canvas, and give the share of each pixel that it covers."""
    covered = np.zeros(canvas.shape[:2], F)
    half = cube.size / 2
    reach = np.minimum(np.abs(cube.turn[:2]).sum(axis=1), cube.make.ball_radius) * half + 2
    left, top = np.maximum(cube.centre - reach, 0).astype(int)
    right, bottom = np.minimum(cube.centre + reach + 1, canvas.shape[1::-1]).astype(int)
    if right - left < 2 or bottom - top < 2:
        return covered
    patch = canvas[top:bottom, left:right]
    xs = ((np.arange(left, right) - cube.centre[0]) / half).astype(F)
    ys = ((np.arange(top, bottom) - cube.centre[1]) / half).astype(F)
    turn = cube.turn.astype(F)
    origin = (turn[0, :, None, None] * xs + turn[1, :, None, None] * ys[:, None]).reshape(3, -1)
    spot, normal, miss = _cast(origin, -turn[2], cube.make)
    colour = _shade(cube, spot, normal, patch, lamps, rng)
    cover = np.clip(1.1 - miss * half, 0, 1).reshape(patch.shape[:2])
    patch[:] = paint.mixed(patch, colour.T.reshape(patch.shape), cover)
    covered[top:bottom, left:right] = cover
    if cube.whirl:
        axis = (cube.centre[0] - left, cube.centre[1] - top)
        turns = [cv2.getRotationMatrix2D(axis, angle, 1) for angle in np.linspace(-0.5, 0.5, 9) * cube.whirl]
        smear = [cv2.warpAffine(patch, turn, patch.shape[1::-1], borderMode=cv2.BORDER_REPLICATE) for turn in turns]
        patch[:] = paint.mixed(patch, np.mean(smear, axis=0), paint.soften(cover, 1))
    return covered


def _length(vectors: Array) -> Array:
    return np.asarray(np.sqrt((vectors * vectors).sum(axis=0)) + F(1e-6))


def _inverse(ray: Array) -> Array:
    return np.asarray(1 / np.where(np.abs(ray) < 1e-4, F(1e-4), ray))[:, None]


def _cast(origin: Array, ray: Array, make: Make) -> tuple[Array, Array, Array]:
    """Where each ray lands, the normal there, and by how much it misses."""
    inverse = _inverse(ray)
    along = (-origin * inverse - np.abs(inverse)).max(axis=0)
    ball = -np.sqrt(np.maximum(F(make.ball_radius**2) - (origin * origin).sum(axis=0), 0))
    along = np.clip(np.maximum(along, ball), -2, 2)
    core = F(1 - make.edge_radius)
    miss = np.full_like(along, 9)
    for _ in range(5):
        spot = origin + ray[:, None] * along
        beyond = spot - np.clip(spot, -core, core)
        to_box, to_ball = _length(beyond) - F(make.edge_radius), _length(spot) - F(make.ball_radius)
        gap = np.maximum(to_box, to_ball)
        miss = np.minimum(miss, gap)
        along = along + gap * F(1.3)
    roundness = np.clip((to_ball - to_box) * 18 + 1, 0, 1)
    normal = beyond / _length(beyond) * (1 - roundness) + spot / _length(spot) * roundness
    return spot, normal / _length(normal), miss


def pip_centres(face: int, make: Make) -> Array:
    far = max(make.pip_spread * make.low_squeeze, make.pip_radius * 1.6) if face < 5 else make.pip_spread
    if face == 2 and make.square_two:
        return np.array([(-far, 0), (far, 0)], F) * F(0.85)
    pair, other = [(-far, -far), (far, far)], [(-far, far), (far, -far)]
    column = max(far * make.six_squeeze, make.pip_radius * 1.1)
    six = [(x * column, y * far * 1.06) for x in (-1, 1) for y in (-1, 0, 1)]
    middle = [(0.0, 0.0)]
    return np.array([middle, pair, pair + middle, pair + other, pair + other + middle, six][face - 1], F)


def _pips(spot: Array, faces: list[int], make: Make, softness: float) -> tuple[Array, Array, Array]:
    """For points on the cube: how much is pip, the offset from the pip's centre in radii, and the face."""
    cover, offset = np.zeros(spot.shape[1], F), np.zeros_like(spot)
    shown = np.zeros(spot.shape[1], np.int8)
    far = np.abs(spot)
    furthest = far.max(axis=0)
    for axis, face in enumerate(faces):
        here = np.flatnonzero(far[axis] == furthest)
        across, down = (axis + 1) % 3, (axis + 2) % 3
        centres = pip_centres(face, make)
        radius = F(make.pip_radius * (make.one_scale if face == 1 else 1))
        u, v = spot[across, here], spot[down, here]
        nearest = ((u - centres[:, :1]) ** 2 + (v - centres[:, 1:]) ** 2).argmin(axis=0)
        u, v = u - centres[nearest, 0], v - centres[nearest, 1]
        cover[here] = np.clip((radius - np.sqrt(u * u + v * v)) / softness + 0.5, 0, 1)
        offset[across, here], offset[down, here], shown[here] = u / radius, v / radius, face
    return cover, offset, shown


def _any_sides(top: int, rng: Generator) -> tuple[int, int]:
    first = int(rng.choice([face for face in range(1, 7) if face not in (top, 7 - top)]))
    second = int(rng.choice([face for face in range(1, 7) if face not in (top, 7 - top, first, 7 - first)]))
    return first, second


def _shade(cube: Cube, spot: Array, normal: Array, under: Array, lamps: list[Lamp], rng: Generator) -> Array:
    make, shape, turn = cube.make, under.shape[:2], cube.turn.astype(F)
    faces = [*(cube.sides or _any_sides(cube.face, rng)), cube.face]
    cover, offset, shown = _pips(spot, faces, make, 2.4 / cube.size)
    if cube.emblem:
        on_top = shown == cube.face
        logo = cube.logo(rng)
        x, y = np.clip(spot[:2, on_top] * 24 + 24, 0, 47).astype(int)
        cover[on_top], offset[:, on_top] = logo[y, x] / F(255), 0
    colour = _body(cube, shape, rng)
    if make.clarity:
        colour = _see_through(cube, colour, spot, normal, faces, under, rng)
    pip = np.repeat(make.pip[:, None], cover.size, axis=1)
    if make.red_pip is not None:
        pip[:, np.isin(shown, make.red_faces)] = make.red_pip[:, None]
    pip *= 1 - F(make.rim) * (np.minimum((offset * offset).sum(axis=0), 1) - F(0.3))
    paint_left = 1 - F(make.wear) * np.clip(paint.noise(rng, shape, cube.size / 7).ravel(), 0, 1.4)
    colour += (pip - colour) * (cover * paint_left)

    normal = normal - offset * (cover * F(make.dimple))
    normal = turn @ (normal / _length(normal))
    upright = np.clip(turn[:, 2] @ normal, 0, 1)
    ambient = 1 - sum(lamp.power for lamp in lamps)
    side_light = F(rng.uniform(0.4, 0.95))
    light = F(ambient) * (side_light + (1 - side_light) * upright)
    shine = np.zeros_like(light)
    for lamp in lamps:
        direction = lamp.direction.astype(F)
        light += F(lamp.power / max(0.55, float(direction @ turn[:, 2]))) * np.maximum(direction @ normal, 0)
        halfway = direction + np.array([0, 0, 1], F)
        closeness = (halfway / np.linalg.norm(halfway)) @ normal
        # A flat face would mirror the lamp all over or not at all; `glare` stands for that.
        curved = np.maximum(cover * F(min(1, make.dimple * 2)), np.clip((1 - upright) * 30, 0, 1))
        shine += np.exp(np.maximum((closeness - 1) * F(lamp.sharpness), -20)) * curved
    colour = colour * light + shine * F(make.gloss)
    if cube.glare:
        sheen = np.clip(0.7 + 0.4 * paint.noise(rng, shape, cube.size * rng.uniform(0.3, 1.2)).ravel(), 0, 1.2)
        colour += (1 - colour) * (sheen * upright**12 * (1 - cover * F(rng.random())) * F(cube.glare))
    if cube.streak:
        colour += (1 - colour) * (_streak(spot[:2], cover, rng) * upright**12 * F(cube.streak))
    if cube.gleam:
        image = _gleam(spot[:2], pip_centres(cube.face, make), make.pip_radius, rng)
        image = image * (1 - cover * rng.uniform(0.7, 1))
        colour += (1 - colour) * (image * upright**12 * cube.gleam)
    return np.ascontiguousarray(colour.T, F).T


def _streak(spot: Array, cover: Array, rng: Generator) -> Array:
    """A lamp's reflection runs along a contour of the face, which dips round the pips."""
    middle, bend = rng.normal(0, 0.5, (2, 1)).astype(F), rng.normal(0, 1, (2, 2)).astype(F)
    contour = _length(bend @ (spot - middle)) + F(rng.uniform(0, 0.25)) * np.sin(spot[0] * 5 + middle[0]) * np.sin(
        spot[1] * 5
    )
    band = np.abs(contour - F(rng.uniform(0, 1))) / F(paint.log_uniform(rng, 0.05, 0.4))
    patchy = np.clip(F(rng.uniform(0.4, 1.6)) + rng.normal(0, 1, 2).astype(F) @ spot, 0, 1)
    return np.asarray(np.clip(1.5 - band, 0, 1) * patchy * (1 - cover * F(rng.uniform(0.6, 1))))


def _gleam(spot: Array, pips: Array, pip_radius: float, rng: Generator) -> Array:
    """How much of the lamp shows at each point (2 x n) of the face: rings, hooks and threads between the pips.

    Moulded faces sag, most of all round the pips, and so bend its image.
    """
    slope = spot * rng.uniform(-0.3, 1) + spot**5 * rng.uniform(0.5, 4)
    away = spot[:, None] - pips.T[:, :, None]
    reach = pip_radius * rng.uniform(1, 2.2)
    sag = away / reach * np.exp(-(away**2).sum(axis=0) / (2 * reach**2))
    slope += sag.sum(axis=1) * paint.log_uniform(rng, 0.3, 3)
    slope += np.sin(rng.normal(0, 3, (2, 2)) @ spot + rng.uniform(0, 6, (2, 1))) * rng.uniform(0, 0.15)
    slope -= rng.normal(0, 0.35, (2, 1))
    if rng.random() < 0.45:  # a round shade or a ring light
        off = np.abs(np.hypot(*slope) - rng.uniform(0, 0.9))
        return np.asarray(np.clip(1.4 - off / paint.log_uniform(rng, 0.05, 0.22), 0, 1))
    along, across = (heading(angle) @ slope for angle in rng.uniform(0, np.pi) + np.array([0, np.pi / 2]))
    tube = np.clip(1.4 - np.abs(across) / paint.log_uniform(rng, 0.06, 0.35), 0, 1)
    return np.asarray(tube * np.clip(3 - 3 * np.abs(along) / rng.uniform(0.5, 3), 0, 1))


def _body(cube: Cube, shape: tuple[int, ...], rng: Generator) -> Array:
    make = cube.make
    colour = np.repeat(make.body[:, None], shape[0] * shape[1], axis=1)
    if make.vein is not None:
        cell = max(1.0, make.vein_cell * cube.size / 40)
        swirl = paint.noise(rng, shape, cell, paint.log_uniform(rng, 0.5, 3))
        swirl = np.sin(swirl * F(rng.uniform(0.7, 3)) + F(0.5) * paint.noise(rng, shape, max(1.0, cell / 3)))
        share = np.clip(swirl.ravel() * F(rng.uniform(0.3, 1)) + F(rng.uniform(0.1, 0.5)), 0, 1)
        colour += (make.vein[:, None] - colour) * (share * F(min(1, 0.4 + make.vein_cell / 20)))
    return colour


def _see_through(
    cube: Cube, colour: Array, spot: Array, normal: Array, faces: list[int], under: Array, rng: Generator
) -> Array:
    """Tinted plastic: the table and the far pips show through, bent and coloured."""
    make = cube.make
    ray = (-cube.turn[2] * (1, 1, rng.uniform(1.2, 2))).astype(F)
    ray[:2] += rng.normal(0, 0.07, 2).astype(F)
    inverse = _inverse(ray)
    depth = np.clip((-spot * inverse + np.abs(inverse)).min(axis=0), 0, 3)
    ghost = _pips(spot + ray[:, None] * depth, [7 - face for face in faces], make, rng.uniform(0.08, 0.3))[0]
    tint = (make.body / (make.body.max() + F(0.05)))[:, None]
    table = under.reshape(-1, 3).T
    through = tint * (table * F(rng.uniform(0.3, 1)) + F(0.08))
    lit = make.pip[:, None] * (tint * F(rng.uniform(*make.underside)) + F(rng.uniform(0, 0.1)))
    through += (lit - through) * ghost
    inner = 1 + F(rng.uniform(0, 0.35)) * paint.noise(rng, under.shape, cube.size / rng.uniform(2, 6)).ravel()
    rim = 1 + F(rng.uniform(-0.7, 0.9)) * np.clip((1 - np.abs(normal).max(axis=0)) * 6, 0, 1)
    return np.asarray((colour + (through - colour) * F(make.clarity)) * (inner * rim))
