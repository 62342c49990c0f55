"""Draw one moment of a film, and its true mask."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.geometry import heading
from vision.reading import Label
from vision.render import paint
from vision.render.cube import Cube, Lamp, draw_cube
from vision.render.film import scenery
from vision.render.film.hands import Pose
from vision.render.film.physics import Body
from vision.render.film.stage import Stage

SHUTTER = 1 / 90  # seconds
CUBE = np.array(list(product((-0.47, 0.47), repeat=3)))
CIRCLE = np.array([heading(angle) for angle in np.linspace(0, 2 * np.pi, 14, endpoint=False)])
CUP_RADII = (2.0, 2.5)  # at its base and its mouth
ROUNDING = ((1.0, 0.55), (0.85, 0.75), (0.62, 0.92), (0.33, 1.05))  # a limb is strokes of these widths and shades


@dataclass(frozen=True, eq=False)
class DieAt:
    """A die at one moment. One that stays put is the same object from frame to frame."""

    body: Body
    position: Array
    axes: Array
    velocity: Array
    is_held: bool


@dataclass(frozen=True)
class Moment:
    """All that is on the table in one frame."""

    resting: tuple[DieAt, ...] = ()
    moving: tuple[DieAt, ...] = ()
    pose: Pose | None = None
    hand_speed: tuple[float, float] = (0, 0)


class Painter:
    """Draws the moments of one stage. It keeps the picture of what is at rest, which seldom changes."""

    def __init__(self, stage: Stage) -> None:
        rng = np.random.default_rng([stage.seed, 2])
        self.stage = stage
        self._floor = scenery.empty_tray(stage)
        self._tower, self._tower_mask = scenery.tower(stage)
        self._opening = scenery.opening(stage)
        self._lamps = [Lamp(stage.camera.turn @ lamp.direction, lamp.power, lamp.sharpness) for lamp in stage.lamps]
        self._penumbra = paint.log_uniform(rng, 0.04, 0.6) * stage.camera.die_pixels
        self._half = (stage.camera.shape[0] // 2, stage.camera.shape[1] // 2)  # hands are drawn at half the detail
        mottle = paint.noise(rng, self._half, stage.camera.die_pixels * rng.uniform(0.1, 0.6)) * rng.uniform(0, 0.08)
        self._mottle = cv2.cvtColor(paint.to_bytes(0.9 + mottle), cv2.COLOR_GRAY2BGR)
        self._at_rest = lru_cache(maxsize=1)(self._draw_resting)
        self._sprite = lru_cache(maxsize=64)(self._draw_sprite)

    def picture(self, moment: Moment) -> Frame:
        picture = self._at_rest(moment.resting)
        if not moment.moving and moment.pose is None:
            return picture
        picture = picture.copy()
        under, over = _under_and_over(moment)
        self._draw_dice(picture, under)
        if moment.pose is not None:
            picture = self._with_hand(picture, moment.pose, moment.hand_speed)
        for die in over:
            self._draw_die(picture, die)
        return picture

    def mask(self, moment: Moment) -> Array:
        """A `Label` for each pixel. A die that is held is part of the hand."""
        mask = np.zeros(self.stage.camera.shape, np.uint8)
        under, over = _under_and_over(moment)
        for die in (*moment.resting, *under):
            self._mask_die(mask, die)
        mask[self._tower_mask > 0] = Label.FLOOR
        if moment.pose is not None:
            mask[cv2.resize(self._hand(moment.pose)[1], mask.shape[::-1]) > 127] = Label.HAND
        for die in over:
            self._mask_die(mask, die)
        return mask

    def covers(self, pose: Pose, dice: list[Body]) -> bool:
        """Whether the hand or its cup is over any of these dice, or all but touches one in the picture."""
        ends, radii = pose.capsules
        if pose.cup is not None:
            ends, radii = np.concatenate([ends, [pose.cup]]), np.append(radii, CUP_RADII[1])
        places, scale = self.stage.camera.project(ends.reshape(-1, 3))
        start, along = places[::2], places[1::2] - places[::2]
        offsets = self.stage.camera.project(np.array([die.position for die in dice]))[0][:, None] - start
        share = np.clip((offsets * along).sum(axis=2) / ((along**2).sum(axis=1) + 1e-6), 0, 1)
        gaps = np.linalg.norm(offsets - share[..., None] * along, axis=2) - radii * np.maximum(scale[::2], scale[1::2])
        return bool(gaps.min() < 0.8 * self.stage.camera.die_pixels)

    def hides(self, die: Body) -> bool:
        """Whether the tower or a wall is in front of a corner of the die's top."""
        corners = die.position + CUBE @ die.axes.T
        places = self.stage.camera.project(corners[np.argsort(corners[:, 2])[4:]])[0].astype(int)
        x, y = np.clip(places, 0, np.array(self._tower_mask.shape[::-1]) - 1).T
        is_behind_a_wall = self._is_below_the_rim(die.position) and not self._opening[y, x].all()
        return bool(is_behind_a_wall or self._tower_mask[y, x].any())

    def _is_below_the_rim(self, position: Array) -> bool:
        return bool(np.all(np.abs(position) < (*self.stage.reach, self.stage.wall - 0.5)))

    def _mask_die(self, mask: Array, die: DieAt) -> None:
        shown = cv2.fillConvexPoly(np.zeros_like(mask), self._hull(_corners(die)), [1]) > 0
        if self._is_below_the_rim(die.position):
            shown &= self._opening > 0.5
        mask[shown] = Label.HAND if die.is_held else Label.DIE

    def _draw_resting(self, dice: tuple[DieAt, ...]) -> Frame:
        picture = self._floor.copy()
        self._draw_dice(picture, list(dice))
        return picture

    def _draw_dice(self, picture: Frame, dice: list[DieAt]) -> None:
        for die in dice:
            self._draw_shadow(picture, die)
        for die in sorted(dice, key=lambda die: (self.stage.camera.turn_at(die.position) @ die.position)[2]):
            self._draw_die(picture, die)
        if self.stage.tower is not None:
            cv2.copyTo(self._tower, self._tower_mask, picture)

    def _draw_shadow(self, picture: Frame, die: DieAt) -> None:
        for lamp in self.stage.lamps[:2]:
            hull = self._hull(_cast(_corners(die), lamp))
            blur = self._penumbra * 0.3
            low, high = hull.min(axis=0) - int(2 * blur + 2), hull.max(axis=0) + int(2 * blur + 2)
            low, high = np.maximum(low, 0), np.maximum(high, 0)
            patch = picture[low[1] : high[1], low[0] : high[0]]
            if patch.size:
                light = np.full_like(patch, 255)
                depth = lamp.power * (1 - 0.6 * die.body.make.clarity)
                cv2.fillConvexPoly(light, hull - low, paint.ink(np.full(3, 1 - depth)))
                patch[:] = cv2.multiply(patch, paint.soften(light, blur), scale=1 / 255)

    def _draw_die(self, picture: Frame, die: DieAt) -> None:
        corner, colour, clear = self._sprite(die)
        low = np.maximum(corner, 0)
        high = np.minimum(corner + len(colour), picture.shape[1::-1])
        if np.all(high > low):
            window = np.s_[low[1] : high[1], low[0] : high[0]]
            part = np.s_[low[1] - corner[1] : high[1] - corner[1], low[0] - corner[0] : high[0] - corner[0]]
            behind = paint.to_canvas(picture[window])
            canvas = paint.scaled(behind, clear[part]) + colour[part]
            if self._is_below_the_rim(die.position):
                canvas = paint.mixed(behind, canvas, self._opening[window])
            picture[window] = paint.to_bytes(canvas)

    def _draw_sprite(self, die: DieAt) -> tuple[Array, Array, Array]:
        """A square's top left corner, the die's light in it, and how much of what is behind still shows."""
        camera = self.stage.camera
        (centre, later), (size, _) = camera.project(np.array([die.position, die.position + die.velocity * SHUTTER]))
        streak = np.clip(later - centre, -size, size)
        side = int(1.8 * size + np.abs(streak).max()) + 3
        corner = (centre - side / 2).astype(int)
        behind = paint.to_canvas(cv2.getRectSubPix(self._floor, (side, side), tuple(corner + (side - 1) / 2)))
        turn = camera.turn_at(die.position) @ die.axes
        order = np.argsort(np.abs(die.axes[2]))  # the top face's axis comes last
        first, second, top = (die.body.faces[axis][int(turn[2, axis] < 0)] for axis in order)
        turn = turn[:, order] * np.where(turn[2, order] < 0, -1, 1)
        cube = Cube(top, centre - corner, size, turn, die.body.make, sides=(first, second))
        colour = behind.copy()
        cover = draw_cube(colour, cube, self._lamps, np.random.default_rng(die.body.seed))
        colour -= paint.scaled(behind, 1 - cover)
        return corner, _smeared(colour, streak), 1 - _smeared(cover, streak)

    def _with_hand(self, picture: Frame, pose: Pose, speed: tuple[float, float]) -> Frame:
        light: Array = np.full(self._half, 255, np.uint8)
        for lamp in self.stage.lamps[:2]:
            shadow = np.full(self._half, 255, np.uint8)
            ends, radii = pose.capsules
            self._draw_limbs(shadow, _cast(ends, lamp), radii, 1 - lamp.power)
            if pose.cup is not None:
                cv2.fillConvexPoly(shadow, self._hull(_cast(_rims(pose.cup), lamp)) // 2, paint.ink(1 - lamp.power))
            light = cv2.multiply(light, shadow, scale=1 / 255)
        colour, cover = self._hand(pose)
        box = tuple(int(1 + abs(part) * SHUTTER * self.stage.camera.die_pixels / 2) | 1 for part in speed)
        colour, cover = cv2.blur(colour, box), cv2.blur(cover, box)
        light = cv2.multiply(paint.soften(light, self._penumbra), 255 - cover, scale=1 / 255)
        whole = picture.shape[1::-1]
        shaded = cv2.multiply(picture, cv2.cvtColor(cv2.resize(light, whole), cv2.COLOR_GRAY2BGR), scale=1 / 255)
        return cv2.add(shaded, cv2.resize(colour, whole))

    def _hand(self, pose: Pose) -> tuple[Frame, Array]:
        """The hand and any cup on black, and where they are."""
        hand = pose.hand
        layer = np.zeros((*self._half, 4), np.uint8)
        if pose.cup is not None:
            self._draw_cup(layer, pose.cup, hand.cup)
        ends, radii = pose.capsules
        order = np.argsort(ends[:, :, 2].mean(axis=1) + radii)
        for width, shade in ROUNDING:
            self._draw_limbs(layer, ends[order], radii[order] * width, np.append(hand.skin * shade, 1), 1 - width)
        wrist, elbow = ends[0]
        joints = wrist + np.outer(np.linspace(hand.cuff, 1, 9), elbow - wrist)
        for index, piece in enumerate(pairwise(joints)):
            cloth = hand.stripe if index % 2 else hand.sleeve
            for width, shade in ROUNDING[1::2] if self.stage.camera.shows(piece[0][None], -4) else ():
                radius = radii[:1] * (0.55 + width)
                self._draw_limbs(layer, np.array([piece]), radius, np.append(cloth * shade, 1), 1 - width)
        colour = cv2.blur(cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), (3, 3))
        return cv2.multiply(colour, self._mottle, scale=1.1 / 255), cv2.blur(cv2.extractChannel(layer, 3), (3, 3))

    def _draw_limbs(self, layer: Array, ends: Array, radii: Array, colour: Array | float, gloss: float = 0) -> None:
        """`gloss` shifts the strokes towards the lamp."""
        places, scale = self.stage.camera.project(ends.reshape(-1, 3))
        widths = radii * np.minimum(scale[::2], scale[1::2])
        places = places.reshape(-1, 2, 2) + (gloss * widths)[:, None, None] * self._lamps[0].direction[:2]
        ink = paint.ink(colour)
        for (start, end), width in zip((places / 2).astype(int).tolist(), widths.astype(int).tolist(), strict=True):
            cv2.line(layer, start, end, ink, max(1, width))

    def _draw_cup(self, layer: Array, cup: tuple[Array, Array], colour: Array) -> None:
        base, mouth = np.split(_rims(cup), 2)
        cv2.fillConvexPoly(layer, self._hull(np.vstack([base, mouth])) // 2, paint.ink(np.append(colour * 0.75, 1)))
        end, shade = (mouth, 0.3) if cup[1][2] > cup[0][2] else (base, 1.0)
        cv2.fillConvexPoly(layer, self._hull(end) // 2, paint.ink(np.append(colour * shade, 1)))

    def _hull(self, points: Array) -> Array:
        return np.asarray(cv2.convexHull(self.stage.camera.project(points)[0].round().astype(np.int32))[:, 0])


def _under_and_over(moment: Moment) -> tuple[list[DieAt], list[DieAt]]:
    """The moving dice that are below the palm, and those above it."""
    level = np.inf if moment.pose is None else moment.pose.palm[2]
    over = [die for die in moment.moving if die.position[2] > level]
    return [die for die in moment.moving if die not in over], over


def _corners(die: DieAt) -> Array:
    return np.asarray(die.position + CUBE @ die.axes.T)


def _rims(cup: tuple[Array, Array]) -> Array:
    """Points round a cup's base, and then round its mouth."""
    across = np.linalg.svd((cup[1] - cup[0])[None])[2][1:]
    return np.vstack([middle + CIRCLE @ across * radius for middle, radius in zip(cup, CUP_RADII, strict=True)])


def _cast(points: Array, lamp: Lamp) -> Array:
    """Where the points' shadows fall on the floor."""
    return np.asarray(points - points[..., 2:] * lamp.direction / lamp.direction[2])


def _smeared(layer: Array, streak: Array) -> Array:
    reach = int(np.abs(streak).max() / 2 + 0.5)
    if not reach:
        return layer
    kernel = np.zeros((2 * reach + 1,) * 2, np.uint8)
    paint.stroke(kernel, reach + 0.5 - streak / 2, reach + 0.5 + streak / 2, 1, 1.0)
    return cv2.filter2D(layer, -1, kernel / kernel.sum())
