"""Draw the things most often taken for dice: dominoes, bricks, parts with holes, chips, cards and game boards."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.geometry import heading
from vision.render import paint, surfaces
from vision.render.cube import Lamp, pip_centres, turn_of
from vision.render.makes import Make, any_make
from vision.render.solids import LEVEL, UNIT, Solid, draw_solid

MIDDLE = np.zeros(2)
MARK = 6  # pixels from the edge of a plan to the nearest print
Lure = tuple[Array, float]  # a place that may pass for a die's top, and the edge that it would have
Thing = tuple[Solid, list[Lure]]  # a look-alike, with its lures in edges of a die from its middle


def add_likenesses(
    canvas: Array, rng: Generator, size: float, tilt: Array, lamps: list[Lamp], count: int
) -> tuple[Array, list[Lure]]:
    """The canvas with about `count` things of one kind on it, and their lures in pixels."""
    kinds: list[Callable[[Generator, Make], Thing]] = [_domino, _brick, _part, _plug, _chip, _card, _board]
    kind = kinds[rng.choice(len(kinds), p=[0.28, 0.1, 0.16, 0.12, 0.1, 0.09, 0.15])]
    make, lures = any_make(rng), list[Lure]()
    top, spin = rng.uniform(0.2, 0.8, 2) * canvas.shape[1::-1], rng.uniform(0, 2 * np.pi)
    for _ in range(1 if kind is _board else count):
        solid, its_lures = kind(rng, make)
        turn = turn_of(tilt, spin)
        canvas = draw_solid(canvas, solid, top, size, turn, lamps, rng)
        lures += [(top + turn[:2, :2] @ place * size, edge * size) for place, edge in its_lures]
        if kind is _domino and rng.random() < 0.55:  # in a line of play, or side by side
            steps = [((2.04, 0), 0), ((1.54, 0), np.pi / 2), ((0, 1.04), 0)]
            step, bend = steps[rng.choice(3, p=[0.6, 0.25, 0.15])]
            top, spin = top + turn[:2, :2] @ step * size, spin + bend + rng.normal(0, 0.04)
        else:
            top, spin = rng.uniform(0.1, 0.9, 2) * canvas.shape[1::-1], rng.uniform(0, 2 * np.pi)
    return canvas, [lure for lure in lures if lure[0].min() > 0 and lure[0].max() < len(canvas)]


def _domino(rng: Generator, make: Make) -> Thing:
    solid = Solid.slab(2, 1, make.edge_radius * 0.6, make.body, 0.25 + make.dimple / 4)
    halves = [np.array([-0.5, 0]), np.array([0.5, 0])]
    if rng.random() < 0.9:  # or it lies face down
        for half in halves:
            for pip in pip_centres(face, make) if (face := int(rng.integers(7))) else []:
                solid.dot(half + pip[::-1] / 2, min(make.pip_radius, 0.21) / 2, make.pip, make.dimple)
        ends = [solid.at(np.array([0, side * rng.uniform(0.33, 0.43)])) for side in (-1, 1)]
        bar = make.pip if make.gloss < 0.65 else make.body * 0.6
        paint.stroke(solid.colour, ends[0], ends[1], rng.uniform(1, 3.5), bar)
        paint.stroke(solid.relief, ends[0], ends[1], 2, LEVEL / 2)
        if make.gloss < 0.2:
            solid.dot(MIDDLE, 0.06, paint.hsv(0.12, 0.6, 0.7), -0.6)
    return solid, [(half, 1.0) for half in halves]


def _brick(rng: Generator, make: Make) -> Thing:
    """Its studs have the body's own colour, and show only by their shading."""
    columns, rows = int(rng.choice([2, 2, 3, 4, 4, 6])), int(rng.choice([1, 2, 2, 2]))
    colour = make.body if rng.random() < 0.5 else surfaces.base_colour(rng)
    solid = Solid.slab(columns / 2, rows / 2, 0.01, colour, rng.choice([0.2, 0.6]))
    lean = paint.any_heading(rng) * rng.uniform(0, 0.06)
    for column, row in np.ndindex(columns, rows):
        stud = (np.array([column - (columns - 1) / 2, row - (rows - 1) / 2])) / 2
        paint.disc(solid.colour, solid.at(stud + lean), UNIT * 0.165, colour * 0.55)
        paint.disc(solid.colour, solid.at(stud), UNIT * 0.15, colour * (0.95 + make.gloss / 5) + make.gloss / 30)
        paint.disc(solid.relief, solid.at(stud), UNIT * 0.15, LEVEL * 1.6)
    along = np.arange(columns - 1) / 2 - (columns - 2) / 4
    return solid, [(np.array([x, 0]), 1.0) for x in along]


def _part(rng: Generator, _make: Make) -> Thing:
    """A button, a washer, a bracket or a socket with slots."""
    colour, kind = surfaces.base_colour(rng), rng.random()
    if kind < 0.3:
        solid = Solid.slab(1.1, 1.1, 0.55, colour, 0.12)
        paint.disc(solid.relief, solid.at(MIDDLE), UNIT * 0.42, LEVEL / 2)
        holes, spread = int(rng.choice([2, 4])), rng.uniform(0.11, 0.17)
        for hole in range(holes):
            solid.drill(heading(hole * 2 * np.pi / holes) * spread, rng.uniform(0.05, 0.07))
    elif kind < 0.4:
        solid = Solid.slab(1, 1, 0.5, colour, 0.1)
        solid.drill(MIDDLE, rng.uniform(0.2, 0.33))
    elif kind < 0.6:
        holes = int(rng.integers(2, 6))
        solid = Solid.slab(holes * 0.7 + 0.3, rng.uniform(0.6, 1), rng.uniform(0, 0.3), colour, 0.1)
        for hole in range(holes):
            solid.drill(np.array([(hole - (holes - 1) / 2) * 0.7, 0]), 0.13)
    else:
        solid = Solid.slab(rng.uniform(1, 1.9), rng.uniform(0.7, 1.1), rng.uniform(0, 0.25), colour, rng.random())
        ink, slot = paint.blackish(rng) if rng.random() < 0.7 else paint.whitish(rng), rng.uniform(4, 14)
        for x in np.linspace(-0.22, 0.22, rng.integers(2, 5)) * rng.uniform(0.8, 1.5):
            paint.fill(solid.colour, paint.box(solid.at(np.array([x, -0.08])), rng.uniform(2, 4), slot, 0), ink)
        if rng.random() < 0.5:
            solid.dot(np.array([0, 0.24]), 0.07, ink, 0.5)
    return solid, [(MIDDLE, 1.0)]


def _plug(rng: Generator, _make: Make) -> Thing:
    """A plug, a terminal or a switch: a row of round holes, and features that no die has.

    With fewer features it is too like a plain 2, and a net that learns to throw it out loses real dice.
    """
    colour = surfaces.base_colour(rng)
    height = rng.uniform(0.6, 1.1)
    width = height * (rng.uniform(1.7, 2.6) if (is_long := rng.random() < 0.5) else rng.uniform(0.95, 1.4))
    solid = Solid.slab(width, height, height * rng.uniform(0, 0.5), colour, rng.uniform(0.2, 1))
    middle, shade = solid.at(MIDDLE), colour * rng.uniform(0.3, 0.7) + rng.uniform(0, 0.2)
    features = rng.permutation(4)[: rng.integers(1, 3) + (not is_long)]
    if 0 in features:  # a round well
        paint.disc(solid.colour, middle, UNIT * height * 0.42, shade, int(rng.integers(1, 4)))
        paint.disc(solid.relief, middle, UNIT * height * 0.42, LEVEL / 3)
    if 1 in features:  # seams or ribs
        for y in rng.uniform(0.25, 0.42, 2) * (-height, height):
            paint.stroke(solid.colour, solid.at(np.array([-width, y])), solid.at(np.array([width, y])), 2, shade)
    if 2 in features:  # a latch, and a notch
        paint.fill(solid.colour, paint.box(solid.at(np.array([0, height * 0.36])), UNIT * 0.3, UNIT * 0.25, 0), shade)
        paint.fill(solid.outline, paint.box(solid.at(np.array([0, -height / 2])), UNIT * 0.3, UNIT * 0.3, 0), 0.0)
    if 3 in features:  # a rating
        surfaces.write(solid.colour, rng, solid.at(np.array([-0.35, 0.42]) * height), 8, shade, 5)
    spread, radius = width * rng.uniform(0.15, 0.3), rng.uniform(0.04, 0.09)
    metal = paint.hsv(0.12, rng.uniform(0, 0.6), rng.uniform(0.5, 0.9))
    for x in np.linspace(-spread, spread, rng.choice([2, 2, 2, 3])):
        if is_long and rng.random() < 0.4:
            solid.dot(np.array([x, 0]), radius * 1.4, metal, -0.3)
        solid.dot(np.array([x, 0]), radius, paint.blackish(rng), 0.6)
    return solid, [(MIDDLE, height), (MIDDLE, (width + height) / 2)]


def _chip(rng: Generator, make: Make) -> Thing:
    """A poker chip, or a stack of them."""
    width = rng.uniform(1.1, 2.4)
    solid = Solid.slab(width, width, width / 2, make.body, rng.choice([0.1, 0.1, 0.4, 0.9]))
    middle, radius, trim = solid.at(MIDDLE), width * UNIT / 2, make.pip if rng.random() < 0.5 else paint.whitish(rng)
    for ring in (0.9, 0.7)[: rng.integers(1, 3)]:
        marks, long = int(rng.choice([4, 6, 6, 8, 12])), rng.uniform(0.1, 0.4)
        for angle in np.arange(marks) * 2 * np.pi / marks + ring:
            spot = middle + heading(angle) * radius * ring
            paint.fill(solid.colour, paint.box(spot, radius * 0.2, radius * long, angle), trim)
    paint.disc(solid.colour, middle, radius * rng.uniform(0.45, 0.62), trim, int(rng.choice([-1, -1, 1, 2])))
    if rng.random() < 0.7:
        corner = middle + np.array([-0.4, rng.uniform(0, 0.3)]) * radius
        surfaces.write(solid.colour, rng, corner, radius * 0.35, surfaces.base_colour(rng) / 2, 3)
    return solid, [(MIDDLE, width * rng.uniform(0.7, 1))]


def _card(rng: Generator, _make: Make) -> Thing:
    """A card or a sticker: a framed picture and some print, or a playing card's suits."""
    width = rng.uniform(1, 2.6)
    height = width * rng.uniform(1.3, 1.55)
    solid = Solid.slab(width, height, 0.08, surfaces.base_colour(rng), 0.01)
    rows, columns = solid.outline.shape
    if rng.random() < 0.3:
        solid.colour[:] = paint.to_bytes(paint.whitish(rng)[None, None])
        ink = paint.blackish(rng) if rng.random() < 0.5 else paint.hsv(0, 0.9, 0.8)
        for pip in pip_centres(int(rng.integers(2, 7)), Make(ink, ink)) * (width * 0.4, height * 0.55):
            paint.fill(solid.colour, paint.box(solid.at(pip), width * 6, width * 6, np.pi / 4), ink)
        surfaces.write(solid.colour, rng, np.array([MARK, MARK + width * 8]), width * 7, ink, 1)
    else:
        edge = MARK + int(width * rng.uniform(1, 4))
        window = solid.colour[edge : int(rows * rng.uniform(0.5, 0.7)), edge:-edge]
        art = (surfaces.busy if rng.random() < 0.5 else surfaces.blotchy)(rng, window.shape[:2], width * 12)
        window[:] = paint.to_bytes(art)
        for baseline in range(edge + len(window) + 6, rows - edge, 5):
            surfaces.write(solid.colour, rng, np.array([edge, baseline]), 5, paint.blackish(rng), columns // 5)
    return solid, [(MIDDLE, width), (np.array([0, -height / 5]), width * 0.9)]


def _board(rng: Generator, _make: Make) -> Thing:
    """Printed squares, some with an arrow, a star or a number, or printed circles with a player's home among them."""
    ground, ink, cells = surfaces.base_colour(rng), paint.blackish(rng), 7
    solid, lures = Solid.slab(cells, cells, 0.02, ground, 0.01), list[Lure]()
    colours = [paint.any_colour(rng) for _ in range(3)]
    is_round, used, weight = rng.random() < 0.35, rng.uniform(0.3, 1), int(rng.integers(1, 4))
    for column, row in np.ndindex(cells, cells):
        place = np.array([column, row]) - (cells - 1) / 2
        middle, colour = solid.at(place), colours[rng.integers(3)]
        if rng.random() > used:
            continue
        if is_round:
            _home(solid, rng, middle, colour, ink)
        else:
            _square(solid, rng, middle, colour, ink, weight)
        lures.append((place, 1.0))
    return solid, [lures[index] for index in rng.permutation(len(lures))[:8]]


def _home(solid: Solid, rng: Generator, middle: Array, colour: Array, ink: Array) -> None:
    """Rings on the bare board, with no face round them."""
    spread, radius = rng.uniform(0.16, 0.25) * UNIT, rng.uniform(0.09, 0.15) * UNIT
    for corner in [(-1, -1), (1, -1), (1, 1), (-1, 1)][: rng.choice([2, 4, 4])]:
        paint.disc(solid.colour, middle + np.array(corner) * spread, radius, colour)
        paint.disc(solid.colour, middle + np.array(corner) * spread, radius, ink, 1)


def _square(solid: Solid, rng: Generator, middle: Array, colour: Array, ink: Array, weight: int) -> None:
    corners = paint.box(middle, UNIT, UNIT, 0)
    paint.fill(solid.colour, corners, colour)
    cv2.polylines(solid.colour, [corners.astype(np.int32)], True, paint.ink(ink), weight, cv2.LINE_AA)
    mark, kind = surfaces.base_colour(rng), rng.random()
    if kind < 0.2:
        way = heading(rng.integers(4) * np.pi / 2) * UNIT * rng.uniform(0.2, 0.33)
        tail, head = paint.point(middle - way), paint.point(middle + way)
        cv2.arrowedLine(solid.colour, tail, head, paint.ink(mark), int(rng.integers(2, 5)), cv2.LINE_AA, 0, 0.4)
    elif kind < 0.3:
        points = [heading(point * np.pi / 5) * UNIT * (0.13 if point % 2 else 0.3) for point in range(10)]
        paint.fill(solid.colour, middle + np.array(points), mark)
    elif kind < 0.45:
        surfaces.write(solid.colour, rng, middle + np.array([-0.25, 0.2]) * UNIT, UNIT / 2, mark, 1)
