"""Whether two dice can lie side by side, by their places and turns."""

import math

import numpy as np
import pytest

from vision.reading import Die
from vision.tray.stacks import are_stacked


def die(x, y=0.0, degrees=0, tilt=(0, 0)):
    return Die(1, 40 * x, 40 * y, 40, 1, (1,), tilt, math.radians(degrees))


@pytest.mark.parametrize(
    ("other", "is_stacked"),
    [
        (die(1), False),
        (die(1, 0.9), False),
        (die(0.9), True),
        (die(0.8, 0.8), True),
        (die(1, degrees=45), True),
        (die(1.15, degrees=45), False),
        (die(0), True),
    ],
)
def test_tops_at_one_height_cannot_overlap(other, is_stacked):
    assert are_stacked(die(0), other) is are_stacked(other, die(0)) is is_stacked


def test_dice_that_touch_look_closer_to_a_tilted_camera():
    tilt = (0, -np.sin(np.radians(35)))
    assert not are_stacked(die(0, tilt=tilt), die(0, np.cos(np.radians(35)), tilt=tilt))
    assert are_stacked(die(0, tilt=tilt), die(np.cos(np.radians(35)), tilt=tilt))
