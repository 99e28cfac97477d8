"""Evens out the teacher's activations before they are rounded to 8 bits (SmoothQuant; Xiao et al., 2023).

A few of RoBERTa's channels are tens of times larger than the rest, and would take up the whole range.
"""

import torch
from torch import nn

from .network import Network
from .training import predict

# The key and value read what the query reads, so its factors serve all three.
SMOOTHED = ("attention.self.query", "attention.output.dense", "intermediate.dense", "output.dense")
# How much of a channel's size moves into the weights, which have a bit less than the activations.
STRENGTH = 0.5


def smoothing_factors(network: Network, texts: list[str]) -> dict[str, torch.Tensor]:
    """For each input of each matrix product, what to divide it by and multiply its weights by."""
    layers = range(network.body.config.num_hidden_layers)
    names = {
        network.body.get_submodule(name): name
        for at in layers
        for name in (f"encoder.layer.{at}.{part}" for part in SMOOTHED)
    }
    peaks: dict[str, torch.Tensor] = {}

    def record(module: nn.Module, inputs: tuple[torch.Tensor, ...]) -> None:
        peak = inputs[0].abs().amax((0, 1)).float()
        peaks[names[module]] = torch.maximum(peaks.get(names[module], peak), peak)

    hooks = [module.register_forward_pre_hook(record) for module in names]
    predict(network, texts)
    for hook in hooks:
        hook.remove()
    # A channel that was quiet on these texts may not be on others, so none is made larger.
    return {f"{name}.smoothing": (peak / peak.median()).clamp(min=1) ** STRENGTH for name, peak in peaks.items()}
