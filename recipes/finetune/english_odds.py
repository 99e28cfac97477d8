"""Writes the table by which moodcast sees at once that a text is English. src/text/english-odds.ts reads it."""

import math
from array import array
from collections import defaultdict
from pathlib import Path

import wordfreq

LATIN_LANGUAGES = "es pt fr de it nl sv nb da fi pl cs sk sl sh hu ro tr id ca lt lv is vi fil".split()
SLOTS = 1 << 17
WORDS = 90_000
# A word that a list lacks is taken to be this frequent.
FLOOR = 4e-7
# Far commoner in English headlines than in prose, where German and Catalan have it more often.
HEADLINE_WORDS = {"dies": 4e-3}


def fnv(word: str) -> int:
    hashed = 0x811C9DC5
    for letter in word:
        hashed = (hashed ^ ord(letter)) * 0x01000193 & 0xFFFFFFFF
    return hashed


def write_english_odds(path: Path) -> None:
    """A slot has 12 bits of a word's hash, then its log odds of being English, plus 8."""
    english = wordfreq.get_frequency_dict("en", "small") | HEADLINE_WORDS
    foreign: defaultdict[str, float] = defaultdict(float)
    for language in LATIN_LANGUAGES:
        # Tagalog's list is full of English.
        weight = 0.02 if language == "fil" else 0.3
        for word, frequency in wordfreq.get_frequency_dict(language, "small").items():
            foreign[word] = max(foreign[word], weight * frequency)
    words = [word for word in {*english, *foreign} if word.isascii() and word.isalpha() and len(word) > 1]
    words.sort(key=lambda word: (-max(4 * english.get(word, 0), foreign[word]), word))
    table = array("H", [0]) * SLOTS
    for word in words[:WORDS]:
        odds = math.log((english.get(word, 0) + FLOOR) / (foreign[word] + FLOOR))
        slot = fnv(word) % SLOTS
        while table[slot]:
            slot = (slot + 1) % SLOTS
        table[slot] = fnv(word) >> 20 << 4 | 8 + max(-7, min(7, round(odds)))
    path.write_bytes(table.tobytes())
