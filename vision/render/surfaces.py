"""Draw what dice lie on: plain, cloth, wood, cork, print, patterns and busy pictures."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render import paint

Shape = tuple[int, int]
LETTERS = list(string.ascii_letters + string.digits + "....::,,  oO08%")


def any_surface(rng: Generator, shape: Shape, size: float, *, wild: bool = False) -> Array:
    """A canvas for dice of about `size` pixels; a `wild` one is likelier to be full of look-alikes."""
    painters = (plain, grainy, wood, weave, patterned, busy, blotchy, ruled)
    chances = (
        [0.03, 0.1, 0.14, 0.05, 0.18, 0.27, 0.15, 0.08] if wild else [0.32, 0.2, 0.16, 0.05, 0.08, 0.1, 0.05, 0.04]
    )
    canvas = painters[rng.choice(8, p=chances)](rng, shape, size)
    if rng.random() < 0.2:  # the edge of a mat or a table
        edge = np.zeros(shape, np.uint8)
        beyond = np.array(shape[::-1]) * (0.5 + 0.7 * paint.any_heading(rng))
        paint.fill(edge, paint.box(beyond, shape[1] * 0.9, shape[0] * 3.0, rng.uniform(0, np.pi)), 1.0)
        canvas = paint.mixed(canvas, painters[rng.integers(8)](rng, shape, size), paint.to_canvas(edge))
    return canvas


def base_colour(rng: Generator) -> Array:
    palettes = (paint.whitish, paint.blackish, paint.any_colour)
    return palettes[rng.choice(3, p=[0.4, 0.17, 0.43])](rng)


def plain(rng: Generator, shape: Shape, size: float) -> Array:
    stains = paint.noise(rng, shape, size * rng.uniform(0.3, 3)) * rng.uniform(0, 0.04)
    return paint.scaled(paint.flat(shape, base_colour(rng)), 1 + stains)


def felt(rng: Generator, shape: Shape, size: float) -> Array:
    return paint.scaled(plain(rng, shape, size), 1 + paint.noise(rng, shape, 1.5) * rng.uniform(0.02, 0.08))


def grainy(rng: Generator, shape: Shape, size: float) -> Array:
    """Felt, carpet, cork and stone."""
    cell = paint.log_uniform(rng, 1, max(2, size / 4))
    grain = paint.noise(rng, shape, cell) + paint.noise(rng, shape, cell * 3) * rng.random()
    grain += paint.noise(rng, shape, cell * 10) * rng.random()
    canvas = paint.scaled(paint.flat(shape, base_colour(rng)), 1 + grain * paint.log_uniform(rng, 0.03, 0.25))
    if rng.random() < 0.35:
        flecks = np.clip((paint.noise(rng, shape, cell * 1.5) - rng.uniform(0.6, 1.8)) * 3, 0, 1)
        canvas = paint.mixed(canvas, paint.flat(shape, base_colour(rng)), flecks * rng.uniform(0.3, 1))
    return canvas


def wood(rng: Generator, shape: Shape, size: float) -> Array:
    rings = paint.noise(rng, shape, size * rng.uniform(0.5, 3), rng.uniform(2, 8)) * rng.uniform(2, 10)
    grain = np.sin(rings) * rng.uniform(0.02, 0.16)
    grain += paint.noise(rng, shape, rng.uniform(1, 4), rng.uniform(4, 30)) * rng.uniform(0.02, 0.12)
    knots = np.zeros(shape, np.uint8)
    for _ in range(rng.integers(0, 4)):
        knot, radius = rng.random(2) * shape[::-1], size * rng.uniform(0.05, 0.35)
        for ring in range(int(rng.integers(0, 4)), 0, -1):
            paint.disc(knots, knot, radius * (1 + ring), rng.uniform(0, 0.25), int(rng.choice([-1, 2])))
        paint.disc(knots, knot, radius, rng.uniform(0.2, 0.7))
    grain -= _warped(rng, paint.soften(paint.to_canvas(knots), rng.uniform(0.5, 3)), size)
    for seam in rng.integers(shape[0], size=rng.integers(0, 4)):  # planks
        grain[seam:] += rng.normal(0, 0.08)
    colour = paint.hsv(rng.uniform(0.03, 0.13), rng.uniform(0.1, 0.8), rng.uniform(0.2, 0.95))
    return paint.scaled(paint.flat(shape, colour), 1 + _turned(rng, grain))


def weave(rng: Generator, shape: Shape, size: float) -> Array:
    """Woven cloth, stripes and checks."""
    pitch = paint.log_uniform(rng, 3, size * 2.5)
    across, down = (np.sin(np.arange(length, dtype=np.float32) * (2 * np.pi / pitch)) for length in shape[::-1])
    threads = (across * down[:, None], across + down[:, None], across + 0 * down[:, None])[rng.integers(3)]
    share = _turned(rng, np.clip(threads * paint.log_uniform(rng, 0.3, 8) + 0.5, 0, 1)) * rng.uniform(0.1, 1)
    return paint.mixed(grainy(rng, shape, size), paint.flat(shape, base_colour(rng)), share)


def cloth(rng: Generator, shape: Shape, size: float) -> Array:
    """A weave in muted colours."""
    return np.asarray(0.35 * weave(rng, shape, size) + 0.65 * felt(rng, shape, size))


def patterned(rng: Generator, shape: Shape, size: float) -> Array:
    """Polka dots, scattered spots or print: much like pips, but on no die."""
    marks = np.zeros(shape, np.uint8)
    kind = rng.random()
    if kind < 0.3:
        pitch, stagger = max(7.0, size * rng.uniform(0.25, 1.3)), rng.integers(2) / 2
        radius = pitch * rng.uniform(0.1, 0.35)
        for row, y in enumerate(np.arange(0, shape[0], pitch)):
            for x in np.arange(0, shape[1], pitch):
                paint.disc(marks, np.array([x + row % 2 * stagger * pitch, y]), radius, 1.0)
    elif kind < 0.5:
        for _ in range(rng.integers(8, 120)):
            paint.disc(marks, rng.random(2) * shape[::-1], size * rng.uniform(0.04, 0.2), 1.0)
    else:
        line = max(8, int(size * paint.log_uniform(rng, 0.25, 1.8)))
        for baseline in range(line, shape[0], int(line * rng.uniform(1.1, 2.5))):
            write(marks, rng, np.array([rng.uniform(-20, 60), baseline]), line, 1.0, 2 * shape[1] // line)
    share = _turned(rng, paint.to_canvas(marks))
    return paint.mixed(plain(rng, shape, size), paint.flat(shape, base_colour(rng)), share)


def busy(rng: Generator, shape: Shape, size: float) -> Array:
    """Shapes of all sizes piled on each other, which is what photographs look like to a small net."""
    picture = paint.to_bytes(plain(rng, shape, size))
    palette = [base_colour(rng) for _ in range(rng.integers(3, 14))]
    for radius in np.sort(size * 0.07 / rng.uniform(0.02, 1, rng.integers(30, 200)) ** 0.95)[::-1]:
        centre = rng.random(2) * shape[::-1]
        colour, kind = palette[rng.integers(len(palette))] * rng.uniform(0.7, 1.1), rng.random()
        if kind < 0.4:
            paint.disc(picture, centre, radius, colour)
        elif kind < 0.75:
            paint.fill(picture, centre + rng.normal(0, radius * 1.3, (rng.integers(3, 6), 2)), colour)
        elif kind < 0.92:
            paint.stroke(picture, centre, centre + rng.normal(0, radius * 5, 2), radius / 2, colour)
        else:
            write(picture, rng, centre, radius * 4, colour, 4)
    picture = _warped(rng, picture, size) if rng.random() < 0.5 else picture
    canvas = paint.to_canvas(cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, 1.6)))
    return paint.scaled(canvas, 1 + paint.noise(rng, shape, paint.log_uniform(rng, 2, 30)) * rng.uniform(0, 0.15))


def blotchy(rng: Generator, shape: Shape, size: float) -> Array:
    """Rugs, marble and camouflage: contours of noise, each band its own colour."""
    cell = size * paint.log_uniform(rng, 0.3, 2)
    height = paint.noise(rng, shape, cell) + paint.noise(rng, shape, cell / 3) * rng.uniform(0, 0.5)
    height += paint.noise(rng, shape, 2) * rng.uniform(0, 0.15)
    bands = paint.to_bytes(np.array([[base_colour(rng) for _ in range(rng.integers(3, 12))]]))
    palette = cv2.resize(bands, (256, 1), interpolation=int(rng.choice([cv2.INTER_NEAREST, cv2.INTER_LINEAR])))
    levels = cv2.cvtColor(paint.to_bytes(height / 5.5 + 0.5), cv2.COLOR_GRAY2BGR)
    return paint.to_canvas(cv2.GaussianBlur(cv2.LUT(levels, palette), (0, 0), 0.7))


def ruled(rng: Generator, shape: Shape, size: float) -> Array:
    """Squared paper, tiles and scribbles."""
    marks, weight = np.zeros(shape, np.uint8), size * paint.log_uniform(rng, 0.02, 0.14)
    if rng.random() < 0.6:
        for at in np.arange(0, max(shape), size * rng.uniform(0.35, 1.4)):
            paint.stroke(marks, np.array([at, 0]), np.array([at, shape[0]]), weight, 1.0)
            paint.stroke(marks, np.array([0, at]), np.array([shape[1], at]), weight, 1.0)
    for _ in range(rng.integers(0, 12)):
        path = rng.random(2) * shape[::-1] + np.cumsum(rng.normal(0, size * rng.uniform(0.1, 0.8), (12, 2)), axis=0)
        cv2.polylines(marks, [path.astype(np.int32)], False, [255], max(1, int(weight)), cv2.LINE_AA)
    share = _turned(rng, paint.to_canvas(marks)) * rng.uniform(0.2, 1)
    return paint.mixed(plain(rng, shape, size), paint.flat(shape, base_colour(rng)), share)


def grille(rng: Generator, shape: Shape, size: float) -> Array:
    """Bright bars or rings over a dark gap, or the reverse: a rack, a strainer or a patterned plate."""
    marks, pitch = np.zeros(shape, np.uint8), size * paint.log_uniform(rng, 0.15, 0.8)
    weight, middle = max(1, int(pitch * rng.uniform(0.15, 0.45))), rng.random(2) * shape[::-1]
    for at in np.arange(0, max(shape), pitch):
        paint.stroke(marks, np.array([at, 0]), np.array([at, shape[0]]), weight, 1.0)
        paint.stroke(marks, np.array([0, at]), np.array([shape[1], at]), weight, 1.0)
    for ring in range(rng.integers(0, 7)):
        paint.disc(marks, middle, size * rng.uniform(0.7, 4), float(ring % 2), int(size * rng.uniform(0.05, 0.4)) + 1)
    pale = paint.whitish(rng) if rng.random() < 0.6 else paint.bright_colour(rng)
    gap, bars = (paint.blackish(rng), pale)[:: rng.choice([1, 1, -1])]
    share = _turned(rng, _warped(rng, paint.to_canvas(marks), size * rng.uniform(0.3, 1)))
    return paint.mixed(paint.flat(shape, gap), paint.flat(shape, bars), share)


def _warped(rng: Generator, layer: Array, size: float) -> Array:
    cell = size * rng.uniform(0.4, 1.5)
    axes: Array = np.indices(layer.shape[:2], np.float32)[::-1]
    x, y = (axis + paint.noise(rng, layer.shape, cell) * (cell * rng.uniform(0.05, 0.25)) for axis in axes)
    return cv2.remap(layer, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def write(target: Array, rng: Generator, at: Array, height: float, colour: Array | float, letters: int) -> None:
    text, weight = "".join(rng.choice(LETTERS, letters)), max(1, int(height * rng.uniform(0.04, 0.16)))
    cv2.putText(
        target, text, paint.point(at), int(rng.integers(8)), height / 28, paint.ink(colour), weight, cv2.LINE_AA
    )


def _turned(rng: Generator, layer: Array) -> Array:
    height, width = layer.shape
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(0, 360), 1)
    return cv2.warpAffine(layer.astype(np.float32), matrix, (width, height), borderMode=cv2.BORDER_REFLECT)
