"""Topic and emotion for each post, from two fastText models or two scikit-learn TF-IDF pipelines.

analyze.py train fasttext|sklearn PREFIX TOPICS.jsonl EMOTIONS.jsonl
analyze.py run fasttext|sklearn PREFIX POSTS.jsonl     prints rows like those of `moodcast analyze`

With UNSPACED_CHINESE=1, jieba finds the words for fastText.
"""

import json
import os
import pickle
import re
import sys
from collections.abc import Callable, Iterator
from itertools import islice

Shares = dict[str, float]
SIDES = ("topic", "emotion")
BATCH = 5000
# Words, and each other character alone, so that punctuation and emoji do not stick to words.
TOKEN = re.compile(r"[\w']+|[^\w\s]")


def rows_of(path: str) -> Iterator[dict]:
    with open(path, encoding="utf-8") as lines:
        yield from map(json.loads, lines)


if os.environ.get("UNSPACED_CHINESE"):
    from jieba import cut as words_of
else:
    words_of = TOKEN.findall


def spaced(text: str) -> str:
    return " ".join(words_of(text.lower()))


def train(tool: str, model_path: str, rows: list[dict]) -> None:
    if tool == "fasttext":
        import fasttext

        with open(f"{model_path}.txt", "w", encoding="utf-8") as file:
            file.writelines(f"__label__{row['label']} {spaced(row['text'])}\n" for row in rows)
        # Far smaller than its defaults, which makes it quicker to load and to run.
        settings = {"dim": 16, "wordNgrams": 2, "bucket": 200_000, "verbose": 0}
        fasttext.train_supervised(f"{model_path}.txt", **settings).save_model(model_path)
        return
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import SGDClassifier
    from sklearn.pipeline import make_pipeline

    # Words and word pairs only: character n-grams would be several times slower.
    pipeline = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), min_df=2), SGDClassifier("log_loss"))
    with open(model_path, "wb") as file:
        pickle.dump(pipeline.fit([row["text"] for row in rows], [row["label"] for row in rows]), file)


def opened(tool: str, model_path: str) -> Callable[[list[str]], list[Shares]]:
    if tool == "fasttext":
        import fasttext

        model = fasttext.load_model(model_path)
        names = {label: label.removeprefix("__label__") for label in model.labels}
        return lambda texts: [
            dict(zip(map(names.get, labels), shares.tolist()))
            for labels, shares in zip(*model.predict(texts, k=-1))
        ]
    with open(model_path, "rb") as file:
        pipeline = pickle.load(file)
    labels = pipeline.classes_.tolist()
    return lambda texts: [dict(zip(labels, shares)) for shares in pipeline.predict_proba(texts).tolist()]


def run(tool: str, prefix: str, path: str) -> None:
    topics_of, emotions_of = (opened(tool, f"{prefix}.{side}") for side in SIDES)
    posts, number = rows_of(path), 0
    while texts := [post["text"] for post in islice(posts, BATCH)]:
        if tool == "fasttext":
            texts = [spaced(text) for text in texts]
        lines = []
        for topics, emotions in zip(topics_of(texts), emotions_of(texts)):
            number += 1
            tops = {"topic": max(topics, key=topics.get), "emotion": max(emotions, key=emotions.get)}
            lines.append(json.dumps({"id": str(number), **tops, "topics": topics, "emotions": emotions}))
        print("\n".join(lines))


if __name__ == "__main__":
    action, tool, prefix, *files = sys.argv[1:]
    if action == "run":
        run(tool, prefix, files[0])
    else:
        for side, file in zip(SIDES, files):
            train(tool, f"{prefix}.{side}", list(rows_of(file)))
