"""A few of the runs of `bench presses`, and proof that they can fail."""

from random import Random

import pytest

from hub.referee.input import timing as hearing
from hub.referee.input.interruptions import Interruptions
from tests.support.drummers import TABLES, harm_done
from tests.support.listeners import LISTENERS


@pytest.mark.parametrize("kind", TABLES)
def test_one_seat_pressed_at_random_spoils_nothing(kind):
    assert [seed for seed in range(20) if harm_done(kind, seed)] == []


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", LISTENERS)
def test_no_press_of_a_listener_is_taken_as_other_than_it_was_meant(kind, seed):
    table = LISTENERS[kind](Random(seed)).play_game()
    assert table.mistaken == []
    assert table.state["game"] == kind and table.marks["taken"] > 10 and table.marks["double taps"]


def test_the_random_presses_would_find_a_question_that_its_asker_can_answer(monkeypatch):
    ask = Interruptions._ask_another
    monkeypatch.setattr(Interruptions, "_ask_another", lambda self, asking, action, *_: ask(self, asking, action, None))
    assert any(harm_done("dice", seed) for seed in range(40))


@pytest.mark.parametrize("kind", ["dice", "mafia"])
def test_the_listeners_would_find_a_hub_that_takes_every_press_at_once(kind, monkeypatch):
    monkeypatch.setattr(hearing, "SLOWEST_REACTION", 0)
    monkeypatch.setattr(hearing.PressTiming, "is_early", lambda *_: False)
    assert any(LISTENERS[kind](Random(seed)).play_game().mistaken for seed in range(4))
