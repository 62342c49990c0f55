"""Dice as a player of Farkle would name them."""

from hub.games.dice.farkle.scoring import STRAIGHT
from hub.games.dice.naming import by_face
from hub.games.lines import Line, line
from hub.games.moves import Faces


def named(faces: Faces) -> list[Line]:
    return [line("farkle.straight")] if tuple(sorted(faces)) == STRAIGHT else by_face(faces)
