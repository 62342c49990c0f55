"""Lay dice on a table, light them, and say what is where."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Frame
from vision.geometry import heading
from vision.render import clutter, logos, paint, surfaces
from vision.render.cube import Cube, Lamp, draw_cube, pip_centres, turn_of
from vision.render.likenesses import Lure, add_likenesses
from vision.render.makes import Make, any_make
from vision.render.solids import die_slab, draw_solid

STEEP = np.radians(33)  # past this lean, only "up is up" tells the top face from a side
SLAB_LEAN = 0.25  # the sine of the greatest lean at which a die's sides may go without their pips
CLEAR = 0.45  # past this clarity, the underside's pips may be taken for the top's
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], float)
PIP_FIELD = np.mgrid[-2:3, -2:3].reshape(2, -1).T * 0.33


@dataclass(frozen=True)
class DieTruth:
    """One drawn die; `centre` is that of its top face."""

    face: int
    centre: Array
    size: float
    tilt: Array
    edges: Array  # the directions of the top face's two edges, as columns
    seen: float  # the share of the top face in view
    odd: bool  # cocked, stacked, spinning or bearing a logo
    pipless: bool  # no face can be told
    pips: Array
    blanks: Array  # places on the top face with no pip
    side: Array  # the centre of the side face that shows most
    clear: bool  # its underside shows through


@dataclass(frozen=True)
class Still:
    """A rendered picture, with the truth about its dice."""

    picture: Frame
    dice: list[DieTruth]
    lures: list[Array]  # centres of things that are not dice
    size: float
    upright: bool  # seen from so low that it must not be turned over
    likenesses: list[Lure] = field(default_factory=list)


@dataclass(frozen=True)
class Viewpoint:
    """Where a scene is seen from."""

    middle: Array
    pitch: Array  # the lean of a die in the middle of the picture
    fan: float  # extra lean per pixel away from the middle

    def tilt_at(self, position: Array) -> Array:
        return np.asarray(self.pitch + self.fan * (position - self.middle))

    def depth_at(self, position: Array) -> float:
        offset = position - self.middle
        return float(self.pitch @ offset + self.fan / 2 * (offset @ offset))

    def project(self, floor: Array) -> Array:
        return np.asarray(self.middle + turn_of(self.pitch, 0)[:2, :2] @ (floor - self.middle))


@dataclass(frozen=True)
class Mix:
    """What a training scene is likely to hold."""

    makes: Callable[[Generator], Make] = any_make
    alike: float = 0.3  # all dice of one make and size
    gleaming: float = 0.0
    propped: float = 0.0  # seen upright, with some dice leaning to the left or right
    crowd: int = 2  # the fewest dice beside the first, where they are small
    clear_faces: tuple[float, ...] = ()  # the chance of each face on a clear die, if not even
    ones: float = 0.0  # dice turned to 1, which has the least to show that it is a die
    logos: float = 0.0  # dice with a bold logo or a numeral
    slabs: float = 0.0  # dice drawn as their look-alikes are
    likenesses: float = 0.0  # scenes with look-alikes in them
    camouflaged: float = 0.12  # scenes on a table of the first die's own colour
    crests: bool = False  # bold logos may be rounded masses with holes, as skulls and paws are
    grilles: float = 0.0  # scenes on a grille, a rack or a ringed plate
    sixes: float = 0.0  # dice turned to 6, whose pips are laid out in the most ways
    cocked: float = 0.0  # dice that lean on an edge, any way round


PLAIN_MIX = Mix()


def any_lamps(rng: Generator) -> list[Lamp]:
    count, power = int(rng.integers(1, 4)), rng.uniform(0.15, 0.8)
    lamps = []
    for _ in range(count):
        slant = rng.uniform(0.05, 1.15)
        direction = np.array([*paint.any_heading(rng) * np.sin(slant), np.cos(slant)])
        lamps.append(Lamp(direction, power / count, paint.log_uniform(rng, 15, 250)))
    return lamps


def scatter(
    rng: Generator, shape: tuple[int, ...], sizes: Sequence[float], huddle: float, margin: float
) -> list[tuple[Array, float]]:
    """A place and a spin for each die; with chance `huddle` it touches another. Crowded dice are left out."""
    low, high = margin, np.array(shape[1::-1]) - margin
    placed: list[tuple[Array, float]] = []
    for size in sizes:
        for _ in range(40):
            place, spin = rng.uniform(low, high), rng.uniform(0, 2 * np.pi)
            if placed and rng.random() < huddle:
                other = int(rng.integers(len(placed)))
                side = placed[other][1] + rng.integers(4) * np.pi / 2
                gap, slide = (size + sizes[other]) / 2, rng.normal(0, 0.3)
                if rng.random() < 0.55:
                    spin, slide = side + rng.normal(0, 0.04), slide * rng.integers(2)
                else:
                    gap *= rng.uniform(1.05, 1.25)
                place = placed[other][0] + heading(side) * gap + heading(side + np.pi / 2) * slide * size
            footprint = _footprint(place, size, spin)
            if np.all((place >= low) & (place <= high)) and not any(
                cv2.rotatedRectangleIntersection(footprint, _footprint(at, sizes[index], turned))[0]
                for index, (at, turned) in enumerate(placed)
            ):
                placed.append((place, spin))
                break
        else:
            break
    return placed


def _footprint(place: Array, size: float, spin: float) -> tuple[tuple[float, float], tuple[float, float], float]:
    return (float(place[0]), float(place[1])), (size * 0.95, size * 0.95), float(np.degrees(spin))


def draw_dice(canvas: Array, cubes: Sequence[Cube], lamps: list[Lamp], rng: Generator) -> Array:
    """The canvas with the dice (given far to near) and their shadows."""
    if not cubes:
        return canvas
    size = cubes[0].size
    light = np.ones(canvas.shape[:2], np.float32)
    casts = [(-lamp.direction[:2] / lamp.direction[2], lamp.power, size * rng.uniform(0.02, 0.2)) for lamp in lamps]
    for cast, depth, blur in [*casts, (np.zeros(2), rng.uniform(0.1, 0.6) if lamps else 0, size * 0.1)]:
        mask = np.zeros(light.shape, np.uint8)
        for cube in cubes:
            foot = cube.centre + cube.size / 2 * (SQUARE * 0.92 @ cube.turn[:2, :2].T - cube.turn[:2, 2])
            hull = cv2.convexHull(np.vstack([foot, foot + cast * cube.size * 0.9]).astype(np.float32))
            paint.fill(mask, hull[:, 0], 1 - cube.make.clarity * 0.6)
        light *= 1 - paint.soften(paint.to_canvas(mask), blur) * np.float32(depth)
    canvas = paint.scaled(canvas, light)
    for cube in cubes:
        if cube.as_slab:
            top = cube.on_top(np.zeros((1, 2)))[0]
            canvas = draw_solid(canvas, die_slab(cube, rng), top, cube.size, cube.turn, lamps, rng)
        else:
            draw_cube(canvas, cube, lamps, rng)
    return canvas


def diceless_scene(seed: int, side: int = 224) -> Still:
    """A table full of things that are not dice."""
    rng = np.random.default_rng([seed, 1])
    size = rng.uniform(24, 42)
    canvas = surfaces.any_surface(rng, (side, side), size, wild=True)
    canvas, lures = clutter.add_clutter(canvas, rng, size, int(rng.integers(0, 9)))
    if rng.random() < 0.15:
        canvas = clutter.add_hand(canvas, rng, rng.uniform(0, side, 2), size)[0]
    return Still(paint.to_bytes(_relit(canvas, rng, size)), [], lures, size, upright=False)


def likeness_scene(seed: int, side: int = 224) -> Still:
    """A table with no dice, and with the things most often taken for them."""
    rng = np.random.default_rng([seed, 2])
    size, view = rng.uniform(26, 42), _any_viewpoint(rng, side)
    canvas = surfaces.any_surface(rng, (side, side), size)
    canvas, lures = add_likenesses(canvas, rng, size, view.pitch, any_lamps(rng), int(rng.integers(2, 7)))
    upright = bool(np.hypot(*view.pitch) > STEEP)
    return Still(paint.to_bytes(_relit(canvas, rng, size)), [], [], size, upright, lures)


def any_scene(seed: int, side: int = 224, mix: Mix = PLAIN_MIX) -> Still:
    """A training scene: any dice, on anything, in any light."""
    rng = np.random.default_rng(seed)
    shape = (side, side)
    size = rng.uniform(27, 42) if rng.random() < 0.9 else rng.uniform(42, 100)
    canvas = surfaces.any_surface(rng, shape, size)
    if mix.grilles and rng.random() < mix.grilles:
        canvas = surfaces.grille(rng, shape, size)
    lures: list[Array] = []
    if rng.random() < 0.5:
        canvas, lures = clutter.add_clutter(canvas, rng, size, int(rng.integers(1, 7)))
    view = _any_viewpoint(rng, side)
    propped = mix.propped > 0 and np.hypot(*view.pitch) < 0.3 and rng.random() < mix.propped
    cubes, odd = _any_cubes(rng, shape, size, view, mix, propped)
    if cubes and rng.random() < mix.camouflaged:  # white on white, black on black
        canvas = paint.scaled(paint.flat(shape, cubes[0].make.body), 1 + paint.noise(rng, shape, size * 2) * 0.03)
    lamps, likenesses = any_lamps(rng) if view.fan else [], list[Lure]()
    if mix.likenesses and rng.random() < mix.likenesses:
        canvas, likenesses = add_likenesses(canvas, rng, size, view.pitch, lamps, 2)
    canvas = draw_dice(canvas, cubes, lamps, rng)
    hidden = np.zeros(shape, np.float32)
    if rng.random() < 0.12:
        near = cubes[rng.integers(len(cubes))].centre if cubes else view.middle
        lures.append(near + paint.any_heading(rng) * size * rng.uniform(0.3, 1.6))
        canvas, hidden = clutter.add_hand(canvas, rng, lures[-1], size)
    picture = paint.to_bytes(_relit(canvas, rng, size))
    upright = propped or any(np.hypot(*view.tilt_at(cube.centre)) > STEEP for cube in cubes)
    return Still(picture, _truths(cubes, odd, hidden), lures, size, upright, likenesses)


def _any_viewpoint(rng: Generator, side: int) -> Viewpoint:
    middle, kind = np.array([side, side]) / 2, rng.random()
    if kind < 0.04:  # a scan or a drawing
        return Viewpoint(middle, np.zeros(2), 0)
    if kind < 0.28:  # someone sitting at the table
        pitch = heading(-np.pi / 2 + rng.normal(0, 0.35)) * np.radians(rng.uniform(24, 47))
        return Viewpoint(middle, pitch, np.radians(rng.uniform(0, 10)) / side)
    pitch = paint.any_heading(rng) * np.radians(rng.uniform(0, 12) if kind < 0.6 else rng.uniform(8, 30))
    return Viewpoint(middle, pitch, np.radians(rng.uniform(0, 18)) / side)


def _any_cubes(
    rng: Generator, shape: tuple[int, int], size: float, view: Viewpoint, mix: Mix, propped: bool
) -> tuple[list[Cube], list[bool]]:
    count = int(rng.integers(mix.crowd, 15) * min(1, (38 / size) ** 2)) + 1
    alike, make, glare = rng.random() < mix.alike, mix.makes(rng), rng.random() < 0.25
    sizes = [size * (1 if alike else rng.uniform(0.8, 1.2)) for _ in range(count)]
    drawn: list[tuple[float, Cube, bool]] = []
    for edge, (floor, spin) in zip(sizes, scatter(rng, shape, sizes, rng.uniform(0, 0.8), size * 0.3), strict=False):
        centre = view.project(floor)
        tilt, depth, chance = view.tilt_at(centre), view.depth_at(centre), rng.random()
        cube = Cube(
            face=int(rng.integers(1, 7)),
            centre=centre,
            size=edge,
            turn=turn_of(tilt, spin),
            make=make if alike else mix.makes(rng),
            emblem=rng.random() < 0.012,
            streak=rng.uniform(0.3, 1) if rng.random() < 0.13 else 0.0,
            whirl=rng.uniform(40, 120) if rng.random() < 0.008 else 0.0,
            glare=rng.uniform(0, 0.65) if glare and rng.random() < 0.6 else 0.0,
        )
        if mix.clear_faces and cube.make.clarity > CLEAR:
            cube = replace(cube, face=1 + int(rng.choice(6, p=mix.clear_faces)))
        if mix.gleaming and rng.random() < mix.gleaming:
            cube = replace(cube, gleam=rng.uniform(0.3, 1), streak=0.0)
        cube = _marked(cube, rng, mix, lies_flat=chance >= 0.03 and not propped)
        odd = chance < 0.03
        if propped and chance > 0.6:
            way, lean = rng.integers(2) * np.pi + rng.uniform(-0.9, 0.9), np.radians(rng.uniform(27, 45))
            cube = replace(cube, turn=turn_of(heading(way) * lean, way + rng.integers(4) * np.pi / 2))
            odd = lean > STEEP * 1.1
        elif chance < 0.015:  # cocked on an edge, with no side clearly up
            way = rng.integers(2) * np.pi + rng.uniform(-0.6, 0.6)
            cube = replace(cube, turn=turn_of(heading(way) * np.radians(rng.uniform(39, 45)), way))
        elif mix.cocked and not odd and rng.random() < mix.cocked:
            cube = _cocked(cube, rng)
            odd = cube.turn[2, 2] < np.cos(STEEP * 1.1)
        elif odd:
            shift = cube.turn[:2, 2] * edge + paint.any_heading(rng) * edge * rng.uniform(0.15, 0.45)
            turn, face = turn_of(tilt, rng.uniform(0, np.pi)), int(rng.integers(1, 7))
            drawn.append((-np.inf, replace(cube, centre=centre + shift, size=edge * 1.05, turn=turn, face=face), True))
        drawn.append((depth, cube, odd or cube.emblem or cube.whirl > 0))
    drawn.sort(key=lambda entry: -entry[0])
    return [cube for _, cube, _ in drawn], [odd for _, _, odd in drawn]


def _cocked(cube: Cube, rng: Generator) -> Cube:
    """The die tipped on one edge, unless a side would then face the camera better than its top."""
    turn = cube.turn @ turn_of(heading(rng.integers(4) * np.pi / 2) * np.radians(rng.uniform(20, 45)), 0)
    return replace(cube, turn=turn, as_slab=False) if np.abs(turn[2]).argmax() == 2 else cube


def _marked(cube: Cube, rng: Generator, mix: Mix, *, lies_flat: bool) -> Cube:
    """The die, perhaps turned to 1 or 6, given a logo, or drawn as a slab."""
    if mix.ones and rng.random() < mix.ones:
        cube = replace(cube, face=1)
    if mix.sixes and rng.random() < mix.sixes:
        cube = replace(cube, face=6)
    if mix.logos and rng.random() < mix.logos:
        return replace(cube, emblem=True, logo=logos.crest if mix.crests and rng.random() < 0.5 else logos.bold)
    plain = lies_flat and not cube.emblem and not cube.whirl and np.hypot(*cube.turn[:2, 2]) < SLAB_LEAN
    if mix.slabs and plain and rng.random() < mix.slabs:
        return replace(cube, as_slab=True)
    return cube


def _truths(cubes: list[Cube], odd: list[bool], hidden: Array) -> list[DieTruth]:
    covered = cv2.copyMakeBorder(paint.to_bytes(hidden), 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=[255])
    truths = []
    for cube, is_odd in zip(cubes[::-1], odd[::-1], strict=True):
        x, y = np.clip(cube.on_top(PIP_FIELD) + 1.5, 0, np.array(covered.shape[::-1]) - 1).astype(int).T
        seen, centre = float((covered[y, x] < 128).mean()), cube.on_top(np.zeros((1, 2)))[0]
        pips = pip_centres(cube.face, cube.make)
        gaps = np.linalg.norm(PIP_FIELD[:, None] - pips, axis=2).min(axis=1)
        axis = int(np.abs(cube.turn[2, :2]).argmax())
        side = cube.centre + cube.turn[:2, axis] * np.sign(cube.turn[2, axis]) * cube.size / 2
        marks = cube.on_top(pips), cube.on_top(PIP_FIELD[np.argsort(gaps)[-9:]]), side
        pipless, clear = cube.emblem or cube.whirl > 0, cube.make.clarity > CLEAR
        pose = cube.turn[:2, 2], cube.turn[:2, :2]
        truths.append(DieTruth(cube.face, centre, cube.size, *pose, seen, is_odd, pipless, *marks, clear))
        paint.fill(covered, cube.on_top(SQUARE * 0.85) + 1, 1.0)
    return truths


def _relit(canvas: Array, rng: Generator, size: float) -> Array:
    """Uneven light, and the shadow of a head or a phone."""
    light = np.exp(paint.noise(rng, canvas.shape, size * rng.uniform(3, 8)) * rng.uniform(0, 0.2))
    if rng.random() < 0.3:
        edge = paint.noise(rng, canvas.shape, size * rng.uniform(1.5, 5)) * paint.log_uniform(rng, 1.5, 25)
        light *= 1 - np.clip(edge, 0, 1) * rng.uniform(0.2, 0.65)
    return paint.scaled(canvas, light * rng.uniform(0.7, 1.15))
