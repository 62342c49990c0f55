"""What the reader says about a picture."""

from dataclasses import dataclass
from statistics import median
from typing import Literal

Trouble = Literal["small", "dark", "blurred"]
ALL_FACES = (1, 2, 3, 4, 5, 6)
ADVICE: dict[Trouble, str] = {
    "small": "The dice are too small in the picture. Move the camera closer.",
    "dark": "The picture is too dark. Put a lamp by the tray.",
    "blurred": "The dice are blurred. Wipe the lens, or move the camera a little further away.",
}


@dataclass(frozen=True)
class Die:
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


@dataclass(frozen=True)
class Reading:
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
