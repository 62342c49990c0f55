"""Farkle by buttons and by camera."""

import pytest

from hub.games.dice.farkle.rules import KeepAndBank
from hub.games.refusals import Refused
from hub.referee.press import Press
from hub.settings import SeatSettings
from tests.support import fakes
from tests.support.evenings import choose, sit_down
from tests.support.family import Family, play_out
from tests.support.farkle import BLANK, SIX_HUNDRED, farkle_table
from tests.support.films import plain_studio
from tests.support.sightings import sees
from tests.support.tables import Play
from vision.reading import Concern

CHOICE = (6, 6, 6, 1, 2, 3)  # 700 with two dice left, 600 with three, or 100 with five


def choosing(**options):
    return farkle_table(**options).throw(*CHOICE)


def turn(play):
    return play.state["phase"], play.state["turn"], play.state["at_stake"], play.state["throws"]


def test_one_press_keeps_the_best_and_another_banks():
    play = choosing()
    assert "Put three sixes and a one aside, for 700?" in play.heard()
    play.yes(1)
    assert "You have 700 at stake. Bank it, or throw two dice. To bank, press NO." in play.heard()
    play.no(1)
    assert play.column("points") == [700, 0, 0]


def test_no_goes_round_the_other_keeps_and_only_the_thrower_chooses():
    play = choosing()
    play.yes(2)
    offered = []
    for _ in range(3):
        play.no(1)
        offered.append(play.state["keeps"][0])
    assert offered == [[6, 6, 6], [1], [1, 6, 6, 6]]
    play.yes(1)
    play.no(2)
    assert turn(play) == ("throw", 1, 700, 1)


@pytest.mark.parametrize("gap", [0.05, 0.3, 0.6, 1.5, 4, 15])
def test_a_second_tap_on_keep_never_banks(gap):
    play = choosing()
    play.double_tap(1, gap=gap)
    assert (turn(play), play.column("points")) == (("throw", 1, 700, 1), [0, 0, 0])
    assert gap > 2 or play.table.dialogue.question is None


def test_a_no_that_comes_before_the_stake_has_been_heard_does_not_bank():
    play = farkle_table().throw(*SIX_HUNDRED)
    play.wait(2.5)
    play.press([1], False)
    assert turn(play) == ("throw", 1, 600, 1)


def test_a_forgotten_choice_is_recalled():
    play = choosing()
    play.heard()
    play.wait(31)
    assert play.heard() == "Ana, will you put three sixes and a one aside, for 700?"


def test_a_phone_taps_only_its_own_hand():
    play = choosing()
    choice = KeepAndBank((6, 6, 6)).choice_id
    with pytest.raises(Refused):
        play.referee.buttons.take(Press(2, choice=choice))
    play.referee.buttons.take(Press(1, choice=choice))
    assert play.act("pause").column("points") == [600, 0, 0]


@pytest.mark.parametrize(
    ("dice", "matters"),
    [
        (((3, 4), 1, 2, 2, 6, 6), False),
        (((3, 5), 1, 2, 2, 6, 6), True),
        (((3, 2), 1, 2, 2, 6, 6), True),
        (((3, 4), 4, 2, 2, 6, 6), True),
        (((3, 2), 1, 2, 4, 5, 6), True),
        (((1, 5), 3, 2, 2, 6, 6), True),
    ],
)
def test_an_unclear_die_gets_a_question_about_what_matters_or_else_about_every_face(dice, matters):
    play = farkle_table()
    throws = play.state["throws"]
    assert "not sure" in sees(play, *dice) and play.state["throws"] == throws
    assert (play.table.dialogue.question.line.values["seen"].key != "gist.faces") == matters


def test_throwing_the_rest_takes_the_keep_on_offer_and_says_so():
    play = choosing()
    assert sees(play, 5, 2).startswith("You kept three sixes and a one. Put a five aside. You have 750 at stake.")
    assert turn(play) == ("throw", 1, 750, 2)
    assert turn(play.act("undo")) == ("throw", 1, 700, 1)


def test_throwing_for_another_keep_is_asked_about():
    play = choosing()
    assert "I see three dice thrown. Ana, did you keep three sixes?" in sees(play, 5, 2, 3)
    assert turn(play) == ("keep", 1, 0, 1)
    play.yes(1)
    assert turn(play) == ("throw", 1, 650, 2)


def test_an_early_throw_that_is_denied_or_fits_no_keep_is_not_scored_and_not_passed_over():
    play = choosing()
    sees(play, 5, 2, 3)
    play.no(1)
    assert "does not count" in play.heard()
    assert "I see four dice" in sees(play, 5, 2, 3, 4)
    assert turn(play) == ("keep", 1, 0, 1)


def test_an_early_throw_in_doubt_is_asked_about_like_any_other():
    play = choosing()
    assert "Is it a farkle?" in sees(play, (3, 5), 2)
    play = choosing()
    assert "did you keep" in sees(play, 3, 2, concern=Concern.MOVED)
    play.yes(1)
    assert "Those may be the old dice" in play.heard() and turn(play) == ("throw", 1, 700, 1)


@pytest.mark.parametrize("has_kept", [False, True])
def test_the_next_player_may_throw_before_the_bank_is_pressed(has_kept):
    play = choosing()
    if has_kept:
        play.yes(1)
    assert "Ana, did you bank 700?" in sees(play, *SIX_HUNDRED)
    play.yes(1)
    assert (turn(play), play.column("points")) == (("throw", 2, 600, 2), [700, 0, 0])


def test_dice_that_land_as_the_keep_is_pressed_count_but_not_those_from_before_an_undo():
    play = choosing()
    ticket = play.referee.throws.awaited.ticket
    play.yes(1)
    sees(play, 5, 2, ticket=ticket)
    assert turn(play) == ("throw", 1, 750, 2)
    sees(play.act("undo"), 5, 2, ticket=ticket)
    assert turn(play) == ("throw", 1, 700, 1)


def test_the_camera_is_told_which_dice_may_be_moved_aside():
    assert sorted(farkle_table().throw(*SIX_HUNDRED).referee.throws.awaited.aside) == [6, 6, 6]
    assert sorted(choosing().referee.throws.awaited.aside) == [1, 6, 6, 6]


def test_dice_thrown_in_a_pause_do_not_make_the_choice():
    play = choosing().act("pause")
    assert "paused" in sees(play, *BLANK[:2]) and turn(play) == ("keep", 1, 0, 1)


@pytest.mark.slow
def test_a_whole_game_from_simulated_film_and_mock_pins(reader, monkeypatch, tmp_path):
    pins = fakes.Lgpio(monkeypatch, tmp_path)
    seats = SeatSettings().open()
    play = Play(wiring=(seats, pins.push), defaults={"farkle": {"first_seat": 1, "opening": 0, "target": 1500}})
    sit_down(play, 2)
    choose(play, "Farkle")
    family = Family(reader, plain_studio(4), play)
    play_out(family)
    seats.close()
    marks = family.total
    # Up to a fifth of throws beside kept dice get a question, and one game has few.
    assert marks["scored"] >= 2 / 3 * play.state["throws"] and marks["wrong"] == marks["mute"] == 0
    assert any(name.startswith("kept dice") for name in family.marks) and play.state["winners"]
