"""A pretrained encoder with a linear head for each task."""

import torch
from tokenizers import Tokenizer
from torch import nn
from transformers import AutoModel, PreTrainedModel

from .examples import HEADS
from .text import Replacements, normalise

HEAD_SIZES = [len(labels) for labels in HEADS.values()]
ADAPTER_RANK = 16
ADAPTER_GAIN = 2.0


def load_pretrained(name: str, revision: str, layers: int) -> tuple[PreTrainedModel, Tokenizer]:
    # On a processor, dropout's random numbers and the fused attention each cost more than they give.
    body = AutoModel.from_pretrained(
        name,
        revision=revision,
        num_hidden_layers=layers,
        add_pooling_layer=False,
        attn_implementation="eager",
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
    )
    tokenizer = Tokenizer.from_pretrained(name, revision=revision)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return body, tokenizer


class Adapted(nn.Module):
    """A frozen linear layer plus a low-rank update (LoRA; Hu et al., 2021)."""

    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(ADAPTER_RANK, frozen.in_features) / (3 * frozen.in_features) ** 0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, ADAPTER_RANK))

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        rows = inputs.flatten(0, 1)
        outputs = torch.addmm(self.frozen(rows), rows @ self.down.T, self.up.T, alpha=ADAPTER_GAIN)
        return outputs.view(*inputs.shape[:2], -1)


def add_adapters(layers: nn.Module) -> None:
    for name, module in list(layers.named_modules()):
        if isinstance(module, nn.Linear):
            layers.set_submodule(name, Adapted(module))


class Network(nn.Module):
    def __init__(self, body: PreTrainedModel, tokenizer: Tokenizer, replacements: Replacements) -> None:
        super().__init__()
        self.body = body
        self.tokenizer = tokenizer
        self.replacements = replacements
        self.heads = nn.Linear(2 * body.config.hidden_size, sum(HEAD_SIZES))
        nn.init.zeros_(self.heads.weight)
        # The heads learn at the usual rate when their inputs are about 1 in size.
        self.gain: float = body.config.hidden_size**0.5

    def tokenize(self, texts: list[str], longest: int) -> list[list[int]]:
        encodings = self.tokenizer.encode_batch_fast([normalise(text, self.replacements) for text in texts])
        rows = (encoding.ids for encoding in encodings)
        return [ids if len(ids) <= longest else [*ids[: longest - 1], ids[-1]] for ids in rows]

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        """Logits for rows of one length. As in moodcast, a text is its mean at the middle and last layers."""
        with torch.autocast("cpu", torch.bfloat16):
            states = self.body(input_ids=ids, output_hidden_states=True).hidden_states
        means = [states[(len(states) - 1) // 2].float().mean(1), states[-1].float().mean(1)]
        vectors = torch.cat([nn.functional.normalize(mean) for mean in means], 1) * 0.5**0.5
        logits: torch.Tensor = self.heads(vectors * self.gain)
        return logits


def log_shares(logits: torch.Tensor) -> torch.Tensor:
    return torch.cat([head.log_softmax(1) for head in logits.split(HEAD_SIZES, 1)], 1)
