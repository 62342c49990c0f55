"""Take up a net again from its ONNX file, so that a round can start from weights that were shipped."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn


def resumed(net: nn.Module, file: Path) -> nn.Module:
    """The net with the file's weights. These have the normalising folded in, so the net loses its own."""
    for parent in list(net.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.BatchNorm1d | nn.BatchNorm2d):
                setattr(parent, name, nn.Identity())
    layers = [layer for layer in net.modules() if isinstance(layer, nn.Conv2d | nn.Linear)]
    for layer, (weight, bias) in zip(layers, _weights_and_biases(file), strict=True):
        layer.weight = nn.Parameter(weight.reshape(layer.weight.shape).contiguous())
        layer.bias = nn.Parameter(bias)
    return net


def _weights_and_biases(file: Path) -> list[tuple[Tensor, Tensor]]:
    graph = onnx.load(file).graph
    stored = {one.name: torch.tensor(numpy_helper.to_array(one)) for one in graph.initializer}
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
