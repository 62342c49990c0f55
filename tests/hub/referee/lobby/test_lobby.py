"""Sitting down, and choosing a game by ear."""

import pytest

from hub.referee.presence import GONE_AFTER_SECONDS
from tests.support.evenings import choose, sit_down
from tests.support.tables import NAMES, Play, dice_table


def offers_heard(play):
    """Each question of the menu that is open, until it comes round again or ends."""
    heard = []
    while (question := play.table.dialogue.question) and question.line not in heard:
        heard.append(question.line)
        play.no(1)
    return [play.catalogue.show(line) for line in heard]


def test_three_are_in_a_game_of_dice_after_two_presses():
    play = Play()
    sit_down(play, 3)
    play.yes(2)
    play.yes(2)
    assert (play.state["game"], play.column("name")) == ("dice", ["Fox", "Dolphin", "Lion"])
    assert play.state["options"]["tie_roll"]


def test_ten_are_in_a_game_of_mafia_after_three_presses_and_later_after_two():
    play = Play()
    sit_down(play, 10)
    play.yes(7)
    play.yes(7)
    assert "check the hoods and practise first?" in play.heard()
    play.no(7)
    assert (play.state["game"], len(play.living)) == ("mafia", 10)
    play = Play(play.act("abandon").journal)
    sit_down(play, 10)
    play.yes(7)
    play.yes(7)
    assert play.state["game"] == "mafia"


def test_a_first_game_of_mafia_leads_through_both_drills():
    play = Play()
    sit_down(play, 7)
    for _ in range(3):
        play.yes(1)
    for drill, following in (("hoods", "Practice roll call"), ("practice", "Mafia")):
        assert play.state["game"] == drill
        play.to("lobby").heard()
        play.wait(4)
        assert f"Next comes: {following}." in play.heard()
        play.yes(1)
    assert play.state["game"] == "mafia"


def test_nothing_starts_while_people_are_sitting_down():
    play = Play()
    for seat in range(1, 7):
        play.press([seat], True)
        play.wait(1.5)
        play.press([1], True)  # impatient
        play.wait(1.5)
    assert (play.state["phase"], play.seated) == ("lobby", [1, 2, 3, 4, 5, 6])


def test_a_latecomers_yes_seats_them_and_answers_nothing():
    play = Play()
    sit_down(play, 3)
    play.yes(1)
    play.yes(4)
    assert (play.state["phase"], play.seated) == ("lobby", [1, 2, 3, 4])


def test_a_slow_first_press_sits_down():
    play = Play(address="192.0.2.7")
    play.hold(3, "yes")
    assert play.heard() == "Welcome, Lion."


def test_yesterdays_guests_are_not_dealt_in_after_a_restart():
    play = Play(dice_table(10).act("abandon").journal)
    sit_down(play, 2)
    assert play.seated == [1, 2] and "Are you Ana and Ben, sitting as before?" in play.heard()
    for _ in range(3):
        play.yes(1)
    assert (play.state["game"], play.column("name")) == ("dice", ["Ana", "Ben"])


def test_the_table_clears_itself_in_silence_after_three_hours():
    play = dice_table(4).act("abandon")
    play.wait(GONE_AFTER_SECONDS - 600)
    play.yes(2)
    play.heard()
    play.wait(1200)
    assert (play.seated, play.heard()) == ([2], "")


def test_names_are_offered_back_at_other_seats():
    play = Play(dice_table(2).act("abandon").journal)
    play.yes(4, 5)
    play.heard()
    play.wait(4)
    for words in ("find your names", "Chicken, are you Ben?", "Rabbit, are you Ana?"):
        choose(play, words, seat=4)
    assert play.state["seated"] == [{"seat": 4, "name": "Ben"}, {"seat": 5, "name": "Ana"}]


def test_the_state_tells_who_is_seated_after_a_game_and_undo_drops_nobody():
    play = dice_table(2, scoring="most_wins", rounds=1, dice=1).throw(1).act("sit", seat=5, name="Ed")
    assert (play.state["phase"], play.seated) == ("over", [1, 2, 5])
    assert play.act("undo").seated == [1, 2, 5] and "Ed keeps a seat" in play.heard()


@pytest.mark.parametrize(("players", "first"), [(6, "Shall we play Mafia Dice?"), (7, "Shall we play Mafia?")])
def test_the_game_that_fits_the_group_comes_first(players, first):
    play = Play()
    sit_down(play, players)
    assert offers_heard(play)[0] == first


@pytest.mark.parametrize(("players", "length"), [(3, "about 40 minutes"), (10, "hours")])
def test_the_short_game_is_offered_and_then_the_traditional_one_with_its_length(players, length):
    play = Play()
    sit_down(play, players)
    choose(play, "play Mafia Dice?")
    short, traditional, *_ = offers_heard(play)
    assert short.startswith("A short game") and "traditional game for chips" in traditional and length in traditional


def test_the_offer_tells_the_truth_about_the_settings():
    play = Play(defaults={"mafia": {"mafia": 3, "police": 0}})
    sit_down(play, 10)
    play.yes(1)
    assert "The usual game, with three mafia, about" in play.heard()
    play.yes(1)
    play.no(1)
    assert play.state["setup"] == {"mafia": 3, "town": 7}


def test_the_day_and_parity_are_chosen_from_the_seats():
    play = Play()
    sit_down(play, 8)
    roles = ("two mafia", "two police", "no medic")
    for words in ("Mafia?", "roles and rules", *roles, "three minutes", "at once", "they equal"):
        choose(play, words)
    while "hoods" not in play.heard():
        play.yes(1)
    play.no(1)
    assert (play.state["options"]["day_seconds"], play.state["options"]["mafia_wins"]) == (180, "parity")


def test_no_to_every_value_of_a_rule_leads_back_to_the_games():
    play = Play()
    sit_down(play, 8)
    for words in ("Mafia?", "roles and rules"):
        choose(play, words)
    assert offers_heard(play)[:4] == ["2 mafia?", "1 mafia?", "3 mafia?", "Shall we play Mafia?"]


def test_the_volume_is_chosen_from_the_seats_and_kept():
    play = Play()
    sit_down(play, 2)
    for words in ("volume", "more softly", "more softly"):
        choose(play, words)
    assert Play(play.journal).referee.volume.percent == 40


def test_the_same_game_again_deals_in_whoever_is_seated_now():
    play = dice_table(NAMES[:2], scoring="most_wins", rounds=1, dice=1).throw(1)
    play.yes(4)
    play.heard()
    play.wait(4)
    choose(play, "same game again")
    assert (play.living, play.state["options"]["dice"]) == ([1, 2, 4], 1)


def test_playing_on_and_who_starts_can_be_chosen_by_ear_for_the_traditional_game():
    play = Play()
    sit_down(play, 3)
    for words in ("play Mafia Dice?", "Choose the rules", "the last chip"):
        choose(play, words)
    assert "rounds?" not in play.heard()
    play.no(1)
    for words in ("Play on", "Shall Lion start?", "no help"):
        choose(play, words)
    options = play.state["options"]
    assert (options["scoring"], options["play_on"], play.state["phase"], play.state["turn"]) == (
        "last_chip",
        True,
        "throw",
        3,
    )
