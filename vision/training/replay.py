"""Drawing is slower than learning, so a lesson comes many times, turned each way."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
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
Showing = Callable[[Tensor, Tensor, int], tuple[Tensor, Tensor]]  # inputs and targets, as shown for the nth time


def drawings_for(steps: range) -> range:
    return range(steps[0] // STEPS_A_DRAWING, steps[-1] // STEPS_A_DRAWING + AHEAD + 1)


def replayed(drawings: Iterable[Batch], steps: range, showing: Showing) -> Iterator[Batch]:
    """A step's batch is made of its own drawing and later ones, so it still depends on the step alone."""
    recent: deque[Batch] = deque(maxlen=AHEAD + 1)
    for drawing in drawings:
        recent.append(drawing)
        for part in range(STEPS_A_DRAWING):
            step = (drawing[0] - AHEAD) * STEPS_A_DRAWING + part
            if step in steps:
                numbers = range(part, SHOWINGS, STEPS_A_DRAWING)
                inputs, targets = zip(*(showing(*recent[number * GAP][1:], number) for number in numbers), strict=True)
                yield step, torch.cat(inputs), torch.cat(targets)


def of_portraits(portraits: Tensor, target: Tensor, number: int) -> tuple[Tensor, Tensor]:
    """A die may be of any colour, so these change too."""
    columns = list(target.unbind(1))
    across, down, diagonal = FLIPS[number // STEPS_A_DRAWING]
    if across:
        columns[TILT_X] = -columns[TILT_X]
    if down:
        columns[TILT_Y] = -columns[TILT_Y]
    if diagonal:
        columns[TILT_X], columns[TILT_Y] = columns[TILT_Y], columns[TILT_X]
    channels = _flipped(portraits, number).unbind(3)
    return torch.stack([channels[index] for index in COLOURS[number % len(COLOURS)]], 3), torch.stack(columns, 1)


def of_masks(patches: Tensor, shares: Tensor, number: int) -> tuple[Tensor, Tensor]:
    """Skin keeps its colour."""
    return _flipped(patches, number), _flipped(shares, number)


def _flipped(pictures: Tensor, number: int) -> Tensor:
    across, down, diagonal = FLIPS[number // STEPS_A_DRAWING]
    if across:
        pictures = pictures.flip(2)
    if down:
        pictures = pictures.flip(1)
    return pictures.transpose(1, 2) if diagonal else pictures
