"""Events from BERTopic: all-MiniLM-L6-v2, UMAP and HDBSCAN.

topic_events.py STORIES.jsonl   prints each event's ids as JSON, and the seconds that it took once loaded
"""

import json
import sys
import time

from analyze import rows_of
from bertopic import BERTopic
from sentence_transformers import SentenceTransformer
from tfidf import text_of

OUTLIERS = -1


def main(path: str) -> None:
    rows = list(rows_of(path))
    model = BERTopic(embedding_model=SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2"))
    start = time.perf_counter()
    topics, _ = model.fit_transform([text_of(row) for row in rows])
    seconds = time.perf_counter() - start
    groups: dict[int, list[str]] = {}
    for row, topic in zip(rows, topics, strict=True):
        if topic != OUTLIERS:
            groups.setdefault(topic, []).append(row["id"])
    print(json.dumps({"seconds": seconds, "events": [{"ids": ids} for ids in groups.values()]}))


main(sys.argv[1])
