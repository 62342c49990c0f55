"""Dice as a player would name them."""

from collections import Counter

from hub.games.lines import Line, line
from hub.games.moves import Faces


def alike(face: int, count: int) -> Line:
    """Such as a four, or three fours."""
    return line(f"alike.{face}", count=count)


def by_face(faces: Faces) -> list[Line]:
    """Such as three fours and a one: the most alike come first."""
    return [alike(face, count) for face, count in Counter(sorted(faces)).most_common()]


def put_aside(faces: Faces) -> Line:
    return line("turn.aside", dice=by_face(faces))
