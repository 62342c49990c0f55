from collections import Counter
from itertools import product
from random import Random

import pytest

from hub.games import GAMES
from hub.games.moves import Setup, Throw
from hub.games.seating import Who
from tests.support import referees
from tests.support.sightings import sees
from tests.support.tables import NAMES, Play

GAME = GAMES["buck"]
THREE_BUCKS = (4, 4, 4)
NOTHING = (1, 2, 3)


def table(players=3, **options):
    return Play().act("start", game="buck", players=NAMES[:players], options={"first_seat": 1, "buck": 4} | options)


@pytest.mark.parametrize("seeds", [range(5), pytest.param(range(5, 100), marks=pytest.mark.slow)])
def test_it_agrees_with_a_referee_that_was_written_apart(seeds):
    for rng in map(Random, seeds):
        seats, names = referees.some_seats(rng)
        play = Play().act("start", game="buck", players=names)
        order = referees.agree(play, referees.buck_dice(seats), rng).order
        assert play.column("place") == [order.index(seat) + 1 for seat in seats]


@pytest.mark.parametrize("buck", range(1, 7))
def test_exactly_120_throws_score_nothing(buck):
    start = GAME.start(Setup((Who(1), Who(2)), {"first_seat": 1, "buck": buck})).state
    scores = Counter(GAME.apply(start, Throw(faces)).state.at(1).points for faces in product(range(1, 7), repeat=3))
    assert scores == {0: 120, 1: 75, 2: 15, 5: 5, 15: 1}


def test_the_player_on_the_starters_right_rolls_the_buck_and_a_leaver_hands_that_on():
    play = table(4, buck=None)
    assert (play.state["phase"], play.state["turn"], play.state["buck"]) == ("buck_roll", 4, None)
    assert play.act("leave", seat=4).state["turn"] == 3
    assert (play.throw(5).state["buck"], play.state["turn"]) == (5, 1)


def test_a_throw_past_fifteen_adds_nothing_and_ends_the_turn():
    play = table().throw(2, 2, 2).throw(2, 2, 2).throw(4, 1, 1)
    play.heard()
    assert "You need just four points" in play.throw(2, 2, 2).heard()
    assert (play.column("points"), play.state["turn"]) == ([11, 0, 0], 2)


def test_the_first_to_finish_wins_and_the_others_play_for_places():
    play = table().throw(*NOTHING).throw(*THREE_BUCKS).throw(*NOTHING).throw(*NOTHING)
    assert (play.state["turn"], play.state["winners"]) == (3, [])
    assert (play.throw(*THREE_BUCKS).state["winners"], play.column("place")) == ([2], [3, 1, 2])
    assert "Ben finished in 1 turn, with three bucks." in play.recap()["chapters"][0]["lines"]


def test_whoever_finished_first_has_won_although_they_then_left():
    play = table().throw(*THREE_BUCKS).act("leave", seat=1).throw(*THREE_BUCKS)
    assert play.state["winners"] == [1] and play.column("place") == [1, 2, 3]


def test_the_game_ends_when_a_leaver_leaves_one_player_unfinished():
    assert table().throw(*THREE_BUCKS).act("leave", seat=3).state["winners"] == [1]


def test_a_newcomer_plays_in_the_next_game():
    play = table(2).act("join", seat=3, name="Cy")
    assert "Cy will play in the next game" in play.heard()
    assert play.throw(*NOTHING).throw(*NOTHING).throw(*THREE_BUCKS).column("place") == [1, 2, None]


@pytest.mark.parametrize(("dice", "matters"), [(((2, 3), 1, 5), False), (((2, 4), 1, 5), True), (((2, 3), 3, 3), True)])
def test_an_unclear_die_gets_a_question_about_what_matters_or_else_about_every_face(dice, matters):
    play = table()
    throws = play.state["throws"]
    assert "not sure" in sees(play, *dice) and play.state["throws"] == throws
    assert (play.table.dialogue.question.line.values["seen"].key != "gist.faces") == matters
