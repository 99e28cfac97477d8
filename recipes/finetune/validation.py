"""Scores on development rows, for choosing settings. The figures that count come from moodcast itself."""

import torch

from .examples import HEADS, Example, one_of
from .model_labelled import labelled_news, labelled_tweets, table
from .network import HEAD_SIZES, Network
from .public_data import PublicData
from .training import predict


def accepted(pattern: str, head: str, english: bool) -> list[Example]:
    rows = [row for row in table(pattern) if (row[0] == "en") == english and row[0] != "zh"]
    return [Example(text, one_of(head, labels.split("|"))) for _, labels, _, text in rows]


def development_sets(data: PublicData, multilingual: bool) -> list[tuple[str, str, list[Example]]]:
    tweets = labelled_tweets(data, development=True)
    sets = [
        ("2016", "reactions", data.development_news(2016)),
        ("2017", "reactions", data.development_news(2017)[:900]),
        ("headlines", "reactions", accepted("development-headlines.tsv", "reactions", english=True)),
        ("posts", "emotions", accepted("development-posts.tsv", "emotions", english=True)),
        ("tweet emotions", "emotions", tweets),
        ("tweet topics", "topics", tweets),
        ("sections", "sections", labelled_news(data, development=True)),
    ]
    if multilingual:
        sets.append(("other headlines", "reactions", accepted("development-headlines.tsv", "reactions", False)))
        sets.append(("other posts", "emotions", accepted("development-posts.tsv", "emotions", False)))
    return [(name, head, examples) for name, head, examples in sets if examples]


def describe_scores(network: Network, data: PublicData, multilingual: bool) -> str:
    """Each set's Acc@1 and mean Pearson correlation."""
    scores = []
    for name, head, examples in development_sets(data, multilingual):
        heads = predict(network, [example.text for example in examples]).split(HEAD_SIZES, 1)
        shares = heads[list(HEADS).index(head)]
        truth = torch.tensor([example.targets[head] for example in examples])
        right = truth.gather(1, shares.argmax(1, keepdim=True))[:, 0] == truth.amax(1)
        ours, theirs = [rows - rows.mean(1, keepdim=True) for rows in (shares, truth)]
        scores.append(f"{name} {right.float().mean():.1%} / {torch.cosine_similarity(ours, theirs).mean():.3f}")
    return "; ".join(scores)
