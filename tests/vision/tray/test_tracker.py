"""What the tracks say of each other, for dice laid out by hand."""

from dataclasses import replace
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from vision.reading import ALL_FACES, Die, Reading
from vision.tray.appearances import Appearance
from vision.tray.detector import Detector
from vision.tray.observer import Observer
from vision.tray.templates import Template
from vision.tray.tracker import Tracker
from vision.tray.tracks import Age, Track, TrackState


def detector_of(*readings):
    detector = Detector(reader=None)
    detector.die_size = 26
    detector.detect = Mock(side_effect=[Reading(tuple(dice)) for dice in readings])
    return detector


@pytest.mark.parametrize(("bare_at", "may_be_under"), [(0, True), (5.2, False)])
def test_an_old_die_that_vanished_may_lie_under_a_new_one_unless_its_place_was_seen_bare(bare_at, may_be_under):
    old = Track(Die(5, 0, 0, 1, 1, (5,)), None, 1, 5, state=TrackState.GONE, age=Age.OLD, gone_at=5.1)
    new = Track(Die(3, 0.3, 0, 1, 1, (3,)), None, 5.5, 6, Appearance(bare_at, 5.5, 0, 0), state=TrackState.RESTING)
    tracker = Tracker(None, None)
    tracker.tracks = [old, new]
    assert (old in tracker.overlapping(new, aside=[5])) is may_be_under


@pytest.mark.parametrize("colour", [(40, 190, 40), (230, 230, 230)], ids=["green", "white"])
@pytest.mark.parametrize(("lay_before", "age"), [(False, Age.UNDECIDED), (True, Age.OLD)])
def test_the_edge_of_a_tower_does_not_make_a_die_look_as_if_it_had_lain_there_all_along(lay_before, age, colour):
    bare = np.full((270, 480, 3), 130, np.uint8)
    frame = cv2.rectangle(bare.copy(), (227, 122), (253, 148), colour, cv2.FILLED)
    cv2.circle(frame, (240, 135), 3, (70, 70, 70), cv2.FILLED)
    bare[:, :231] = frame[:, :231] = 0
    die = Die(1, 240, 135, 26, 1, (1,))
    detector = detector_of([die])
    tracker = Tracker(detector, frame if lay_before else bare)
    tracker.update(Observer(bare, 0).observe(frame, 1, 26, []), search=True)
    assert [track.age for track in tracker.tracks] == [age]


@pytest.mark.parametrize("is_other_displaced", [False, True])
def test_two_old_dice_that_both_vanish_under_new_ones_are_no_sign_of_a_scoop(is_other_displaced):
    lost = {"state": TrackState.GONE, "age": Age.OLD, "gone_at": 5.5, "was_covered": True}
    old = Track(Die(5, 0, 0, 1, 1, (5,)), None, 1, 5, was_displaced=True, **lost)
    other = Track(Die(2, 3, 0, 1, 1, (2,)), None, 1, 5, was_displaced=is_other_displaced, **lost)
    new = Track(Die(3, 0.3, 0, 1, 1, (3,)), None, 5.5, 6, Appearance(0, 5.5), state=TrackState.RESTING)
    tracker = Tracker(None, None)
    tracker.tracks = [old, other, new]
    assert (old in tracker.overlapping(new, aside=[])) is is_other_displaced


@pytest.mark.parametrize(("gap", "count"), [(0.7, 1), (1, 2)])
def test_the_two_faces_of_a_die_on_its_edge_are_one_die(gap, count):
    frame = np.full((270, 480, 3), 130, np.uint8)
    faces = tuple(Die(3, 240 + 26 * along, 135, 26, 0.5, ALL_FACES, is_askew=True) for along in (0, gap))
    tracker = Tracker(detector_of(faces), None)
    tracker.update(Observer(frame, 0).view, search=True)
    assert len(tracker.tracks) == count


@pytest.mark.parametrize(
    ("doubt", "first", "chance", "is_sure"),
    [
        ((4, 5), 0.985, 0.992, False),
        ((4, 5), 0.985, 0.9995, True),
        ((4, 5), 0.998, 0.9995, False),
        (ALL_FACES, 0.985, 0.992, True),
    ],
)
def test_a_face_that_is_just_in_doubt_is_not_read_until_it_passes_by_luck(doubt, first, chance, is_sure):
    frame = np.full((270, 480, 3), 130, np.uint8)
    cv2.circle(frame, (240, 135), 5, (0, 0, 0), cv2.FILLED)
    readings = [Die(5, 240, 135, 26, first, doubt)], [Die(5, 240, 135, 26, chance, (5,))]
    tracker = Tracker(detector_of(*readings), None)
    observer = Observer(frame, 0)
    for now in (0.1, 0.2):
        tracker.update(observer.observe(frame, now, 26, []), search=True)
    assert [track.die.certain for track in tracker.tracks] == [is_sure]


def test_an_old_die_that_is_read_again_leaves_no_second_track_of_how_it_looked_in_a_shadow():
    frame = np.full((270, 480, 3), 130, np.uint8)
    cv2.circle(frame, (240, 135), 5, (0, 0, 0), cv2.FILLED)
    die, shaded = Die(2, 240, 135, 26, 1, (2,)), Die(1, 240, 142, 26, 0.6, (1, 3))
    old = Track(die, Template(die, frame), 0, 0, state=TrackState.GONE, age=Age.OLD, gone_at=0, was_covered=True)
    observer, tracker = Observer(frame, 0), Tracker(detector_of([], [die]), None)
    tracker.update(observer.view, search=True)
    tracker.tracks = [old, Track(shaded, Template(shaded, frame), 0, 0, state=TrackState.RESTING)]
    tracker.update(observer.observe(frame, 0.1, 26, []), search=True)
    assert tracker.tracks == [old] and old.is_in_view


def test_a_row_of_like_dice_that_is_pushed_along_leaves_no_die_with_two_tracks():
    def diagonal_row(*places):
        frame = np.full((270, 480, 3), 60, np.uint8)
        cv2.rectangle(frame, (20, 20), (460, 250), (200, 200, 200), 8)  # or the camera would seem to have moved
        for place in places:
            cv2.circle(frame, (place, place), 12, (230, 230, 230), cv2.FILLED)
            cv2.circle(frame, (place, place), 4, (0, 0, 0), cv2.FILLED)
        return frame

    before, pushed = diagonal_row(100, 120), diagonal_row(110, 140)
    dice = [Die(1, place, place, 26, 1, (1,)) for place in (100, 120)]
    observer, tracker = Observer(before, 0), Tracker(detector_of(dice, []), None)
    tracker.update(observer.view, search=True)
    tracker.close(observer.view)
    tracker.update(observer.observe(pushed, 0.1, 26, []), search=True)
    assert len(tracker.in_view) == len(tracker.missing) == 1


@pytest.mark.parametrize(("shift", "age"), [((0, 0), Age.UNDECIDED), ((14, -10), Age.OLD)])
def test_a_pattern_in_the_cloth_that_passes_for_a_die_is_old_though_the_camera_has_just_moved(shift, age):
    before = np.full((270, 480, 3), 130, np.uint8)
    cv2.rectangle(before, (227, 122), (253, 148), (70, 70, 70), cv2.FILLED)
    cv2.circle(before, (240, 135), 3, (200, 200, 200), cv2.FILLED)
    knocked = np.roll(before, (-8, 18), axis=(0, 1))
    tracker = Tracker(detector_of([Die(1, 258, 127, 26, 1, (1,))]), before)
    tracker.pan(np.array(shift))  # which is never measured exactly
    tracker.update(replace(Observer(knocked, 0).view, shaken_at=0), search=True)
    assert [track.age for track in tracker.tracks] == [age]


@pytest.mark.parametrize("could_be", [(2,), ALL_FACES], ids=["sure", "doubted"])
def test_a_die_that_was_read_and_then_tipped_over_is_waited_for_though_the_mask_does_not_show_it(could_be):
    tipped = np.full((270, 480, 3), 130, np.uint8)
    frame = cv2.circle(tipped.copy(), (240, 135), 5, (0, 0, 0), cv2.FILLED)
    observer, tracker = Observer(frame, 0), Tracker(detector_of([Die(2, 240, 135, 26, 1, could_be)], [], []), None)
    tracker.update(observer.view, search=True)
    busy = []
    for now in (0.1, 0.5):
        tracker.update(replace(observer.view, frame=tipped, now=now, changed_at=now), search=True)
        busy.append(tracker.is_busy)
    assert tracker.tracks == [] and busy == [True, False]
