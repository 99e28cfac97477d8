"""Fits ridge regression from an encoder's vectors to vote shares, and prints rows like those of `moodcast predict`.

head.py TRAIN.jsonl TRAIN_VECTORS TEST_VECTORS
"""

import json
import sys

import numpy as np
from analyze import rows_of
from sklearn.linear_model import RidgeCV


def main(training_file: str, training_vectors: str, test_vectors: str) -> None:
    rows = list(rows_of(training_file))
    labels = list(rows[0]["votes"])
    votes = np.array([[row["votes"][label] for label in labels] for row in rows], dtype=float)
    known = np.fromfile(training_vectors, np.float32).reshape(len(rows), -1)
    ridge = RidgeCV().fit(known, votes / votes.sum(axis=1, keepdims=True))
    for shares in ridge.predict(np.fromfile(test_vectors, np.float32).reshape(-1, known.shape[1])).tolist():
        print(json.dumps({"emotions": dict(zip(labels, shares, strict=True))}))


main(*sys.argv[1:])
