"""A wrong throw is put right from the seats."""

from itertools import combinations_with_replacement

import pytest

from hub.games import GAMES
from hub.referee.press import Press
from tests.support.mending import put_right
from tests.support.tables import NAMES, Play, dice_table

WRONG = (1, 2, 3, 4, 6)


def taken_back():
    play = dice_table().throw(*WRONG)
    play.heard()
    play.hold(1, "no")
    play.yes(2)
    return play


@pytest.mark.parametrize(
    ("true", "words"),
    [
        ((1, 2, 3, 6, 6), "two sixes"),
        ((1, 1, 3, 4, 6), "two ones"),
        ((1, 2, 3, 4, 5), "no sixes"),
        ((2, 2, 3, 4, 6), "no ones"),
    ],
)
def test_it_takes_three_presses_and_under_fifteen_seconds(true, words):
    play = dice_table().throw(*WRONG)
    presses, seconds = put_right(play, [words])
    assert play.column("dice") == dice_table().throw(*true).column("dice") and play.state["throws"] == 1
    assert presses == 3 and seconds < 15


@pytest.mark.parametrize("reaction", [0.1, 2])
def test_a_yes_is_for_the_guess_last_heard(reaction):
    play = dice_table().throw(*WRONG)
    put_right(play, ["two ones"], reaction=reaction)
    assert play.column("dice") == [2, 6, 5]


def test_the_table_is_told_to_put_the_dice_back_and_then_what_to_do():
    play = dice_table().throw(*WRONG)
    put_right(play, ["two sixes"])
    assert "Ana, you should have five dice. Ben, you should have five dice. Give your two sixes to Ben." in play.heard()


def test_no_hurries_on_and_a_third_seat_has_no_say():
    play = taken_back()
    play.yes(3)
    play.no(1)
    play.yes(1)
    assert play.column("dice") == [2, 6, 5]


def test_with_no_answer_the_throw_is_asked_for_again_and_a_late_yes_scores_nothing():
    play = taken_back()
    assert play.heard().endswith("Ben, you should have five dice. Your turn, Ana. Throw five dice.")
    play.yes(1)
    assert play.state["throws"] == 0


def test_whoever_would_rather_throw_again_just_does():
    play = taken_back().throw(2, 2, 2, 2, 2)
    assert "Or " not in play.heard() and play.state["turn"] == 2


def test_a_phone_shows_every_guess_at_once():
    play = taken_back()
    choices = {one["label"]: one["id"] for one in play.phone(2)["menu"]["choices"]}
    play.referee.buttons.take(Press(2, choice=choices["no ones"]))
    assert play.table.step.view.last.faces == (0, 0, 0, 0, 6)


def test_the_grown_up_needs_nobody_else():
    options = {"coach": True, "first_seat": 1}
    play = Play().act("start", game="dice", players=NAMES[:3], options=options, grown_up=3).throw(*WRONG)
    assert put_right(play, ["two sixes"], asker=3, second=3)[0] == 3
    assert play.column("dice") == [2, 7, 5]


@pytest.mark.parametrize(
    ("game", "options", "wrong", "true", "words"),
    [
        ("dice", {}, (4,), (6,), ["a six"]),
        ("buck", {"first_seat": 1, "buck": 4}, (1, 4, 5), (1, 4, 4), ["two fours"]),
        ("sevens", {"first_seat": 1}, (1, 2, 2, 4, 4, 4), (1, 2, 2, 4, 4, 6), ["the four", "a six"]),
        ("farkle", {"first_seat": 1}, (2, 2, 3, 3, 4, 6), (2, 2, 3, 3, 5, 6), ["the four", "a five"]),
        ("drop_dead", {"first_seat": 1}, (1, 3, 3, 4, 5), (1, 3, 3, 4, 4), ["the five", "a four"]),
    ],
)
def test_any_throw_of_any_game_can_be_put_right(game, options, wrong, true, words):
    play = Play().act("start", game=game, players=NAMES[:3], options=options).throw(*wrong)
    assert put_right(play, words)[0] == 2 + len(words)
    assert (play.state["throws"], sorted(play.state["last"]["faces"])) == (1, list(true))


def test_every_misreading_of_one_die_is_among_the_guesses():
    state = dice_table(dice=3).table.step.state
    for wrong in combinations_with_replacement(range(1, 7), 3):
        near = [(*wrong[:at], face, *wrong[at + 1 :]) for at in range(3) for face in range(1, 7)]
        counts = {(faces.count(1), faces.count(6)) for faces in near} - {(wrong.count(1), wrong.count(6))}
        guessed = [(guess.faces.count(1), guess.faces.count(6)) for guess in GAMES["dice"].guesses(state, wrong)]
        assert sorted(guessed) == sorted(counts)


def test_the_hub_says_how_once_in_an_evening():
    play = Play()
    for game in ("dice", "dice", "sevens"):
        play.act("start", game=game, players=NAMES[:3]).heard()
        play.act("abandon")
    assert " ".join(play.said()).count("If I get a throw wrong, hold NO.") == 1
