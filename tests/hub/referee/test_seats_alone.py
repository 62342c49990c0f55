import json
from random import Random

import pytest

from hub.referee.press import Press
from tests.support.evenings import Recorded, choose, dice_evening, mafia_evening, sit_down
from tests.support.hubs import command
from tests.support.tables import Play, dice_table


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "police", "medic", "deal"),
    [
        (5, True, False, "lights"),
        (5, False, True, "cards"),
        (8, True, True, "cards"),
        (8, False, False, "lights"),
        (10, True, False, "cards"),
        (16, True, True, "lights"),
    ],
)
def test_whole_mafia_games_by_buttons_through_the_play_command(players, police, medic, deal, tmp_path):
    play = Recorded()
    roles = mafia_evening(play, players, Random(players), police=police, medic=medic, deal=deal)
    assert dict(enumerate(play.column("role"), 1)) == roles
    assert ("police" in roles.values(), "medic" in roles.values()) == (police, medic)
    assert play.state["side"] == ("mafia" if any(roles[seat] == "mafia" for seat in play.living) else "town")
    assert {step["type"] for step in play.script} == {"press", "wait", "until"}
    (script := tmp_path / "evening.jsonl").write_text("\n".join(map(json.dumps, play.script)))
    trace = map(json.loads, command("play", script).stdout.splitlines())
    assert [line["state"] for line in trace if "state" in line][-1] == play.state


def test_a_dice_game_is_set_up_played_and_played_again():
    play = Play()
    dice_evening(play, 3, Random(1))
    assert set(play.lit.values()) == {"blink"} and sum(play.column("wins")) == 3
    play.yes(2)  # too late for the last game, and too soon for the next
    assert play.state["phase"] == "over"
    play.heard()
    play.wait(3.5)
    choose(play, "same game again")
    assert (play.state["phase"], play.state["rounds"], play.column("wins")) == ("opening_roll", 3, [0, 0, 0])


def test_no_stands_up_while_people_gather_and_after_the_last_offer():
    play = Play()
    play.yes(1, 2, 3, 4)
    play.no(4)
    play.heard()
    play.wait(3.5)
    while "NO to stand up" not in play.heard():
        play.no(3)
        assert play.living == [1, 2, 3]
    play.no(3)
    assert play.lit == {1: "on", 2: "on"}


def test_a_hold_pauses_and_another_resumes():
    play = dice_table()
    play.hold(2, "yes")
    assert (play.state["paused"], play.lit, play.seats.lit()) == (True, {}, set())
    play.hold(3, "yes")
    assert (play.state["paused"], play.seats.lit()) == (False, {1})


def test_undo_says_what_and_needs_a_yes():
    play = dice_table().throw(1, 1, 2, 2, 2)
    play.hold(3, "no")
    assert "Take back Ana's throw?" in play.heard()
    play.no(3)
    assert play.column("dice") == [3, 5, 5]
    play.hold(3, "no")
    play.yes(2)
    assert play.column("dice") == [5, 5, 5]


def test_a_double_click_on_yes_undoes_one_throw():
    play = dice_table().throw(1, 2, 2, 2, 2).throw(1, 2, 2, 2, 2)
    play.hold(1, "no")
    play.double_tap(2)
    assert play.column("dice") == [4, 5, 5] and play.state["throws"] == 1


def test_a_tap_belongs_to_the_prompt_in_which_it_began():
    play = dice_table().throw(1, 2, 2, 2, 2)
    play.referee.gestures.edge(2, True, True, play.now)
    play.referee.buttons.take(Press(1, False, is_hold=True))
    play.referee.gestures.edge(2, True, False, play.now + 0.2)
    play.wait(0)
    assert play.table.dialogue.question is not None and play.column("dice") == [4, 5, 5]


def test_no_repeats_the_prompt():
    play = dice_table()
    play.heard()
    play.no(2)
    assert "Ana" in play.heard()


def test_joining_leaving_and_ending_by_buttons():
    play = dice_table()

    def asked(seat, button, words):
        (play.yes if button == "yes" else play.no)(seat)
        assert words in play.heard()

    asked(5, "yes", "do you want to join?")
    asked(5, "yes", "will join in the next round")
    play.hold(1, "yes")
    asked(2, "no", "do you want to leave")
    asked(2, "yes", "May Ben leave")
    asked(3, "yes", "Ben has left")
    asked(1, "no", "do you want to leave")
    asked(1, "no", "do you want to end the game")
    asked(1, "yes", "Shall we end the game?")
    play.yes(3)
    assert (play.state["phase"], play.living) == ("lobby", [1, 3, 5])


def test_the_practice_roll_call_reads_out_each_pick():
    play = Play()
    sit_down(play, 5)
    choose(play, "play Mafia?")
    choose(play, "practise the roll call")
    play.roll_call({1: 3, 2: [1, 5]})
    assert "Fox picked Lion. Dolphin picked Rabbit. Lion picked nobody." in play.to("lobby").heard()


def test_the_hood_check_names_a_spill_and_a_dead_light():
    play = Play()
    sit_down(play, 5)
    choose(play, "play Mafia?")
    choose(play, "another player's light")
    for seat, seers in {1: [1], 2: [2, 3], 3: [3], 4: [], 5: [5]}.items():
        assert play.to("roll_call", called=seat).seats.lit() == {seat}
        play.yes(*seers)
    words = play.to("lobby").heard()
    assert "Dolphin's light was seen by Lion." in words and "Chicken did not see their own" in words


def test_the_hub_says_its_address_on_request():
    play = Play(address="192.0.2.7:8080")
    play.yes(1)
    play.hold(1, "yes")
    assert "go to 192.0.2.7:8080" in play.heard()
