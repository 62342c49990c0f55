"""Compare the hub's guess at how set-ups of Mafia go with simulated games.

Usage: balance [GAMES [SET_UPS [SEED]]]: the games for each set-up, and how many random set-ups to try.
"""

import sys
from collections import defaultdict
from random import Random
from statistics import mean, quantiles

from hub.games import GAMES
from hub.games.mafia import balance, cast
from hub.games.mafia.state import TableRules
from hub.games.seating import MOST_SEATS
from hub.games.ways import ways_for
from tests.support.simulated_town import any_set_up, towns_share, wins

MAFIA = GAMES["mafia"]


def offered_set_ups(games, seed):
    shares = defaultdict(list)
    jesters = []
    for players in range(MAFIA.fewest_players, MOST_SEATS + 1):
        for way in ways_for(MAFIA, players, {}):
            if not way.asks:
                won = wins(players, way.options, games, seed)
                shares[way.title.key].append(f"{players}: {towns_share(won):.0%}")
                jesters += [won["jester"] / games] if way.options.get("jester") else []
    for key, by_players in shares.items():
        print(key, *by_players, sep="  ")
    print(f"A jester wins {min(jesters):.0%} to {max(jesters):.0%} of all games.", flush=True)


def random_set_ups(games, count, seed):
    rng = Random(seed)
    errors = []
    by_warning = defaultdict(list)
    for _ in range(count):
        players, options = any_set_up(rng)
        share = towns_share(wins(players, options, games, seed))
        errors.append(abs(share - balance.towns_chance(cast.role_counts(players, options), TableRules.among(options))))
        warning = MAFIA.warning(players, options)
        by_warning[warning.key if warning else "no warning"].append(share)
    print(
        f"The guess is off by {mean(errors):.1%} on average, and under {quantiles(errors, n=20)[-1]:.1%} in 19 of 20."
    )
    for key, shares in by_warning.items():
        print(f"{key}: {len(shares)} set-ups, in which the town won {min(shares):.0%} to {max(shares):.0%}")


def main(games=500, set_ups=150, seed=1):
    offered_set_ups(games, seed)
    random_set_ups(games, set_ups, seed)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
