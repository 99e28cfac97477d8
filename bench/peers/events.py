"""Events from scikit-learn: TF-IDF cosines that fade over ten days, under average linkage.

events.py STORIES.jsonl   prints each event's ids as JSON
"""

import json
import sys

import numpy as np
from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import TfidfVectorizer

DECAY_DAYS = 10
# Chosen on the tuning stories, as moodcast's constants were.
LEAST_SIMILARITY = 0.06


def main(path: str) -> None:
    with open(path, encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    texts = [f"{row.get('title', '')}\n{row['text']}" for row in rows]
    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True, dtype=np.float32).fit_transform(texts)
    times = np.array([row["time"][:19] for row in rows], dtype="datetime64[s]")
    days = ((times - times.min()) / np.timedelta64(1, "D")).astype(np.float32)
    similarities = (vectors @ vectors.T).toarray() * np.exp(-np.abs(days[:, None] - days) / DECAY_DAYS)
    linkage = AgglomerativeClustering(None, metric="precomputed", linkage="average", distance_threshold=1 - LEAST_SIMILARITY)
    groups: dict[int, list[str]] = {}
    for row, group in zip(rows, linkage.fit_predict(np.maximum(0, 1 - similarities)), strict=True):
        groups.setdefault(group, []).append(row["id"])
    print(json.dumps({"events": [{"ids": ids} for ids in groups.values()]}))


if __name__ == "__main__":
    main(sys.argv[1])
