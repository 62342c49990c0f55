"""Spoil a picture as cameras do: blur, exposure, colour, noise, sharpening and JPEG."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Frame
from vision.render import paint

LEVELS = np.arange(256, dtype=np.float32)[:, None] / 255


def through_a_lens(picture: Frame, rng: Generator, size: float) -> Frame:
    """`size` is the dice's edge in pixels: the damage stops short of making them unreadable."""
    shape, focus = picture.shape[1::-1], rng.random()
    if focus < 0.4:
        picture = cv2.GaussianBlur(picture, (0, 0), size * paint.log_uniform(rng, 0.012, 0.055))
    elif focus < 0.48:
        streak, way = np.zeros((9, 9), np.uint8), paint.any_heading(rng) * min(4, size * rng.uniform(0.03, 0.09))
        paint.stroke(streak, 4.5 - way, 4.5 + way, 1, 1.0)
        picture = cv2.filter2D(picture, -1, streak / streak.sum())
    if rng.random() < 0.4:
        shrink = min(1.0, rng.uniform(16, 30) / size)
        picture = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    picture = _exposed(picture, rng)
    if rng.random() < 0.6:
        grain = paint.noise(rng, picture.shape, rng.uniform(1.2, 2.5)) * paint.log_uniform(rng, 0.7, 7)
        picture = cv2.add(picture, cv2.merge([grain, np.roll(grain, int(rng.integers(2)) * 7), grain]), dtype=cv2.CV_8U)
    if rng.random() < 0.3:
        strength = rng.uniform(0.3, 1.3)
        picture = cv2.addWeighted(picture, 1 + strength, cv2.blur(picture, (5, 5)), -strength, 0)
    if rng.random() < 0.6:
        picture = through_jpeg(picture, int(rng.integers(35, 96)))
    return cv2.resize(picture, shape)


def through_a_fair_lens(picture: Frame, rng: Generator, size: float) -> Frame:
    """A sound camera in good light, a little too far away. JPEG then smears colour more than brightness."""
    shape, shrink = picture.shape[1::-1], min(1.0, paint.log_uniform(rng, 18, 44) / size)
    picture = cv2.GaussianBlur(picture, (0, 0), size * paint.log_uniform(rng, 0.008, 0.03))
    picture = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    grain = cv2.merge([paint.noise(rng, picture.shape, 1.3) * rng.uniform(0, 3)] * 3)
    picture = cv2.addWeighted(picture, rng.uniform(0.7, 1.2), grain, 1, rng.uniform(-5, 15), dtype=cv2.CV_8U)
    return cv2.resize(through_jpeg(picture, int(rng.integers(60, 96))), shape, interpolation=cv2.INTER_CUBIC)


def through_jpeg(picture: Frame, quality: int) -> Frame:
    packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))


def _exposed(picture: Frame, rng: Generator) -> Frame:
    light = rng.random()
    gain = rng.uniform(0.25, 0.6) if light < 0.15 else rng.uniform(1.2, 1.9) if light < 0.3 else rng.uniform(0.75, 1.2)
    haze = rng.uniform(-0.08, 0.25) if rng.random() < 0.4 else 0
    curve = (haze + (1 - haze) * LEVELS ** paint.log_uniform(rng, 0.6, 1.5)) * gain * rng.normal(1, 0.07, 3)
    saturation = 0 if rng.random() < 0.06 else rng.uniform(0.5, 1.25)
    mix = saturation * np.eye(3) + (1 - saturation) * paint.LUMA
    if rng.random() < 0.25:
        mix = mix[rng.permutation(3)]
    return cv2.LUT(cv2.transform(picture, mix), np.clip(curve * 255, 0, 255).astype(np.uint8)[None])
