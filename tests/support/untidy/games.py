"""Whole games, each on a tray of its own, with a seeded mix of habits."""

from collections import Counter, defaultdict

import numpy as np

from tests.support.untidy.family import Family
from tests.support.untidy.habits import HABITS, tidy
from tests.support.untidy.surprises import SURPRISES
from vision.render.tray import Tray

SHAPE = (360, 640)
TIDY_SHARE = 0.3
WAYS = [
    {"scoring": "most_chips", "rounds": 2},
    {"scoring": "most_wins", "rounds": 2},
    {"scoring": "payout", "rounds": 2},
    {"scoring": "last_chip", "chips": 1, "dice": 3},
]


def play_game(seed, reader, habits=(*HABITS, *SURPRISES), on_turn=None):
    """Gives the marks of each habit."""
    rng = np.random.default_rng(seed)
    family = Family(Tray.any(rng, SHAPE), rng, reader, int(rng.integers(3, 5)), **WAYS[seed % len(WAYS)])
    marks = defaultdict(Counter)
    while family.due:
        habit = tidy if rng.random() < TIDY_SHARE else habits[rng.integers(len(habits))]
        family.marks = Counter()
        lines = len(family.said)
        habit(family)
        family.listen()
        if habit is tidy and family.marks["right"] and len(family.said) > lines:
            family.marks["needless"] += 1
        marks[habit.__name__] += family.marks + Counter(throws=1)
        if on_turn:
            on_turn(habit, family)
    return marks
