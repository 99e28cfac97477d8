"""Measures the inputs of an encoder's matrix products, so that moodcast can round them to 8 bits with little loss."""

from collections import defaultdict

import torch
from torch import nn

from .network import Network
from .training import predict

# The key and value read what the query reads, so its measurements serve all three.
MEASURED = ("attention.self.query", "attention.output.dense", "intermediate.dense", "output.dense")
# How much of a channel's size moves into the weights, which have a bit less than the activations.
SMOOTHING_STRENGTH = 0.5
BYTE_STEPS = 255
TRIAL_SHRINKS = [0.85**power for power in range(16)]


def inputs_of_products(network: Network, texts: list[str]) -> dict[str, torch.Tensor]:
    """A row for each token of the texts, by the name of the linear layer that reads it."""
    layers = range(network.body.config.num_hidden_layers)
    names = {
        network.body.get_submodule(name): name
        for at in layers
        for name in (f"encoder.layer.{at}.{part}" for part in MEASURED)
    }
    rows = defaultdict(list)

    def record(module: nn.Module, inputs: tuple[torch.Tensor, ...]) -> None:
        rows[names[module]].append(inputs[0].flatten(0, 1).float())

    hooks = [module.register_forward_pre_hook(record) for module in names]
    predict(network, texts)
    for hook in hooks:
        hook.remove()
    return {name: torch.cat(batches) for name, batches in rows.items()}


def smoothing_of(inputs: torch.Tensor) -> torch.Tensor:
    """What to divide each input by, and multiply its weights by (SmoothQuant; Xiao et al., 2023).

    A few channels are ten or more times larger than the rest, and would take up the whole range.
    """
    peaks = inputs.abs().amax(0)
    # A channel that was quiet on these texts may not be on others, so none is made larger.
    return (peaks / peaks.median()).clamp(min=1).pow(SMOOTHING_STRENGTH)


def rounding_error(values: torch.Tensor, low: float, high: float) -> float:
    step = (high - low) / BYTE_STEPS
    rounded = torch.fake_quantize_per_tensor_affine(values, step, round(-low / step), 0, BYTE_STEPS)
    return nn.functional.mse_loss(rounded, values).item()


def best_range(values: torch.Tensor) -> torch.Tensor:
    """Clipping the few largest values leaves finer steps for the rest."""
    least, most = (bound.item() for bound in values.aminmax())
    high = min((most * shrink for shrink in TRIAL_SHRINKS), key=lambda high: rounding_error(values, least, high))
    low = min((least * shrink for shrink in TRIAL_SHRINKS), key=lambda low: rounding_error(values, low, high))
    return torch.tensor([low, high])


def smoothing_factors(network: Network, texts: list[str]) -> dict[str, torch.Tensor]:
    return {f"{name}.smoothing": smoothing_of(inputs) for name, inputs in inputs_of_products(network, texts).items()}


def fixed_scales(network: Network, texts: list[str]) -> dict[str, torch.Tensor]:
    """Each product's range. Smoothing takes a pass of its own, which attention's even inputs do not repay."""
    tensors = {}
    for name, inputs in inputs_of_products(network, texts).items():
        if "attention" not in name:
            tensors[f"{name}.smoothing"] = smoothing_of(inputs)
        tensors[f"{name}.range"] = best_range(inputs / tensors.get(f"{name}.smoothing", 1))
    return tensors
