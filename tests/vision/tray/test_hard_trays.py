"""Kinds of play that fool simpler accounts, each on a tray where it does. The first throws of a game are of one die."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.support.untidy import habits, surprises
from tests.support.untidy.family import Family
from tests.support.untidy.games import SHAPE
from vision.geometry import heading
from vision.render.tray import Tray
from vision.tray.entries import Standing
from vision.tray.thumbs import Thumb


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


@pytest.mark.parametrize("seconds", [3, 15])
def test_lights_that_go_down_and_come_back_leave_no_seeming_hand(reader, seconds):
    family = family_at(reader, 5021, 0, first_seat=1, dice=3)
    studio = family.studio
    studio.ease("gain", np.full(3, 0.1), 0.1)
    studio.rest(seconds)
    studio.ease("gain", np.full(3, 0.8), 0.3)
    studio.rest(0.8)
    family.throw()
    family.settle()
    assert family.marks == {"right": 1}


def test_a_hand_does_not_bring_back_a_floor_that_was_learnt_in_the_gloom(reader):
    family = family_at(reader, 5041, 0)
    studio, floor = family.studio, family.camera.watcher.books.activity.floor
    floor.former = Thumb(floor.thumb.pixels // 10)
    studio.reach([(studio.extent / 2, lambda: None)], dwell=0.5)
    assert floor.thumb.brightest > 0.5 * studio.picture().max()


def test_old_dice_that_come_out_from_under_a_sheet_are_still_spent(reader):
    family = family_at(reader, 5039, 0, first_seat=1, dice=5)
    studio = family.studio
    habits.tidy(family)
    family.listen()
    still = studio.picture()

    def covered(reach):
        return cv2.rectangle(still.copy(), (0, 0), (int(reach * 440), len(still)), (235, 245, 245), -1)

    studio.play(0.5, covered)
    studio.play(4, lambda share: covered(1))
    studio.play(0.5, lambda share: covered(1 - share))
    studio.rest(1)
    assert [entry.standing for entry in family.camera.watcher.books.account.there] == [Standing.SPENT] * 5


@pytest.mark.parametrize("play", [5, 6])
def test_a_white_sheet_over_a_black_tray_is_not_taken_for_the_lights_coming_on(reader, play):
    family = family_at(reader, 9008, play, first_seat=1, dice=3)
    habits.tidy(family)
    family.listen()
    surprises.score_sheet_laid_over_the_tray(family)
    assert family.marks["right"] == 2 and family.marks["mute"] == 0


@pytest.mark.parametrize("play", [54, 57, 65])
def test_dice_set_down_by_a_hand_like_the_floor_are_not_scored(reader, play):
    family = family_at(reader, 9007, play, first_seat=1, dice=3)
    habits.tidy(family)
    family.listen()
    habits.set_down_by_hand(family)
    assert family.marks == {"right": 2, "answered": 1}


def test_a_die_that_comes_with_no_roll_gets_a_word_although_a_hand_never_rests(reader):
    family = family_at(reader, 323, 0, first_seat=1, dice=3)
    studio, hand = family.studio, family.studio.hands[0]
    palm = studio.extent * (0.8, 0.5)
    studio.move(hand, np.pi, studio.outside(palm, np.pi), palm, 0.4)
    studio.overlays.append(lambda picture: hand.over(picture, palm + 12 * heading(9 * studio.now), np.pi))
    studio.rest(1)
    studio.things += studio.new_dice([4], [studio.extent * (0.2, 0.5)])
    family.needs_telling()
    assert family.marks == {"answered": 1}


def test_each_die_that_lands_by_a_resting_hand_gets_a_word(reader):
    family = family_at(reader, 323, 0, first_seat=1, dice=3)
    studio, hand = family.studio, family.studio.hands[0]
    palm = studio.extent / 2
    studio.move(hand, 0, studio.outside(palm, 0), palm, 0.4)
    studio.overlays.append(lambda picture: hand.over(picture, palm + heading(0) * 3 * np.sin(studio.now / 2), 0))
    for side in (-1, 1):
        studio.things += studio.new_dice([4], [palm + np.array([-3, 2.1 * side]) * studio.size])
        family.needs_telling()
    assert family.marks == {"answered": 2}


def huddle(studio, faces):
    return studio.new_dice(faces, [np.array(place) * 1.1 * studio.size for place in ((3, 3), (4, 3), (3, 4))])


def leave_in_a_flash(studio):
    """The hand is last seen away from the huddle, as one is whose fingers are of the tray's own colour."""
    palm = studio.extent * (0.7, 0.5)
    studio.move(studio.hands[0], np.pi, palm + heading(0) * studio.size, palm, 0.2)


def test_dice_that_are_there_from_one_picture_to_the_next_as_a_hand_goes_are_no_throw(reader):
    family = family_at(reader, 6011, 0, first_seat=1, dice=3)
    leave_in_a_flash(family.studio)
    family.studio.things += huddle(family.studio, [1, 2, 3])
    family.needs_telling()
    assert family.marks == {"answered": 1}


@pytest.mark.parametrize(("faces", "mark"), [([1, 2, 3], "asked"), ([1, 2, 4], "right")])
def test_a_handful_that_barely_rolls_needs_other_faces_than_the_dice_just_taken(reader, faces, mark):
    family = family_at(reader, 6011, 0, first_seat=1, dice=3)
    studio = family.studio
    family.throw([1, 2, 3])
    family.settle()
    family.listen()
    family.marks.clear()
    stops = [(die.at, lambda die=die: studio.things.remove(die)) for die in studio.dice]
    studio.reach([*stops, (studio.extent * (0.8, 0.5), lambda: None)], dwell=0.6)
    leave_in_a_flash(studio)
    dice = huddle(studio, faces)
    studio.things += dice
    family.owe(dice)
    for _ in range(3):
        for die in dice:
            die.at = die.at + heading(0) * 0.6 * studio.size
        studio.rest(0.06)
    family.settle()
    assert family.marks == {mark: 1}


def test_an_old_die_that_the_picture_has_slipped_under_is_not_also_a_new_one(reader):
    family = family_at(reader, 7012, 0, first_seat=1, dice=2)
    habits.tidy(family)
    account = family.camera.watcher.books.account
    old = account.there[0]
    old.die = replace(old.die, x=old.die.x - 0.6 * old.die.size)  # as after a jolt that no floor has shown
    family.camera.watcher.books.read(family.studio.picture())
    assert [entry.standing for entry in account.there] == [Standing.SPENT] * 2
