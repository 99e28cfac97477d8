"""Keeps the texts that moodcast is checked on out of training."""

import re
from functools import cache
from pathlib import Path

from .examples import Example
from .text import letters_of

DATA = Path(__file__).parent.parent / "data"
BEHAVIOUR_TEST = DATA.parent.parent / "test" / "behaviour"


@cache
def excluded_pattern() -> re.Pattern[str]:
    """Matches a text that holds one of the docs' examples."""
    return re.compile("|".join(map(letters_of, (DATA / "excluded.txt").read_text("utf-8").splitlines())))


def trainable(examples: list[Example]) -> list[Example]:
    files = [*BEHAVIOUR_TEST.glob("*.tsv"), *DATA.glob("development-*.tsv")]
    tests = {letters_of(line.split("\t")[-1]) for file in files for line in file.read_text("utf-8").splitlines()}
    spelled = ((example, letters_of(example.text)) for example in examples)
    return [example for example, letters in spelled if letters not in tests and not excluded_pattern().search(letters)]
