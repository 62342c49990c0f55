"""Untidy play, through the camera and a real table."""

import cv2
import numpy as np
import pytest

from tests.support.films import small_tray
from tests.support.untidy import habits
from tests.support.untidy.family import Family
from tests.support.untidy.props import Thing
from vision.reading import Die, Reading
from vision.render import paint
from vision.render.tray import Tray


@pytest.fixture
def family(reader):
    """Ana has thrown a 6 and a 2, and both still lie there. Ben has three dice to throw."""
    family = Family(small_tray(), np.random.default_rng(1), reader, first_seat=1, dice=2)
    family.throw([6, 2])
    family.settle()
    family.listen()
    assert family.marks == {"right": 1}
    family.marks.clear()
    return family


def heard(family):
    """The last line, or a question with its hint."""
    family.listen()
    return " ".join(family.play.said()[-2:])


@pytest.mark.slow
@pytest.mark.parametrize("habit", habits.HABITS, ids=lambda habit: habit.__name__)
def test_no_habit_is_scored_wrongly_or_met_with_silence(family, habit):
    habit(family)
    assert family.marks.keys() <= {"right", "answered", "asked"} and family.play.state["throws"] == 2
    assert "right" in family.marks or habit in (habits.old_die_knocked, habits.snatched_back, habits.lights_go_out)


def test_a_passed_six_left_lying_is_named_within_three_seconds_and_scored_when_thrown(family):
    studio = family.studio
    six, two = studio.dice
    studio.take([two])
    own = studio.toss(studio.new_dice([1, 4]))
    studio.rest(3)
    assert family.play.said()[-1] == "Ben, throw the die that Ana gave you, too."
    studio.take([six])
    studio.rest(0.5)
    family.throw([3], beside=own)
    family.settle()
    assert family.marks == {"right": 1} and family.play.state["last"]["faces"] == [1, 3, 4]


def test_read_it_now_asks_before_it_counts_a_spent_die(family):
    studio = family.studio
    studio.take(studio.dice[1:])
    studio.toss(studio.new_dice([1, 4]))
    studio.rest(0.5)
    family.press_yes()
    assert "lying there before" in heard(family) and family.play.state["throws"] == 1
    family.press_yes()
    assert family.play.state["last"]["faces"] == [1, 4, 6]


def test_read_it_now_waits_for_dice_that_are_still_rolling(family):
    family.clear()
    studio = family.studio
    *others, last = studio.new_dice([1, 4, 6])
    family.owe([*others, last])
    studio.toss(others)
    family.press_yes()
    studio.toss([last], in_view=False)
    family.settle()
    assert family.marks == {"right": 1} and not family.said


def test_in_light_so_dim_that_a_die_could_go_unseen_it_asks(family):
    family.clear()
    family.studio.ease("gain", np.full(3, 0.17), 3)
    family.studio.rest(1)
    family.throw()
    family.settle()
    assert "right" not in family.marks and "mute" not in family.marks and "lamp" in " ".join(family.play.said())


def test_read_it_now_refuses_an_unchanged_tray(family):
    family.press_yes()
    assert "same dice as before" in heard(family)


def test_dice_that_are_put_down_are_asked_about(family):
    family.clear()
    family.studio.put(family.studio.new_dice([1, 6, 3]))
    family.studio.rest(2)
    assert "Did Ben throw a one and a six?" in heard(family) and not family.marks


def test_taking_away_a_surplus_die_makes_no_throw(family):
    family.clear()
    dice = family.studio.toss(family.studio.new_dice([1, 2, 3, 4]))
    family.needs_telling()
    assert "should throw only three dice" in heard(family)
    family.studio.take(dice[:1])
    family.studio.rest(4)
    assert family.marks == {"answered": 1} and family.play.table.dialogue.question is None


def test_a_throw_in_a_pause_is_not_scored_then_or_later_and_the_thrower_is_told(family):
    family.clear()
    family.play.act("pause")
    family.listen()
    family.studio.toss(family.studio.new_dice([1, 2, 3]))
    family.needs_telling()
    assert "that throw does not count" in heard(family)
    family.play.act("resume")
    family.studio.rest(4)
    assert family.marks == {"answered": 1}


def test_dice_that_stay_blurred_are_named_as_such_and_scored_once_they_are_sharp(family):
    family.clear()
    family.studio.ease("blur", 0.2)
    family.throw([1, 5, 6])
    family.studio.rest(4)
    assert family.camera.watcher.sees_blur and "cannot make out" in " ".join(family.play.said()[-2:])
    family.studio.ease("blur", 0)
    family.studio.rest(1)
    assert family.play.state["last"]["faces"] == [1, 5, 6] and not family.marks


def test_a_die_sized_thing_that_lands_with_the_throw_raises_doubt(family):
    family.clear()
    studio = family.studio
    *dice, blank = studio.new_dice([2, 3, 4, 1])
    smooth = type(blank.sprite)(*(cv2.medianBlur(layer, 13) for layer in (blank.sprite.through, blank.sprite.own)))
    family.owe(dice)
    studio.toss([*dice, Thing(None, blank.at, smooth)])
    family.settle()
    assert family.marks in ({"asked": 1}, {"told": 1})


@pytest.mark.parametrize("fps", [10, 15, 24, 60])
@pytest.mark.parametrize("flicker", [0, 0.35])
def test_any_frame_rate_and_any_flicker(family, fps, flicker):
    lens = family.studio.lens
    lens.fps, lens.uneven, lens.flicker = fps, 0.4, flicker
    habits.tidy(family)
    assert family.marks == {"right": 1} and family.camera.fault is None


def test_a_giant_die_seen_once_in_the_grain_does_not_blind_the_hub(reader, monkeypatch):
    read, giant = reader.read, Reading((Die(1, 240, 135, 150, 1, (1,)),))
    monkeypatch.setattr(reader, "read", lambda *args, **more: giant if more.get("smallest") else read(*args, **more))
    family = Family(small_tray(), np.random.default_rng(1), reader, first_seat=1)
    assert family.camera.watcher.looks.die_size == 150
    monkeypatch.undo()
    for _ in range(2):
        family.throw()
        family.settle()
        family.listen()
        family.clear()
    assert family.marks["right"] >= 1 and family.marks.keys() <= {"right", "asked", "told"}
    assert family.camera.watcher.looks.die_size == pytest.approx(31, rel=0.15)


def test_white_dice_on_a_white_tray(reader):
    tray = small_tray()
    white = Tray(paint.flat(tray.floor.shape, tray.make.body), tray.make, tray.size, tray.lamps, tray.view)
    family = Family(white, np.random.default_rng(2), reader, first_seat=1)
    for habit in (habits.tidy, habits.among_old_dice, habits.slid_under_a_palm, habits.tidy):
        habit(family)
        family.listen()
    assert family.marks["right"] == 4 and family.marks.keys() <= {"right", "answered"}


def test_a_camera_that_never_stops_shaking_is_named(family):
    for _ in range(540):
        family.studio.lens.shift = family.rng.uniform(-90, 90, 2)
        family.studio.rest(1 / 30)
    assert family.camera.fault.kind == "shaking" and "keeps shaking" in " ".join(family.play.said())
    family.studio.rest(6)
    assert family.camera.fault is None or family.camera.fault.kind == "moved"
    assert not family.marks


def test_something_that_keeps_moving_is_named_and_throws_are_still_scored(family):
    studio, hand = family.studio, family.studio.hands[0]
    family.clear()
    studio.overlays.append(lambda picture: hand.over(picture, np.array([-130 + 25 * np.sin(studio.now * 9), 30]), 0))
    studio.rest(12)
    assert family.camera.fault.kind == "busy" and "keeps moving" in heard(family)
    dice = studio.new_dice([1, 2, 6], [np.array([x, 170.0]) for x in (250, 330, 410)])
    family.owe(dice)
    studio.toss(dice, in_view=False)
    family.settle()
    assert family.marks == {"right": 1}
