from dataclasses import replace

import numpy as np
import pytest

from tests.support.films import small_tray
from vision.render import paint
from vision.render.makes import any_make, tricky_make
from vision.render.scene import Mix, any_scene


@pytest.mark.parametrize("mix", [Mix(), Mix(tricky_make, gleaming=1, propped=1)])
def test_a_scene_depends_on_its_seed_alone(mix):
    assert np.array_equal(any_scene(5, mix=mix).picture, any_scene(5, mix=mix).picture)
    assert not np.array_equal(any_scene(5, mix=mix).picture, any_scene(6, mix=mix).picture)


def test_a_gleam_brightens_the_top_face_and_nothing_else():
    tray = small_tray()
    (cube,) = tray.lay([5], np.random.default_rng(0))
    cube = replace(cube, make=replace(cube.make, body=paint.hsv(0.6, 0.9, 0.3)))
    change = tray.picture([replace(cube, gleam=1.0)]).astype(int) - tray.picture([cube])
    lit = np.argwhere(change.max(axis=2) > 40)[:, ::-1]
    assert len(lit) > 10
    assert np.hypot(*(lit - cube.on_top(np.zeros((1, 2)))[0]).T).max() < 0.72 * cube.size


def test_tricky_makes_have_faint_pips_more_often():
    def faint(makes):
        rng = np.random.default_rng(0)
        return sum(abs((make.pip - make.body) @ paint.LUMA) < 0.15 for make in (makes(rng) for _ in range(400)))

    assert faint(tricky_make) > 1.5 * faint(any_make)
