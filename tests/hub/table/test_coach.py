"""The coach teaches counting, and steps back."""

import pytest

from hub.referee.press import Press
from tests.support.tables import dice_table

TWO_SIXES = (6, 6, 2, 3, 4)


def asked(faces=TWO_SIXES, **options):
    play = dice_table(**{"coach": True} | options)
    play.heard()
    play.throw(*faces).wait(2)
    return play


def tap(play, times, seat=1, gap=0.4):
    for _ in range(times):
        play.press([seat], True)
        play.wait(gap)


def turns_asked(answer):
    """Of Ana's first twelve, in each of which she throws one six."""
    play = dice_table(2, coached=[1])
    found = []
    for turn in range(1, 13):
        play.heard()
        play.throw(6, 2, 2, 2, 2).wait(2)
        if play.table.dialogue.coach.riddle:
            found.append(turn)
            tap(play, answer(turn))
        play.heard()
        play.throw(6, 2, 2, 2, 2, 2)
    return found


@pytest.mark.parametrize("gap", [0, 0.4, 1.8])
def test_each_tap_is_counted_aloud_however_fast_or_slow(gap):
    play = asked()
    tap(play, 2, gap=gap)
    assert "If there are none, press NO. One. Two. Yes, two! Well done! Give your two sixes to Ben." in play.heard()


@pytest.mark.parametrize(("taps", "reply"), [(3, "Three. Good try! "), (0, "press NO. ")])
def test_a_wrong_answer_or_none_is_counted_out_together(taps, reply):
    play = asked()
    tap(play, taps)
    assert f"{reply}Let's count together. One. Two. Look, there are two. Give your two sixes" in play.heard()


def test_no_says_none():
    play = dice_table(2, coach=True).throw(2, 2, 2, 2, 2).throw(2, 2, 2, 2, 2)
    play.heard()
    play.throw(2, 2, 2, 2, 2).wait(2)
    play.press([1], False)
    assert "Yes, none!" in play.heard()


def test_a_phone_taps_the_number():
    play = asked()
    menu = play.phone(1)["menu"]
    assert (menu["title"], [one["label"] for one in menu["choices"]]) == ("How many 6s?", list("012345"))
    assert play.phone(2)["menu"] is None
    play.referee.buttons.take(Press(1, choice=menu["choices"][2]["id"]))
    assert "Yes, two!" in play.heard() and play.phone(1)["menu"] is None


def test_another_seat_cannot_answer_and_a_drummer_cannot_hold_the_game_up():
    play = asked()
    tap(play, 2, seat=3)
    assert play.said()[-1].startswith("Ana, how many sixes?")
    tap(play, 6, gap=0)
    assert play.said()[-1] == "Good try!"


def test_the_next_throw_or_a_pause_ends_the_question():
    assert "Look" not in asked(coached=[1]).throw(*[2] * 7).heard()
    assert "Look" not in asked().act("pause").heard()


def test_only_the_seats_that_want_it_are_asked():
    assert "how many" not in asked(coached=[2]).heard().lower()
    assert "how many" in asked(coach=False, coached=[1]).heard().lower()


def test_it_asks_less_as_a_child_gets_it_right_and_more_again_after_a_slip():
    assert turns_asked(lambda turn: 1) == [1, 2, 4, 7, 11]
    assert turns_asked(lambda turn: 2 if turn == 7 else 1) == [1, 2, 4, 7, 8, 9, 11]


def test_it_does_not_pester_a_child_who_does_not_answer():
    assert turns_asked(lambda turn: 0) == [1, 2, 4, 7, 11]
