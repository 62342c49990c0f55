"""Drawing is slower than learning, so each of the verifier's lessons comes many times, turned and recoloured."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import permutations, product

import torch
from torch import Tensor

STEPS_A_DRAWING = 2
SHOWINGS = 16  # of each drawing
GAP = 30  # drawings between two showings
AHEAD = GAP * (SHOWINGS - 1)
FLIPS = list(product((False, True), repeat=3))  # left to right, top to bottom, and about the diagonal
COLOURS = [[*order, *(3 + channel for channel in order)] for order in permutations(range(3))]
TILT_X, TILT_Y = 4, 5  # in a target
Batch = tuple[int, Tensor, Tensor]  # its number, its inputs and their targets


def drawings_for(steps: range) -> range:
    return range(steps[0] // STEPS_A_DRAWING, steps[-1] // STEPS_A_DRAWING + AHEAD + 1)


def replayed(drawings: Iterable[Batch], steps: range) -> Iterator[Batch]:
    """A step's batch is made of its own drawing and later ones, so it still depends on the step alone."""
    recent: deque[Batch] = deque(maxlen=AHEAD + 1)
    for drawing in drawings:
        recent.append(drawing)
        for part in range(STEPS_A_DRAWING):
            step = (drawing[0] - AHEAD) * STEPS_A_DRAWING + part
            if step in steps:
                showings = [_showing(recent[number * GAP], number) for number in range(part, SHOWINGS, STEPS_A_DRAWING)]
                inputs, targets = zip(*showings, strict=True)
                yield step, torch.cat(inputs), torch.cat(targets)


def _showing(batch: Batch, number: int) -> tuple[Tensor, Tensor]:
    _, portraits, target = batch
    columns = list(target.unbind(1))
    across, down, diagonal = FLIPS[number // STEPS_A_DRAWING]
    if across:
        portraits = portraits.flip(2)
        columns[TILT_X] = -columns[TILT_X]
    if down:
        portraits = portraits.flip(1)
        columns[TILT_Y] = -columns[TILT_Y]
    if diagonal:
        portraits = portraits.transpose(1, 2)
        columns[TILT_X], columns[TILT_Y] = columns[TILT_Y], columns[TILT_X]
    channels = portraits.unbind(3)
    return torch.stack([channels[index] for index in COLOURS[number % len(COLOURS)]], 3), torch.stack(columns, 1)
