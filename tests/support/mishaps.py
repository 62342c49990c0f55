"""Ways in which the first die of a throw can lie badly. Each gives the picture, and the number of dice in it."""

from dataclasses import replace

import numpy as np

from vision.geometry import heading
from vision.render import clutter, paint, surfaces
from vision.render.cube import turn_of
from vision.render.scene import draw_dice


def cocked(tray, cubes, rng, degrees=42):
    """Resting on one edge."""
    turn = cubes[0].turn @ turn_of(heading(rng.integers(4) * np.pi / 2) * np.radians(degrees), 0)
    return tray.picture([replace(cubes[0], turn=turn), *cubes[1:]]), len(cubes)


def stacked(tray, cubes, rng):
    under = cubes[0]
    centre = under.centre + (under.turn[:2, 2] + paint.any_heading(rng) * rng.uniform(0.15, 0.4)) * under.size
    turn = under.turn @ turn_of(np.zeros(2), rng.uniform(0, np.pi))
    over = replace(under, face=int(rng.integers(1, 7)), centre=centre, turn=turn)
    far_to_near = sorted(cubes, key=lambda cube: -tray.view.depth_at(cube.centre))
    return paint.to_bytes(draw_dice(tray.floor, [*far_to_near, over], tray.lamps, rng)), len(cubes) + 1


def half_hidden(tray, cubes, rng):
    """Under a fingertip that reaches the middle of its top."""
    seed, canvas = rng.integers(2**32), paint.to_canvas(tray.picture(cubes))
    towards_palm = paint.any_heading(np.random.default_rng(seed))  # the hand's own first draw
    tip = cubes[0].on_top(np.zeros((1, 2)))[0] + towards_palm * tray.size * 0.45
    return paint.to_bytes(clutter.add_hand(canvas, np.random.default_rng(seed), tip, tray.size)[0]), len(cubes)


def behind_a_wall(tray, cubes, rng):
    """A plain wall hides one row of its pips."""
    first = cubes[0]
    way = first.turn[:2, rng.integers(2)] * rng.choice([-1, 1])
    middle = first.on_top(np.zeros((1, 2)))[0] + way * first.size * (0.35 + rng.uniform(0.1, 0.18))
    picture = tray.picture(cubes).copy()
    rim = paint.box(middle, 0.7 * first.size, 3 * first.size, np.arctan2(way[1], way[0]))
    paint.fill(picture, rim, surfaces.base_colour(rng))
    return picture, len(cubes)


def cut_off(tray, cubes, rng):
    first = cubes[0]
    top = np.array([rng.uniform(0, 0.3) * first.size, first.centre[1]])
    moved = replace(first, centre=top - first.turn[:2, 2] * first.size / 2)
    return tray.picture([moved, *cubes[1:]]), len(cubes)
