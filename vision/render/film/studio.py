"""Film a stage: move a hand, let dice go, and record each frame."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Shot
from vision.geometry import heading
from vision.render.film.hands import Grip, Pose, Shape
from vision.render.film.painter import DieAt, Moment, Painter
from vision.render.film.physics import Body, World, rotation_of
from vision.render.film.sensor import Optics, Sensor
from vision.render.film.stage import PLAYERS, Stage

LONGEST_ROLL = 5.0
GATHERING = 0.08  # seconds in which a die that is taken comes most of the way into the hand
PASSED = 0.15  # the chance that a die in a player's hand is their neighbour's


class FilmStudio:
    """A film in the making. Its frames are drawn only when they are fetched."""

    def __init__(self, stage: Stage, rng: Generator) -> None:
        self.stage = stage
        self.rng = rng
        self.painter = Painter(stage)
        self.sensor = Sensor(self.painter)
        self.now = 0.0
        self.player = 0
        self.optics = Optics()
        self.stutter = 0.0  # the chance that a frame is lost, and again that it repeats the last
        self.pose: Pose | None = None
        self.loose: list[Body] = []
        self.propped: list[Body] = []  # loose dice that stay as they were put, however they lean
        self.held: dict[Body, tuple[Grip, Array]] = {}  # those that show, with each one's offset from the grip
        self.let_go_among: dict[Body, Array] = {}  # where each die lay when the tray was last set moving
        self.has_fingertip = False  # whether the index finger pushes dice about
        self.recorded: list[tuple[float, Moment, Optics, float]] = []  # each frame's time, and when it was exposed
        self._world: World | None = None
        self._drawn: dict[Body, DieAt] = {}
        self._gathering: list[Body] = []

    def shots(self) -> Iterator[Shot]:
        """The frames that have been recorded since this was last called."""
        recorded, self.recorded = self.recorded, []
        return ((partial(self.sensor.frame, *frame[1:]), frame[0]) for frame in recorded)

    def next_player(self) -> None:
        self.player = (self.player + 1) % PLAYERS

    def new_dice(self, count: int) -> list[Body]:
        """Dice of the player's own, which are nowhere yet."""
        owners = self.player - (self.rng.random(count) < PASSED)
        dice = [
            Body(self.stage.makes[owner], int(self.rng.integers(2**31)), np.zeros(3), np.zeros(4)) for owner in owners
        ]
        self.shuffle(dice)
        return dice

    def shuffle(self, dice: Sequence[Body]) -> None:
        for die in dice:
            rotation = self.rng.normal(size=4)
            die.rotation = rotation / np.linalg.norm(rotation)

    def level(self, die: Body) -> None:
        """Turn a die to lie flat, on any face."""
        cosine, sine = heading(self.rng.uniform(0, 2 * np.pi))
        upright = np.roll(np.eye(3), self.rng.integers(3), axis=0) * np.array((1, *[self.rng.choice([-1, 1])] * 2))
        die.rotation = rotation_of(np.array([(cosine, -sine, 0), (sine, cosine, 0), (0, 0, 1)]) @ upright)

    def free_place(self, height: float = 0.5, clear_by: float = 1.8, within: float = 0.7) -> Array:
        """Somewhere in the tray that is clear of dice, or the clearest of several tries."""
        places = self.rng.uniform(-within, within, (30, 2)) * np.maximum(self.stage.reach - 1.5, 0.5)
        if self.stage.tower is not None:
            places[:, 0] = places[:, 0] * 0.8 - 0.2 * self.stage.tower[0]
        gaps = [min((np.hypot(*place - die.position[:2]) for die in self.loose), default=9) for place in places]
        return np.append(places[np.minimum(gaps, clear_by).argmax()], height)

    def enter(self, shape: Shape, cup_tip: float | None = None) -> None:
        """The player's hand is just out of the picture, on their side of the table."""
        bearing = self.player * np.pi / 2 + self.rng.uniform(-0.6, 0.6)
        self.pose = self._outside(Pose(self.stage.hands[self.player], np.zeros(3), bearing, shape, cup_tip))

    def leave(self, seconds: float = 0.45) -> None:
        """The hand goes, with whatever it holds."""
        assert self.pose is not None
        self._glide(self._outside(self.pose), seconds)
        self.pose = None
        self.held.clear()
        self.has_fingertip = False

    def reach(
        self, to: Array, seconds: float, shape: Shape | None = None, grip: Grip = Grip.PALM, tip: float | None = None
    ) -> None:
        """Bring a part of the hand to a place, changing its shape or tipping its cup on the way."""
        assert self.pose is not None
        pose = replace(self.pose, shape=shape or self.pose.shape, cup_tip=self.pose.cup_tip if tip is None else tip)
        self._glide(replace(pose, palm=pose.palm + to - pose.grip(grip)), seconds)

    def hover(self, seconds: float) -> None:
        """No hand is quite still."""
        for _ in range(max(1, round(seconds / 0.3))):
            assert self.pose is not None
            self._glide(replace(self.pose, palm=self.pose.palm + self.rng.normal(0, 0.06, 3)), min(seconds, 0.3))

    def hold(self, die: Body, grip: Grip, offset: Array | None = None) -> None:
        """The hand has the die, at `offset` from its grip or else where it lies."""
        assert self.pose is not None
        self.held[die] = grip, die.position - self.pose.grip(grip) if offset is None else offset
        self.loose = [other for other in self.loose if other is not die]
        self.propped = [other for other in self.propped if other is not die]

    def gather(self, dice: Sequence[Body]) -> None:
        """The fingers rake these dice in, until they are out of sight."""
        for die in dice:
            self.hold(die, Grip.PALM)
        self._gathering += dice

    def release(self, die: Body, position: Array, velocity: Array | None = None, spin: float = 0) -> None:
        if not any(other.is_moving for other in self.loose):
            self.let_go_among = {other: other.position for other in self.loose}
        self.held.pop(die, None)
        self._gathering = [other for other in self._gathering if other is not die]
        die.position = position
        die.velocity = np.concatenate([np.zeros(3) if velocity is None else velocity, self.rng.normal(0, spin, 3)])
        die.velocity[2] -= 1  # so that it counts as moving until the engine says otherwise
        self.loose.append(die)

    def wait(self, seconds: float) -> None:
        for _ in range(self._frames(seconds)):
            self._advance(self.pose)

    def settle(self) -> None:
        until = self.now + LONGEST_ROLL
        while any(die.is_moving for die in self.loose) and self.now < until:
            self._advance(self.pose)

    def ease(self, seconds: float, **changes: float) -> None:
        """Change the optics by degrees."""
        start = self.optics
        for share in np.linspace(0, 1, self._frames(seconds) + 1)[1:]:
            values = {name: getattr(start, name) * (1 - share) + to * share for name, to in changes.items()}
            self.optics = replace(start, **values)
            self._advance(self.pose)

    def _frames(self, seconds: float) -> int:
        return max(1, round(seconds * self.stage.fps))

    def _outside(self, pose: Pose) -> Pose:
        back = -heading(pose.bearing)
        room = np.array(self.stage.camera.shape[::-1]) / self.stage.camera.die_pixels * 0.6
        distance = ((room - pose.palm[:2] * np.sign(back)) / np.maximum(np.abs(back), 0.01)).min()
        return replace(pose, palm=np.append(pose.palm[:2] + back * (max(distance, 0) + 0.8 * pose.hand.length), 6))

    def _glide(self, to: Pose, seconds: float) -> None:
        start = self.pose or to
        for share in np.linspace(0, 1, self._frames(seconds) + 1)[1:]:
            self._advance(start.towards(to, share * share * (3 - 2 * share)))

    def _advance(self, pose: Pose | None) -> None:
        """One frame goes by, at the end of which the hand is so."""
        seconds, before = 1 / self.stage.fps, self.pose
        self.now += seconds
        self.pose = pose
        speed = np.zeros(3) if before is None or pose is None else (pose.palm - before.palm) / seconds
        if self.has_fingertip and before is not None and pose is not None:
            self._roll(seconds, (before.grip(Grip.FINGERTIP), pose.grip(Grip.FINGERTIP)))
        elif any(die.is_moving for die in self.loose):
            self._roll(seconds, None)
        self._carry(seconds)
        moving = [DieAt(die, die.position, die.axes, speed, True) for die in self.held]
        resting: list[DieAt] = []
        for die in self.loose:
            if die not in self._drawn or self._drawn[die].position is not die.position:
                self._drawn[die] = DieAt(die, die.position, die.axes, die.velocity[:3], False)
                die.moved_at = self.now
            (moving if die.is_moving else resting).append(self._drawn[die])
        self._record(Moment(tuple(resting), tuple(moving), pose, tuple(speed[:2])))

    def _roll(self, seconds: float, fingertip: tuple[Array, Array] | None) -> None:
        free = [die for die in self.loose if die not in self.propped]
        if free:
            if self._world is None or self._world.dice != free:
                self._world = World(self.stage, free)
            self._world.run(seconds, fingertip)

    def _carry(self, seconds: float) -> None:
        for die, (grip, offset) in list(self.held.items()):
            assert self.pose is not None
            if die in self._gathering:
                offset *= np.exp(-seconds / GATHERING)
            die.position = self.pose.grip(grip) + offset
            if die in self._gathering and np.hypot(*offset[:2]) < 0.5:
                self._gathering.remove(die)
                del self.held[die]

    def _record(self, moment: Moment) -> None:
        luck = self.rng.random()
        if luck < self.stutter and self.recorded:
            self.recorded.append((self.now, *self.recorded[-1][1:]))
        elif luck < 1 - self.stutter:
            self.recorded.append((self.now, moment, self.optics, self.now))
