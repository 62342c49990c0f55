"""Measure Farkle on a simulated clock: the length of games, presses for a throw, and points for a turn."""

from collections import Counter
from random import Random
from statistics import mean

from hub.games.dice.farkle.offers import SHORT_TARGET, THROW_SECONDS
from tests.support.farkle import FARKLE, farkle_table, opening, play_by_ear, played_out

WAYS = [{"target": SHORT_TARGET, "opening": 0}, {"target": 10_000, "opening": 500}]
GAMES = 100
GAMES_BY_EAR = 20
HANDLING_SECONDS = 4


def lengths(rng):
    for options in WAYS:
        for players in (2, 3, 4, 6, 8):
            games = [list(played_out(opening(players, **options), rng)) for _ in range(GAMES)]
            throws = mean(sum(action.type == "throw" for _, action in game) for game in games)
            usual = [(state, action) for game in games for state, action in game if not state.are_last_turns]
            turns = sum(state.phase == "throw" and not state.at_stake for state, _ in usual)
            banked = sum(state.at_stake for state, action in usual if action.type == "bank")
            minutes = f"{throws * THROW_SECONDS / 60:.0f} minutes, said to be {FARKLE.minutes(players, options)}"
            print(f"{options}, {players} players: {throws:.0f} throws, {minutes}; {banked / turns:.0f} a turn")


def by_ear(rng):
    presses = []
    seconds = 0
    for _ in range(GAMES_BY_EAR):
        play = play_by_ear(farkle_table(**WAYS[0]), rng, HANDLING_SECONDS)
        seconds += play.now
        for number in range(2, play.table.step.number + 1):
            if play.journal.step(number).move.type == "throw":
                presses.append(0)
            else:
                presses[-1] += 1
    print(f"{len(presses)} throws by ear: {seconds / len(presses):.1f} s and {mean(presses):.2f} presses each")
    print("Throws by the presses that follow them:", dict(sorted(Counter(presses).items())))


if __name__ == "__main__":
    by_ear(Random(1))
    lengths(Random(2))
