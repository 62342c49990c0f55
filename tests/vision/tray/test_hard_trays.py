"""Kinds of play that fool simpler accounts, each on a tray where it does. The first throws of a game are of one die."""

import cv2
import numpy as np
import pytest

from tests.support.untidy import habits
from tests.support.untidy.family import Family
from tests.support.untidy.games import SHAPE
from vision.geometry import heading
from vision.render.tray import Tray
from vision.tray.entries import Standing


def family_at(reader, tray, play, **options):
    """The seed of the `play` is set once the hub has spoken, so that the length of its welcome does not matter."""
    rng = np.random.default_rng(tray)
    family = Family(Tray.any(rng, SHAPE), rng, reader, **options)
    rng.bit_generator.state = np.random.default_rng(play).bit_generator.state
    return family


@pytest.mark.parametrize("play", [3, 5])
def test_a_die_that_spins_on_its_corner_is_scored_only_when_it_has_fallen(reader, play):
    family = family_at(reader, 342, play)
    habits.one_spins_on(family)
    assert family.marks == {"right": 1}


@pytest.mark.parametrize(("tray", "play"), [(323, 0), (2019, 3)])
def test_an_earlier_roll_does_not_vouch_for_a_die_in_the_fingers(reader, tray, play):
    family = family_at(reader, tray, play)
    family.studio.toss(family.studio.new_dice([1, 2]), in_view=False)
    family.needs_telling()
    habits.held_in_the_fingers(family)
    assert family.marks == {"answered": 1, "right": 1}


@pytest.mark.parametrize("play", [0, 1, 7])
def test_a_lone_die_that_bounces_out_at_ten_frames_a_second_gets_a_word(reader, play):
    family = family_at(reader, 1009, play)
    family.studio.lens.fps = 10
    habits.one_bounces_out(family)
    assert family.marks["answered"] == 1


def test_dice_with_long_shadows_are_no_hand(reader):
    family = family_at(reader, 206, 1, first_seat=1, dice=7)
    habits.tidy(family)
    assert family.marks == {"right": 1}


def test_dice_with_long_shadows_that_are_snatched_back_get_a_word(reader):
    family = family_at(reader, 1009, 2, first_seat=1, dice=7)
    family.studio.lens.fps = 10
    habits.snatched_back(family)
    assert family.marks in ({"right": 1}, {"asked": 1}, {"told": 1})


def test_a_lamps_bands_on_a_burnt_out_tray_are_no_hand(reader):
    family = family_at(reader, 200, 0, first_seat=1)
    family.studio.lens.flicker = 0.34
    family.studio.ease("gain", np.full(3, 1.3))
    family.studio.rest(3)
    habits.tidy(family)
    assert family.marks == {"right": 1}


def test_a_knot_in_the_wood_is_no_giant_die(reader):
    family = family_at(reader, 121, 1)
    habits.tidy(family)
    assert family.marks == {"right": 1}


def test_in_a_tray_that_never_rests_a_die_that_has_long_gone_is_forgotten(reader):
    family = family_at(reader, 323, 0, first_seat=1, dice=3)
    studio = family.studio
    family.throw([2, 3, 4])
    family.settle()
    middle = studio.free_place(gap=3)

    def circling_marble(picture):
        place = np.round(middle + heading(studio.now * 9) * 0.6 * studio.size).astype(int)
        return cv2.circle(picture.copy(), place.tolist(), round(studio.size / 2), (255, 255, 255), -1)

    studio.overlays.append(circling_marble)
    family.clear(7)
    assert not any(entry.is_read for entry in family.camera.watcher.books.account.entries)


def test_a_die_that_is_let_go_after_its_throw_was_typed_in_is_spent(reader):
    family = family_at(reader, 323, 0)
    studio, hand = family.studio, family.studio.hands[0]
    (die,) = studio.new_dice([5])
    tip = die.at - (0.35 * studio.size, 0)
    away = studio.outside(tip, 0)
    studio.move(hand, 0, away, tip, 0.6, pointing=True, carrying=die)
    studio.move(hand, 0, tip, tip, 1.5, pointing=True, carrying=die)
    family.play.act("throw", faces=[5])
    studio.things.append(die)
    studio.move(hand, 0, tip, away, 0.4, pointing=True)
    studio.rest(1)
    assert [entry.standing for entry in family.camera.watcher.books.account.there] == [Standing.SPENT]
