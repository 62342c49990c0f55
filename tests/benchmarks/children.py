"""Have children who obey the spoken text play each dice game in each language. Exits with 1 if they ever go astray.

Usage: children [GAMES [FIRST_SEED]], of each kind in each language.
"""

import sys
from random import Random

from hub.language.catalogue import Catalogue
from tests.support.children import TONGUES, WAYS, game_by_children


def main(games=200, first_seed=1000):
    faults = 0
    for language in TONGUES:
        catalogue = Catalogue(language)
        for game in WAYS:
            throws = astray = 0
            for seed in range(first_seed, first_seed + games):
                try:
                    throws += game_by_children(game, seed, Random(seed), catalogue).throws
                except AssertionError as error:
                    astray += 1
                    print(f"seed {seed}: {error}")
            print(f"{game}, {language}: astray in {astray} of {games} games, after {throws} throws", flush=True)
            faults += astray
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
