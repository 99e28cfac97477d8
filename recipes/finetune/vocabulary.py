"""Fits a pretrained vocabulary to the job: emoji for the English encoder, fewer pieces for the other."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

import torch
import wordfreq
from tokenizers import Tokenizer

from .text import EMOJI

# moodcast's twelve languages, and the four more in which it reads writers' emotions.
LANGUAGES = "en zh es pt fr de it ru ar hi ja ko uk sv ro".split()
WORDS_PER_LANGUAGE = 40_000
PIECES_KEPT = 84_000
UNSPACED = frozenset(["zh", "ja", "ko"])
# Word lists cut these scripts' words apart, and have no Marathi, so their pieces are kept by script.
KEPT_SCRIPTS = re.compile(f"[\u3040-\u30ff\uac00-\ud7af]|{EMOJI}")


def with_emoji(tokenizer: Tokenizer, table: torch.Tensor, posts: Iterable[str]) -> tuple[Tokenizer, torch.Tensor]:
    """Gives WordPiece's unused places to the commonest emoji. Each starts as the mean of its name's words."""
    definition = json.loads(tokenizer.to_str())
    vocabulary = definition["model"]["vocab"]
    unused = [piece for piece in vocabulary if piece.startswith("[unused")]
    counts = Counter(emoji for post in posts for emoji in re.findall(EMOJI, post) if emoji not in vocabulary)
    table = table.clone()
    for place, (emoji, _) in zip(unused, counts.most_common(), strict=False):
        name = unicodedata.name(emoji, "emoji").lower()
        vocabulary[emoji] = vocabulary.pop(place)
        table[vocabulary[emoji]] = table[tokenizer.encode(name, add_special_tokens=False).ids].mean(0)
    return Tokenizer.from_str(json.dumps(definition)), table


def piece_frequencies(tokenizer: Tokenizer, texts: list[str]) -> torch.Tensor:
    """How often each piece is needed, with every language counting about the same."""
    weighted = [(text, 1e-6) for text in texts]
    for language in LANGUAGES:
        for word, frequency in list(wordfreq.get_frequency_dict(language, "small").items())[:WORDS_PER_LANGUAGE]:
            weighted.append((word, frequency))
            # The second spelling is the word inside a run of others, or at the start of a sentence.
            weighted.append((f"・{word}", frequency) if language in UNSPACED else (word.title(), frequency / 4))
    encodings = tokenizer.encode_batch_fast([text for text, _ in weighted], add_special_tokens=False)
    frequencies = [0.0] * tokenizer.get_vocab_size()
    for encoding, (_, frequency) in zip(encodings, weighted, strict=True):
        for piece in encoding.ids:
            frequencies[piece] += frequency
    return torch.tensor(frequencies)


def pruned(tokenizer: Tokenizer, table: torch.Tensor, texts: list[str]) -> tuple[Tokenizer, torch.Tensor]:
    """Keeps the Unigram pieces that our languages use most. Other words fall apart into shorter pieces."""
    definition = json.loads(tokenizer.to_str())
    pieces = definition["model"]["vocab"]
    frequencies = piece_frequencies(tokenizer, texts)[: len(pieces)]
    for at, (piece, _) in enumerate(pieces):
        if at <= definition["model"]["unk_id"] or KEPT_SCRIPTS.search(piece):
            frequencies[at] = torch.inf
        elif len(piece) == 1 and (frequencies[at] > 0 or "\u4e00" <= piece <= "\u9fff"):
            frequencies[at] = torch.inf
    kept = frequencies.topk(PIECES_KEPT).indices.sort().values
    definition["model"]["vocab"] = [[pieces[at][0], round(pieces[at][1], 3)] for at in kept.tolist()]
    definition["added_tokens"] = [token for token in definition["added_tokens"] if token["content"] != "<mask>"]
    return Tokenizer.from_str(json.dumps(definition)), table[kept]
