"""The rules that a table may choose, more time, and how long the nights take."""

import pytest

from hub.games import GAMES
from hub.games.ways import ways_for
from hub.referee.press import Press
from tests.support.tables import NAMES, Play, mafia_table, refused


def usual_game(players, on_phones=False):
    play = Play()
    for seat, name in enumerate(NAMES[:players], 1):
        if on_phones:
            play.referee.claims.claim(seat, name)
    play.heard()
    usual = ways_for(GAMES["mafia"], players, {})[0]
    return play.act("start", game="mafia", players=NAMES[:players], options=dict(usual.options))


def second_night(play):
    play.to("day").sleep()
    return play


def phases(play):
    return {line["state"]["phase"] for line in play.trace if "state" in line}


@pytest.mark.parametrize(("on_phones", "longest"), [(False, 60), (True, 45)])
def test_a_later_night_for_eight_is_short(on_phones, longest):
    play = second_night(usual_game(8, on_phones))
    dusk = play.now
    assert play.state["phase"] == "night" and play.to("day").now - dusk <= longest


def test_the_deal_and_first_night_for_ten_take_at_most_100_seconds():
    play = usual_game(10)
    start = play.now
    assert play.to("day").now - start <= 100


def test_phones_get_one_fixed_time_to_pick():
    def night(has_everyone_picked):
        play = usual_game(5, on_phones=True).to("roll_call")
        for seat in play.living if has_everyone_picked else ():
            play.referee.buttons.take(Press(seat, choice="pick 2"))
        return play.state["called"], play.to("day").now, play.living

    (called, dawn, living), (_, idle_dawn, _) = night(True), night(False)
    assert (called, dawn, living) == (None, idle_dawn, [1, 3, 4, 5])


def test_a_quiet_first_night_has_no_roll_call():
    play = mafia_table(first_night="quiet").to("day")
    assert "roll_call" not in phases(play) and len(play.living) == 8 and "murdered" not in play.heard()
    play.sleep()
    assert 6 not in play.night({1: 6}).living


@pytest.mark.parametrize(("suspect", "light"), [(1, "on"), (6, "blink")])
def test_one_signal_answers_the_officers_who_picked_the_checked_name(suspect, light):
    play = second_night(mafia_table("MMPPPTTT", answer="once"))
    play.roll_call({3: suspect, 4: suspect, 5: 7})
    assert play.to("answer").state["called"] is None and play.lit == {3: light, 4: light}
    assert play.phone(5)["secrets"][1:] == ["With you: Cy and Di.", "Your pick, Gus, was not checked."]


@pytest.mark.parametrize(("repeats", "is_saved"), [(True, True), (False, False)])
def test_whether_the_medic_may_protect_one_player_twice_running(repeats, is_saved):
    play = mafia_table(medic_repeats=repeats).night({5: 6, 1: 6})
    assert 6 in play.living
    play.sleep()
    assert (6 in play.night({5: 6, 1: 6}).living) == is_saved


def test_last_words_come_before_night_and_end_at_the_speakers_yes():
    play = mafia_table(last_words=True).night()
    play.vote(6, [1, 2, 3, 4, 5])
    assert (play.state["phase"], play.lit) == ("last_words", {6: "on"}) and "Flo, any last words?" in play.heard()
    play.yes(6)
    assert play.state["phase"] == "night"


@pytest.mark.parametrize("is_open", [True, False])
def test_an_open_vote_names_who_voted_guilty_once_it_has_closed(is_open):
    play = mafia_table(open_vote=is_open).night()
    play.vote(6, [1, 3], [2])
    assert ("Voting guilty: Ana and Cy." in play.heard()) == is_open
    assert play.state["verdicts"][0].get("voted_guilty") == ((1, 3) if is_open else None)


def test_a_speech_is_extended_when_most_of_the_living_ask():
    play = mafia_table().night().act("accuse", seat=1, target=2).act("second", seat=3)
    play.heard()
    ends = play.table.countdown.ends
    play.yes(2, 3, 4, 5)
    assert play.table.countdown.ends == ends
    with refused("already asked"):
        play.act("ask_time", seat=5)
    play.yes(6)
    assert play.table.countdown.ends == pytest.approx(ends + 60)


@pytest.mark.parametrize(("askers", "phase"), [(4, "night"), (5, "day")])
def test_more_time_is_offered_as_the_day_ends(askers, phase):
    play = mafia_table(overtime=True, day_seconds=30).night()
    play.heard()
    play.wait(30)
    assert "Time is up" in play.heard()
    play.yes(*range(1, askers + 1))
    play.wait(10)
    assert play.state["phase"] == phase


def test_whoever_leaves_in_the_deal_is_no_winner_and_is_in_the_recap():
    play = mafia_table("MPTTTT").act("leave", seat=6).night()
    play.vote(1, [2, 3, 4, 5])
    assert play.state["winners"] == [2, 3, 4, 5] and "Flo (town) left." in str(play.recap())
