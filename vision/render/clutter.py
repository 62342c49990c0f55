"""Draw things that are not dice: chips, coins, keys, cables, beads, tray walls and hands."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.geometry import heading
from vision.render import paint, surfaces

KEY_CAPS = list("ABCDEFGHJKLMNPRSTUVWXYZ2345679abdefhkt#$%&<>?@+")


def add_clutter(canvas: Array, rng: Generator, size: float, count: int) -> tuple[Array, list[Array]]:
    """The canvas with `count` things on it, and their centres."""
    picture = paint.to_bytes(canvas)
    things = (chip, _coin, _keys, _cable, _beads, _card, _screw, _walls, _glint, _keys, _gadget, _label, _coin)
    centres = [rng.random(2) * canvas.shape[1::-1] for _ in range(count)]
    for centre in centres:
        things[rng.integers(len(things))](picture, rng, centre, size)
    drawn = paint.to_canvas(picture)
    raised = np.minimum(cv2.cvtColor(cv2.absdiff(drawn, canvas), cv2.COLOR_BGR2GRAY) * 20, 1)
    shadow = np.roll(paint.soften(raised, size * 0.08), tuple(rng.integers(-4, 5, 2)), (0, 1))
    gain = 1 - shadow * (1 - raised) * rng.uniform(0, 0.6)
    gain += raised * paint.noise(rng, canvas.shape, size * 0.6) * rng.uniform(0, 0.12)
    return paint.scaled(drawn, gain), centres


def chip(picture: Array, rng: Generator, centre: Array, size: float) -> None:
    radius, colour, trim = size * rng.uniform(0.55, 1.3), paint.any_colour(rng), surfaces.base_colour(rng)
    paint.disc(picture, centre, radius, colour)
    marks, start = int(rng.choice([0, 6, 8, 12])), rng.random()
    for angle in start + np.arange(marks) * 2 * np.pi / max(marks, 1):
        spot = centre + heading(angle) * radius * 0.85
        if start < 0.7:
            paint.fill(picture, paint.box(spot, radius * 0.27, radius * 0.3, angle), trim)
        else:
            paint.disc(picture, spot, radius * 0.1, trim)
    paint.disc(picture, centre, radius * rng.uniform(0.45, 0.68), trim, int(rng.choice([-1, 1, 2])))
    if rng.random() < 0.5:
        surfaces.write(picture, rng, centre + np.array([-0.4, 0.2]) * radius, radius * 0.6, colour * 0.5, 2)


def _coin(picture: Array, rng: Generator, centre: Array, size: float) -> None:
    radius = size * rng.uniform(0.4, 0.9)
    metal = paint.hsv(rng.uniform(0.04, 0.16), rng.uniform(0, 0.7), rng.uniform(0.4, 0.9))
    paint.disc(picture, centre, radius, metal)
    paint.disc(picture, centre, radius * 0.9, metal * 0.7, 1)
    for _ in range(rng.integers(8, 40)):
        start = centre + paint.any_heading(rng) * rng.uniform(0.1, 0.8) * radius
        paint.stroke(picture, start, start + rng.normal(0, radius / 8, 2), radius / 12, metal * rng.uniform(0.4, 1.4))
    if rng.random() < 0.5:
        surfaces.write(picture, rng, centre + np.array([-0.3, 0.35]) * radius, radius, metal * rng.uniform(0.4, 1.4), 1)


def _keys(picture: Array, rng: Generator, centre: Array, size: float) -> None:
    """Lettered or blank squares, as on a keyboard, a tile game or a sugar bowl."""
    side, angle = size * rng.uniform(0.6, 1.4), rng.uniform(0, np.pi)
    colour, lettered = paint.blackish(rng) if rng.random() < 0.4 else surfaces.base_colour(rng), rng.random() < 0.75
    along, across = heading(angle), heading(angle + np.pi / 2)
    for row, column in np.ndindex(int(rng.integers(1, 3)), int(rng.integers(1, 5))):
        middle = centre + (row * across + column * along) * side * 1.18
        paint.fill(picture, paint.box(middle, side, side, angle), colour)
        if lettered:
            letter, height = "".join(rng.choice(KEY_CAPS, rng.integers(1, 3))), side * rng.uniform(0.16, 0.6)
            corner = paint.point(middle + np.array([-0.35 * len(letter), 0.4]) * height + rng.normal(0, side / 7, 2))
            cv2.putText(
                picture, letter, corner, 0, height / 28, paint.ink(1 - colour), 1 + int(height / 12), cv2.LINE_AA
            )


def _cable(picture: Array, rng: Generator, centre: Array, size: float) -> None:
    angle, bend, width = rng.uniform(0, 2 * np.pi), rng.normal(0, 0.2), size * rng.uniform(0.08, 0.5)
    colour = surfaces.base_colour(rng)
    for _ in range(rng.integers(4, 16)):
        end = centre + heading(angle) * size / 2
        paint.stroke(picture, centre, end, width, colour)
        centre, angle = end, angle + bend


def _beads(picture: Array, rng: Generator, centre: Array, size: float) -> None:
    radius = size * paint.log_uniform(rng, 0.1, 0.55)
    for _ in range(rng.integers(1, 9)):
        middle, colour = centre + rng.normal(0, radius * 2.5, 2), paint.any_colour(rng)
        for step in range(4):
            paint.disc(picture, middle - step * radius / 14, radius * (1 - step / 6), colour * (0.6 + step * 0.15))
        paint.disc(picture, middle - radius / 3, radius / 8, paint.whitish(rng))


def _card(picture: Array, rng: Generator, centre: Array, size: float) -> None:
    width, height = size * rng.uniform(1.5, 5), size * rng.uniform(0.7, 3)
    paint.fill(picture, paint.box(centre, width, height, rng.uniform(0, np.pi)), surfaces.base_colour(rng))
    for _ in range(rng.integers(0, 4)):
        at = centre + rng.normal(0, size / 2, 2)
        surfaces.write(picture, rng, at, size * rng.uniform(0.2, 0.9), surfaces.base_colour(rng), 4)


def _label(picture: Array, rng: Generator, centre: Array, size: float) -> None:
    """A square sticker with lines of print."""
    side, rows, colour = int(size * rng.uniform(0.8, 1.4)), int(rng.integers(1, 5)), surfaces.base_colour(rng)
    label, print_colour = paint.to_bytes(paint.flat((side, side), colour)), surfaces.base_colour(rng)
    height = side * 0.75 / max(rows, 2)
    for row in range(rows):
        at = np.array([side * 0.1, side * 0.08 + height * (row + 1)])
        surfaces.write(label, rng, at, height, print_colour, max(rows, 2) + 1)
    place: Array = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1)
    place[:, 2] += centre - side / 2
    cv2.warpAffine(label, place, picture.shape[1::-1], picture, borderMode=cv2.BORDER_TRANSPARENT)


def _screw(picture: Array, rng: Generator, centre: Array, size: float) -> None:
    """A hole, a rivet or a rubber foot, alone or in a row."""
    radius, colour = size * rng.uniform(0.08, 0.45), surfaces.base_colour(rng)
    step = paint.any_heading(rng) * radius * rng.uniform(2.5, 6)
    for place in range(int(rng.choice([1, 1, 2, 3, 5]))):
        paint.disc(picture, centre + step * place, radius, colour)
        paint.disc(picture, centre + step * place, radius, colour * 0.6, 1)


def _walls(picture: Array, rng: Generator, centre: Array, size: float) -> None:
    colour, angle = surfaces.base_colour(rng), rng.uniform(0, 2 * np.pi)
    for side in (angle, angle + np.pi / 2):
        for band in range(3):
            start = centre - (heading(angle) + heading(angle + np.pi / 2)) * band * size * 0.25
            end = start + heading(side) * size * 12
            paint.stroke(picture, start, end, size * 0.3, colour * rng.uniform(0.5, 1.1))


def _gadget(picture: Array, rng: Generator, centre: Array, size: float) -> None:
    """A plug, a rubber or a piece of a toy: die-sized and boxy, with ridges or a label but no pips."""
    colour, angle = surfaces.base_colour(rng), rng.uniform(0, np.pi)
    width, height, rounding = size * rng.uniform(0.5, 2), size * rng.uniform(0.5, 1.1), size * rng.uniform(0, 0.4)
    if rng.random() < 0.5:
        paint.stroke(picture, centre, centre + heading(angle) * size * 6, height / 2.5, colour)
    for shift, shade in ((rng.normal(0, size / 8, 2), rng.uniform(0.4, 1.4)), (np.zeros(2), 1.0)):
        outline = paint.box(centre + shift, width, height, angle)
        paint.fill(picture, outline, colour * shade)
        for start, end in zip(outline, np.roll(outline, 1, axis=0), strict=True):
            paint.stroke(picture, start, end, rounding, colour * shade)
    for _ in range(rng.integers(0, 4)):
        ridge = paint.box(centre + rng.normal(0, height / 5, 2), size / 14, height * rng.uniform(0.5, 0.9), angle)
        paint.fill(picture, ridge, colour * rng.uniform(0.3, 1.8) + 0.05)
    if rng.random() < 0.3:
        surfaces.write(picture, rng, centre - (width / 2, -height / 5), height / 2, 1 - colour, 4)


def _glint(picture: Array, rng: Generator, centre: Array, size: float) -> None:
    for _ in range(rng.integers(1, 7)):
        paint.disc(picture, centre + rng.normal(0, size / 3, 2), size * rng.uniform(0.02, 0.12), paint.whitish(rng))


def add_hand(canvas: Array, rng: Generator, tip: Array, size: float) -> tuple[Array, Array]:
    """The canvas with a hand whose first finger ends at `tip`, and the mask of what it hides."""
    mask, nails = np.zeros((2, *canvas.shape[:2]), np.uint8)
    creases = np.zeros_like(mask)
    angle, width = rng.uniform(0, 2 * np.pi), size * rng.uniform(0.75, 1.2)
    palm = tip + heading(angle) * size * 5.5
    paint.stroke(mask, palm, palm + heading(angle) * size * 20, width * 4, 1.0)
    for finger in range(rng.integers(1, 6)):
        way = heading(angle + finger * rng.uniform(0.18, 0.3))
        end = palm - way * size * (rng.uniform(4, 6) if finger else 5.5)
        paint.stroke(creases, palm, end, width + 3, 1.0)
        paint.stroke(creases, palm, end, width - 3, 0.0)
        paint.stroke(mask, palm, end, width, 1.0)
        paint.stroke(nails, end, end + way * width * 0.25, width * 0.55, 1.0)
    cover = paint.soften(paint.to_canvas(mask), rng.uniform(0.5, 3))
    skin = paint.hsv(rng.uniform(0.02, 0.09), rng.uniform(0.2, 0.6), rng.uniform(0.3, 1))
    relief = 0.55 + 0.45 * paint.soften(cover, width / 4) + paint.to_canvas(nails) * rng.uniform(-0.2, 0.25)
    relief += paint.noise(rng, canvas.shape, size / 5) * 0.03 - paint.soften(paint.to_canvas(creases), 2) * 0.25
    shadow = np.roll(paint.soften(cover, size / 3), int(size / 3), 0)
    hand = paint.scaled(paint.flat(canvas.shape, skin), relief)
    return paint.mixed(paint.scaled(canvas, 1 - 0.4 * shadow), hand, cover), cover
