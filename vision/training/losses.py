"""How wrong a net's answers are, part by part."""

import torch
from torch import Tensor
from torch.nn import functional

from vision.reader import sheets
from vision.reading import Label
from vision.training.lessons import NO_FACE


def finder_loss(cells: Tensor, target: Tensor) -> dict[str, Tensor]:
    heat, weight, near = target[:, 0], target[:, 1], target[:, 2]
    logit, peak = cells[:, sheets.HEAT], heat > 0.999
    chance = logit.sigmoid()
    missed = -functional.logsigmoid(logit) * (1 - chance) ** 2
    invented = -functional.logsigmoid(-logit) * chance**2 * (1 - heat) ** 4 * weight
    place = (cells[:, sheets.CELL_SHIFT] - target[:, 3:5]).abs().sum(1)
    place = place + 3 * (cells[:, sheets.CELL_SIZE] - target[:, 5]).abs()
    face = functional.cross_entropy(
        cells[:, sheets.CELL_FACES], target[:, 6].long(), ignore_index=NO_FACE, reduction="none"
    )
    return {
        "heat": torch.where(peak, missed, invented).sum() / peak.sum().clamp(min=1),
        "place": 0.5 * (place * near).sum() / near.sum().clamp(min=1),
        "face": 0.4 * (face * near).sum() / near.sum().clamp(min=1),
    }


def examiner_loss(verdicts: Tensor, target: Tensor) -> dict[str, Tensor]:
    is_die = target[:, 1]
    dice, truth = verdicts[is_die > 0], target[is_die > 0]
    place = (dice[:, sheets.SHIFT] - truth[:, 3:5]).abs().sum(1) + (dice[:, sheets.SIZE] - truth[:, 5]).abs()
    return {
        "face": functional.cross_entropy(dice[:, sheets.FACES], truth[:, 0].long(), ignore_index=NO_FACE),
        "die": functional.binary_cross_entropy_with_logits(verdicts[:, sheets.IS_DIE], is_die, 3 - 2 * is_die),
        "odd": 0.5 * functional.binary_cross_entropy_with_logits(dice[:, sheets.IS_ODD], truth[:, 2]),
        "place": 0.7 * place.mean(),
        "tilt": 0.3 * (dice[:, sheets.TILT] - truth[:, 6:8]).abs().sum(1).mean(),
    }


def leveller_loss(verdicts: Tensor, tilts: Tensor) -> dict[str, Tensor]:
    """It is the large errors that hide a cocked die, so they count for more."""
    return {"tilt": 3 * functional.smooth_l1_loss(verdicts[:, sheets.TILT], tilts, beta=0.15)}


def counter_loss(counts: Tensor, target: Tensor) -> dict[str, Tensor]:
    return {
        "face": functional.cross_entropy(counts[:, sheets.FACES], target[:, 0].long()),
        "spin": 0.15 * functional.smooth_l1_loss(counts[:, sheets.SPIN], target[:, 1:], beta=0.3),
    }


def segmenter_loss(cells: Tensor, shares: Tensor) -> dict[str, Tensor]:
    """Dice cover few cells, so each of theirs counts for more."""
    errors = -(shares * cells.log_softmax(1)).sum(1)
    return {"label": (errors * (1 + 2 * shares[:, Label.DIE])).mean()}
