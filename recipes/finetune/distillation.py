"""The teacher labels texts that have no labels, or poor ones, for the smaller encoders to learn from."""

import json
import logging
from collections.abc import Iterator
from itertools import batched
from pathlib import Path

import torch

from .examples import HEADS, Example
from .network import HEAD_SIZES, Network
from .public_data import NEWS_FILES, PublicData, read_rows
from .training import predict

NEWS_HEADS = ("reactions", "sections")
POST_HEADS = ("emotions", "topics")
TWEETS_SCREENED = 70_000
TEXTS_PER_SAVE = 8192
# The teacher's part in a voted post's shares. Votes also answer to a picture or a page, which a student cannot see.
TEACHER_SHARE = 0.5

log = logging.getLogger(__name__)


def varied_tweets(student: Network, tweets: list[str]) -> list[str]:
    """Most tweets are cheerful and about nothing. The teacher's time goes on those that a student finds otherwise."""
    heads = dict(zip(HEADS, predict(student, tweets).split(HEAD_SIZES, 1), strict=True))
    commonest = (("topics", "other"), ("emotions", "joy"))
    rarest = [heads[head][:, HEADS[head].index(label)].argsort()[: len(tweets) // 6] for head, label in commonest]
    return [tweets[row] for row in torch.cat([*rarest, torch.arange(len(tweets) // 12)]).unique().tolist()]


def voted_texts(data: PublicData) -> list[str]:
    return [example.text for year in NEWS_FILES for example in data.news(year)]


def transfer_texts(data: PublicData, student: Network) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    yield (
        (*NEWS_HEADS, "topics"),
        [row["text"] for row in data.rows("sib-200/train.jsonl.gz") if row["language"] == "en"],
    )
    yield NEWS_HEADS, voted_texts(data)
    yield NEWS_HEADS, data.texts("goodnewseveryone/headlines.jsonl")
    yield (*NEWS_HEADS, "topics"), data.texts("huffpost-topics/sections.jsonl.gz")[:12_000]
    yield NEWS_HEADS, [example.text for example in data.headlines()[:24_000]]
    yield NEWS_HEADS, [example.text for example in data.few_votes()[:12_000]]
    yield POST_HEADS, varied_tweets(student, data.texts("emoji-posts/posts.jsonl.gz")[:TWEETS_SCREENED])
    subtitles = [row["text"] for row in data.rows("xed/subtitles.jsonl.gz") if row["language"] == "en"]
    yield ("emotions",), subtitles[:5000]


def label_with(teacher: Network, student: Network, data: PublicData, path: Path) -> None:
    """Writes rows of a text and its shares. Those of an interrupted run are kept."""
    draft = path.with_suffix(".draft")
    with draft.open("a+", encoding="utf-8") as file:
        file.seek(0)
        done = {json.loads(line)["text"] for line in file}
        for heads, texts in transfer_texts(data, student):
            log.info("The teacher labels %d texts", len(texts))
            for part in batched((text for text in texts if text not in done), TEXTS_PER_SAVE):
                shares = dict(zip(HEADS, predict(teacher, list(part)).split(HEAD_SIZES, 1), strict=True))
                targets = [{head: shares[head][row].tolist() for head in heads} for row in range(len(part))]
                file.write("".join(f"{json.dumps(vars(row))}\n" for row in map(Example, part, targets)))
                file.flush()
    draft.replace(path)


def teacher_labelled(path: Path) -> list[Example]:
    return [Example(**row) for row in read_rows(path)]


def transferred(data: PublicData, labelled: list[Example]) -> list[Example]:
    """The teacher's rows but for the voted posts, which have labels of their own."""
    voted = set(voted_texts(data))
    return [example for example in labelled if example.text not in voted]


def softened(voted: list[Example], labelled: list[Example]) -> list[Example]:
    """Voted posts with the teacher's reactions mixed in, and its sections."""
    targets = {example.text: example.targets for example in labelled}

    def mixed(example: Example) -> Example:
        taught = example.targets | targets.get(example.text, {})
        pairs = zip(example.targets["reactions"], taught["reactions"], strict=True)
        return Example(example.text, taught | {"reactions": [own + TEACHER_SHARE * (its - own) for own, its in pairs]})

    return [mixed(example) for example in voted]


def translations(data: PublicData, labelled: list[Example]) -> list[Example]:
    """SIB-200's sentences in every language, with the teacher's labels for the English ones."""
    targets = {example.text: example.targets for example in labelled}
    rows = [(row["id"].split("-")[1], row["text"]) for row in data.rows("sib-200/train.jsonl.gz")]
    by_number = {number: targets[text] for number, text in rows if text in targets}
    return [Example(text, by_number[number]) for number, text in rows if number in by_number]
