"""The picture of the empty tray, and what counts as a change of light."""

import cv2
import numpy as np
import pytest

from vision.reader.segmenter import Segmenter
from vision.tray.background import Background, is_in_both, log_cells
from vision.tray.observer import Observer


def tray(floor, table=None):
    """The table shows in the right half."""
    picture = np.full((120, 208, 3), floor, np.uint8)
    picture[:, 104:] = floor if table is None else table
    return picture


@pytest.mark.parametrize("table", [None, 200])
def test_a_pale_hand_over_black_felt_is_no_new_light(table):
    covered = tray(5, table)
    covered[30:90, :150] = 230
    assert Background(tray(5, table)).is_lit_like(covered)


def test_a_lamp_that_goes_out_or_comes_on_is():
    lit = tray(90, 200)
    assert not Background(lit).is_lit_like(lit // 10)
    assert not Background(lit // 10).is_lit_like(lit)


def floor_after(levels):
    """The brightness of the empty tray as the hub knows it, after ten frames a second of these."""
    observer = Observer(tray(levels[0]), 0)
    for frame, level in enumerate(levels):
        observer.observe(tray(level), frame / 10, 10, [])
    return observer.view.floor.mean()


def test_the_tray_is_not_learnt_while_a_lamp_comes_up_again():
    assert floor_after([200, *[4] * 20, 20, 45, 100, 200]) == 200


def test_it_is_learnt_in_a_new_light_that_stays():
    assert floor_after([200, *[4] * 20, 20, *[45] * 13]) == 45


def test_floor_that_was_learnt_in_a_faint_shadow_is_learnt_again():
    background, now = Background(tray(92)), tray(100)
    everywhere = np.ones_like(background.furnished)
    background.learn(now, bare=~everywhere, furniture=everywhere)
    background.uncover(now, log_cells(now))
    assert np.array_equal(background.floor, now)


def test_the_floors_grain_shows_through_a_band_of_light_and_not_through_a_hand_of_its_colour():
    floor = np.random.default_rng(0).integers(100, 130, (120, 208, 1), np.uint8).repeat(3, axis=2)
    now = (floor * (1 + 0.2 * np.sin(np.arange(120) / 15))[:, None, None]).astype(np.uint8)
    now[:, 104:] = 115
    shows = Background(floor).shows_through(log_cells(now))
    assert shows[:, :48].all() and shows[:, 54:].mean() < 0.01  # here and there, the grain is as flat as the hand


def test_a_floor_with_no_grain_shows_through_where_nothing_has_changed():
    shows = Background(tray(100)).shows_through(log_cells(tray(100, 110)))
    assert shows[:, :48].all() and not shows[:, 54:].any()


@pytest.mark.parametrize("colour", [(30, 207, 20), (220, 40, 10), (15, 20, 230), (130, 160, 215), (8, 8, 8)])
def test_the_mask_sees_nothing_in_an_empty_tray_of_any_colour(colour):
    lit = colour * np.linspace(0.8, 1.1, 208)[:, None]
    now, before = (lit + np.random.default_rng(0).normal(0, 1, (2, 112, 208, 3))).clip(0, 255).astype(np.uint8)
    assert not Segmenter().labels(now, before).any()


def test_a_faint_die_beside_the_trays_edge_is_not_taken_for_part_of_it():
    bare = np.full((120, 208, 3), 225, np.uint8)
    bare[:54] = 40
    bare = cv2.GaussianBlur(bare, (0, 0), 0.8)
    lying = bare.copy()
    lying[[59, 63], [102, 106]] = 110
    middle = np.array([104.0, 61.0])
    assert is_in_both(lying, lying, middle, 9) and not is_in_both(lying, bare, middle, 9)


@pytest.mark.parametrize("drift", [(0, 0), (1.5, 0), (-1, 2)])
def test_a_knot_is_known_though_the_empty_tray_has_drifted_since_a_knock_to_the_stand(drift):
    grain = np.random.default_rng(0).integers(120, 160, (120, 208, 1), np.uint8).repeat(3, axis=2)
    bare = cv2.GaussianBlur(grain, (0, 0), 1)
    knotty = cv2.GaussianBlur(cv2.circle(bare.copy(), (104, 60), 2, (30, 30, 30), -1), (0, 0), 0.7)
    middle = np.array([104.0, 60.0])

    def drifted(picture):
        return cv2.warpAffine(picture, np.column_stack([np.eye(2), drift]), (208, 120))

    assert is_in_both(knotty, drifted(knotty), middle, 11) and not is_in_both(knotty, drifted(bare), middle, 11)


@pytest.mark.parametrize(("now", "is_there"), [(200, True), (50, False)])
def test_furniture_is_forgotten_once_lifted_though_the_light_has_changed_meanwhile(now, is_there):
    background = Background(tray(100))
    everywhere = np.ones_like(background.furnished)
    background.learn(tray(200), bare=~everywhere, furniture=everywhere)
    background.learn(tray(now), bare=everywhere, furniture=~everywhere)
    assert background.furnished.mean() == is_there
    assert np.array_equal(background.floor, tray(100 if is_there else now))
