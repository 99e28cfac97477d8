"""Writes test/fixtures/encoders.json: every eighth number of a few vectors, from sentence-transformers."""

import json
from pathlib import Path

import torch
from sentence_transformers import SentenceTransformer

CASES: dict[str, tuple[str, list[str]]] = {
    "intfloat/e5-small-v2": (
        "query: ",
        ["Firefighters rescue a family and their dog from a flooded home", "I don't love it, at all!! Café prices rose 12%"],
    ),
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "",
        ["消防员从洪水中救出一家人和他们的狗", "Die Fans sind nicht begeistert 😡"],
    ),
    "FacebookAI/roberta-base": ("", ["Firefighters rescue a family and their dog from a flooded home"]),
}


def vector_of(model: SentenceTransformer, text: str) -> list[float]:
    with torch.no_grad():
        tokens = model.tokenizer(text, return_tensors="pt")
        states = model[0].auto_model(**tokens, output_hidden_states=True).hidden_states
    means = [states[layer][0].mean(0) for layer in (len(states) // 2, -1)]
    joined = torch.cat([mean / mean.norm() for mean in means]) / 2**0.5
    return [round(value, 4) for value in joined[::8].tolist()]


reference: dict[str, dict[str, list[float]]] = {}
for name, (prompt, texts) in CASES.items():
    encoder = SentenceTransformer(name)
    reference[name] = {text: vector_of(encoder, prompt + text) for text in texts}
Path(__file__).parents[1].joinpath("fixtures", "encoders.json").write_text(json.dumps(reference, ensure_ascii=False) + "\n")
