from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod
from random import Random
from statistics import mean

import pytest

from hub.games.dice.farkle import scoring
from hub.games.dice.farkle.offers import THROW_SECONDS
from hub.games.moves import Throw
from hub.games.ways import ways_for
from hub.store.step import packed, unpacked
from tests.support.evenings import choose, sit_down
from tests.support.farkle import BLANK, FARKLE, SIX_HUNDRED, farkle_table, opening, play_by_ear, played_out
from tests.support.tables import Play, refused

NO_SCORE = [Fraction(*odds) for odds in ((4, 6), (16, 36), (60, 216), (204, 1296), (600, 7776), (1080, 46656))]


def every_throw(dice):
    """With its chance."""
    for faces in combinations_with_replacement(range(1, 7), dice):
        orders = factorial(dice) // prod(factorial(faces.count(face)) for face in set(faces))
        yield faces, Fraction(orders, 6**dice)


def turn(play):
    state = play.state
    return state["phase"], state["turn"], state["at_stake"], state["due"] and state["due"]["count"]


@pytest.mark.parametrize(
    ("faces", "points"),
    {
        "1": 100,
        "5": 50,
        "111": 300,
        "222": 200,
        "6661": 700,
        "1111": 1000,
        "22225": 1050,
        "33333": 2000,
        "555551": 2100,
        "444444": 3000,
        "123456": 1500,
        "224466": 1500,
        "111155": 1500,
        "222233": 1500,
        "111555": 2500,
    }.items(),
)
def test_kept_dice_score_as_much_as_they_can(faces, points):
    assert scoring.points(tuple(map(int, faces))) == points


def test_the_chances_of_a_farkle_and_the_mean_best_keep_are_exactly_as_known():
    chances = [sum(chance for faces, chance in every_throw(dice) if not scoring.keeps(faces)) for dice in range(1, 7)]
    best = sum(chance * max(map(scoring.points, scoring.keeps(faces)), default=0) for faces, chance in every_throw(6))
    assert (chances, best) == (NO_SCORE, Fraction(1510625, 3888))


def test_the_best_keep_is_always_offered_first():
    for faces, _ in every_throw(6):
        keeps = FARKLE.apply(opening(2, first_seat=1), Throw(faces)).state.keeps
        assert not keeps or scoring.points(keeps[0]) > max(map(scoring.points, keeps[1:]))


@pytest.mark.slow
def test_seeded_throws_match_the_known_figures():
    rng = Random(1)
    start = opening(2, first_seat=1)

    def best_keep(state):
        state = FARKLE.apply(state, Throw(tuple(rng.choices(range(1, 7), k=state.dice_left)))).state
        return scoring.points(state.keeps[0]) if state.keeps else state.at_stake

    for dice, chance in enumerate(NO_SCORE, 1):
        state = replace(start, kept=(1,) * (6 - dice))
        points = [best_keep(state) for _ in range(20_000 if dice == 6 else 6000)]
        assert points.count(0) / len(points) == pytest.approx(chance, abs=3 * (chance / len(points)) ** 0.5)
    assert mean(points) == pytest.approx(388.5, rel=0.02)


def test_a_turn_keeps_throws_on_and_banks():
    play = farkle_table()
    assert turn(play.throw(1, 5, 2, 3, 3, 4)) == ("keep", 1, 0, None)
    assert turn(play.act("keep", faces=[1])) == ("throw", 1, 100, 5)
    assert turn(play.throw(4, 4, 4, 2, 3)) == ("throw", 1, 500, 2)
    assert turn(play.act("bank")) == ("throw", 2, 0, 6)
    assert (play.column("points"), play.state["throws"]) == ([500, 0, 0], 2)


def test_each_throw_is_scored_by_itself_and_a_farkle_loses_the_turn():
    play = farkle_table().throw(*SIX_HUNDRED).throw(6, 2, 3)
    assert (turn(play), play.column("points")) == (("throw", 2, 0, 6), [0, 0, 0])
    assert "Farkle! There goes 600." in play.heard()


def test_when_all_six_are_kept_the_turn_goes_on_with_six():
    play = farkle_table().throw(*SIX_HUNDRED).throw(2, 2, 2)
    assert turn(play) == ("throw", 1, 800, 6) and "Hot dice!" in play.heard()


@pytest.mark.parametrize(
    ("throws", "action", "why"),
    [
        ([(1, 5, 2, 3, 3, 4)], {"type": "keep", "faces": [1, 3, 3]}, "2 threes would not"),
        ([(2, 2, 2, 2, 3, 4)], {"type": "keep", "faces": [2, 2]}, "2 twos would not"),
        ([(1, 5, 2, 3, 3, 4)], {"type": "keep", "faces": [1, 1]}, "2 ones cannot be kept"),
        ([(1, 5, 2, 3, 3, 4)], {"type": "keep", "faces": [1] * 320}, "320 ones cannot be kept"),
        ([(1, 5, 2, 3, 3, 4)], {"type": "keep", "faces": []}, "List 1 to"),
        ([(1, 5, 2, 3, 3, 4)], {"type": "keep_and_bank", "faces": [1, 5]}, "opening score of 500, and Ana has 150"),
        ([(1, 5, 2, 3, 3, 4)], {"type": "bank"}, "must first keep"),
        ([(1, 5, 2, 3, 3, 4)], {"type": "throw", "faces": [1, 2, 3, 4]}, "must first keep"),
        ([(4, 4, 4, 2, 3, 6)], {"type": "bank"}, "opening score of 500, and Ana has 400"),
        ([(4, 4, 4, 2, 3, 6)], {"type": "keep", "faces": [4, 4, 4]}, "no dice to choose from"),
        ([(4, 4, 4, 2, 3, 6)], {"type": "throw", "faces": [1, 2]}, "Ana has 3 dice, not 2"),
        ([], {"type": "bank"}, "nothing at stake"),
    ],
)
def test_a_bad_move_is_refused_with_its_cause_and_changes_nothing(throws, action, why):
    play = farkle_table()
    for faces in throws:
        play.throw(*faces)
    before = play.table.step
    with refused(why):
        play.submit(action)
    assert play.table.step is before and (action["type"] != "bank" or "bank" not in play.state["actions"])


@pytest.mark.parametrize("kind", ["bank", "next_keep"])
def test_there_is_nothing_to_choose_in_the_opening_roll(kind):
    with refused("Ana"):
        farkle_table(first_seat=None).act(kind)


def test_only_a_first_bank_must_reach_the_opening_score():
    play = farkle_table(2).throw(*SIX_HUNDRED).act("bank").throw(*BLANK)
    assert play.throw(5, 2, 3, 3, 4, 4).act("bank").column("points") == [650, 0]


def test_when_the_target_is_reached_each_other_player_has_one_more_turn():
    play = farkle_table(target=600).throw(*BLANK).throw(*SIX_HUNDRED).act("bank")
    assert "Ben has reached 600! Everyone else has one last turn. Throw six dice, Cy. You need 650" in play.heard()
    play.throw(2, 2, 2, 2, 2, 3).act("keep_and_bank", faces=[2] * 5)
    assert (play.state["phase"], play.state["turn"]) == ("throw", 1)
    play.throw(*BLANK)
    assert (play.state["winners"], play.column("place")) == ([3], [3, 2, 1])
    assert "Cy has 2,000, Ben has 600" in play.heard()
    assert play.recap()["chapters"][0]["lines"][::2] == [
        "Cy: a best turn of 2,000 points, and no farkles.",
        "Ana: nothing banked, and 2 farkles.",
    ]


@pytest.mark.parametrize(("tie_roll", "winners"), [(False, [1, 2]), (True, [2])])
def test_a_tie_is_shared_or_rolled_for(tie_roll, winners):
    play = farkle_table(2, target=600, tie_roll=tie_roll)
    play.throw(*SIX_HUNDRED).act("bank").throw(*SIX_HUNDRED).act("bank")
    if tie_roll:
        assert turn(play) == ("tie_roll", 1, 0, 1)
        play.rolls(2, 3)
    assert play.state["winners"] == winners


def test_a_player_leaves_while_choosing_and_comes_back_with_their_points():
    play = farkle_table().throw(*SIX_HUNDRED).act("bank").throw(*BLANK).throw(*BLANK).throw(1, 5, 2, 3, 3, 4)
    assert turn(play.act("leave", seat=1).act("join", seat=4, name="Ana")) == ("throw", 2, 0, 6)
    play.throw(*BLANK).throw(*BLANK).throw(*BLANK).throw(*BLANK).throw(5, 2, 3, 3, 4, 4).act("bank")
    assert play.column("points") == [0, 0, 650]


def test_others_come_and_go_without_disturbing_a_choice():
    play = farkle_table().throw(1, 5, 2, 3, 3, 4).act("next_keep").act("leave", seat=2).act("join", seat=5)
    assert (turn(play), play.state["keeps"][0]) == (("keep", 1, 0, None), [1])
    assert (play.act("leave", seat=3).state["winners"], play.state["keeps"]) == ([1], [])


def test_the_last_turns_go_on_without_a_leaver_and_take_no_newcomer():
    play = farkle_table(target=600).act("join", seat=4, name="Di").throw(*SIX_HUNDRED).act("bank")
    assert "Di will play in the next game" in play.heard()
    assert "Ed will play in the next game" in play.act("join", seat=5, name="Ed").heard()
    play.act("leave", seat=1).throw(*BLANK).throw(*SIX_HUNDRED).act("bank")
    assert play.state["winners"] == [3]


def test_undo_goes_back_through_a_bank_a_keep_and_a_throw():
    play = farkle_table()
    positions = [play.position]
    for kind, fields in (("throw", {"faces": [6, 6, 6, 1, 2, 3]}), ("keep", {"faces": [6, 6, 6]})):
        positions.append(play.act(kind, **fields).position)
    play.act("bank")
    assert [play.act("undo").position for _ in range(3)] == positions[::-1]
    assert play.throw(1, 5, 2, 3, 3, 4).act("next_keep").act("undo").position == positions[0]


def test_a_correction_reopens_the_choice_only_if_it_changes_what_scores():
    def banked():
        return farkle_table().throw(6, 6, 6, 1, 2, 3).act("keep", faces=[6, 6, 6, 1]).act("bank").act("join", seat=5)

    play = banked().act("correct", faces=[6, 6, 6, 1, 2, 4])
    assert (turn(play), play.column("points")) == (("throw", 2, 0, 6), [700, 0, 0, 0])
    play = banked().act("correct", faces=[6, 6, 6, 5, 2, 3])
    assert (turn(play), play.column("points")) == (("keep", 1, 0, None), [0, 0, 0, 0])
    assert turn(banked().act("correct", faces=list(BLANK))) == ("throw", 2, 0, 6)


def test_a_game_is_stored_whole_in_mid_choice():
    step = farkle_table().throw(*BLANK).throw(*SIX_HUNDRED).throw(1, 5, 2).act("next_keep").table.step
    assert unpacked(packed(step)) == step


def test_the_short_game_is_offered_first_and_the_settings_are_followed():
    play = Play()
    sit_down(play, 3)
    choose(play, "play Farkle?")
    assert "A short game of Farkle, to 3,000 points, about" in play.heard()
    play.yes(1)
    assert play.state["options"] == {"first_seat": None, "tie_roll": True, "target": 3000, "opening": 0}
    assert [way.options["opening"] for way in ways_for(FARKLE, 3, {"opening": 350})] == [350, 350]
    assert [way.options["target"] for way in ways_for(FARKLE, 3, {"target": 2000})] == [2000]


@pytest.mark.slow
@pytest.mark.parametrize(("players", "target"), [(2, 3000), (6, 3000), (3, 10_000)])
def test_computer_players_score_well_in_games_as_long_as_the_lobby_says(players, target):
    rng = Random(players)
    games = [list(played_out(opening(players, first_seat=1, target=target, opening=0), rng)) for _ in range(40)]
    throws = [[state for state, action in game if action.type == "throw"] for game in games]
    minutes = mean(map(len, throws)) * THROW_SECONDS / 60
    assert FARKLE.minutes(players, {"target": target, "opening": 0}) == pytest.approx(minutes, rel=0.15)
    turns = sum(not state.at_stake and not state.are_last_turns for game in throws for state in game)
    banks = (state for game in games for state, action in game if action.type == "bank" and not state.are_last_turns)
    assert sum(state.at_stake for state in banks) / turns > 480


def test_in_its_last_turn_a_computer_player_banks_only_for_the_lead():
    def intent(play):
        return FARKLE.bot(play.table.step.view, 2, play.table.seat(2), 0).move.type

    assert intent(farkle_table(2).throw(*SIX_HUNDRED).act("bank").throw(*SIX_HUNDRED)) == "bank"
    behind = farkle_table(2, target=600).throw(*SIX_HUNDRED).act("bank").throw(*SIX_HUNDRED)
    assert (intent(behind), intent(behind.throw(5, 2, 3))) == ("throw", "bank")


def test_by_ear_a_throw_takes_little_more_than_one_press_and_as_long_as_the_lobby_reckons():
    play = play_by_ear(farkle_table(target=5000), Random(1), throw_seconds=4)
    steps = [play.journal.step(number).move.type for number in range(1, play.table.step.number + 1)]
    presses = sum(steps.count(kind) for kind in ("keep", "next_keep", "bank"))
    assert 0.5 < presses / steps.count("throw") < 1.5
    assert play.now / steps.count("throw") == pytest.approx(THROW_SECONDS, rel=0.15)
