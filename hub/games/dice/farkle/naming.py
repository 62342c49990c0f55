"""Dice as a player would name them."""

from collections import Counter

from hub.games.actions import Faces
from hub.games.dice.farkle.scoring import STRAIGHT
from hub.games.lines import Line, line


def named(faces: Faces) -> list[Line]:
    """Such as three fours and a one: the most alike come first."""
    if tuple(sorted(faces)) == STRAIGHT:
        return [line("farkle.straight")]
    return [line(f"farkle.alike.{face}", count=count) for face, count in Counter(sorted(faces)).most_common()]
