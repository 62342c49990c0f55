"""Press at one seat at random, and play whole games by listeners. Exits with 1 if anything was spoilt or mistaken.

Usage: presses [RUNS [GAMES [FIRST_SEED]]], of each kind.
"""

import sys
from collections import Counter
from random import Random

from tests.support.drummers import TABLES, harm_done
from tests.support.listeners import LISTENERS


def main(runs=500, games=200, first_seed=1000):
    faults = 0
    for kind in TABLES:
        harmful = [seed for seed in range(first_seed, first_seed + runs) if harm_done(kind, seed)]
        print(f"{kind}: {len(harmful)} of {runs} runs at one seat did harm", *harmful, flush=True)
        faults += len(harmful)
    for kind, listeners in LISTENERS.items():
        marks = Counter(mistaken=0)
        for seed in range(first_seed, first_seed + games):
            table = listeners(Random(seed)).play_game()
            marks.update(table.marks, mistaken=len(table.mistaken))
            for mistake in table.mistaken:
                print(f"seed {seed}:", mistake)
        print(f"{kind}, {games} games:", dict(marks), flush=True)
        faults += marks["mistaken"]
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
