"""Writes a trained network as one safetensors file. docs/encoders.md describes the format."""

import hashlib
import json
from pathlib import Path

import torch
from safetensors.torch import save
from torch import nn

from .activations import fixed_scales, smoothing_factors
from .encoders import BASES
from .examples import HEADS
from .network import ADAPTER_GAIN, HEAD_SIZES, Adapted, Network
from .quantisation import to_bytes

Tensors = dict[str, torch.Tensor]

# moodcast's own choice for matrix products, whose sums would overflow on some processors with a bit more.
MATRIX_LEVELS = 63
WINDOW = 128
MOST_WINDOWS = 3
TABLE = "embeddings.word_embeddings"


def head_tensors(network: Network) -> Tensors:
    weights = (network.heads.weight * network.gain).split(HEAD_SIZES)
    biases = network.heads.bias.split(HEAD_SIZES)
    tensors: Tensors = {}
    for head, weight, bias in zip(HEADS, weights, biases, strict=True):
        tensors |= {f"heads.{head}.weight": weight, f"heads.{head}.bias": bias}
    return tensors


def adapter_tensors(network: Network) -> Tensors:
    tensors: Tensors = {}
    for name, module in network.body.named_modules():
        if isinstance(module, Adapted):
            tensors |= {f"{name}.down": module.down.half(), f"{name}.up": (module.up * ADAPTER_GAIN).half()}
    return tensors


def table_tensors(body: nn.Module) -> Tensors:
    buffers = dict(body.named_buffers())
    if "nibbles" not in buffers:
        values, scales = to_bytes(body.get_parameter(f"{TABLE}.weight"), 127)
        return {f"{TABLE}.weight": values, f"{TABLE}.scales": scales}
    low, high = buffers["nibbles"].chunk(2, 1)
    return {f"{TABLE}.weight": low + 16 * high, f"{TABLE}.scales": buffers["nibble_scales"]}


def body_tensors(network: Network, sample: list[str]) -> Tensors:
    tensors: Tensors = {**dict(network.body.named_parameters()), **fixed_scales(network, sample)}
    for name, module in network.body.named_modules():
        if isinstance(module, nn.Linear):
            values, scales = to_bytes(module.weight * tensors.get(f"{name}.smoothing", 1), MATRIX_LEVELS)
            tensors |= {f"{name}.weight": values.T, f"{name}.scales": scales}
    positions = "embeddings.position_embeddings.weight"
    tensors[positions] = tensors[positions][:WINDOW]
    tokenizer = torch.frombuffer(bytearray(network.tokenizer.to_str().encode()), dtype=torch.uint8)
    return tensors | table_tensors(network.body) | {"tokenizer": tokenizer}


@torch.no_grad()
def export(name: str, network: Network, path: Path, sample: list[str]) -> None:
    """`sample` has typical texts, to measure activations on."""
    config = network.body.config
    repository, revision = BASES[name]
    adapters = adapter_tensors(network)
    settings = {
        "base": {"name": repository, "revision": revision},
        "adapters": bool(adapters),
        "config": {key: getattr(config, key) for key in ("num_hidden_layers", "num_attention_heads", "layer_norm_eps")},
        "window": WINDOW,
        "mostWindows": MOST_WINDOWS,
        "replacements": network.replacements,
        "heads": HEADS,
    }
    tensors = head_tensors(network) | (
        adapters | smoothing_factors(network, sample) if adapters else body_tensors(network, sample)
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    contiguous = {key: value.contiguous().clone() for key, value in tensors.items()}
    path.write_bytes(save(contiguous, {"settings": json.dumps(settings)}))


def write_checksums(folder: Path) -> None:
    files = sorted(folder.glob("*.safetensors"))
    lines = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files]
    (folder / "SHA256SUMS").write_text("".join(lines))
