"""Short simulated films of white dice on green felt, with the faces that a test asks for."""

from copy import copy
from dataclasses import replace

import cv2
import numpy as np

from vision.render import paint
from vision.render.film import hands, moves
from vision.render.film.stage import Stage
from vision.render.film.studio import FilmStudio
from vision.render.film.truth import Owed, truth_of
from vision.render.tray import Tray

FPS = 30


def small_tray():
    """For still pictures."""
    return replace(Tray.of_the_demo((270, 480)), size=31.0)


def plain_stage(shape=(270, 480), die_pixels=26):
    stage = Stage.any(np.random.default_rng(11), shape, die_pixels)
    tray = small_tray()
    return replace(
        stage,
        camera=replace(stage.camera, turn=np.eye(3)),
        reach=np.array(shape[::-1]) / die_pixels * 0.43,
        fps=FPS,
        material="felt",
        floor=lambda rng, shape, size: paint.scaled(
            paint.flat(shape, paint.hsv(0.42, 0.75, 0.42)), 1 + paint.noise(rng, shape, 1.5) * 0.03
        ),
        wall=2,
        tower=None,
        makes=[tray.make] * 4,
        lamps=tray.lamps,
        grain=1.5,
    )


def plain_studio(seed=0, **changes):
    return FilmStudio(replace(plain_stage(), **changes), np.random.default_rng(seed))


class Film:
    """`rests` has the frame at which each throw is at rest and in view, and `starts` that at which it began."""

    def __init__(self, seed=0, stage=None):
        self.studio = FilmStudio(stage or plain_stage(), np.random.default_rng(seed))
        self.rests, self.starts = [], []
        self._shots = []

    @property
    def dice(self):
        return self.studio.loose

    @property
    def frames(self):
        return [fetch() for fetch, _ in self.timed()]

    def timed(self):
        self._shots += [fetch for fetch, _ in self.studio.shots()]
        return [(fetch, number / FPS) for number, fetch in enumerate(self._shots)]

    def cut(self):
        """The frames so far, which are then forgotten."""
        frames, self._shots = self.frames, []
        return frames

    @property
    def picture(self):
        """The last frame."""
        return self.timed()[-1][0]()

    def show(self, picture, seconds=1 / FPS):
        self.timed()
        self._shots += [lambda: picture] * max(1, round(seconds * FPS))
        return self

    def rest(self, seconds=0.6):
        self.studio.wait(seconds)
        return self

    def lay(self, *faces):
        """Dice are simply there."""
        for die, face in zip(self.studio.new_dice(len(faces)), faces, strict=True):
            self.studio.level(die)
            die.renumber(face)
            die.position = self.studio.free_place(within=1)
            self.dice.append(die)
        return self

    def throw(self, *faces, rest=0.6, way=moves.rolled_in):
        """It is filmed again until every die lies flat and no old one has been hit."""
        start = len(self.timed())
        while True:
            take = copy(self.studio)
            take.loose, take.recorded = [copy(die) for die in self.dice], []
            dice = take.new_dice(len(faces))
            way(take, dice)
            moves.withdraw(take)
            truth = truth_of(take, dice)
            moved = [np.abs(a.position - b.position).max() for a, b in zip(self.dice, take.loose, strict=False)]
            if truth.owed is Owed.SCORE and max(moved, default=0) < 0.05:
                break
        for die, face in zip(dice, faces, strict=True):
            die.renumber(face)
        self.starts.append(start)
        self.rests.append(start + round((truth.shown_at - self.studio.now) * FPS) - 1)
        self.studio = take
        return self.rest(rest)

    def hand(self):
        """A hand passes over the tray."""
        self.studio.enter(hands.OPEN)
        self.studio.reach(np.array((0, 0, 3.0)), 0.25)
        self.studio.leave(0.25)
        return self

    def take(self, *indexes, rest=0.6):
        moves.scoop(self.studio, [self.dice[index] for index in indexes], pace=0.7)
        self.studio.leave(0.25)
        return self.rest(rest)

    def clear(self, rest=0.6):
        return self.take(*range(len(self.dice)), rest=rest)

    def save(self, file):
        writer = cv2.VideoWriter(str(file), cv2.VideoWriter.fourcc(*"mp4v"), FPS, self.picture.shape[1::-1])
        for fetch, _ in self.timed():
            writer.write(fetch())
        writer.release()
        return file


def show_to(play, camera, film):
    """Play the frames so far into a game."""
    for frame in film.cut():
        play.wait(1 / FPS)
        camera.await_throw(play.referee.throws.awaited)
        if sighting := camera.see(frame, play.now):
            play.referee.throws.sighted(sighting)
