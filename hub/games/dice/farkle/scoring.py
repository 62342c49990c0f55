"""What dice are worth and are called, which of a throw may be kept, and the odds of throwing on."""

from collections import Counter
from functools import lru_cache
from itertools import combinations

from hub.games.dice.naming import by_face
from hub.games.lines import Line, line
from hub.games.moves import Faces

DICE = 6
STRAIGHT = (1, 2, 3, 4, 5, 6)
SINGLES = {1: 100, 5: 50}
THREE_ONES = 300
MANY_ALIKE = {4: 1000, 5: 2000, 6: 3000}
# By how many dice show each face. These use all six, and always beat the sum of their parts.
PATTERNS = {(1, 1, 1, 1, 1, 1): 1500, (2, 2, 2): 1500, (2, 4): 1500, (3, 3): 2500}
SMALLEST_SCORE = min(SINGLES.values())
# By the number of dice thrown: the chance of no farkle, and about what is gained if the turn is played on well.
SURVIVAL = {1: 0.333, 2: 0.556, 3: 0.722, 4: 0.843, 5: 0.923, 6: 0.977}
GAIN = {1: 185, 2: 125, 3: 125, 4: 175, 5: 290, 6: 530}


def points(faces: Faces) -> int:
    """The most that these dice score together."""
    counts = Counter(faces)
    return _pattern_points(counts) or sum(_alike_points(face, count) for face, count in counts.items())


def scorers(faces: Faces) -> Faces:
    """Those that score, ascending. They are the best keep, and every other keep is a part of them."""
    counts = Counter(faces)
    is_pattern = _pattern_points(counts) > 0
    return tuple(face for face in sorted(faces) if is_pattern or _alike_points(face, counts[face]))


def keeps(thrown: Faces) -> list[Faces]:
    """Every part of a throw in which each die scores, best first."""
    best = scorers(thrown)
    parts = {part for size in range(1, len(best) + 1) for part in combinations(best, size)}
    return sorted((part for part in parts if scorers(part) == part), key=lambda part: (-points(part), part))


def worth_of_throwing(stake: int, dice: int) -> float:
    return SURVIVAL[dice] * stake + GAIN[dice]


def dice_after(keep: Faces, thrown: int) -> int:
    return thrown - len(keep) or DICE


@lru_cache
def keeps_to_offer(thrown: Faces, stake: int) -> tuple[Faces, ...]:
    """The best keep, then others by their promise, and last those that another of as many dice beats."""
    possible = keeps(thrown)

    def rank(keep: Faces) -> tuple[bool, float]:
        worth = points(keep)
        is_beaten = any(len(other) == len(keep) and points(other) > worth for other in possible)
        return is_beaten, -worth_of_throwing(stake + worth, dice_after(keep, len(thrown)))

    return (*possible[:1], *sorted(possible[1:], key=rank))


def named(faces: Faces) -> list[Line]:
    return [line("farkle.straight")] if tuple(sorted(faces)) == STRAIGHT else by_face(faces)


def _pattern_points(counts: Counter[int]) -> int:
    return PATTERNS.get(tuple(sorted(counts.values())), 0)


def _alike_points(face: int, count: int) -> int:
    if count == 3:
        return THREE_ONES if face == 1 else 100 * face
    return MANY_ALIKE.get(count, count * SINGLES.get(face, 0))
