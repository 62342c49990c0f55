"""The nets, built only from layers that OpenCV 4.6 can run, and how wrong each one's answers are, part by part."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn
from torch.nn import functional

from vision.reader import tensors
from vision.reading import Label
from vision.training.lessons import NO_FACE, UNKNOWN

HALF = ".half"  # ends the name of weights that are stored in 16 bits


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    """A residual block."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.detour = nn.Sequential(_layer(width, width), _layer(width, width)[:2])

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu(features + self.detour(features))


class FinderNet(nn.Module):
    """A heat map of top faces, with a size and a first opinion of the face at each."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2), _layer(16, 32, 2), _layer(32, 32))
        self.coarse = nn.Sequential(_layer(32, 48, 2), _Residual(48), _layer(48, 32, kernel=1))
        self.up = nn.Upsample(scale_factor=2)
        last = nn.Conv2d(32, tensors.FINDER_OUTPUTS, 1)
        self.head = nn.Sequential(_layer(32, 32), last)
        assert last.bias is not None
        last.bias.data[tensors.HEAT] = -4

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        cells: Tensor = self.head(fine + self.up(self.coarse(fine)))
        return cells


class ExaminerNet(nn.Sequential):
    """For one crop: the face, whether it is a die, whether it lies oddly, and exactly where it is."""

    def __init__(self) -> None:
        super().__init__(
            _layer(3, 32, 2, 4),
            _layer(32, 48, 2),
            _Residual(48),
            _layer(48, 64, 2),
            _Residual(64),
            _layer(64, 64, 2),
            nn.Flatten(),
            nn.Linear(64 * 9, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(inplace=True),
            nn.Linear(160, tensors.EXAMINER_OUTPUTS),
        )


class CounterNet(nn.Sequential):
    """For one close-up: the face, and how far it is from lying square."""

    def __init__(self) -> None:
        super().__init__(
            _layer(6, 32, 2, 4),
            _layer(32, 32),
            _layer(32, 48, 2),
            _Residual(48),
            _layer(48, 48, 2),
            nn.Flatten(),
            nn.Linear(48 * 16, 40, bias=False),
            nn.BatchNorm1d(40),
            nn.ReLU(inplace=True),
            nn.Linear(40, tensors.COUNTER_OUTPUTS),
        )


class VerifierNet(nn.Sequential):
    """For one portrait: the face, whether it is a die, odd or partly hidden, and how it leans."""

    def __init__(self) -> None:
        super().__init__(
            _layer(6, 32, 2, 4),
            _layer(32, 64, 2),
            _Residual(64),
            _layer(64, 96, 2),
            _Residual(96),
            _Residual(96),
            _layer(96, 112, 2),
            _Residual(112),
            _layer(112, 48, kernel=1),
            nn.Flatten(),
            nn.Linear(48 * 16, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(inplace=True),
            nn.Linear(160, tensors.VERIFIER_OUTPUTS),
        )


class SegmenterNet(nn.Module):
    """For a thumbnail and its background: floor, die or hand, at every other pixel."""

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [
                _layer(6, 16, 2),
                nn.Sequential(_layer(16, 24, 2), _layer(24, 24)),
                nn.Sequential(_layer(24, 32, 2), _Residual(32)),
                nn.Sequential(_layer(32, 64, 2), _Residual(64), _layer(64, 32, kernel=1)),
            ]
        )
        self.up = nn.ModuleList(
            [
                nn.Sequential(_layer(32, 32), _layer(32, 24, kernel=1)),
                _layer(24, 16),
                nn.Sequential(_layer(16, 8, kernel=1), nn.Conv2d(8, len(Label), 3, padding=1)),
            ]
        )
        self.double_size = nn.Upsample(scale_factor=2)

    def forward(self, features: Tensor) -> Tensor:
        finer = []
        for layer in self.down:
            features = layer(features)
            finer.append(features)
        for layer, skipped in zip(self.up, finer[-2::-1], strict=True):
            features = layer(self.double_size(features) + skipped)
        return features


def finder_loss(cells: Tensor, target: Tensor) -> dict[str, Tensor]:
    heat, weight, near = target[:, 0], target[:, 1], target[:, 2]
    logit, peak = cells[:, tensors.HEAT], heat > 0.999
    chance = logit.sigmoid()
    missed = -functional.logsigmoid(logit) * (1 - chance) ** 2
    invented = -functional.logsigmoid(-logit) * chance**2 * (1 - heat) ** 4 * weight
    place = (cells[:, tensors.CELL_SHIFT] - target[:, 3:5]).abs().sum(1)
    place = place + 3 * (cells[:, tensors.CELL_SIZE] - target[:, 5]).abs()
    face = functional.cross_entropy(
        cells[:, tensors.CELL_FACES], target[:, 6].long(), ignore_index=NO_FACE, reduction="none"
    )
    return {
        "heat": torch.where(peak, missed, invented).sum() / peak.sum().clamp(min=1),
        "place": 0.5 * (place * near).sum() / near.sum().clamp(min=1),
        "face": 0.4 * (face * near).sum() / near.sum().clamp(min=1),
    }


def examiner_loss(verdicts: Tensor, target: Tensor) -> dict[str, Tensor]:
    is_die = target[:, 1]
    dice, truth = verdicts[is_die > 0], target[is_die > 0]
    place = (dice[:, tensors.SHIFT] - truth[:, 3:5]).abs().sum(1) + (dice[:, tensors.SIZE] - truth[:, 5]).abs()
    return {
        "face": functional.cross_entropy(dice[:, tensors.FACES], truth[:, 0].long(), ignore_index=NO_FACE),
        "die": functional.binary_cross_entropy_with_logits(verdicts[:, tensors.IS_DIE], is_die, 3 - 2 * is_die),
        "odd": 0.5 * functional.binary_cross_entropy_with_logits(dice[:, tensors.IS_ODD], truth[:, 2]),
        "place": 0.7 * place.mean(),
        "tilt": 0.3 * (dice[:, tensors.TILT] - truth[:, 6:8]).abs().sum(1).mean(),
    }


def verifier_loss(verdicts: Tensor, target: Tensor) -> dict[str, Tensor]:
    """It is the large errors of tilt that hide a cocked die, so they count for more."""
    truth = target[:, 1:4]
    answers = verdicts[:, tensors.IS_DIE : tensors.IS_HIDDEN + 1]
    errors = functional.binary_cross_entropy_with_logits(answers, truth.clamp(min=0), reduction="none")
    die, odd, hidden = (errors * (truth != UNKNOWN)).mean(0)
    tilt = functional.smooth_l1_loss(verdicts[:, tensors.FINE_TILT], target[:, 4:6], beta=0.15, reduction="none")
    return {
        "face": functional.cross_entropy(verdicts[:, tensors.FACES], target[:, 0].long(), ignore_index=NO_FACE),
        "die": 0.5 * die,
        "odd": 0.5 * odd,
        "hidden": 0.3 * hidden,
        "tilt": 3 * (tilt * target[:, 6:]).mean(),
    }


def counter_loss(counts: Tensor, target: Tensor) -> dict[str, Tensor]:
    return {
        "face": functional.cross_entropy(counts[:, tensors.FACES], target[:, 0].long()),
        "spin": 0.15 * functional.smooth_l1_loss(counts[:, tensors.SPIN], target[:, 1:], beta=0.3),
    }


def segmenter_loss(cells: Tensor, shares: Tensor) -> dict[str, Tensor]:
    """Dice cover few cells, so each of theirs counts for more."""
    errors = -(shares * cells.permute(0, 2, 3, 1).log_softmax(3)).sum(3)
    return {"label": (errors * (1 + 2 * shares[..., Label.DIE])).mean()}


def resumed(net: nn.Module, file: Path) -> nn.Module:
    """The net with an ONNX file's weights, so that a course can start from those that were shipped.

    These have the normalising folded in, so the net loses its own.
    """
    for parent in list(net.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.BatchNorm1d | nn.BatchNorm2d):
                setattr(parent, name, nn.Identity())
    layers = [layer for layer in net.modules() if isinstance(layer, nn.Conv2d | nn.Linear)]
    for layer, (weight, bias) in zip(layers, _weights_and_biases(file), strict=True):
        layer.weight = nn.Parameter(weight.reshape(layer.weight.shape).contiguous())
        layer.bias = nn.Parameter(bias)
    return net


def halved(model: onnx.ModelProto) -> onnx.ModelProto:
    """With its weights stored in 16 bits, to keep the file small. They are widened again when it is loaded."""
    for stored in model.graph.initializer:
        if len(stored.dims) > 1:
            name = stored.name
            stored.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(stored).astype("float16"), name + HALF))
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [stored.name], [name], to=onnx.TensorProto.FLOAT))
    return model


def _weights_and_biases(file: Path) -> list[tuple[Tensor, Tensor]]:
    graph = onnx.load(file).graph
    stored = {
        one.name.removesuffix(HALF): torch.tensor(numpy_helper.to_array(one)).float() for one in graph.initializer
    }
    layers: list[tuple[Tensor, Tensor]] = []
    for node in graph.node:
        given = [stored[name] for name in node.input if name in stored]
        if node.op_type in ("Conv", "Gemm"):
            layers.append((given[0], given[1]))
        elif node.op_type == "MatMul":
            layers.append((given[0].T, torch.zeros(given[0].shape[1])))
        elif node.op_type == "BatchNormalization":
            scale, shift, mean, variance = given
            gain = scale / (variance + 1e-5).sqrt()
            weight, bias = layers[-1]
            layers[-1] = weight * gain[:, None], (bias - mean) * gain + shift
    return layers
