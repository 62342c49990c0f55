"""Colours, noise and brushes. A canvas is float32 BGR from 0 to 1."""

import colorsys

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.geometry import heading

LUMA = np.array([0.114, 0.587, 0.299], np.float32)


def hsv(hue: float, saturation: float, value: float) -> Array:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1], np.float32)


def any_colour(rng: Generator) -> Array:
    return hsv(rng.random(), rng.random(), rng.uniform(0.05, 1))


def bright_colour(rng: Generator) -> Array:
    return hsv(rng.random(), rng.uniform(0.55, 1), rng.uniform(0.35, 1))


def whitish(rng: Generator) -> Array:
    hue = rng.uniform(0.06, 0.18) if rng.random() < 0.6 else rng.random()
    return hsv(hue, 0.4 * rng.random() ** 3, rng.uniform(0.72, 1))


def blackish(rng: Generator) -> Array:
    return hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.02, 0.2))


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def any_heading(rng: Generator) -> Array:
    return heading(rng.uniform(0, 2 * np.pi))


def noise(rng: Generator, shape: tuple[int, ...], cell: float, stretch: float = 1) -> Array:
    """Smooth noise of about unit spread, with features `cell` pixels high and `stretch` times as wide."""
    height, width = shape[:2]
    grid = rng.standard_normal((int(height / cell) + 2, int(width / (cell * stretch)) + 2), np.float32)
    return cv2.resize(grid, (width, height), interpolation=cv2.INTER_CUBIC)


def flat(shape: tuple[int, ...], colour: Array) -> Array:
    return np.repeat(np.tile(colour.astype(np.float32), (1, shape[1], 1)), shape[0], axis=0)


def scaled(canvas: Array, gain: Array) -> Array:
    """The canvas with each pixel multiplied by a one-channel gain."""
    return canvas * cv2.cvtColor(gain.astype(np.float32, copy=False), cv2.COLOR_GRAY2BGR)


def mixed(under: Array, over: Array, share: Array) -> Array:
    return under + scaled(over - under, share)


def soften(mask: Array, sigma: float) -> Array:
    width = max(1, int(sigma * 2.4)) | 1
    return cv2.blur(cv2.blur(mask, (width, width)), (width, width))


def fill(target: Array, points: Array, colour: Array | float) -> None:
    """Fill a polygon on an 8-bit picture, to a sixteenth of a pixel."""
    corners = np.round(points * 16).astype(np.int32)
    cv2.fillPoly(target, [corners], ink(colour), cv2.LINE_AA, 4)


def disc(target: Array, centre: Array, radius: float, colour: Array | float, line: int = -1) -> None:
    cv2.circle(target, point(centre * 16), max(1, int(radius * 16)), ink(colour), line, cv2.LINE_AA, 4)


def stroke(target: Array, start: Array, end: Array, width: float, colour: Array | float) -> None:
    cv2.line(target, point(start), point(end), ink(colour), max(1, int(width)), cv2.LINE_AA)


def ink(colour: Array | float) -> list[float]:
    return [255 * float(channel) for channel in np.atleast_1d(colour)]


def point(position: Array) -> tuple[int, int]:
    return int(position[0]), int(position[1])


def box(centre: Array, width: float, height: float, angle: float) -> Array:
    return cv2.boxPoints((tuple(map(float, centre)), (width, height), float(np.degrees(angle))))


def to_bytes(canvas: Array) -> Array:
    return cv2.convertScaleAbs(np.maximum(canvas, 0), alpha=255)


def to_canvas(picture: Array) -> Array:
    return picture.astype(np.float32) * np.float32(1 / 255)
