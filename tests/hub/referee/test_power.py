"""Switching off from the seats."""

from random import Random

import pytest

from hardware.errors import HardwareError
from tests.support.evenings import choose, sit_down
from tests.support.tables import NAMES, Play


@pytest.fixture
def play():
    cuts = []
    play = Play(cut_power=lambda: cuts.append(play.now))
    play.cuts = cuts
    return play


def test_between_games_it_takes_two_seats(play):
    sit_down(play, 3)
    choose(play, "switch off?")
    play.yes(1)
    play.heard()
    assert play.cuts == []
    play.yes(2)
    assert "Goodbye!" in play.heard()
    play.wait(60)
    assert len(play.cuts) == 1 and play.lit == {} and play.heard() == ""


def test_whoever_is_last_at_the_table_can_do_it_but_not_by_pressing_yes_alone(play):
    for _ in range(12):
        play.yes(1)
        play.heard()
        play.wait(5)
    assert play.cuts == [] and play.referee.volume.percent == 100
    while play.table.dialogue.question is None:
        play.yes(1)
    play.no(1)
    play.yes(1)
    play.yes(1)
    play.wait(20)
    assert len(play.cuts) == 1


def test_a_game_can_be_kept_for_another_day(play):
    play.act("start", game="dice", players=NAMES[:3]).hold(1, "yes")
    for _ in ("ways out", "leave?", "end?"):
        play.no(1)
    assert "keep this game" in play.heard()
    play.yes(1)
    play.yes(3)
    play.wait(20)
    assert len(play.cuts) == 1 and Play(play.journal).state["paused"]


@pytest.mark.parametrize("seed", range(5))
def test_one_seat_of_several_cannot_do_it(play, seed):
    rng = Random(seed)
    play.act("start", game="dice", players=NAMES[:3]).act("pause")
    for _ in range(60):
        (play.yes if rng.random() < 0.4 else play.no)(2)
    assert play.cuts == []


def test_a_hub_that_may_not_switch_off_says_so_and_goes_on():
    def refuse():
        raise HardwareError("no")

    play = Play(cut_power=refuse)
    play.referee.power.switch_off()
    play.wait(15)
    assert "could not switch off" in play.heard()
    play.yes(1)
    assert play.lit == {1: "on"}
