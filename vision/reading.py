"""What the reader says about a picture, and the watcher about a tray."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum, auto
from itertools import combinations
from statistics import median
from typing import Literal, NamedTuple

Trouble = Literal["small", "dark", "blurred"]
FaultKind = Literal["unplugged", "frozen", "phone", "dark", "covered", "moved"]
Lean = tuple[float, float]  # the sine of an angle, along x and y
ALL_FACES = (1, 2, 3, 4, 5, 6)
ADVICE: dict[Trouble, str] = {
    "small": "The dice are too small in the picture. Move the camera closer.",
    "dark": "The picture is too dark. Put a lamp by the tray.",
    "blurred": "The dice are blurred. Wipe the lens, or move the camera a little further away.",
}


@dataclass(frozen=True)
class Die:
    """One top face, in a picture's pixels."""

    face: int
    x: float
    y: float
    size: float
    confidence: float
    could_be: tuple[int, ...]  # every face that is not ruled out
    tilt: Lean = (0, 0)
    spin: float = 0  # the angle that turns it square, if it was read in a tray
    is_askew: bool = False  # cocked, or on top of another
    looks_odd: bool = False  # it lies well, but its face may be a logo, half hidden or spinning

    @property
    def certain(self) -> bool:
        return len(self.could_be) == 1

    def gap_to(self, other: "Die") -> float:
        """In edges."""
        return math.hypot(self.x - other.x, self.y - other.y) / max(self.size, other.size)


@dataclass(frozen=True)
class Reading:
    """The dice in one picture, or those of one throw."""

    dice: tuple[Die, ...] = ()  # by ascending face
    unexplained: tuple[Die, ...] = ()  # things that may or may not be dice, whether or not they are counted
    trouble: Trouble | None = None

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]

    @property
    def die_size(self) -> float | None:
        return median(die.size for die in self.dice) if self.dice else None

    def sure(self, expect: int | None = None) -> bool:
        counted = expect is None or expect == len(self.dice)
        return counted and not self.unexplained and not self.trouble and all(die.certain for die in self.dice)

    def without(self, kept: tuple[int, ...], *, leaving: int) -> "Reading":
        """Less the kept dice that are in view. It is unchanged unless there is just one way to leave so many."""
        in_view = combinations(sorted(kept), max(0, len(self.dice) - leaving))
        sure = Counter(die.face for die in self.dice if die.certain)
        ways = {faces for faces in in_view if Counter(faces) <= sure}
        if len(ways) != 1:
            return self
        dice = list(self.dice)
        for face in ways.pop():
            dice.remove(next(die for die in dice if die.face == face and die.certain))
        return replace(self, dice=tuple(dice))


class Label(IntEnum):
    """What a pixel of the tray shows."""

    FLOOR = 0  # or a shadow, or a small thing that is no die
    DIE = 1
    HAND = 2  # or a sleeve, a cup, or a die that is held


class Concern(StrEnum):
    """Why dice cannot simply be scored, although their faces may be plain."""

    MOVED = auto()  # they may be old dice that were only moved
    SET_DOWN = auto()  # they came one at a time, and none rolled
    EARLY = auto()  # they were rolling before this throw fell due
    KNOCKED = auto()  # an old die was knocked among them, and may have been mistaken for one
    ASKEW = auto()  # one is cocked, or lies on another
    GLIMPSED = auto()  # they were never all in view at once
    BESIDE_STRAYS = auto()  # they are as many as are due, but other new dice lie there too
    WITH_OLD = auto()  # the count is made up by old dice
    UNCHANGED = auto()  # all are old
    LYING = auto()  # a throw lay there, or was ending, when the camera began to look
    UNREAD = auto()  # something like a die lies there, and cannot be read
    ROLLING = auto()  # something will not come to rest
    SHAKEN = auto()  # the camera will not
    HAND = auto()  # dice rolled, and a hand is in the way
    MISSED = auto()  # dice rolled, and are gone


@dataclass(frozen=True)
class Awaited:
    """The throw that the table waits for."""

    ticket: int
    count: int | None
    likely: int | None = None  # with no count, because a choice is still open: that of the likeliest choice
    aside: tuple[int, ...] = ()  # the faces of old dice that the thrower has reason to move about
    agreed: int | None = None  # the ticket of a throw that the table was asked about, and agreed with


@dataclass(frozen=True)
class Sighting:
    """What has landed since the throw of this ticket fell due."""

    ticket: int
    reading: Reading
    concern: Concern | None = None
    beside_old: bool = False  # old dice lie in the tray too
    photo: bytes = b""  # JPEG
    shape: tuple[int, int] = (1, 1)  # the width and height that the dice's places refer to


class Fault(NamedTuple):
    """Something that keeps the camera from seeing throws. The message names the cause and the fix."""

    kind: FaultKind
    message: str
