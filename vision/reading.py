"""What the reader says about a picture, and the watcher about a tray."""

import math
from dataclasses import dataclass
from enum import StrEnum, auto
from statistics import median
from typing import Literal, NamedTuple

Trouble = Literal["small", "dark", "blurred"]
FaultKind = Literal["unplugged", "frozen", "phone", "dark", "covered", "moved", "shaking", "flickering", "busy"]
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
    tilt: tuple[float, float] = (0, 0)  # the sine of its lean, along x and y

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


class Concern(StrEnum):
    """Why dice cannot simply be scored, although their faces may be plain."""

    UNSEEN = auto()  # not all were seen to roll in
    KNOCKED = auto()  # an old die was knocked among them, and may have been mistaken for one
    GLIMPSED = auto()  # they were covered or snatched before they had been seen to lie still
    BESIDE_STRAYS = auto()  # they are the last handful, but an earlier one is unscored too
    WITH_OLD = auto()  # the count is made up by spent dice
    UNCHANGED = auto()  # all are spent
    NOT_THROWN = auto()  # they were put down or slid
    ROLLING = auto()  # something will not come to rest
    SHAKEN = auto()  # the camera will not
    HAND = auto()  # dice rolled, and a hand is in the way
    MISSED = auto()  # dice rolled, and are gone


@dataclass(frozen=True)
class Awaited:
    """The throw that the table waits for."""

    ticket: int
    count: int | None


@dataclass(frozen=True)
class Sighting:
    """What has landed since the throw of this ticket fell due."""

    ticket: int
    reading: Reading
    concern: Concern | None = None
    beside_old: bool = False  # spent dice lie in the tray too
    photo: bytes = b""  # JPEG
    shape: tuple[int, int] = (1, 1)  # the width and height that the dice's places refer to


class Fault(NamedTuple):
    """Something that keeps the camera from seeing throws. The message names the cause and the fix."""

    kind: FaultKind
    message: str
