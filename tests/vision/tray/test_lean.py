"""Tilted cameras and cocked dice, which look alike until the hub has learnt its camera's lean."""

import math
from dataclasses import replace

import numpy as np
import pytest

from tests.support.family import Family, said
from tests.support.films import plain_stage, plain_studio
from tests.support.tables import Play
from vision.geometry import heading
from vision.render.cube import turn_of
from vision.render.film.physics import rotation_of
from vision.render.film.stage import Stage
from vision.render.film.studio import FilmStudio
from vision.tray.calibration import Calibration


def tilted_studio(degrees, bearing=0, seed=0, reach=0.7):
    turn = turn_of(heading(np.radians(bearing)) * np.radians(degrees), 0)
    stage = plain_stage()
    return plain_studio(seed, fps=10, camera=replace(stage.camera, turn=turn), reach=stage.reach * reach)


def at_the_opening_rolls(reader, studio, calibration=None):
    play = Play().act("start", game="dice", players=["Ana", "Ben", "Cy"])
    return Family(reader, studio, play, calibration=calibration)


def learnt_by(reader, studio):
    family = Family(reader, studio)
    family.do("dropped")
    return family.camera.calibration


@pytest.mark.slow
@pytest.mark.parametrize("bearing", [0, 45, 90, 180, 225, 270])
def test_a_camera_may_be_tilted_any_way(reader, bearing):
    family = Family(reader, tilted_studio(36, bearing, reach=0.8))
    family.do("dropped")  # from which the hub learns which way is up
    assert [family.do("dropped") for _ in range(3)].count("asked") == family.total["wrong"] == 0


def test_a_low_camera_asks_about_only_the_first_of_the_opening_rolls(reader):
    family = at_the_opening_rolls(reader, tilted_studio(38, reach=0.6))
    assert [family.do("dropped") for _ in range(3)] == ["asked", "scored", "scored"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_a_cocked_die_is_noticed_though_it_is_the_first_that_the_hub_sees(reader, seed):
    family = at_the_opening_rolls(reader, tilted_studio(0, seed=seed))
    assert family.do("one cocked") == "told"


def test_a_low_camera_asks_about_no_opening_roll_on_a_later_evening(reader):
    calibration = learnt_by(reader, tilted_studio(30))
    assert math.hypot(*calibration.lean) == pytest.approx(0.5, abs=0.06)
    assert at_the_opening_rolls(reader, tilted_studio(30, seed=1), calibration).do("dropped") == "scored"


def test_on_a_later_evening_a_die_cocked_towards_the_camera_is_noticed_though_it_looks_flat(reader):
    calibration = learnt_by(reader, tilted_studio(30))
    family = at_the_opening_rolls(reader, tilted_studio(0), calibration)  # so that a flat die faces the camera
    assert family.do("dropped") == "asked"


@pytest.mark.slow
def test_a_stored_lean_that_no_longer_holds_is_learnt_again(reader):
    family = at_the_opening_rolls(reader, tilted_studio(0), Calibration(lean=(0.5, 0)))
    assert [family.do("dropped") for _ in range(3)] == ["asked", "scored", "scored"]
    assert math.hypot(*family.camera.calibration.lean) < 0.1


def test_marking_the_tray_anew_forgets_the_lean(reader):
    family = Family(reader, tilted_studio(0), calibration=Calibration(lean=(0.5, 0)))
    family.camera.mark((0.1, 0.1, 0.9, 0.9))
    assert family.camera.calibration.lean is None


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 4, 5])
def test_a_knot_in_the_wood_does_not_vouch_for_a_cocked_die(reader, seed):
    knotty = Stage.any(np.random.default_rng(2_500_096))  # one beside the mat looks like a 1 or a 4
    family = at_the_opening_rolls(reader, FilmStudio(knotty, np.random.default_rng(seed)))
    assert family.do("one cocked") == "told"


@pytest.mark.parametrize("seed", [0, 1])
def test_a_cocked_die_is_noticed_though_it_leant_like_one_that_was_still_toppling(reader, seed):
    studio = tilted_studio(0, seed=seed)
    family = Family(reader, studio)
    cocked, toppling, *_ = dice = studio.new_dice(family.due)
    for die, place in zip(dice, [(-3, 0), (0, 0), (3, 0), (-2, 2.5), (2, 2.5)], strict=True):
        studio.level(die)
        die.position = np.array([*place, 0.5])
    for die in (cocked, toppling):
        die.rotation = rotation_of(turn_of(heading(0) * np.radians(32), 0))
    studio.loose = studio.propped = [cocked, toppling]
    studio.wait(0.3)
    studio.level(toppling)
    studio.loose = studio.propped = dice
    studio.wait(3.5)
    family.watch()
    assert family.scores == [] and said(family) == ["tray.ask.askew"]
