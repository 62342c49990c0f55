"""Dice that roll out of sight."""

from dataclasses import replace
from functools import partial
from itertools import product
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from tests.support.family import Family, said
from tests.support.films import plain_studio
from tests.support.tables import Play
from vision.reading import Die, Label
from vision.render.film import habits, hands, moves
from vision.tray.exits import ExitDetector
from vision.tray.observations import Blob
from vision.tray.observer import Observer
from vision.tray.tracks import Track


@pytest.fixture
def family(reader):
    """One die is due, on an empty table with no walls."""
    return Family(reader, plain_studio(fps=10, wall=0), Play().act("start", game="dice", players=["Ana", "Ben"]))


def edge_of(studio):
    """From the middle of the picture to its bottom, in a die's edges."""
    return studio.stage.camera.shape[0] / 2 / studio.stage.camera.die_pixels


def push_out(studio, die, path):
    """`path` is how far its middle is out of the picture, frame by frame."""
    edge = edge_of(studio)
    studio.level(die)
    studio.loose.append(die)
    studio.propped.append(die)
    for beyond in path:
        die.position = np.array([0, edge + beyond, 0.5])
        studio.wait(0.1)


def roll_to_the_edge(studio, die, path):
    """From under a hand that stays beside it."""
    edge = edge_of(studio)
    studio.enter(hands.FIST)
    studio.reach(np.array([-3.4, edge - 1.5, 2]), 0.4)
    push_out(studio, die, path)
    studio.leave()


@pytest.mark.parametrize(
    ("path", "pause"),
    [((-3, -1.5, 0.1), 1.5), ((-3, -1.8, -0.7, 1.5), 1.5), ((-1.5, 0.1, 1.5), 1.5), ((-3, 3), 1.5), ((-3, 3), 0.4)],
)
def test_a_lone_die_that_leaves_the_picture_beside_the_hand_gets_a_word(family, path, pause):
    studio = family.studio
    assert family.do("dropped") == "scored"
    habits.clear(studio, pause)
    roll_to_the_edge(studio, *studio.new_dice(1), path)
    studio.wait(3.5)
    family.watch()
    assert family.scores == [] and len(said(family)) == 1


def test_a_lone_die_that_knocks_an_old_one_and_leaves_the_picture_gets_a_word(family):
    studio = family.studio
    assert family.do("dropped") == "scored"
    (old,), (die,) = studio.loose, studio.new_dice(1)
    studio.level(die)
    studio.loose = studio.propped = [old, die]
    for x, push in ((-3, 0), (0, 0.7), (3, 0), (30, 0)):
        die.position = old.position + np.array([x, -1.8, 0])
        old.position = old.position + np.array([0, push, 0])
        studio.wait(0.1)
    studio.wait(3.5)
    family.watch()
    assert said(family) == ["tray.unscored.missed"]


def test_a_surplus_die_that_is_half_out_of_the_picture_is_noticed(reader):
    studio = plain_studio(fps=15, wall=0)
    family = Family(reader, studio, Play().act("start", game="dice", players=["Ana", "Ben"]))
    edge = edge_of(studio)
    for die, y in zip(studio.new_dice(2), (0, edge + 0.1), strict=True):
        studio.level(die)
        studio.release(die, np.array([0, y, 0.5]))
    studio.wait(3.5)
    family.watch()
    assert family.scores == [] and len(said(family)) == 1


def test_a_die_that_rolls_out_from_under_the_fingers_and_out_of_the_picture_gets_a_word(family):
    studio = family.studio
    edge = edge_of(studio)
    studio.enter(hands.FLAT)
    studio.reach(np.array([0, edge - 1, 1.5]), 0.4)
    studio.reach(np.array([-9, edge - 1, 1.5]), 0.1)
    (die,) = studio.new_dice(1)
    studio.recorded.pop()
    push_out(studio, die, (-1.2, 0, 2))
    studio.leave()
    studio.wait(3.5)
    family.watch()
    assert said(family) == ["tray.unscored.missed"]


@pytest.mark.parametrize(("ends", "words"), [((2,), ["tray.ask.beside_strays"]), ((-1.5, -3), ["tray.only_one"])])
def test_a_surplus_die_that_rolls_out_of_the_picture_is_noticed_whether_or_not_it_comes_back(family, ends, words):
    studio = family.studio
    one, surplus = studio.new_dice(2)
    studio.level(one)
    studio.release(one, np.array([4, 0, 0.5]))
    push_out(studio, surplus, (-1.5, 0, *ends))
    studio.wait(3.5)
    family.watch()
    assert family.scores == [] and said(family) == words


def test_a_surplus_die_that_goes_from_the_hand_out_of_the_picture_between_two_frames_is_noticed(family):
    studio = family.studio
    assert family.do("dropped") == "scored"
    habits.clear(studio, 1.5)
    one, surplus = studio.new_dice(2)
    studio.enter(hands.FIST)
    studio.reach(np.array([-7, -1, 2]), 0.4)
    studio.level(one)
    studio.release(one, np.array([4, 0, 0.5]))
    push_out(studio, surplus, (-3.5, -1, 2))
    studio.leave()
    studio.wait(3.5)
    family.watch()
    assert family.scores == [] and said(family) == ["tray.ask.beside_strays"]


def test_a_neighbour_that_stays_near_is_not_taken_for_a_surplus_die_come_back(family):
    studio = family.studio
    edge = edge_of(studio)
    one, surplus = studio.new_dice(2)
    studio.level(one)
    studio.release(one, np.array([1.8, edge - 1.2, 0.5]))
    push_out(studio, surplus, (-4.5, -2, 0, 2))
    studio.wait(3.5)
    family.watch()
    assert family.scores == [] and said(family) == ["tray.ask.beside_strays"]


def test_a_die_that_comes_out_from_under_the_hand_is_not_taken_for_a_surplus_die_come_back(family):
    studio = family.studio
    one, surplus = studio.new_dice(2)
    place = np.array([-3, edge_of(studio) - 2.5, 0.5])
    studio.enter(hands.FIST)
    studio.reach(place + np.array([-2, -2, 2]), 0.4)
    push_out(studio, surplus, (-3, -1, 2))
    studio.level(one)
    studio.release(one, place)
    studio.leave(0.2)
    studio.wait(3.5)
    family.watch()
    assert family.scores == [] and said(family) == ["tray.ask.beside_strays"]


def test_a_die_that_rebounds_from_a_wall_at_the_pictures_edge_is_scored(family):
    studio = family.studio
    studio.enter(hands.FIST)
    studio.reach(np.array([-5, -2, 2]), 0.4)
    push_out(studio, *studio.new_dice(1), (-4, -2, -0.3, -1.1, -2, -2.6))
    studio.leave()
    studio.wait(2)
    family.watch()
    assert len(family.scores) == 1 and said(family) == []


def test_dice_that_follow_each_other_into_the_picture_are_not_taken_to_be_leaving_it(reader):
    studio = plain_studio(fps=10, wall=0)
    play = Play().act("start", game="dice", players=["Ana", "Ben"], options={"first_seat": 1, "dice": 2})
    family = Family(reader, studio, play)
    edge = edge_of(studio)
    studio.loose = studio.propped = studio.new_dice(2)
    for die in studio.loose:
        studio.level(die)
    for depths in ((1.5, -3), (4, 0), (6, 2.5), (7, 4)):
        for die, depth in zip(studio.loose, depths, strict=True):
            die.position = np.array([0, edge - depth, 0.5])
        studio.wait(0.1)
    studio.wait(2)
    family.watch()
    assert len(family.scores) == 1 and said(family) == []


def test_a_die_that_shows_once_just_where_the_hand_was_gets_a_word(reader):
    studio = plain_studio(fps=10)
    family = Family(reader, studio, Play().act("start", game="dice", players=["Ana", "Ben"]))
    studio.enter(hands.FLAT)
    studio.reach(moves.UP * 1.5, 0.4)
    (die,) = studio.new_dice(1)
    studio.level(die)
    die.position = moves.UP * 0.5
    studio.loose, studio.propped = [die], [die]
    studio.reach(moves.UP * 1.5 - studio.pose.axes[0] * 9, 0.1)
    studio.loose, studio.propped = [], []  # as if it had rolled behind a tower
    studio.leave()
    studio.wait(3.5)
    family.watch()
    assert said(family) == ["tray.unscored.missed"]


def slip_behind_something(studio, die):
    """It rolls to the left, until most of it is behind the box."""
    studio.level(die)
    studio.loose.append(die)
    studio.propped.append(die)
    for x in (2, 0, -2, -4):
        die.position = np.array([x, 2, 0.5])
        studio.wait(0.1)


@pytest.fixture
def family_with_a_box(reader, monkeypatch):
    studio = plain_studio(fps=10, wall=0)
    shots = studio.shots

    def with_a_box(fetch):
        return cv2.rectangle(fetch().copy(), (0, 140), (140, 240), (30, 40, 70), cv2.FILLED)

    monkeypatch.setattr(studio, "shots", lambda: [(partial(with_a_box, fetch), now) for fetch, now in shots()])
    family = Family(reader, studio, Play().act("start", game="dice", players=["Ana", "Ben"]))
    assert family.do("left under a cup") == "scored"
    habits.clear(studio, 1.5)
    return family


@pytest.mark.parametrize(("others", "key"), [(0, "tray.unscored.unread"), (1, "tray.ask.beside_strays")])
def test_a_die_that_stops_nearly_hidden_gets_a_word_whether_or_not_it_is_surplus(family_with_a_box, others, key):
    studio = family_with_a_box.studio
    for die in studio.new_dice(others):
        studio.level(die)
        studio.release(die, np.array([4, -2, 0.5]))
    slip_behind_something(studio, *studio.new_dice(1))
    studio.wait(3.5)
    family_with_a_box.watch()
    assert family_with_a_box.scores == [] and said(family_with_a_box) == [key]


@pytest.mark.parametrize(
    ("colour", "is_lost"), [((235, 235, 235), True), ((120, 150, 210), False)], ids=["die", "thumb"]
)
def test_what_the_mask_shows_at_the_edge_and_then_loses_was_no_die_if_it_had_the_hands_colour(colour, is_lost):
    felt = np.full((270, 480, 3), (60, 110, 40), np.uint8)
    frame = cv2.rectangle(felt.copy(), (200, 0), (300, 100), (120, 150, 210), cv2.FILLED)
    cv2.rectangle(frame, (440, 120), (466, 146), colour, cv2.FILLED)
    after = Observer(felt, 0.1).view
    labels = np.zeros_like(after.labels)
    labels[:15, 45:60] = Label.HAND
    points = np.array(list(product(range(442, 466, 4), range(122, 146, 4))), float)
    blob = Blob(points, 16, is_still=False, hand_gap=6, stirred_at=0, showed_at=0, is_novel=True)
    before = replace(Observer(frame, 0).view, labels=labels, blobs=[blob], has_hand=True, floor=after.floor)
    exits = ExitDetector()
    for view in (before, after):
        exits.see(view, before, 26, view.blobs)
    white = Track(Die(1, 100, 200, 26, 1, (1,)), Mock(colour=np.full(3, 225)), 0, 0)
    assert exits.has_lost_a_die(-1, [white]) is is_lost


def test_a_die_that_glances_off_a_wall_just_out_of_the_picture_and_rolls_on_is_scored(family):
    studio = family.studio
    studio.enter(hands.FIST)
    studio.reach(np.array([-7, -2, 2]), 0.4)
    (die,) = studio.new_dice(1)
    studio.level(die)
    studio.loose, studio.propped = [die], [die]
    for x, depth in ((-3, 2.5), (-1, 0.2), (1.2, 0.9), (3, 1.6), (3.5, 1.8)):
        die.position = np.array([x, edge_of(studio) - depth, 0.5])
        studio.wait(0.1)
    studio.leave()
    studio.wait(2)
    family.watch()
    assert len(family.scores) == 1 and said(family) == []
