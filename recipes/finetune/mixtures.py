"""What each encoder learns from, stage by stage."""

from .distillation import softened, transferred, translations
from .examples import HEADS, Example, target, weighted
from .model_labelled import labelled_news, labelled_tweets, written
from .public_data import PublicData, shuffled

# How Facebook's reactions are taken to divide among Sina's emotions.
SINA_OF_REACTION = {
    "love": {"warmness": 0.55, "touching": 0.45},
    "wow": {"surprise": 1.0},
    "haha": {"amusement": 0.8, "boredom": 0.2},
    "sad": {"sadness": 0.62, "empathy": 0.38},
    "angry": {"anger": 1.0},
}
# Single labels give far larger gradients than vote shares. At full weight, they cost the reactions 0.01 AP.
LABEL_HEADS, LABEL_WEIGHT = ("emotions", "topics", "sections"), 0.3


def with_sina(example: Example) -> Example:
    """No encoder trains on Sina's own votes. They are so few that they are all needed to fit and check models."""
    if "reactions" not in example.targets:
        return example
    shares = dict(zip(HEADS["reactions"], example.targets["reactions"], strict=True))
    votes = {ours: part * shares[theirs] for theirs, parts in SINA_OF_REACTION.items() for ours, part in parts.items()}
    return Example(example.text, example.targets | target("sina", votes, 0.3 * sum(shares.values())))


def teacher_public(data: PublicData) -> list[Example]:
    return [
        *data.news(2016)[:12_000],
        *data.news(2017)[:22_000],
        *data.labelled("emotions", "goemotions/train.jsonl")[:10_000],
        *data.labelled("emotions", "brighter/en-train.jsonl"),
        *data.short_reddit_posts()[:7000],
        *data.relabelled("huffpost-topics/sections.jsonl.gz")[:3000],
    ]


def teacher_taught(data: PublicData, _: list[Example]) -> list[Example]:
    return [
        *data.news(2016)[12_000:],
        *data.news(2017)[22_000:32_000],
        *data.headlines()[-4000:],
        *data.labelled("emotions", "goemotions/train.jsonl")[10_000:12_000],
        *data.short_reddit_posts()[7000:8500],
        *labelled_news(data),
        *labelled_tweets(data),
        *written(english=True) * 2,
    ]


def english_public(data: PublicData) -> list[Example]:
    examples = [
        *data.news(2016),
        *data.news(2017),
        *data.few_votes()[:12_000],
        *data.labelled("emotions", "goemotions/train.jsonl")[:25_000],
        *data.labelled("emotions", "brighter/en-train.jsonl"),
        *data.short_reddit_posts()[:20_000],
        *data.labelled("topics", "huffpost-topics/headlines.jsonl")[:4000],
        *data.relabelled("huffpost-topics/sections.jsonl.gz")[:4000],
        *written(english=True),
    ]
    return weighted(examples, LABEL_WEIGHT, LABEL_HEADS)


def english_taught(data: PublicData, distilled: list[Example]) -> list[Example]:
    examples = [
        *softened([*data.news(2016), *data.news(2017), *data.few_votes()[12_000:]], distilled),
        *data.labelled("emotions", "goemotions/train.jsonl")[25_000:37_000],
        *data.labelled("emotions", "brighter/en-train.jsonl"),
        *data.short_reddit_posts()[20_000:30_000],
        *transferred(data, distilled),
        *labelled_news(data) * 2,
        *labelled_tweets(data) * 2,
        *written(english=True) * 3,
        *written(english=True, files="reversals") * 4,
    ]
    return weighted(examples, LABEL_WEIGHT, LABEL_HEADS)


def multilingual_public(data: PublicData) -> list[Example]:
    return [
        *data.news(2016)[:12_000],
        *data.news(2017)[:22_000],
        *data.other_pages(portuguese=True),
        *data.labelled("emotions", "brighter/languages-train.jsonl.gz"),
        *data.labelled("emotions", "brighter/en-train.jsonl"),
        *data.labelled("emotions", "weibo-emotions/train.jsonl")[:4000],
        *data.labelled("emotions", "goemotions/train.jsonl")[:6000],
        *data.short_reddit_posts()[:8000],
        *data.relabelled("chinese-topics/thucnews-train.jsonl")[:2500],
        *data.relabelled("chinese-topics/toutiao.jsonl")[:2500],
    ]


def multilingual_taught(data: PublicData, distilled: list[Example]) -> list[Example]:
    examples = [
        *data.news(2016)[12_000:19_000],
        *data.news(2017)[22_000:31_000],
        *data.other_pages(portuguese=True),
        *data.labelled("emotions", "brighter/languages-train.jsonl.gz")[:13_000],
        *data.labelled("emotions", "weibo-emotions/everyday.jsonl"),
        *data.relabelled("chinese-topics/thucnews-train.jsonl")[2500:4000],
        *shuffled(transferred(data, distilled))[:14_000],
        *translations(data, distilled),
        *labelled_news(data),
        *labelled_tweets(data),
        *written(english=True),
        *written(english=False) * 3,
    ]
    return [with_sina(example) for example in examples]


def english_last(data: PublicData, distilled: list[Example]) -> list[Example]:
    """Teaches that a complaint of bare facts is anger, not fear. The other rows are against forgetting."""
    examples = [
        *softened([*data.news(2016)[:4000], *data.news(2017)[:9000]], distilled),
        *data.labelled("emotions", "goemotions/train.jsonl")[37_000:],
        *labelled_tweets(data)[::2],
        *written(english=True)[::2],
        *written(english=True, files="complaints") * 8,
    ]
    return weighted(examples, LABEL_WEIGHT, LABEL_HEADS)


def multilingual_last(data: PublicData, _: list[Example]) -> list[Example]:
    examples = [
        *data.news(2016)[19_000:],
        *data.news(2017)[31_000:41_000],
        *data.labelled("emotions", "brighter/languages-train.jsonl.gz")[13_000:18_000],
        *labelled_news(data)[::3],
        *labelled_tweets(data)[::3],
        *[example for example in written(english=True) if "reactions" in example.targets],
        *written(english=False),
    ]
    return [with_sina(example) for example in examples]


MIXTURES = {
    "teacher": (teacher_public, teacher_taught),
    "english": (english_public, english_taught),
    "multilingual": (multilingual_public, multilingual_taught),
}
LAST_MIXTURES = {"english": english_last, "multilingual": multilingual_last}
