"""The training loop. It saves as it goes, and takes up where it stopped."""

import logging
import random
import time
from collections import defaultdict
from dataclasses import dataclass
from itertools import batched
from pathlib import Path

import torch

from .examples import HEADS, Example
from .network import Network, log_shares

LONGEST_ROW = 64
BATCH_TOKENS = 1152
WARM_UP_STEPS = 120
STEPS_PER_SAVE = 400
HEAD_RATE = 1e-3

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stage:
    name: str
    # The share of the full learning rate at the stage's start and end.
    decay: tuple[float, float]


def batches_of(rows: list[list[int]]) -> list[tuple[int, ...]]:
    """Row numbers in batches of one length each, so that no arithmetic is spent on padding."""
    by_length = defaultdict(list)
    for number, ids in enumerate(rows):
        by_length[len(ids)].append(number)
    return [batch for length, rows in by_length.items() for batch in batched(rows, BATCH_TOKENS // length)]


def targets_of(example: Example) -> list[float]:
    return [share for head, labels in HEADS.items() for share in example.targets.get(head, [0.0] * len(labels))]


def optimiser_for(network: Network, rate: float) -> torch.optim.Optimizer:
    groups = [
        {"params": [weight for weight in network.body.parameters() if weight.requires_grad], "full_rate": rate},
        {"params": list(network.heads.parameters()), "full_rate": HEAD_RATE},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


class Trainer:
    def __init__(self, network: Network, rate: float, checkpoint: Path) -> None:
        self.network = network
        self.checkpoint = checkpoint
        self.optimiser = optimiser_for(network, rate)
        self.steps_done: dict[str, int] = {}
        self.finished: list[str] = []
        if checkpoint.exists():
            saved = torch.load(checkpoint)
            network.load_state_dict(saved["weights"], strict=False)
            self.optimiser.load_state_dict(saved["optimiser"])
            self.steps_done, self.finished = saved["steps_done"], saved["finished"]

    def save(self) -> None:
        weights = {name: weight.detach() for name, weight in self.network.named_parameters() if weight.requires_grad}
        progress = {"steps_done": self.steps_done, "finished": self.finished}
        draft = self.checkpoint.with_suffix(".draft")
        torch.save({"weights": weights, "optimiser": self.optimiser.state_dict(), **progress}, draft)
        draft.replace(self.checkpoint)

    @torch.no_grad()
    def average_with(self, checkpoint: Path) -> None:
        for name, earlier in torch.load(checkpoint)["weights"].items():
            self.network.get_parameter(name).lerp_(earlier, 0.5)

    def step(self, loss: torch.Tensor, share_of_rate: float) -> None:
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 3.0)
        warmth = min(1.0, (1 + sum(self.steps_done.values())) / WARM_UP_STEPS)
        for group in self.optimiser.param_groups:
            group["lr"] = group["full_rate"] * share_of_rate * warmth
        self.optimiser.step()
        self.optimiser.zero_grad()

    def run(self, stage: Stage, examples: list[Example]) -> None:
        shuffler = random.Random(stage.name)
        examples = shuffler.sample(examples, len(examples))
        rows = self.network.tokenize([example.text for example in examples], LONGEST_ROW)
        targets = torch.tensor([targets_of(example) for example in examples])
        batches = batches_of(rows)
        shuffler.shuffle(batches)
        log.info("%s: %d rows, %d tokens, %d steps", stage.name, len(rows), sum(map(len, rows)), len(batches))
        first, last = stage.decay
        losses, started = [], time.monotonic()
        for done in range(self.steps_done.get(stage.name, 0), len(batches)):
            batch = list(batches[done])
            logits = self.network(torch.tensor([rows[row] for row in batch]))
            # Divided by the mean batch, so that a short row counts no less than a long one.
            loss = -(targets[batch] * log_shares(logits)).sum() * len(batches) / len(rows)
            self.step(loss, first + (last - first) * done / len(batches))
            self.steps_done[stage.name] = done + 1
            losses.append(loss.item())
            if len(losses) % 100 == 0:
                left = (time.monotonic() - started) / len(losses) * (len(batches) - done) / 60
                log.info("step %d, loss %.3f, %.0f min left", done + 1, sum(losses[-100:]) / 100, left)
            if len(losses) % STEPS_PER_SAVE == 0:
                self.save()
        self.finished.append(stage.name)
        self.save()


@torch.inference_mode()
def predict(network: Network, texts: list[str]) -> torch.Tensor:
    """Every head's shares, side by side, for each text."""
    rows = network.tokenize(texts, LONGEST_ROW)
    shares = torch.zeros(len(rows), network.heads.out_features)
    for batch in batches_of(rows):
        shares[list(batch)] = log_shares(network(torch.tensor([rows[row] for row in batch]))).exp()
    return shares
