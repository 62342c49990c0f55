"""The benchmarks' clip: 720p, 20 s at 30 frames a second, eight throws of five dice, each collected by a hand."""

from dataclasses import replace

import cv2
import numpy as np

from tests.support.films import FPS, Film
from vision.render import paint, surfaces
from vision.render.tray import Tray

SHAPE = (720, 1280)


def trays():
    felt = replace(Tray.of_the_demo(SHAPE), size=56.0)
    rng = np.random.default_rng(2)
    wood = paint.scaled(surfaces.wood(rng, SHAPE, 56), 1 + paint.noise(rng, SHAPE, 2) * 0.05)
    return {"felt": felt, "wood": replace(felt, floor=wood)}


def write_clip(file, tray, repeats=1):
    """Gives the faces of each throw."""
    film, thrown = Film(1, tray), []
    for _ in range(8):
        thrown.append(sorted(film.rng.integers(1, 7, 5).tolist()))
        film.rest(0.7).throw(*thrown[-1], rest=1.0).hand(frames=7).clear(0.2)
    writer = cv2.VideoWriter(str(file), cv2.VideoWriter.fourcc(*"mp4v"), FPS, SHAPE[::-1])
    for frame in film.frames * repeats:
        writer.write(frame)
    writer.release()
    return thrown * repeats
