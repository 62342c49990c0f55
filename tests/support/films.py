"""Short films of a rendered tray."""

from dataclasses import replace

import numpy as np

from vision.render import clutter, paint
from vision.render.tray import Tray

FPS = 30


def small_tray():
    return replace(Tray.of_the_demo((270, 480)), size=31.0)


class Film:
    def __init__(self, seed=0, tray=None):
        self.tray, self.rng = tray or small_tray(), np.random.default_rng(seed)
        self.frames, self.dice, self.rests = [], [], []
        self._grain = self.rng.integers(0, 4, (3, *self.tray.empty.shape), np.uint8)

    def show(self, picture, seconds=1 / FPS):
        for _ in range(max(1, round(seconds * FPS))):
            self.frames.append(np.minimum(picture, 250) + self._grain[len(self.frames) % 3])
        return self

    @property
    def picture(self):
        return self.tray.picture(self.dice)

    def rest(self, seconds=0.6):
        return self.show(self.picture, seconds)

    def free_places(self, faces):
        while True:
            cubes = self.tray.lay(faces, self.rng)
            if all(np.hypot(*new.centre - old.centre) > 1.6 * new.size for new in cubes for old in self.dice):
                return cubes

    def throw(self, *faces, rest=0.6):
        cubes = self.free_places(faces)
        for picture in self.tray.tumble(cubes, self.rng, 6, self.dice):
            self.show(picture)
        self.dice = [*self.dice, *cubes]
        self.rests.append(len(self.frames))
        return self.rest(rest)

    def hand(self, at=None, frames=5):
        canvas = paint.to_canvas(self.picture)
        for step in range(frames):
            tip = (np.array(canvas.shape[1::-1]) / 2 if at is None else at) + step * self.tray.size / 2
            self.show(paint.to_bytes(clutter.add_hand(canvas, np.random.default_rng(4), tip, self.tray.size)[0]))
        return self

    def take(self, *indexes, rest=0.6):
        self.hand(self.dice[indexes[0]].centre)
        self.dice = [cube for at, cube in enumerate(self.dice) if at not in indexes]
        return self.rest(rest)

    def clear(self, rest=0.6):
        return self.take(*range(len(self.dice)), rest=rest)

    def timed(self):
        return [(lambda frame=frame: frame, at / FPS) for at, frame in enumerate(self.frames)]
