"""The simulator's dice do nothing that real ones cannot."""

import numpy as np
import pytest

from tests.support.films import plain_stage, plain_studio
from vision.render.cube import turn_of
from vision.render.film import habits, moves
from vision.render.film.physics import rotation_of


@pytest.mark.parametrize("way", habits.DELIVERIES)
def test_no_die_ends_up_inside_the_tower(way):
    studio = plain_studio(fps=15, tower=np.array([plain_stage().reach[0] - 2.5, 0]))
    corners = studio.stage.tower_corners
    for studio.player in range(4):
        studio.loose.clear()
        way(studio, studio.new_dice(6))
        studio.release(*studio.new_dice(1), np.array([0, 0, 6]), np.array([55, 0, 0]))
        moves.withdraw(studio)
        inside = [(corners.min(axis=0) < die.position) & (die.position < corners.max(axis=0)) for die in studio.loose]
        assert not np.all(inside, axis=1).any()


def test_a_die_that_stops_on_its_edge_falls():
    for spin in np.linspace(0.5, 6, 30):  # some of these bring it to a halt just as a frame ends
        studio = plain_studio(fps=60)
        (die,) = studio.new_dice(1)
        lean = np.radians(40)
        die.rotation = rotation_of(turn_of(np.array([lean, 0]), 0))
        studio.release(die, np.array([0, 0, (np.sin(lean) + np.cos(lean)) / 2]))
        die.velocity = np.array([0, 0, 0, 0, spin, 0])
        studio.settle()
        assert die.lean < 1
