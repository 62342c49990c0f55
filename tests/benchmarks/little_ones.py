"""Time the game for little ones, and putting a throw right, with each line as long as the neural voice makes it.

Usage: little_ones [GAMES [MISREADINGS]]
"""

import sys
from collections import Counter
from random import Random

import numpy as np

from hub.games import GAMES
from tests.support.mending import put_right
from tests.support.tables import Play
from tests.support.transcripts import GUESTS, LITTLE_ONES, play_with_little_ones
from tests.support.voices import lengths_in_the_voice

NUMBERS = ["no", "a", "two", "three", "four", "five"]


def table(length_of, options, **more):
    play = Play()
    play.table.announcer.length_of = length_of
    return play.act("start", game="dice", players=GUESTS[:3], options=options, **more)


def time_games(length_of, games):
    minutes, questions, tie_rolls = [], [], 0
    for seed in range(games):
        play = table(length_of, LITTLE_ONES, grown_up=1)
        play_with_little_ones(play, Random(seed))
        minutes.append(play.now / 60)
        questions.append(sum(said.key.startswith(("dice.riddle", "coach.teaching")) for said in play.lines))
        tie_rolls += bool(play.table.step.state.tie_rolls)
    low, middle, high = np.percentile(minutes, [10, 50, 90])
    said = GAMES["dice"].minutes(3, LITTLE_ONES)
    print(f"{games} games, {tie_rolls} with a tie roll, and {np.mean(questions):.0f} questions in each")
    print(
        f"Median {middle:.1f} minutes, mean {np.mean(minutes):.1f}, said to be {said}; 80% in {low:.0f} to {high:.0f}"
    )


def words_for(true, wrong):
    """As the hub would ask for it."""
    counts = []
    for face, one, many in ((6, "six", "sixes"), (1, "one", "ones")):
        if (count := true.count(face)) != wrong.count(face):
            counts.append(f"{NUMBERS[count]} {one if count == 1 else many}")
    return " and ".join(counts)


def time_putting_right(length_of, misreadings):
    """One die of five is read as any other face, where that matters."""
    rng = Random(1)
    times = {"a 1 and a 6 confused": [], "any other": []}
    presses = Counter()
    while presses.total() < misreadings:
        true = rng.choices(range(1, 7), k=5)
        wrong = [rng.randint(1, 6), *true[1:]]
        if words := words_for(true, wrong):
            play = table(length_of, {"first_seat": 1}).throw(*wrong)
            count, seconds = put_right(play, [(f"be {words}?", f"Or {words}?")])
            assert words_for(true, play.state["last"]["faces"]) == ""
            presses[count] += 1
            times["a 1 and a 6 confused" if " and " in words else "any other"].append(seconds)
    print("Throws put right, by presses:", dict(presses))
    for kind, seconds in times.items():
        late = sum(one > 15 for one in seconds)
        print(
            f"{kind}: median {np.median(seconds):.1f} s, at most {max(seconds):.1f}; {late} of {len(seconds)} over 15"
        )


def main(games=100, misreadings=200):
    with lengths_in_the_voice() as length_of:
        time_games(length_of, games)
        time_putting_right(length_of, misreadings)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
