from dataclasses import replace

import numpy as np
import pytest

from tests.benchmarks.trays import outcomes
from tests.support.films import small_tray
from vision.reader import tensors
from vision.reader.counter import PipCounter
from vision.reader.examiner import Candidate
from vision.reader.finder import Spot, softmax
from vision.render import paint
from vision.render.cube import turn_of


@pytest.mark.parametrize("face", range(1, 7))
def test_red_pips_on_slate_are_counted_at_any_spin_and_lean(face):
    tray, counter = small_tray(), PipCounter()
    (cube,) = tray.lay([face], np.random.default_rng(face))
    make = replace(cube.make, body=paint.hsv(0.3, 0.1, 0.25), pip=paint.hsv(0, 0.75, 0.48))
    assert abs((make.pip - make.body) @ paint.LUMA) < 0.02
    for spin in np.arange(5) * 0.31:
        cube = replace(cube, make=make, turn=turn_of(np.array([0, -spin / 2]), spin))
        centre = cube.on_top(np.zeros((1, 2)))[0]
        case = Candidate(Spot(centre, cube.size, 1, np.ones(6)), centre, cube.size, cube.turn[:2, 2])
        assert softmax(counter.count(tray.picture([cube]), case))[face - 1] > 0.975


@pytest.mark.parametrize("seed", [295, 900, 50_806, 50_938, 51_313])
def test_very_clear_dice_and_half_worn_pips_that_were_once_misread_are_not(reader, seed):
    assert "silent" not in outcomes(reader, seed, harsh=False)


@pytest.mark.parametrize("tilt", [(0, 0), (0.3, 0), (-0.4, 0.5)])
def test_levelling_makes_a_top_face_square(tilt):
    turn = turn_of(np.array(tilt, float), 0.7)
    edges = tensors.levelling(turn[:2, 2]) @ turn[:2, :2]
    assert edges.T @ edges == pytest.approx(np.eye(2), abs=1e-6)


@pytest.mark.parametrize("grey", [0, 255])
def test_a_blank_closeup_gives_plain_zeros(grey):
    assert not tensors.counter_input([np.full((tensors.CLOSEUP, tensors.CLOSEUP, 3), grey, np.uint8)]).any()
