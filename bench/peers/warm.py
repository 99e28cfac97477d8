"""fastText's time for some texts once its models are loaded: the median call, among at least three and a second's worth.

warm.py TEXTS.jsonl MODEL...     prints seconds
"""

import sys
from statistics import median
from timeit import timeit

from analyze import opened, rows_of, spaced

if __name__ == "__main__":
    texts = [row["text"] for row in rows_of(sys.argv[1])]
    classifiers = [opened("fasttext", path) for path in sys.argv[2:]]

    def classify_all() -> None:
        words = [spaced(text) for text in texts]
        for classify in classifiers:
            classify(words)

    classify_all()
    times, total = [], 0.0
    while len(times) < 3 or total < 1:
        times.append(timeit(classify_all, number=1))
        total += times[-1]
    print(median(times))
