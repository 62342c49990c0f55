"""Dice as a player would name them."""

from collections import Counter

from hub.games.dice.farkle.scoring import STRAIGHT
from hub.games.lines import Line, line
from hub.games.moves import Faces


def named(faces: Faces) -> list[Line]:
    """Such as three fours and a one: the most alike come first."""
    if tuple(sorted(faces)) == STRAIGHT:
        return [line("farkle.straight")]
    return [line(f"farkle.alike.{face}", count=count) for face, count in Counter(sorted(faces)).most_common()]
