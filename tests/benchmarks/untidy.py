"""Play whole untidy games through the camera, and count what was scored wrongly or met with silence.

Usage: untidy [THROWS [FIRST_SEED [WORKERS]]]. Exits with 1 if any throw was either, or if more than 1 tidy throw in 50
was not scored without a word.
"""

import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import count

import cv2
from tqdm import tqdm

from tests.support.untidy.games import play_game
from vision.reader.reader import Reader

COLUMNS = ("throws", "right", "asked", "told", "answered", "needless", "mute", "wrong")


def one_game(seed):
    cv2.setNumThreads(1)
    return play_game(seed, Reader())


def main(throws=2000, first_seed=1000, workers=2):
    habits, total, seeds = defaultdict(Counter), Counter(), count(first_seed)
    with ProcessPoolExecutor(workers) as pool, tqdm(total=throws, unit="throw", disable=None) as progress:
        games = [(seed := next(seeds), pool.submit(one_game, seed)) for _ in range(workers + 1)]
        for seed, game in games:
            for habit, marks in game.result().items():
                habits[habit] += marks
                total += marks
                progress.update(marks["throws"])
                if marks["wrong"] or marks["mute"]:
                    tqdm.write(f"seed {seed}, {habit}: {dict(marks)}")
            if total["throws"] < throws:
                games.append((seed := next(seeds), pool.submit(one_game, seed)))
    print(f"{'':34}", *(f"{name:>8}" for name in COLUMNS))
    for habit, marks in [*sorted(habits.items()), (f"{len(games)} games", total)]:
        print(f"{habit:34}", *(f"{marks[name]:8}" for name in COLUMNS))
    tidy = habits["tidy"]
    troubled = tidy["throws"] - tidy["right"] + tidy["needless"]
    return bool(total["wrong"] or total["mute"] or 50 * troubled > tidy["throws"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
