from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod
from random import Random

import pytest

from hub.games import GAMES
from hub.games.moves import Setup, Throw
from hub.games.seating import Who
from hub.referee.press import Press
from tests.support import referees
from tests.support.sightings import sees
from tests.support.tables import NAMES, Play, refused

GAME = GAMES["sevens"]
ONE_PAIR = (1, 6, 2, 2, 3, 3)  # leaves four dice, for ten
NO_PAIR = (4, 4, 5, 5, 6, 6)
ALL_PAIRS = (1, 6, 2, 5, 3, 4)


def table(players=3, **options):
    return Play().act("start", game="sevens", players=NAMES[:players], options={"first_seat": 1} | options)


@pytest.mark.parametrize("seeds", [range(8), pytest.param(range(8, 200), marks=pytest.mark.slow)])
def test_it_agrees_with_a_referee_that_was_written_apart(seeds):
    for rng in map(Random, seeds):
        seats, names = referees.some_seats(rng)
        rounds = rng.randint(1, 5)
        play = Play().act("start", game="sevens", players=names, options={"rounds": rounds})
        referees.agree(play, referees.sevens(seats, rounds), rng)


def test_a_first_throw_is_worth_exactly_what_is_known():
    start = GAME.start(Setup((Who(1), Who(2)), {"first_seat": 1})).state
    left = Counter()
    pips = 0
    for faces in combinations_with_replacement(range(1, 7), 6):
        ways = factorial(6) // prod(map(factorial, Counter(faces).values()))
        state = GAME.apply(start, Throw(faces)).state
        left[state.dice_left if state.turn == 1 else 0] += ways
        pips += ways * state.at_stake
    assert left == {0: 1860, 2: 19170, 4: 20556, 6: 5070}
    assert Fraction(pips, 6**6) == Fraction(1631, 144)


def test_no_stops_and_only_the_thrower_can():
    play = table()
    play.heard()
    assert "Put a one and a six aside. Throw four dice or stop at ten." in play.throw(*ONE_PAIR).heard()
    play.no(2)
    assert play.state["turn"] == 1
    play.no(1)
    assert play.column("points") == [10, 0, 0] and "One throw each" in play.heard()


def test_there_is_no_stop_before_a_throw():
    with refused("nothing to stop at"):
        table().act("stop")


def test_a_phone_stops_by_its_hand():
    play = table().throw(*ONE_PAIR)
    play.referee.buttons.take(Press(1, choice="stop"))
    assert play.table.step.state.at(1).points == 10


def test_throwing_the_rest_goes_on_and_six_dice_are_the_next_players():
    play = table().throw(*ONE_PAIR)
    sees(play, 2, 2, 2, 2)
    assert (play.state["turn"], play.state["at_stake"]) == (1, 8)
    assert "Ben has thrown" in sees(play, *NO_PAIR)
    assert (play.column("points"), play.state["turn"], play.state["at_stake"]) == ([8, 0, 0], 2, 30)


def test_six_dice_from_a_player_who_has_six_left_are_their_own():
    play = table().throw(*NO_PAIR)
    sees(play, *ONE_PAIR)
    assert (play.column("points"), play.state["turn"], play.state["at_stake"]) == ([0, 0, 0], 1, 10)


def test_the_next_player_sets_the_throws_if_the_first_leaves_in_mid_turn():
    play = table().throw(*ONE_PAIR).act("leave", seat=1)
    assert (play.state["turn"], play.state["due"]["count"], play.state["throws_left"]) == (2, 6, 3)


def test_a_stop_is_undone_and_a_correction_takes_back_a_stop_that_rested_on_it():
    play = table().throw(*ONE_PAIR)
    before = play.position
    assert play.act("stop").act("undo").position == before
    assert play.act("stop").act("correct", faces=list(NO_PAIR)).position == table().throw(*NO_PAIR).position


def test_the_recap_has_every_turn():
    play = table(2, rounds=1).throw(*ALL_PAIRS).throw(*NO_PAIR)
    assert play.recap()["chapters"][0]["lines"] == ["Round 1: Ana made no points.", "Round 1: Ben made 30 points."]


@pytest.mark.parametrize(("faces", "move"), [(NO_PAIR, "stop"), ((1, 1, 1, 1, 1, 6), "throw")])
def test_a_computer_player_stops_on_a_good_score(faces, move):
    step = table().throw(*faces).table.step
    assert GAME.bot(step.view, 1, GAME.seat(step.state, 1), 0).move.type == move
