"""Dice as rigid bodies, in MuJoCo."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import mujoco
import numpy as np

from vision.arrays import Array
from vision.render.film.stage import Stage
from vision.render.makes import Make

GRAVITY = 9.81 / 0.016  # for dice of 16 mm
TIMESTEP = 0.002
SLOWEST = 0.4  # edges or radians a second that still count as moving
TIPPED, TEETERING = 5, 0.2  # a die that leans by so many degrees may yet fall, until it has stayed for so long
OUT_OF_REACH = np.array((0.0, 0.0, 50.0))
FACES = ((2, 5), (3, 4), (1, 6))  # at the positive and the negative end of each axis
# Friction, and the damping of a bounce.
SURFACES = {"felt": (0.6, 80), "cloth": (0.55, 100), "card": (0.4, 70), "wood": (0.33, 50)}
STIFFNESS = 25_000
# The engine's lively contacts chatter for ever, so a die that is slower than LIVELY is damped hard.
LIVELY, DAMPED = 7.0, 250


@dataclass(eq=False)
class Body:
    """One die."""

    make: Make
    seed: int  # of its marbling and wear
    position: Array
    rotation: Array  # a quaternion
    velocity: Array = field(default_factory=lambda: np.zeros(6))  # and spin, about its own axes
    moved_at: float = 0.0
    faces: tuple[tuple[int, int], ...] = FACES
    teeters_for: float = 0.0  # seconds more

    @property
    def axes(self) -> Array:
        """Its own axes, as columns."""
        matrix = np.zeros(9)
        mujoco.mju_quat2Mat(matrix, self.rotation)
        return matrix.reshape(3, 3)

    @property
    def face(self) -> int:
        up = self.axes[2]
        axis = int(np.abs(up).argmax())
        return self.faces[axis][int(up[axis] < 0)]

    def renumber(self, face: int) -> None:
        """Paint the pips anew, so that this face is up. Frames that have not been drawn yet show it so throughout."""
        up = self.axes[2]
        axis = int(np.abs(up).argmax())
        others = [pair for pair in FACES if face not in pair]
        others.insert(axis, (7 - face, face) if up[axis] < 0 else (face, 7 - face))
        self.faces = tuple(others)

    @property
    def lean(self) -> float:
        """In degrees."""
        return float(np.degrees(np.arccos(min(1, np.abs(self.axes[2]).max()))))

    @property
    def is_moving(self) -> bool:
        return self.teeters_for > 0 or self.has_speed

    @property
    def has_speed(self) -> bool:
        return bool(np.abs(self.velocity).max() > SLOWEST)


def rotation_of(axes: Array) -> Array:
    quaternion = np.zeros(4)
    mujoco.mju_mat2Quat(quaternion, np.ascontiguousarray(axes).ravel())
    return quaternion


class World:
    """The tray, its tower, the dice that are loose in it, and one fingertip."""

    def __init__(self, stage: Stage, dice: Sequence[Body]) -> None:
        self.dice = list(dice)
        self._model = mujoco.MjModel.from_xml_string(_described(stage, len(dice)))
        self._damping = SURFACES[stage.material][1]
        self._data = mujoco.MjData(self._model)

    def run(self, seconds: float, fingertip: tuple[Array, Array] | None) -> None:
        """Move the dice on, while a fingertip goes from one place to another."""
        data = self._data
        data.qpos[:] = np.concatenate([(*die.position, *die.rotation) for die in self.dice])
        data.qvel[:] = np.concatenate([die.velocity for die in self.dice])
        speeds = np.array([np.abs(die.velocity).max() + 20 * (die.position[2] > 0.9) for die in self.dice])
        self._model.geom_solref[-len(speeds) :, 1] = -np.where(speeds > LIVELY, self._damping, DAMPED)
        steps = max(1, round(seconds / TIMESTEP))
        if fingertip is None:
            data.mocap_pos[0] = OUT_OF_REACH
            mujoco.mj_step(self._model, data, steps)
        else:
            for place in np.linspace(*fingertip, steps):
                data.mocap_pos[0] = place
                mujoco.mj_step(self._model, data)
        for die, pose, velocity in zip(self.dice, data.qpos.reshape(-1, 7), data.qvel.reshape(-1, 6), strict=True):
            has_moved = np.abs(pose - (*die.position, *die.rotation)).max() > 0.004
            die.teeters_for = TEETERING if die.has_speed else die.teeters_for - seconds
            die.velocity = velocity.copy()
            if has_moved or die.has_speed:  # or the solver's creep would have a die at rest drawn anew
                die.position, die.rotation = pose[:3].copy(), pose[3:].copy()
            if die.lean < TIPPED:
                die.teeters_for = 0


def _described(stage: Stage, count: int) -> str:
    friction = SURFACES[stage.material][0]
    x, y = stage.reach + 1
    places = ((x, 0, 1, y), (-x, 0, 1, y), (0, y, x, 1), (0, -y, x, 1)) if stage.wall else ()
    boxes = [(a, b, 0, c, d, stage.wall) for a, b, c, d in places]  # the middle of each, and half its sides
    if stage.tower is not None:
        boxes.append((*stage.tower_corners.mean(axis=0), *np.ptp(stage.tower_corners, axis=0) / 2))
    walls = ['<geom type="box" pos="{} {} {}" size="{} {} {}"/>'.format(*box) for box in boxes]
    die = f'<body><freejoint/><geom type="box" size=".5 .5 .5" priority="1" friction="{friction}"/></body>'
    return f"""<mujoco>
      <option timestep="{TIMESTEP}" gravity="0 0 {-GRAVITY}" iterations="10" tolerance="1e-5"/>
      <size memory="4M"/>
      <default><geom solref="{-STIFFNESS} {-DAMPED}"/></default>
      <worldbody>
        <geom type="plane" size="0 0 1"/>{"".join(walls)}
        <body mocap="true" pos="0 0 50"><geom size=".5" priority="2" solref="0.02 1" friction=".2"/></body>{die * count}
      </worldbody>
    </mujoco>"""
