"""The public data sets as examples. No test file is read here."""

import gzip
import json
import random
from functools import cache
from pathlib import Path
from typing import Any

from .examples import Example, Targets, one_of, target

Row = dict[str, Any]

# A trial leaves these pages out, to show how a built-in does on an audience that it never met.
TRIAL_PAGES = frozenset(
    "12news azcentral globalnews nj.com sydneymorningherald thedailybeast theeconomist theoregonian timesnow"
    " washingtonexaminer".split()
)
PORTUGUESE_PAGES = frozenset(["veja", "redeglobo", "esporteinterativo"])
NEWS_FILES = {2016: "facebook-2016/train.jsonl", 2017: "facebook-2017/train.jsonl.gz"}
# Many pages post one story, so rows drawn at random would reward a model for remembering stories. Whole days do not.
DEVELOPMENT_DAYS = (("2016-04-11", "2016-04-14"), ("2016-12-12", "2016-12-18"))
# A post with this many reactions counts for half of one with very many.
HALF_WEIGHT_VOTES = 8


def inverted(groups: dict[str, str]) -> dict[str, str]:
    return {theirs: ours for ours, names in groups.items() for theirs in names.split()}


# Other data sets' labels in our terms. Labels that would fall in several of ours are left out.
SECTION_OF = inverted(
    {
        "business": "business money finance stocks stock realty",
        "conflict": "military",
        "crime": "crime",
        "entertainment": "entertainment arts-and-culture culture-and-arts",
        "health": "health healthy-living",
        "lifestyle": "travel food-and-drink style-and-beauty home-and-living",
        "politics": "politics",
        "society": "religion education edu",
        "sport": "sports",
        "technology": "tech",
    }
)
TOPIC_OF = inverted(
    {
        "art": "culture",
        "other": "finance stocks stock realty house education edu society game car agriculture story health",
        "politics": "politics world",
        "sport": "sports",
        "technology": "tech science science/technology",
        "travel": "travel",
    }
)


def full_text(row: Row) -> str:
    return "\n".join(part for part in (row.get("title"), row.get("text")) if part)


def is_development(row: Row) -> bool:
    return any(first <= row["time"][:10] <= last for first, last in DEVELOPMENT_DAYS)


def reactions_of(row: Row, weight: float = 1.0) -> Targets:
    votes = sum(row["votes"].values())
    return target("reactions", row["votes"], weight * votes / (votes + HALF_WEIGHT_VOTES))


def shuffled[Item](items: list[Item]) -> list[Item]:
    return random.Random(len(items)).sample(items, len(items))


@cache
def read_rows(path: Path) -> list[Row]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


class PublicData:
    """Each method gives its rows in a fixed random order, so a slice of them is a sample."""

    def __init__(self, folder: Path, is_trial: bool = False) -> None:
        self.folder = folder
        self.unseen_pages = TRIAL_PAGES if is_trial else frozenset()

    def is_trainable(self, post: Row) -> bool:
        return post["page"] not in self.unseen_pages and not is_development(post)

    def rows(self, name: str) -> list[Row]:
        return shuffled(read_rows(self.folder / name))

    def news_rows(self, year: int) -> list[Row]:
        return [row for row in self.rows(NEWS_FILES[year]) if self.is_trainable(row)]

    def news(self, year: int) -> list[Example]:
        return [Example(full_text(row), reactions_of(row)) for row in self.news_rows(year)]

    def development_news(self, year: int) -> list[Example]:
        rows = self.rows(NEWS_FILES[year])
        return [Example(full_text(row), reactions_of(row)) for row in rows if is_development(row)]

    def headlines(self) -> list[Example]:
        """Editors bring bare headlines. Readers saw more than these, so they count for less."""
        rows = shuffled(self.news_rows(2016) + self.news_rows(2017))
        titled = [row for row in rows if len(row.get("title", "").split()) >= 5]
        return [Example(row["title"], reactions_of(row, 0.7)) for row in titled]

    def few_votes(self) -> list[Example]:
        rows = self.rows("facebook-2017/few-votes.jsonl.gz")
        return [Example(full_text(row), reactions_of(row)) for row in rows if self.is_trainable(row)]

    def other_pages(self, portuguese: bool = False) -> list[Example]:
        """Fans love most of what they are shown, so English pages that are not news count for less."""
        rows = self.rows("facebook-2016/other-pages.jsonl.gz")
        chosen = [row for row in rows if (row["page"] in PORTUGUESE_PAGES) == portuguese]
        return [Example(full_text(row), reactions_of(row, 1.0 if portuguese else 0.6)) for row in chosen]

    def labelled(self, head: str, name: str) -> list[Example]:
        return [Example(row["text"], one_of(head, row.get("labels") or [row["label"]])) for row in self.rows(name)]

    def relabelled(self, name: str) -> list[Example]:
        """Rows whose own labels tell one of our sections, one of our topics, or both."""
        examples = []
        for row in self.rows(name):
            targets: Targets = {}
            for head, ours in (("sections", SECTION_OF), ("topics", TOPIC_OF)):
                if row["label"] in ours:
                    targets |= one_of(head, [ours[row["label"]]], 0.5)
            if targets:
                examples.append(Example(row["text"], targets))
        return examples

    def short_reddit_posts(self) -> list[Example]:
        posts = self.labelled("topics", "reddit-topics/train.jsonl.gz")
        return [post for post in posts if len(post.text) <= 160]

    def texts(self, name: str) -> list[str]:
        return [full_text(row) for row in self.rows(name)]
