"""Time the speech of a throw after the first round, with the neural voice and its tunes, and as the hub reckons it.

Usage: speech [GAMES], of each kind.
"""

import sys
from random import Random

from tests.support.tables import Play
from tests.support.transcripts import GUESTS, SHORT_GAME, play_dice_out, speech_and_throws
from tests.support.voices import lengths_in_the_voice

GAMES = [
    ("dice", 3, SHORT_GAME),
    ("dice", 2, {}),
    ("dice", 3, {}),
    ("dice", 6, {"scoring": "most_chips", "rounds": 5}),
    ("dice", 4, {"scoring": "payout"}),
    ("drop_dead", 3, {}),
    ("farkle", 3, {"target": 3000, "opening": 0}),
    ("sevens", 3, {}),
    ("buck", 3, {}),
]


def measure(length_of, game, players, options, games):
    spoken = reckoned = throws = 0
    for seed in range(games):
        play = Play().act("start", game=game, players=GUESTS[:players], options=options)
        play_dice_out(play, Random(seed))
        seconds, count = speech_and_throws(play, length_of)
        spoken += seconds
        reckoned += speech_and_throws(play)[0]
        throws += count
    print(f"{game} for {players}, {options}: {spoken / throws:.2f} s, reckoned at {reckoned / throws:.2f}", flush=True)


def main(games=10):
    with lengths_in_the_voice() as length_of:
        for game in GAMES:
            measure(length_of, *game, games)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
