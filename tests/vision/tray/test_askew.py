"""Dice that are cocked or lie on one another, played into a game through the camera."""

from unittest.mock import patch

import numpy as np
import pytest

from tests.support.family import Family, said
from tests.support.films import Film, plain_studio
from tests.support.tables import Play
from vision.render.film import habits, hands, moves

TWO_DICE = {"first_seat": 1, "dice": 2}


@pytest.mark.parametrize(("old", "new"), [(2, 3), (4, 5), (4, 6), (1, 3)])
def test_another_face_in_an_old_dies_very_place_and_pose_is_asked_about(reader, old, new):
    studio = Film().rest().throw(old).studio
    family = Family(reader, studio, Play().act("start", game="dice", players=["Ana", "Ben"]))
    (lying,), (die,) = studio.loose, studio.new_dice(1)
    studio.enter(hands.FLAT)
    studio.reach(lying.position + np.array([0, 0, 2]), 0.4)
    die.position, die.rotation = lying.position, lying.rotation
    die.renumber(new)
    studio.loose = [die]
    studio.leave()
    studio.wait(4)
    family.watch()
    assert family.scores == [] and said(family) == ["tray.ask.askew"]  # it may lie on the old one


def test_a_die_that_lands_on_an_old_one_is_asked_about(family):
    studio = family.studio
    under = studio.loose[0]
    die, *others = studio.new_dice(family.due)
    moves.left_under_a_cup(studio, others)
    studio.level(die)
    studio.release(die, under.position + np.array([0.3, 0, 1]))
    studio.propped.append(die)
    moves.withdraw(studio)
    studio.wait(4)
    family.watch()
    assert family.scores == [] and len(said(family)) == 1


def stack_on(studio, under, face):
    (die,) = studio.new_dice(1)
    studio.level(die)
    die.renumber(face)
    die.position = under.position + np.array([0.12, 0, 1])
    studio.loose.append(die)
    studio.propped.append(die)


@pytest.mark.parametrize("seed", [2, 5, 8])
def test_a_die_that_is_uncovered_when_the_one_on_it_is_taken_is_no_roll(reader, seed):
    studio = Film(seed).lay(3).studio
    (under,), (neighbour,) = studio.loose, studio.new_dice(1)
    studio.level(neighbour)
    neighbour.position = under.position + np.array([0, 1.6, 0])
    studio.loose.append(neighbour)
    stack_on(studio, under, 2)
    family = Family(reader, studio, Play().act("start", game="dice", players=["Ana", "Ben"]))
    studio.wait(3.5)
    moves.scoop(studio, studio.loose[1:])
    studio.leave()
    studio.wait(4)
    family.watch()
    assert family.scores == []


@pytest.mark.parametrize("seed", [6, 7, 9])
def test_a_last_die_that_lands_squarely_on_one_of_the_first_gets_a_word(reader, seed):
    studio = plain_studio(seed, fps=15)
    family = Family(reader, studio)
    next(habits.too_few_at_first(studio, family.due))
    family.watch()
    under = studio.loose[0]
    studio.enter(hands.FLAT)
    studio.reach(under.position + moves.UP * 2.5, 0.4)
    stack_on(studio, under, 7 - under.face)
    studio.leave()
    studio.wait(4)
    family.watch()
    assert family.scores == [] and len(said(family)) == 1


@patch("vision.tray.provenance.SURE", 0.5)  # so that the knock itself brings no question
def test_a_die_on_an_old_one_is_asked_about_though_the_old_ones_neighbour_was_knocked_away(reader):
    studio = plain_studio(fps=15)
    under, knocked, *_ = dice = studio.new_dice(4)
    places = [(0, 0, 0.5), (2, 0, 0.5), (-0.4, 0, 1.5), (0, 2.5, 0.5)]
    for die, face, place in zip(dice, (1, 5, 6, 3), places, strict=True):
        studio.level(die)
        die.renumber(face)
        die.position = np.array(place)
    studio.loose = studio.propped = [under, knocked]
    play = Play().act("start", game="dice", players=["Ana", "Ben"], options=TWO_DICE)
    family = Family(reader, studio, play)
    studio.enter(hands.FLAT)
    studio.reach(np.array([1, 0, 2.5]), 0.4)
    knocked.position = np.array([3, 0, 0.5])
    studio.loose = studio.propped = dice
    studio.leave(0.2)
    studio.wait(4)
    family.watch()
    assert family.scores == [] and said(family) == ["tray.ask.askew"]


@pytest.mark.parametrize("seed", [0, 1])
def test_a_cocked_die_that_is_taken_up_and_dropped_in_its_old_place_is_not_asked_about_as_set_down(reader, seed):
    studio = plain_studio(seed, fps=15)
    family = Family(reader, studio, Play().act("start", game="dice", players=["Ana", "Ben"], options=TWO_DICE))
    assert family.do("one cocked") == "told"
    die = studio.propped.pop()
    place = die.position * (1, 1, 0) + moves.UP * 0.5
    studio.enter(hands.FLAT)
    studio.reach(place + moves.UP * 2, 1)
    studio.loose.remove(die)
    for aside in (0.5, -0.5) * 4:
        studio.reach(place + np.array([aside, 0, 2]), 0.15)
    studio.level(die)
    studio.release(die, place + np.array([0.3, 0, 0]))
    moves.withdraw(studio)
    studio.wait(4)
    family.watch()
    assert [faces for _, faces in family.scores] == [tuple(sorted(one.face for one in studio.loose))]


@pytest.mark.parametrize("seed", range(3))
def test_a_die_that_is_taken_off_another_and_thrown_again_completes_the_throw(reader, seed):
    studio = plain_studio(seed, fps=15)
    family = Family(reader, studio)
    assert family.do("one on another") == "told"
    (upper,) = studio.propped
    moves.scoop(studio, [upper])
    studio.propped = []
    studio.leave()
    moves.dropped(studio, [upper])
    moves.withdraw(studio)
    studio.wait(2)
    family.watch()
    assert [faces for _, faces in family.scores] == [tuple(sorted(die.face for die in studio.loose))]
