"""Prints the processor seconds that a Transformers pipeline with DistilBERT takes to classify texts on one thread.

Usage: pipeline.py TEXTS_JSONL. Loading the model is not counted, and the texts go in one at a time, as is the default.
"""

import json
import sys
import time
from pathlib import Path

import torch
from transformers import pipeline

torch.set_num_threads(1)
classify = pipeline("text-classification", "distilbert/distilbert-base-uncased-finetuned-sst-2-english")
texts: list[str] = [json.loads(line)["text"] for line in Path(sys.argv[1]).read_text().splitlines()]
classify(texts[:4], truncation=True)
start = time.process_time()
classify(texts, truncation=True)
print(time.process_time() - start)
