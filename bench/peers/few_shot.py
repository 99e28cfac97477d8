"""Trains SetFit on each row's leading emotion. Prints the seconds that it took, then rows like those of `moodcast predict`.

few_shot.py TRAIN.jsonl TEST.jsonl
"""

import json
import sys
import time
from contextlib import redirect_stdout
from tempfile import TemporaryDirectory

from analyze import rows_of
from datasets import Dataset
from setfit import SetFitModel, Trainer, TrainingArguments
from tfidf import text_of

# By default it trains on every pair of rows, which would take hours. This is the most that is bearable on a processor.
STEPS = 200


def main(training_file: str, test_file: str) -> None:
    rows = [{"text": text_of(row), "label": max(row["votes"], key=row["votes"].get)} for row in rows_of(training_file)]
    model = SetFitModel.from_pretrained("sentence-transformers/all-MiniLM-L6-v2")
    start = time.perf_counter()
    with TemporaryDirectory() as folder, redirect_stdout(sys.stderr):
        settings = TrainingArguments(output_dir=folder, max_steps=STEPS, save_strategy="no", report_to="none")
        Trainer(model=model, args=settings, train_dataset=Dataset.from_list(rows)).train()
    print(time.perf_counter() - start)
    for shares in model.predict_proba([text_of(row) for row in rows_of(test_file)]).tolist():
        print(json.dumps({"emotions": dict(zip(model.model_head.classes_.tolist(), shares, strict=True))}))


main(*sys.argv[1:])
