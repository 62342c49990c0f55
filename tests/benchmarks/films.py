"""Play whole games through the camera on simulated film, each on a table of its own, and count outcomes by habit.

Usage: films [THROWS [FIRST_SEED [SLOWDOWN [WORKERS]]]]. With a slowdown, frames wait or are lost as they would on a
machine so many times slower. Exits with 1 if anything was scored wrongly or met with silence.
"""

import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import count

import cv2
import numpy as np
from tqdm import tqdm

from tests.support.family import KNOCKS, REPEATS, play_game
from vision.reader.reader import Reader
from vision.render.film import habits

THROWN = ("scored", "scored, with a word", "asked")
MARKS = (*THROWN, "told", "told twice", "let pass", "silent", "spoke", "mute", "wrong")
KINDS = {
    "ordinary throws": [*habits.ORDINARY, *habits.FARKLE, KNOCKS, REPEATS],
    "awkward throws": habits.AWKWARD,
    "handlings": habits.HANDLINGS,
}


def one_game(seed, slowdown):
    cv2.setNumThreads(1)
    family = play_game(seed, Reader(), slowdown)
    return family.marks, family.delays


def row(name, marks):
    throws = sum(marks[mark] for mark in THROWN)
    share = f"{marks['scored'] / (throws + marks['mute'] + marks['wrong']):6.1%}" if throws else " " * 6
    return f"{name:28} {share}  " + ", ".join(f"{marks[mark]} {mark}" for mark in MARKS if marks[mark])


def main(throws=2600, first_seed=700_000, slowdown=0, workers=2):
    by_habit, delays, seeds = defaultdict(Counter), [], count(first_seed)
    with ProcessPoolExecutor(workers) as pool, tqdm(total=throws, unit="throw", disable=None) as progress:
        games = [(seed := next(seeds), pool.submit(one_game, seed, slowdown)) for _ in range(workers + 1)]
        done = 0
        for seed, game in games:
            marked, taken = game.result()
            delays += taken
            for habit, marks in marked.items():
                by_habit[habit] += marks
                done += sum(marks[mark] for mark in THROWN)
                if marks["wrong"] or marks["mute"]:
                    tqdm.write(f"seed {seed}, {habit}: {dict(marks)}")
            progress.update(done - progress.n)
            if done < throws:
                games.append((seed := next(seeds), pool.submit(one_game, seed, slowdown)))
    for kind, names in KINDS.items():
        print(row(kind, sum((by_habit[name] for name in names), Counter())))
        print(*(row(f"  {name}", by_habit[name]) for name in names), sep="\n")
    middle, most = np.percentile(delays, [50, 95])
    print(f"{len(games)} games; from rest in view to the score, a median of {middle:.2f} s, and 95% in {most:.2f} s")
    return any(marks["wrong"] or marks["mute"] for marks in by_habit.values())


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
