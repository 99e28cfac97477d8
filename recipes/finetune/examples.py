"""The heads that every encoder has, and the rows that train them."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field

HEADS: dict[str, tuple[str, ...]] = {
    "reactions": ("love", "wow", "haha", "sad", "angry"),
    "sina": ("touching", "empathy", "boredom", "anger", "amusement", "sadness", "surprise", "warmness"),
    "emotions": ("anger", "disgust", "fear", "joy", "neutral", "sadness", "surprise"),
    "topics": ("art", "movies", "music", "other", "politics", "sport", "style", "technology", "travel"),
    "sections": (
        *("business", "conflict", "crime", "disasters", "entertainment", "environment", "health"),
        *("lifestyle", "politics", "science", "society", "sport", "technology"),
    ),
}

Targets = dict[str, list[float]]


@dataclass(frozen=True)
class Example:
    text: str
    # For each head that the row teaches, its shares. Their sum is the row's weight in that head's loss.
    targets: Targets = field(default_factory=dict)


def target(head: str, counts: Mapping[str, float], weight: float = 1.0) -> Targets:
    total = sum(counts.values())
    return {head: [weight * counts.get(label, 0) / total for label in HEADS[head]]}


def one_of(head: str, labels: Iterable[str], weight: float = 1.0) -> Targets:
    return target(head, dict.fromkeys(labels, 1.0), weight)


def weighted(examples: Iterable[Example], weight: float, heads: Container[str]) -> list[Example]:
    """The same rows, counting `weight` times as much in these heads."""

    def scaled(head: str, shares: list[float]) -> list[float]:
        return [weight * share for share in shares] if head in heads else shares

    return [Example(row.text, {head: scaled(head, own) for head, own in row.targets.items()}) for row in examples]
