"""Writes the rows from which scripts/built-ins trains the word models and weighs them against the encoders."""

import json
from pathlib import Path

from .distillation import transferred
from .examples import HEADS, Example, target
from .exclusions import trainable
from .model_labelled import labelled_news, labelled_tweets, written
from .network import HEAD_SIZES, Network
from .public_data import PublicData, read_rows
from .training import predict
from .validation import accepted

# moodcast trusts a row by its number of votes, so a row of full weight is given this many.
VOTES = 30
# Sina's rows run the headline and the article together, segmented. A headline is about this many words.
HEADLINE_WORDS = 8
SINA_DEVELOPMENT_ARTICLES = 180
# There are few hard development rows, and they are what an editor notices.
HARD_ROW_REPEATS = 4


def sina(data: PublicData, latest: int = 0) -> list[Example]:
    """Each article, and its opening words as a row of their own."""
    articles = sorted(read_rows(data.folder / "sina-2012/february.jsonl"), key=lambda row: row["time"])
    return [
        Example(text, target("sina", row["votes"]))
        for row in articles[-latest:]
        for text in (row["text"], " ".join(row["text"].split()[:HEADLINE_WORDS]))
    ]


def labelled_by(network: Network, texts: list[str]) -> list[Example]:
    heads = dict(zip(HEADS, predict(network, texts).split(HEAD_SIZES, 1), strict=True))
    return [
        Example(text, {head: heads[head][row].tolist() for head in ("topics", "sections")})
        for row, text in enumerate(texts)
    ]


def english_rows(data: PublicData, distilled: list[Example]) -> list[Example]:
    return [
        *data.news(2016),
        *data.news(2017),
        *data.few_votes(),
        *data.other_pages()[:16_000],
        *data.labelled("emotions", "goemotions/train.jsonl"),
        *data.labelled("emotions", "brighter/en-train.jsonl"),
        *data.labelled("topics", "reddit-topics/train.jsonl.gz"),
        *data.labelled("topics", "huffpost-topics/headlines.jsonl"),
        *transferred(data, distilled),
        *labelled_news(data),
        *labelled_tweets(data),
        *written(english=True),
    ]


def chinese_rows(data: PublicData, multilingual: Network) -> list[Example]:
    headlines = data.texts("chinese-topics/thucnews-train.jsonl") + data.texts("chinese-topics/toutiao.jsonl")
    posts = data.labelled("emotions", "weibo-emotions/everyday.jsonl")
    return [
        *sina(data),
        *data.labelled("emotions", "brighter/zh-train.jsonl"),
        *data.labelled("emotions", "weibo-emotions/train.jsonl")[:5000],
        *posts,
        *labelled_by(multilingual, headlines + [post.text for post in posts]),
        *written(english=False, only="zh"),
    ]


def english_development_rows(data: PublicData) -> list[Example]:
    return [
        *data.development_news(2016),
        *data.development_news(2017),
        *data.labelled("emotions", "goemotions/dev.jsonl")[:600],
        *labelled_tweets(data, development=True),
        *labelled_news(data, development=True),
        *accepted("development-headlines.tsv", "reactions", english=True) * HARD_ROW_REPEATS,
        *accepted("development-posts.tsv", "emotions", english=True) * HARD_ROW_REPEATS,
    ]


def write_tasks(folder: Path, language: str, suffix: str, examples: list[Example]) -> None:
    folder.mkdir(exist_ok=True)
    for task in ("reactions", "emotions", "topics", "sections"):
        head = "sina" if (task, language) == ("reactions", "zh") else task
        with (folder / f"{task}-{language}-{suffix}.jsonl").open("w", encoding="utf-8") as file:
            for example in examples:
                if head in example.targets:
                    votes = zip(HEADS[head], (round(VOTES * share, 3) for share in example.targets[head]), strict=True)
                    print(json.dumps({"text": example.text, "votes": dict(votes)}), file=file)


def write_english_rows(data: PublicData, distilled: list[Example], folder: Path) -> None:
    write_tasks(folder, "en", "fast", trainable(english_rows(data, distilled)))
    write_tasks(folder, "en", "development", english_development_rows(data))


def write_chinese_rows(data: PublicData, multilingual: Network, folder: Path) -> None:
    write_tasks(folder, "zh", "fast", trainable(chinese_rows(data, multilingual)))
    write_tasks(folder, "zh", "development", sina(data, SINA_DEVELOPMENT_ARTICLES))


def write_summary(examples: list[Example], work: Path, name: str) -> None:
    """The texts, whose hashes keep them out of scores, and each head's mean shares."""
    (work / f"{name}-texts.json").write_text(json.dumps(sorted({example.text for example in examples})))
    heads = {}
    for head in HEADS:
        rows = {example.text: example.targets[head] for example in examples if head in example.targets}
        totals = [sum(column) for column in zip(*rows.values(), strict=True)]
        heads[head] = {"documents": len(rows), "prior": [total / (sum(totals) or 1) for total in totals]}
    (work / f"{name}-heads.json").write_text(json.dumps(heads))
