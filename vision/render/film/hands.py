"""A jointed hand and forearm, as capsules."""

from dataclasses import astuple, dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render import paint, surfaces

# In lengths of the hand. x runs from the wrist to the fingers, and z out of the back of the hand.
KNUCKLES = np.array([(0.22, 0.16, 0), (0.245, 0.055, 0), (0.23, -0.05, 0), (0.19, -0.15, 0)])
BONES = np.outer((0.95, 1.03, 0.97, 0.78), (0.2, 0.13, 0.1))
BENDS = np.radians((65, 85, 50))  # of each joint, in a fist
FANS = np.radians((14, 3, -8, -22))  # of each finger, when spread
WRIST = np.array((-0.28, 0, 0.02))
ELBOW = np.array((-3.2, 0, 0.6))


class Grip(Enum):
    """The part of the hand that is brought to a place."""

    PALM = auto()
    FINGERTIP = auto()
    PINCH = auto()


@dataclass(frozen=True)
class Shape:
    """How the joints are bent, each from 0 to 1."""

    curl: float
    index_curl: float
    spread: float = 0.2
    pinch: float = 0.0
    roll: float = 0.0  # at 1 the palm is up

    def towards(self, other: "Shape", share: float) -> "Shape":
        return Shape(*(a + (b - a) * share for a, b in zip(astuple(self), astuple(other), strict=True)))


FIST = Shape(1, 1, 0)
FIST_ON_ITS_SIDE = Shape(0.9, 0.9, 0, roll=0.45)
OPEN = Shape(0.12, 0.1, 0.9)
OPEN_ON_ITS_SIDE = Shape(0.15, 0.1, 0.6, roll=0.4)
FLAT = Shape(0.05, 0.05, 0.1)
CUPPED = Shape(0.45, 0.4)
PALM_UP = Shape(0.3, 0.3, 0.1, roll=1)
POINTING = Shape(1, 0.25)
PINCHING = Shape(0.6, 0.42, pinch=1)


@dataclass(frozen=True)
class JointedHand:
    """One player's hand."""

    length: float
    girth: float
    side: int  # -1 mirrors it
    skin: Array
    sleeve: Array
    stripe: Array
    cuff: float  # how far from the wrist to the elbow the sleeve begins
    cup: Array  # the colour of their dice cup

    @classmethod
    def any(cls, rng: Generator) -> "JointedHand":
        """A child's or an adult's, from the palest skin to the darkest."""
        depth = rng.random()
        sleeve = surfaces.base_colour(rng)
        return cls(
            length=rng.uniform(6.5, 8.5) if rng.random() < 0.4 else rng.uniform(9.5, 12),
            girth=rng.uniform(0.85, 1.2),
            side=1 if rng.random() < 0.8 else -1,
            skin=paint.hsv(rng.uniform(0.01, 0.09), rng.uniform(0.2, 0.4) + 0.25 * depth, 0.98 - 0.75 * depth),
            sleeve=sleeve,
            stripe=surfaces.base_colour(rng) if rng.random() < 0.35 else sleeve * 0.85,
            cuff=rng.uniform(0, 0.25) if rng.random() < 0.6 else 0.9,
            cup=surfaces.base_colour(rng) * 0.9,
        )


@dataclass(frozen=True, eq=False)
class Pose:
    """A hand at one moment."""

    hand: JointedHand
    palm: Array
    bearing: float  # the way that the fingers point
    shape: Shape
    cup_tip: float | None = None  # with a cup: 0 is upside down, 1 upright

    def towards(self, other: "Pose", share: float) -> "Pose":
        tip = other.cup_tip
        if self.cup_tip is not None and tip is not None:
            tip = self.cup_tip + (tip - self.cup_tip) * share
        palm = self.palm + (other.palm - self.palm) * share
        return Pose(other.hand, palm, other.bearing, self.shape.towards(other.shape, share), tip)

    @cached_property
    def axes(self) -> Array:
        """Forward, sideways and up, as rows, before the wrist is rolled."""
        cosine, sine = np.cos(self.bearing), np.sin(self.bearing)
        return np.array([(cosine, sine, 0), (-sine * self.hand.side, cosine * self.hand.side, 0), (0, 0, 1)])

    @cached_property
    def fingers(self) -> Array:
        """The joints of four fingers and the thumb: 5 x 4 x 3."""
        shape = self.shape
        curls = np.array([shape.index_curl, *[shape.curl] * 3])
        bends = np.outer(curls, BENDS.cumsum())
        fans = (FANS * shape.spread)[:, None]
        bones = np.dstack([np.cos(bends) * np.cos(fans), np.cos(bends) * np.sin(fans), -np.sin(bends)])
        joints = np.concatenate([KNUCKLES[:, None], bones * BONES[..., None]], axis=1).cumsum(axis=1)
        loose = np.array((0.1 + 0.1 * shape.curl, 0.3 + 0.17 * shape.spread - 0.13 * shape.curl, -0.15 * shape.curl))
        opposed = joints[0, -1] + (-0.05, 1.1 / self.hand.length + 0.06, 0)
        tip, root = loose + (opposed - loose) * shape.pinch, np.array((-0.2, 0.08, -0.02))
        thumb = np.linspace(root, tip, 4) + np.outer((0, 0.08, 0.06, 0), (0, 1, 0))
        return self._placed(np.concatenate([joints, thumb[None]]))

    @cached_property
    def capsules(self) -> tuple[Array, Array]:
        """The ends (n x 2 x 3) and radii of the forearm, which comes first, the palm and the fingers."""
        forearm = self.palm + np.array([WRIST, ELBOW]) @ self.axes * self.hand.length
        palm = self._placed(np.array([(WRIST + knuckle * (0.25, 0.5, 0), knuckle * 0.8) for knuckle in KNUCKLES]))
        bones = np.stack([self.fingers[:, :-1], self.fingers[:, 1:]], axis=2).reshape(-1, 2, 3)
        radii = np.array([0.16, *[0.095] * 4, *[0.053, 0.048, 0.043] * 4, 0.085, 0.06, 0.052])
        return np.concatenate([forearm[None], palm, bones]), radii * self.hand.length * self.hand.girth

    @cached_property
    def cup(self) -> tuple[Array, Array] | None:
        """The middle of its base and of its mouth."""
        if self.cup_tip is None:
            return None
        angle = np.pi * self.cup_tip
        along = np.array((np.sin(angle), 0, -np.cos(angle))) @ self.axes
        middle = self.palm + np.array((0.22 * self.hand.length, 0, -3.2 + 3 * self.cup_tip)) @ self.axes
        return middle - 2.4 * along, middle + 2.4 * along

    def grip(self, grip: Grip) -> Array:
        """Where a die would be held. A hand with a cup holds its dice at the cup's mouth."""
        if self.cup is not None:
            return self.cup[1]
        if grip is Grip.PALM:
            return self._placed(np.array((0.05, 0, -0.14)))
        index, thumb = self.fingers[0, -1], self.fingers[-1, -1]
        return np.asarray(index if grip is Grip.FINGERTIP else (index + thumb) / 2)

    def _placed(self, points: Array) -> Array:
        cosine, sine = np.cos(np.pi * self.shape.roll), np.sin(np.pi * self.shape.roll)
        rolled = np.array([(1, 0, 0), (0, cosine, sine), (0, -sine, cosine)])
        return np.asarray(self.palm + points @ (rolled @ self.axes * self.hand.length))
