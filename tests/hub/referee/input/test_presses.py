"""A press answers what its maker has heard, and no one seat can spoil a game."""

import pytest

from hub.referee.press import Press
from tests.support.evenings import choose, sit_down
from tests.support.tables import Play, dice_table, mafia_table, refused
from vision.reading import Die, Reading, Sighting


def in_defence():
    play = mafia_table().night().act("accuse", seat=1, target=2).act("second", seat=3).act("end_speech")
    play.heard()
    return play


@pytest.mark.parametrize("late", [0.1, 1, 2])
def test_a_late_done_is_no_vote(late):
    play = in_defence()
    play.wait(play.table.countdown.ends - play.now + late)
    play.press([2], True)
    assert play.to("vote").table.step.state.votes == ()


def test_a_double_tap_on_done_is_no_vote():
    play = in_defence()
    play.double_tap(2)
    assert play.to("vote").table.step.state.votes == ()


def test_a_late_vote_does_not_take_the_floor():
    play = in_defence().to("vote").to("day")
    play.wait(1)
    play.press([4], True)
    assert play.state["phase"] == "day"


@pytest.mark.parametrize("late", [0.2, 2.0])
def test_a_slow_pick_is_for_the_name_last_heard_and_lights_the_pickers_seat(late):
    play = mafia_table().to("roll_call", called=4)
    play.wait(late)
    play.press([1], True)
    assert play.lit == {1: "on"} and play.to("day").living == [1, 2, 3, 5, 6, 7, 8]


def test_a_yes_before_the_question_brings_it_forward_and_confirms_nothing():
    play = dice_table(dice=1)
    play.referee.throws.sighted(Sighting(play.table.prompt_number, Reading((Die(2, 0, 0, 30, 1, (2, 6)),))))
    play.wait(2.5)
    play.press([1], True)
    assert play.state["throws"] == 0 and "I am not sure" in play.heard()
    play.yes(1)
    assert play.state["throws"] == 1


def test_two_people_who_ask_for_a_pause_or_its_end_get_it_once():
    play = dice_table()
    for is_paused in (True, False):
        play.hold(1, "yes")
        play.press([2], True, 1.7)
        assert play.state["paused"] == is_paused


def test_the_second_of_two_seconds_asks_for_nothing():
    play = mafia_table().night().act("accuse", seat=1, target=2)
    play.yes(3)
    play.press([4], True)
    assert (play.state["phase"], play.state["seconder"], play.state["asking_for_time"]) == ("case", 3, [])


def test_a_phone_that_showed_something_else_is_refused_and_one_that_shows_the_question_need_not_wait():
    play = dice_table().throw(1, 2, 2, 2, 2)
    shown = play.phone(2)["occasion"]
    play.hold(1, "no")
    with refused("moved on"):
        play.referee.buttons.take(Press(2, shown=shown))
    play.wait(2.1)
    play.referee.buttons.take(Press(2, shown=play.phone(2)["occasion"]))
    assert play.table.step.view.facts["throws"] == 0


def test_the_askers_own_yes_undoes_nothing():
    play = dice_table().throw(1, 2, 2, 2, 2)
    play.hold(1, "no")
    play.yes(1)
    assert play.state["throws"] == 1 and "Another player must press YES." in play.heard()


def test_ending_a_game_can_be_undone_from_the_seats():
    play = dice_table().throw(1, 6, 2, 2, 2)
    before = play.position
    play.act("abandon").hold(1, "no")
    assert "Take back the end of the game?" in play.heard()
    play.yes(2)
    assert play.position == before


def test_a_game_ended_at_night_comes_back_paused_with_its_picks():
    play = mafia_table().to("roll_call", called=4)
    play.yes(1)
    assert play.act("abandon").act("undo").state["paused"]
    assert 4 not in play.act("resume").to("day").living


def test_a_seat_that_is_drummed_on_is_rested_and_then_listened_to_again():
    play = dice_table()
    play.heard()
    for _ in range(30):
        play.press([3], False)
    assert play.heard().count("Cy, let's give those buttons a little rest.") == 1
    play.wait(3)
    play.no(3)
    assert "Your turn, Ana" in play.heard()


def test_a_hold_at_night_pauses_and_is_no_pick():
    play = mafia_table().to("roll_call", called=4)
    play.press([1], True, 1.7)
    assert play.state["paused"]
    assert len(play.act("resume").to("day").living) == 8


def test_a_pause_while_a_role_is_awake_puts_heads_down_first():
    play = mafia_table().to("night", calling="mafia")
    play.heard()
    play.hold(8, "yes")
    assert play.heard().startswith("Heads down, everyone. The game is paused.") and play.lit == {}


def test_the_last_thing_can_be_heard_again_at_night():
    play = mafia_table().to("night", calling="police")
    play.heard()
    play.hold(8, "no")
    assert play.heard() == "Police, look up and see each other."


def test_whose_turn_it_is_follows_a_question_that_swallowed_it():
    play = dice_table().throw(2, 2, 2, 2, 2)
    play.press([5], True)
    play.no(5)
    assert "Ben" in play.heard().split("join?")[1]


def test_an_action_for_another_moment_is_refused_but_a_repeated_id_is_not():
    play = dice_table()
    throw = {"faces": [2] * 5, "moment": play.state["moment"]}
    play.act("throw", id="first", **throw).act("throw", id="first", **throw)
    with refused("moved on"):
        play.act("throw", **throw)
    assert play.state["throws"] == 1


def test_a_phone_has_its_seat_again_when_its_players_removal_is_undone():
    play = dice_table()
    play.referee.claims.claim(2, "")
    held = play.referee.phones.seats
    assert play.act("leave", seat=2).referee.phones.seats == {}
    assert play.act("undo").referee.phones.seats == held != {}


def test_a_leavers_phone_does_not_get_the_seat_of_a_namesake():
    play = dice_table()
    play.referee.claims.claim(2, "")
    assert play.act("leave", seat=2).act("join", seat=2, name="Ben").referee.phones.seats == {}


def test_a_leaver_comes_back_by_button_at_another_seat_with_their_score():
    play = dice_table(scoring="most_wins", dice=1).throw(1).act("leave", seat=1)
    play.yes(6)
    assert "Is that Ana, coming back?" in play.heard()
    play.yes(6)
    assert [(one["seat"], one["wins"]) for one in play.state["players"] if one["name"] == "Ana"] == [(6, 1)]


def test_declining_to_leave_does_not_put_the_end_of_the_game_to_the_others():
    play = dice_table()
    play.hold(2, "yes")
    play.no(2)
    play.no(2)
    play.yes(1)
    assert play.state["game"] == "dice"


def test_the_grown_up_of_a_childrens_mafia_stays_in_charge_when_out():
    play = Play()
    sit_down(play, 7)
    for words in ("Mafia?", "for children"):
        choose(play, words)
    play.yes(1)
    play.yes(2)
    play.no(1)
    play.night({seat: 1 for seat in play.living if play.table.step.state.role(seat).name == "mafia"})
    play.hold(2, "yes")
    assert 1 not in play.living and not play.state["paused"]
    play.hold(1, "yes")
    assert play.state["paused"]


def test_a_leaver_may_be_the_second_seat_that_takes_back_their_leaving():
    play = dice_table(2).act("leave", seat=2)
    play.hold(1, "no")
    play.yes(2)
    assert (play.state["phase"], play.living) == ("throw", [1, 2])
