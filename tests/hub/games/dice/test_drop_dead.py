from fractions import Fraction
from itertools import product
from random import Random
from statistics import mean

import pytest

from hub.games import GAMES
from hub.games.moves import Setup, Throw
from hub.games.seating import Who
from tests.support.evenings import choose, sit_down
from tests.support.films import Film, show_to
from tests.support.sightings import sees
from tests.support.tables import NAMES, Play, dice_table, refused
from vision.tray.calibration import Calibration
from vision.tray.camera import TrayCamera

GAME = GAMES["drop_dead"]
ALL_DEAD = (2, 2, 5, 5, 5)


def table(players=3, **options):
    return Play().act("start", game="drop_dead", players=NAMES[:players], options={"first_seat": 1} | options)


def alone():
    return GAME.start(Setup((Who(1),), {"rounds": 1})).state


def test_points_count_as_they_are_thrown_and_twos_and_fives_die():
    play = table()
    play.heard()
    assert play.throw(1, 3, 4, 6, 6).column("points") == [20, 0, 0] and "That scores twenty" in play.heard()
    assert play.throw(2, 5, 6, 6, 6).column("points") == [20, 0, 0] and "Put a two and a five aside" in play.heard()
    assert (play.throw(4, 4, 1).state["due"]["count"], play.state["turn"]) == (3, 1)
    play.throw(2, 2, 5)
    assert (play.column("points"), play.state["turn"], play.state["due"]["count"]) == ([29, 0, 0], 2, 5)


def test_the_same_player_starts_every_round_and_the_most_points_win():
    play = table(first_seat=None, rounds=2)
    play.rolls(3, 6, 1)
    order = []
    while play.state["phase"] != "over":
        order.append(play.state["turn"])
        play.throw(*[{1: 3, 2: 1, 3: 4}[play.state["turn"]]] * 5).throw(*ALL_DEAD)
    assert (order, play.column("points"), play.column("place")) == ([2, 3, 1] * 2, [30, 10, 40], [2, 3, 1])
    assert play.recap()["chapters"][0]["lines"][0] == "Round 1: Ben made 5 points."


@pytest.mark.parametrize(("tie_roll", "phase"), [(False, "over"), (True, "tie_roll")])
def test_a_tie_is_shared_or_rolled_for(tie_roll, phase):
    assert table(2, rounds=1, tie_roll=tie_roll).throw(*ALL_DEAD).throw(*ALL_DEAD).state["phase"] == phase


def test_one_can_play_alone_and_leave():
    play = table(1, first_seat=None, rounds=1)
    assert play.throw(*ALL_DEAD).state["winners"] == [1]
    assert play.act("undo").act("leave", seat=1).state["winners"] == []


def test_the_starter_leaves_in_mid_turn_and_comes_back_with_their_points():
    play = table().throw(6, 6, 6, 6, 6).act("leave", seat=1).act("join", seat=4, name="Ana")
    assert (play.state["turn"], play.state["due"]["count"]) == (2, 5)
    play.throw(*ALL_DEAD).throw(*ALL_DEAD)
    assert (play.state["round"], play.state["turn"], play.column("points")) == (2, 2, [0, 0, 30])


def test_a_correction_brings_dice_back_to_life():
    assert table().throw(*ALL_DEAD).act("correct", faces=[3] * 5).position == table().throw(3, 3, 3, 3, 3).position


def test_counts_of_ones_and_sixes_belong_to_mafia_dice_alone():
    with refused('needs "faces"'):
        table().act("throw", ones=1, sixes=0)
    assert dice_table().act("throw", ones=1, sixes=0).column("dice") == [4, 5, 5]


@pytest.mark.parametrize(
    ("dice", "matters"),
    [
        (((3, 5), 1, 1, 1, 1), True),
        (((3, 5), 2, 1, 1, 1), True),
        (((3, 4), 1, 1, 1, 1), True),
        (((3, 4), 2, 1, 1, 1), False),
        (((2, 5), 1, 1, 1, 1), False),
    ],
)
def test_an_unclear_die_gets_a_question_about_what_matters_or_else_about_every_face(dice, matters):
    play = table()
    throws = play.state["throws"]
    assert "not sure" in sees(play, *dice) and play.state["throws"] == throws
    assert (play.table.dialogue.question.line.values["seen"].key != "gist.faces") == matters


def test_a_turn_is_worth_exactly_what_is_known():
    worth = {0: Fraction(0)}
    for dice in range(1, 6):
        state = alone().changed(1, dice=dice)
        after = [GAME.apply(state, Throw(faces)).state.at(1) for faces in product(range(1, 7), repeat=dice)]
        fewer = [player for player in after if player.dice < dice]
        worth[dice] = (sum(player.points for player in after) + sum(worth[player.dice] for player in fewer)) / len(
            fewer
        )
    assert worth[5] == Fraction(837242, 52117)


@pytest.mark.slow
def test_seeded_turns_match_the_known_figures():
    rng = Random(1)
    turns = []
    for _ in range(20_000):
        state = alone()
        while due := GAME.due(state):
            state = GAME.apply(state, Throw(tuple(rng.choices(range(1, 7), k=due.count)))).state
        turns.append((state.at(1).points, state.throws, state.at(1).points == 0))
    assert [mean(column) for column in zip(*turns, strict=True)] == pytest.approx([16.06, 6.13, 0.2047], rel=0.02)


def test_it_is_chosen_by_buttons_and_played_by_camera_with_dead_dice_left_lying(reader):
    play = Play(defaults={"drop_dead": {"rounds": 1, "first_seat": 1}})
    sit_down(play, 2)
    choose(play, "Drop Dead")
    film = Film().rest()
    camera = TrayCamera(reader, Calibration())
    for turn in ([(1, 3, 4, 6, 6), (1, 2, 2, 5, 5), (4,), (5,)], [ALL_DEAD]):
        for faces in turn:
            film.throw(*faces)
            living = [at for at, die in enumerate(film.dice) if die.face not in (2, 5)]
            film.take(*(living or range(len(film.dice))), rest=0.8)
            show_to(play, camera, film)
    assert (play.column("points"), play.state["winners"]) == ([24, 0], [1])
