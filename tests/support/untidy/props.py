"""Dice, hands and other things as sprites, which are quick to lay on a picture."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.geometry import heading
from vision.render import clutter, paint
from vision.render.cube import Cube, turn_of
from vision.render.scene import draw_dice


@dataclass(frozen=True)
class Sprite:
    """A thing with its shadow: the picture under it is multiplied by `through`, and `own` is added."""

    through: np.ndarray
    own: np.ndarray

    @classmethod
    def drawn(cls, draw, side):
        dark, pale = (draw(paint.flat((side, side), np.full(3, level))) for level in (0.0, 1.0))
        return cls(paint.to_bytes(pale - dark), paint.to_bytes(dark))

    def turned(self, degrees):
        side = len(self.own)
        turn = cv2.getRotationMatrix2D((side / 2, side / 2), degrees, 1)
        layers = (self.through, self.own)
        return Sprite(*(cv2.warpAffine(layer, turn, (side, side), borderMode=cv2.BORDER_REPLICATE) for layer in layers))

    def smeared(self, step):
        """Blurred by moving this far while the shutter is open."""
        length = tuple(int(min(abs(part), 25)) | 1 for part in step)
        return Sprite(*(cv2.blur(layer, length) for layer in (self.through, self.own)))

    def lay(self, picture, centre):
        side = len(self.own)
        left, top = np.round(centre - side / 2).astype(int)
        under = picture[max(top, 0) : max(top + side, 0), max(left, 0) : max(left + side, 0)]
        if under.size:
            part = np.s_[max(-top, 0) :, max(-left, 0) :]
            through, own = (layer[part][: under.shape[0], : under.shape[1]] for layer in (self.through, self.own))
            under[:] = cv2.add(cv2.multiply(under, through, scale=1 / 255), own)


@dataclass(eq=False)
class Thing:
    """A die in the tray, or with no face, something else."""

    face: int | None
    at: np.ndarray
    sprite: Sprite
    whirl: float = 0  # degrees a second, for a die that spins on its corner


def die_sprite(tray, face, at, rng, lean=None):
    side = int(4 * tray.size)
    turn = turn_of(tray.view.tilt_at(at), rng.uniform(0, 2 * np.pi))
    cube = Cube(face, np.full(2, side / 2), tray.size, turn, tray.make)
    if lean is not None:
        cube = replace(cube, turn=turn @ cv2.Rodrigues(lean)[0])
    seed = rng.integers(2**32)
    return Sprite.drawn(lambda canvas: draw_dice(canvas, [cube], tray.lamps, np.random.default_rng(seed)), side)


def chip_sprite(size, rng):
    seed, side = rng.integers(2**32), int(3 * size)

    def draw(canvas):
        picture = paint.to_bytes(canvas)
        clutter.chip(picture, np.random.default_rng(seed), np.full(2, side / 2), size)
        return paint.to_canvas(picture)

    return Sprite.drawn(draw, side)


class Hand:
    """Somebody's hand and arm, of any skin, perhaps in a sleeve. It points along x."""

    UNIT = 12  # pixels for a die's edge

    def __init__(self, rng, size):
        unit, shape = self.UNIT, (16 * self.UNIT, 46 * self.UNIT)
        self.zoom = size / unit
        self.palm = np.array([34.0, 8]) * unit
        scale = unit * rng.uniform(0.7, 1)  # a child's, or a parent's
        mask, creases = np.zeros((2, *shape), np.uint8)
        paint.stroke(mask, self.palm - (40 * unit, 0), self.palm, 3.3 * scale, 1.0)
        paint.disc(mask, self.palm, 2.5 * scale, 1.0)
        for angle, length in ((-0.95, 4.2), (0, 6), (0.22, 6.2), (0.44, 5.8), (0.68, 5)):
            end = self.palm + heading(angle) * length * scale
            paint.stroke(creases, (self.palm + end) / 2, end, 1.15 * scale, 1.0)
            paint.stroke(creases, self.palm, end, 0.9 * scale, 0.0)
            paint.stroke(mask, self.palm, end, 1.05 * scale, 1.0)
        self.fingertip = self.palm + np.array([6.5 * scale, 0])
        cover = paint.soften(paint.to_canvas(mask), 0.6)
        skin = paint.flat(shape, paint.hsv(rng.uniform(0.02, 0.09), rng.uniform(0.25, 0.6), rng.uniform(0.3, 0.95)))
        if rng.random() < 0.5:
            skin[:, : int(self.palm[0] - 4 * scale)] = paint.any_colour(rng)
        relief = 0.55 + 0.45 * paint.soften(cover, unit / 3) - 0.25 * paint.to_canvas(creases)
        own = paint.scaled(skin, (relief + paint.noise(rng, shape, 3) * 0.02) * cover)
        cast = np.column_stack([np.eye(2), paint.any_heading(rng) * rng.uniform(0.3, 2) * unit])
        shadow = cv2.warpAffine(paint.soften(cover, unit * rng.uniform(0.15, 0.8)), cast, shape[::-1])
        shadow *= rng.uniform(0.15, 0.55)
        self._layers = paint.to_bytes(np.dstack([own, (1 - cover) * (1 - shadow)]))

    def over(self, picture, at, angle, *, pointing=False):
        """The picture with the palm, or the first fingertip, at a place."""
        linear = np.column_stack([heading(angle), heading(angle + np.pi / 2)]) * self.zoom
        place = np.column_stack([linear, at - linear @ (self.fingertip if pointing else self.palm)])
        layers = cv2.warpAffine(self._layers, place, picture.shape[1::-1], borderValue=(0, 0, 0, 255))
        through = cv2.cvtColor(cv2.extractChannel(layers, 3), cv2.COLOR_GRAY2BGR)
        return cv2.add(cv2.multiply(picture, through, scale=1 / 255), cv2.cvtColor(layers, cv2.COLOR_BGRA2BGR))
