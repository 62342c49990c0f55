"""Dice in a tray that the examiner alone takes for odd."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.films import small_tray
from vision.render.cube import Lamp


@pytest.mark.parametrize("seed", range(3))
def test_a_large_1_with_two_lamps_mirrored_in_it_is_no_logo(reader, seed):
    lamps = [Lamp(np.array([0.3, -0.3, 0.9]), 0.3, 40), Lamp(np.array([-0.5, 0, 0.87]), 0.2, 40)]
    tray = replace(small_tray(), lamps=lamps)
    cubes = tray.lay([1] * 6, np.random.default_rng(seed))
    make = replace(cubes[0].make, one_scale=2.2, pip_radius=0.22, dimple=0.5, gloss=1.1)
    reading = reader.read(tray.picture([replace(cube, make=make) for cube in cubes]), tray.size)
    assert reading.faces == [1] * 6 and reading.sure()
