"""What really happened in a stretch of film, and what a referee owes the table for it."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from vision.render.film.physics import Body
from vision.render.film.studio import FilmStudio

FLAT = 12  # degrees of lean that a table would let pass


class Owed(StrEnum):
    """What the hub should do."""

    SCORE = "a score"
    WORD = "a line or a question"
    NOTHING = "nothing"


@dataclass(frozen=True)
class Truth:
    """One throw or one handling of the dice."""

    owed: Owed
    faces: tuple[int, ...] = ()  # ascending
    rested_at: float = 0.0
    shown_at: float = 0.0  # from when all the dice were at rest and in view
    may_be_scored: bool = False  # a word is owed, but a score of these faces would not be wrong
    has_knocked: bool = False  # the throw has sent an old die from its place
    repeats: bool = False  # it is one die, and shows the face of one that the same hand has just taken up


HANDLING = Truth(Owed.NOTHING)


def truth_of(studio: FilmStudio, dice: list[Body], owed: Owed = Owed.SCORE) -> Truth:
    """Of dice that have come to rest. A throw with a die cocked, stacked or out of sight is owed a word."""
    rested_at = max(die.moved_at for die in dice)
    later = [(now, moment.pose) for now, moment, _, _ in studio.recorded if now >= rested_at]
    shown_at = next((now for now, pose in later if not (pose and studio.painter.covers(pose, dice))), studio.now)
    faces = tuple(sorted(die.face for die in dice))
    if owed is Owed.SCORE and not all(_lies_well(studio, die) for die in dice):
        is_plain = all(die.lean < 30 and die.position[2] < 1 for die in dice)
        return Truth(Owed.WORD, faces, rested_at, shown_at, may_be_scored=is_plain)
    old = [(die, studio.let_go_among[die]) for die in studio.loose if die in studio.let_go_among and die not in dice]
    has_knocked = any(np.hypot(*(die.position - place)[:2]) > 0.5 for die, place in old)
    return Truth(owed, faces, rested_at, shown_at, has_knocked=has_knocked and owed is Owed.SCORE)


def _lies_well(studio: FilmStudio, die: Body) -> bool:
    is_in_view = studio.stage.camera.shows(die.position[None], 0.75) and not studio.painter.hides(die)
    return die.lean < FLAT and die.position[2] < 0.7 and is_in_view
