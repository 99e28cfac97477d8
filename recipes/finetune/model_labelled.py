"""The texts and labels in recipes/data, which a language model wrote to teach what the public data lacks."""

from .examples import HEADS, Example, Targets, one_of, target
from .exclusions import DATA
from .public_data import NEWS_FILES, PublicData, full_text, read_rows

# Real readers are never of one mind, so a written label leaves some share to the others.
SHARES_BY_RANK = {1: [0.78], 2: [0.6, 0.26]}


def table(pattern: str) -> list[list[str]]:
    lines = (line for file in sorted(DATA.glob(pattern)) for line in file.read_text("utf-8").splitlines())
    return [line.split("\t") for line in lines]


def ranked(head: str, ranking: str) -> Targets:
    """Shares from a label, or from a label and its runner-up, as in `sad>angry`."""
    labels = ranking.split(">")[:2]
    shares = SHARES_BY_RANK[len(labels)]
    rest = (1 - sum(shares)) / len(HEADS[head])
    return target(head, {label: rest + dict(zip(labels, shares, strict=True)).get(label, 0) for label in HEADS[head]})


def written(english: bool, only: str | None = None, files: str = "*") -> list[Example]:
    headlines = [
        Example(text, ranked("sina" if language == "zh" else "reactions", reaction) | one_of("sections", [section]))
        for language, reaction, section, text in table(f"headlines-{files}.tsv")
        if (language == "en") == english and only in (None, language)
    ]
    posts = [
        Example(text, ranked("emotions", emotion) | one_of("topics", [topic], 0.7))
        for language, emotion, topic, text in table(f"posts-{files}.tsv")
        if (language == "en") == english and only in (None, language)
    ]
    return headlines + posts


def side[Item](items: list[Item], development: bool) -> list[Item]:
    return [item for at, item in enumerate(items) if (at % 8 == 0) == development]


def labelled_tweets(data: PublicData, development: bool = False) -> list[Example]:
    posts = read_rows(data.folder / "emoji-posts/posts.jsonl.gz")
    return [
        Example(posts[int(line) - 1]["text"], one_of("emotions", [emotion]) | one_of("topics", [topic]))
        for line, emotion, topic in side(table("labels-tweets.tsv"), development)
        if int(line) <= len(posts)
    ]


def labelled_news(data: PublicData, development: bool = False) -> list[Example]:
    """Every other row is a bare headline, and the rest are whole posts."""
    rows = {row["id"]: row for name in NEWS_FILES.values() for row in data.rows(name)}
    labelled = [(rows[post], section) for post, section in side(table("labels-news.tsv"), development) if post in rows]
    return [
        Example(full_text(row) if at % 2 else row["title"], one_of("sections", [section]))
        for at, (row, section) in enumerate(labelled)
        if development or data.is_trainable(row)
    ]
