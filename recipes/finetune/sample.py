"""Writes a few model-labelled rows in the shape of each public file, so that the recipe can be tried without them."""

import gzip
import json
import sys
from pathlib import Path

from .examples import HEADS
from .model_labelled import table
from .public_data import Row

ROWS = 40


def with_votes(pattern: str, head: str) -> list[Row]:
    return [
        {"votes": {label: 1 + 20 * ranking.startswith(label) for label in HEADS[head]}, "text": text, "page": "sample"}
        for _, ranking, _, text in table(pattern)[:ROWS]
    ]


def sample_files() -> dict[str, list[Row]]:
    posts = table("posts-english.tsv")[:ROWS]
    emotions: list[Row] = [{"label": ranking.split(">")[0], "text": text} for _, ranking, _, text in posts]
    topics: list[Row] = [{"label": topic, "text": text} for _, _, topic, text in posts]
    sections: list[Row] = [{"label": row[2], "text": row[3]} for row in table("headlines-subjects.tsv")[:ROWS]]
    groups = {
        "facebook-2016/train.jsonl facebook-2016/other-pages.jsonl.gz facebook-2017/train.jsonl.gz"
        " facebook-2017/few-votes.jsonl.gz": with_votes("headlines-contrasts.tsv", "reactions"),
        "sina-2012/february.jsonl": with_votes("headlines-chinese.tsv", "sina"),
        "brighter/en-train.jsonl brighter/zh-train.jsonl brighter/languages-train.jsonl.gz goemotions/train.jsonl"
        " goemotions/dev.jsonl weibo-emotions/train.jsonl weibo-emotions/everyday.jsonl emoji-posts/posts.jsonl.gz"
        " xed/subtitles.jsonl.gz": emotions,
        "reddit-topics/train.jsonl.gz huffpost-topics/headlines.jsonl": topics,
        "huffpost-topics/sections.jsonl.gz chinese-topics/thucnews-train.jsonl chinese-topics/toutiao.jsonl"
        " goodnewseveryone/headlines.jsonl sib-200/train.jsonl.gz": sections,
    }
    return {name: rows for names, rows in groups.items() for name in names.split()}


for name, rows in sample_files().items():
    path = Path(sys.argv[1], name)
    path.parent.mkdir(parents=True, exist_ok=True)
    with (gzip.open if path.suffix == ".gz" else open)(path, "wt", encoding="utf-8") as file:
        for number, row in enumerate(rows):
            print(json.dumps({"id": f"en-{number}", "time": "2020-01-01", "language": "en", **row}), file=file)
