"""Nothing goes unsaid, and little is said twice."""

import re
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from tests.support.tables import ENGLISH, NAMES, Play, dice_table, mafia_start, mafia_table
from tests.support.transcripts import SHORT_GAME, play_dice_out, speech_and_throws

GAMES = [
    ("dice", 3, SHORT_GAME),
    ("dice", 2, {"scoring": "most_chips", "rounds": 8}),
    ("dice", 6, {"scoring": "most_chips", "rounds": 5}),
    ("dice", 4, {"scoring": "payout"}),
    ("drop_dead", 3, {}),
]
FILLINGS = re.compile(rf"\b({'|'.join([*NAMES, *ENGLISH.entries['words.numbers']])})\b", re.IGNORECASE)


def evening_of(game, players, options):
    play = Play()
    rng = Random(players)
    for _ in range(3):
        play_dice_out(play.act("start", game=game, players=NAMES[:players], options=options), rng)
    return play


def times_of(play, key):
    return [said.at for said in play.lines if said.key == key]


def with_phones(seats, **start):
    play = Play()
    for seat in seats:
        play.referee.claims.claim(seat, NAMES[seat - 1])
    play.heard()
    return play.act("start", **start)


@pytest.mark.parametrize(("game", "players", "options"), GAMES)
def test_no_wording_but_an_instruction_makes_up_a_twentieth_of_an_evening(game, players, options):
    lines = evening_of(game, players, options).lines
    remarks = [said.text for said in lines if not said.key.startswith(("turn.", "dice.move."))]
    ((wording, times),) = Counter(FILLINGS.sub("_", text) for text in remarks).most_common(1)
    assert times <= len(lines) / 20, wording


@pytest.mark.parametrize(("game", "players", "options"), GAMES)
def test_after_the_first_round_a_throw_takes_at_most_four_and_a_half_seconds_of_speech(game, players, options):
    play = Play().act("start", game=game, players=NAMES[:players], options=options)
    play_dice_out(play, Random(players))
    seconds, throws = speech_and_throws(play)
    assert seconds / throws <= 4.5


@pytest.mark.parametrize(("faces", "sound"), [((6, 1), "pass"), ((1, 2), "drop"), ((2, 3), "score")])
def test_a_throw_is_answered_by_a_sound_at_once_even_in_mid_prompt(faces, sound):
    play = dice_table(dice=2)
    play.heard()
    play.throw(2, 2).wait(4)
    assert "Ben" in play.said()[-1] and not play.table.dialogue.is_quiet
    answer = play.throw(*faces).lines[-1]
    assert (answer.at, answer.sound) == (play.now, sound)


def test_standings_final_scores_and_the_evenings_tally_are_told():
    play = dice_table(dice=1, scoring="most_wins", rounds=2)
    assert "Now Ana leads, with one win." in play.throw(1).heard()
    assert "Ana has two, Ben has zero and Cy has zero." in play.throw(2).throw(2).throw(1).heard()
    play.act("start", game="dice", players=NAMES[:3], options={"dice": 1, "scoring": "most_wins", "rounds": 1})
    play.rolls(1, 6, 2, 1)
    assert "So far tonight, Ana has won one game and Ben has won one game." in play.heard()
    play.act("undo").rolls(2, 1)
    assert "Ana has won one game and Cy has won one game." in play.heard()


def test_a_six_that_passes_a_player_by_is_always_given_by_name():
    play = dice_table(4)
    for _ in range(4):
        play.throw(6, *[2] * (play.state["due"]["count"] - 1))
    play.act("leave", seat=2).heard()
    assert "to Cy" in play.throw(6, 2, 2, 2, 2).heard()


def test_a_forgotten_turn_is_recalled_less_and_less_often_and_then_left():
    play = dice_table()
    play.wait(3 * 3600)
    times = times_of(play, "reminder")
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert times[0] < 70 and len(times) == 6 and gaps == sorted(gaps) and "Ana" in play.said()[-1]


def test_whose_turn_it_is_follows_any_other_news():
    play = dice_table()
    play.heard()
    assert "Ana" in play.act("join", seat=5, name="Ed").heard().split("next round.")[1]


def test_each_time_limit_gives_a_warning():
    play = mafia_table(last_words=True, overtime=False).night()
    play.act("take_floor", seat=1).to("day").act("accuse", seat=1, target=2).to("day")
    play.act("accuse", seat=1, target=2).act("second", seat=3).to("vote").yes(1, 3, 4, 5, 6)
    play.to("day", round=2).to("night")
    warned = [said.key.rpartition(".")[2] for said in play.lines if said.sound == "warning"]
    assert warned == ["naming", "second", "case", "defence", "vote", "last_words", "day"]
    assert 55 < times_of(play, "mafia.day_over")[0] - times_of(play, "mafia.warning.day")[0] <= 60


def test_the_totals_do_not_call_a_missing_vote_one_against():
    play = mafia_table("MPTTTTT").night()
    play.vote(3, [1], [2, 4])
    assert "Of the seven of you, one voted guilty." in play.heard()


def test_a_long_games_ending_is_all_said_however_soon_the_next_begins():
    play = mafia_table("MPDTT")
    for _ in range(7):
        play.night({1: 4, 2: 4, 3: 4}).sleep()
    play.night().open_vote(1)
    play.heard()
    play.yes(2, 3, 4)
    play.to("over").act("start", game="dice", players=NAMES[:2], options={"first_seat": 1})
    for _ in range(20):
        play.throw(2, 2, 2, 2, 2)
    words = play.heard()
    assert all(part in words for part in ("three voted guilty", "Ana is found guilty", "The town wins!"))
    assert "Ben was" not in words


def test_a_new_game_does_not_wait_for_the_story_of_the_last():
    play = mafia_table("MPDTT").night({1: 4})
    play.vote(1, [2, 3, 5])
    while "The town wins!" not in " ".join(play.said()):
        play.wait(0.25)
    play.wait(5)
    began, since = play.now, len(play.lines)
    play.act("start", game="dice", players=NAMES[:2], options={"first_seat": 1}).heard()
    assert play.lines[since].at == began and not any(said.key.startswith("mafia.") for said in play.lines[since:])


def test_the_lesson_is_for_a_table_with_a_newcomer():
    def first_day(play, **changes):
        play.act("start", **mafia_start("MPTTTT") | changes).night({1: 3})
        words = play.heard()
        play.act("abandon").heard()
        return ["keeps quiet" in words, "The mafia win when" in words, "NO at every other name" in words]

    play = Play()
    assert first_day(play) == [True] * 3
    play_dice_out(play.act("start", game="dice", players=NAMES[:6], options=SHORT_GAME), Random(1))
    assert first_day(play) == [False] * 3
    assert first_day(play, players=[*NAMES[:5], "Zed"]) == [True] * 3


def test_a_table_of_phones_hears_nothing_of_hoods_lights_or_buttons_to_press():
    play = with_phones(range(1, 7), **mafia_start("MPTTTT", answer="once", phone_pick=True))
    play.to("day").heard()
    play.act("accuse", seat=1, target=2).heard()
    play.act("second", seat=3).to("vote").to("night").to("day")
    assert re.findall(r"hood|[Ll]ights? on|your light|YES|NO\b", " ".join(play.said())) == []


def test_a_mixed_table_hears_of_both():
    play = with_phones([2], **mafia_start("MPTTTT")).to("day")
    assert "hoods or phones" in play.heard()


def test_a_table_with_no_camera_is_told_how_to_enter_a_throw():
    play = Play()
    play.referee.has_camera = False
    play.wait(0)
    words = play.act("start", game="dice", players=NAMES[:2], options={"first_seat": 1}).heard()
    assert "enter it on the page" in words and "If I miss it" not in words


def test_a_missing_line_or_gap_is_logged_and_the_game_goes_on(monkeypatch, caplog):
    monkeypatch.delitem(ENGLISH.entries, "dice.move.nothing")
    monkeypatch.setitem(ENGLISH.entries, "turn.prompt", "Next, {wer}{who}.")
    assert dice_table().throw(2, 2, 2, 2, 2).heard().count("Next, Ben.") == 1
    assert "dice.move.nothing" in caplog.text and "wer" in caplog.text
