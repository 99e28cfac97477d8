"""Encodes texts with all-MiniLM-L6-v2 on one thread, and prints the processor seconds, without the time to load it.

encode.py onnxruntime|sentence-transformers TEXTS.jsonl VECTORS     writes rows of 32-bit floats

The texts are sorted by length, so padding costs little.
"""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

os.environ.update(ORT_DISABLE_TELEMETRY="1", TOKENIZERS_PARALLELISM="false")

import numpy as np
from analyze import rows_of

Encode = Callable[[list[str]], np.ndarray]
BATCH: int = 32
EXPORT: str = "Xenova/all-MiniLM-L6-v2"


def with_onnxruntime() -> Encode:
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Padding, Tokenizer, Truncation

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(EXPORT, "onnx/model_quantized.onnx"), options)
    settings = Tokenizer.from_file(hf_hub_download(EXPORT, "tokenizer.json"))
    settings.padding = Padding()
    settings.truncation = Truncation(max_length=256)
    tokenizer = settings.compile()

    def encode(texts: list[str]) -> np.ndarray:
        encodings = tokenizer.encode_batch(texts)
        ids = np.array([encoding.ids for encoding in encodings])
        mask = np.array([encoding.attention_mask for encoding in encodings])
        tokens = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)})[0]
        sums = (tokens * mask[:, :, None].astype(np.float32)).sum(1)
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)

    return encode


def with_sentence_transformers() -> Encode:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2").encode


def main(tool: str, texts_file: str, vectors_file: str) -> None:
    encode = {"onnxruntime": with_onnxruntime, "sentence-transformers": with_sentence_transformers}[tool]()
    texts: list[str] = [row["text"] for row in rows_of(texts_file)]
    order = np.argsort([len(text) for text in texts])
    start = time.process_time()
    batches = [encode([texts[row] for row in order[first : first + BATCH]]) for first in range(0, len(texts), BATCH)]
    print(time.process_time() - start)
    Path(vectors_file).write_bytes(np.concatenate(batches)[order.argsort()].astype(np.float32).tobytes())


main(*sys.argv[1:])
