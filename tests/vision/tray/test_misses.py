"""What counts as a sign that something has landed, for masks laid out by hand."""

from dataclasses import replace
from itertools import product
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from vision.reading import Concern
from vision.tray.misses import MissDetector
from vision.tray.observations import Blob
from vision.tray.observer import Observer
from vision.tray.tracker import Glimpse, Tracker

SKIN, WHITE, FELT, SHADED_FELT = (120, 150, 210), (235, 235, 235), (60, 110, 40), (30, 58, 19)
POINTS = np.array(list(product(range(228, 254, 4), range(123, 149, 4))), float)


def view_with(colour, now):
    felt = np.full((270, 480, 3), FELT, np.uint8)
    return replace(Observer(cv2.rectangle(felt, (227, 122), (253, 148), colour, cv2.FILLED), now).view, opened_at=-9)


@pytest.mark.parametrize(("colour", "concern"), [(WHITE, Concern.MISSED), (SKIN, None)], ids=["die", "fingertip"])
def test_what_the_mask_shows_once_where_a_finger_has_just_been_is_no_die_if_it_looks_the_same(colour, concern):
    detector = Mock(size_in=lambda view: 26)
    tracker = Tracker(detector, None)
    misses = MissDetector(tracker, detector, 0)
    blob = Blob(POINTS, 16, is_still=False, hand_gap=0, stirred_at=1.1, showed_at=1.1, is_novel=True)
    tracker.moving = [blob]
    misses.see(view_with(colour, 1.1), view_with(SKIN, 1))
    assert misses.concern(view_with(SKIN, 4.5), 5) is concern


@pytest.mark.parametrize(("rolled_at", "concern"), [(3.9, Concern.UNREAD), (4, None)])
def test_a_die_is_not_called_unreadable_before_the_dice_have_stopped_and_it_has_been_tried(rolled_at, concern):
    detector = Mock(size_in=lambda view: 26)
    tracker = Tracker(detector, None)
    tracker.unread = [Blob(POINTS, 16, is_still=True, hand_gap=9, stirred_at=4, showed_at=1, is_novel=True)]
    tracker.glimpses.append(Glimpse(rolled_at, np.zeros(2)))
    assert MissDetector(tracker, detector, 0).concern(view_with(WHITE, 4), 5) is concern


@pytest.mark.parametrize(("colour", "concern"), [(WHITE, Concern.UNREAD), (SHADED_FELT, None)], ids=["die", "shadow"])
def test_a_scrap_that_the_mask_shows_is_a_nearly_hidden_die_unless_it_is_the_floor_in_shade(colour, concern):
    detector = Mock(size_in=lambda view: 26, suspects=lambda blob: False)
    scrap = Blob(POINTS[:14], 16, is_still=True, hand_gap=9, stirred_at=1, showed_at=1, is_novel=True)
    view = replace(view_with(colour, 4), blobs=[scrap], floor=view_with(FELT, 0).floor)
    assert MissDetector(Tracker(detector, None), detector, 0).concern(view, 1) is concern


@pytest.mark.parametrize(("furnished_at", "concern"), [(1, Concern.UNREAD), (5, None)], ids=["die", "fingertip"])
def test_what_is_left_in_the_mask_of_a_hand_that_rests_on_the_rim_is_no_die(furnished_at, concern):
    detector = Mock(size_in=lambda view: 26)
    blob = Blob(POINTS, 16, is_still=True, hand_gap=9, stirred_at=5, showed_at=5, is_novel=True)
    view = replace(view_with(SKIN, 8), blobs=[blob], furnished_at=furnished_at)
    arm = np.zeros_like(view.furnished)
    arm[:, : arm.shape[1] // 2 - 2] = True
    assert MissDetector(Tracker(detector, None), detector, 0).concern(replace(view, furnished=arm), 5) is concern


@pytest.mark.parametrize(("shaken_at", "concern"), [(-9, Concern.MISSED), (1, None)])
def test_specks_at_the_edge_of_a_moving_picture_are_not_the_last_throw_rolling_out(shaken_at, concern):
    detector = Mock(size_in=lambda view: 26)
    tracker = Tracker(detector, None)
    misses = MissDetector(tracker, detector, 0)
    view = replace(view_with(WHITE, 1), shaken_at=shaken_at)
    rolling = Blob(POINTS - (200, 0), 16, is_still=False, hand_gap=9, stirred_at=1, showed_at=1, is_novel=True)
    tracker.moving = [rolling]
    misses.see(view, view)
    misses.answer(1)
    tracker.moving = []
    for now in (1.2, 1.4):
        misses.see(replace(view, now=now, blobs=[replace(rolling, points=POINTS[:14] - (224, 0))]), view)
    assert misses.concern(view_with(FELT, 4.5), 5) is concern
