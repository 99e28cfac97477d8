"""Weights as small whole numbers, with a scale for each row."""

import torch

NIBBLE_MIDDLE = 7.5


def to_bytes(weights: torch.Tensor, levels: int) -> tuple[torch.Tensor, torch.Tensor]:
    scales = weights.abs().amax(1).clamp(min=1e-8) / levels
    return (weights / scales[:, None]).round().to(torch.int8), scales


def to_nibbles(weights: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Values 0 to 15. A step of a third of a row's deviation is the best even grid for normal values."""
    scales = weights.std(1).clamp(min=1e-8) * 0.34
    return (weights / scales[:, None] + NIBBLE_MIDDLE).round().clamp(0, 15).to(torch.uint8), scales


def from_nibbles(nibbles: torch.Tensor, scales: torch.Tensor) -> torch.Tensor:
    return (nibbles.float() - NIBBLE_MIDDLE) * scales[:, None]
