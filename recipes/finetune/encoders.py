"""The three encoders, as they are before training."""

import torch
from torch import nn

from .network import Network, add_adapters, load_pretrained
from .public_data import PublicData
from .quantisation import from_nibbles, to_nibbles
from .text import REPLACEMENTS, SPACED_EMOJI
from .vocabulary import pruned, with_emoji

BASES = {
    "teacher": ("FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b"),
    "english": ("intfloat/e5-small-v2", "ffb93f3bd4047442299a41ebb6fa998a38507c52"),
    "multilingual": (
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    ),
}
# No gradient is needed below the first adapter, which saves a sixth of the teacher's training time.
FIRST_ADAPTED_LAYER = 4


def teacher(_: PublicData) -> Network:
    body, tokenizer = load_pretrained(*BASES["teacher"], layers=12)
    body.requires_grad_(False).bfloat16()
    for layer in body.encoder.layer[FIRST_ADAPTED_LAYER:]:
        add_adapters(layer)
    return Network(body, tokenizer, REPLACEMENTS)


def english(data: PublicData) -> Network:
    body, tokenizer = load_pretrained(*BASES["english"], layers=7)
    table = body.get_input_embeddings().weight.detach()
    tokenizer, table = with_emoji(tokenizer, table, data.texts("emoji-posts/posts.jsonl.gz"))
    body.set_input_embeddings(nn.Embedding.from_pretrained(table))
    return Network(body, tokenizer, SPACED_EMOJI)


def multilingual(data: PublicData) -> Network:
    body, tokenizer = load_pretrained(*BASES["multilingual"], layers=12)
    texts = [
        *data.texts("brighter/languages-train.jsonl.gz"),
        *data.texts("sib-200/train.jsonl.gz"),
        *data.texts("chinese-topics/thucnews-train.jsonl"),
        *data.texts("facebook-2017/train.jsonl.gz")[:10_000],
    ]
    tokenizer, table = pruned(tokenizer, body.get_input_embeddings().weight.detach(), texts)
    # The table stays frozen, which keeps the languages aligned, so the layers can learn on the 4 bits that ship.
    nibbles, scales = to_nibbles(table)
    body.set_input_embeddings(nn.Embedding.from_pretrained(from_nibbles(nibbles, scales)))
    body.register_buffer("nibbles", nibbles)
    body.register_buffer("nibble_scales", scales)
    return Network(body, tokenizer, REPLACEMENTS)


def untrained(name: str, data: PublicData) -> Network:
    torch.manual_seed(0)
    return {"teacher": teacher, "english": english, "multilingual": multilingual}[name](data)
