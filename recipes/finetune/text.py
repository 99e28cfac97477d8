"""What is done to a text before it is tokenized.

The rules are stored in each encoder's file, and moodcast applies them from there. So their patterns must mean
the same in Python and in JavaScript.
"""

import re

Replacements = list[tuple[str, str]]

HAN = "[\u3400-\u9fff]"
EMOJI = "[\U0001f300-\U0001faff\u2600-\u27bf\u2b50]"

REPLACEMENTS: Replacements = [
    (r"https?://[!-~]+|www\.[!-~]+", " "),
    # A handle says whom a post is for, not how its writer feels.
    (r"(?<![A-Za-z0-9_])@(?:[A-Za-z0-9_][A-Za-z0-9_.@-]*|[^\s@:：,，。!！?？]{1,20}(?=[\s:：]))", " "),
    ("&amp;", "&"),
    ("[\u2018\u2019]", "'"),
    ("[\u201c\u201d]", '"'),
    ("[\ufe0f\U0001f3fb-\U0001f3ff]", ""),
    (r"\s+", " "),
    # Spaces that a word segmenter has put into Chinese.
    (f"(?<={HAN}) (?={HAN})", ""),
]

# WordPiece would take an emoji and the word that it touches for one unknown word.
SPACED_EMOJI: Replacements = [*REPLACEMENTS, (f"(?={EMOJI})|(?<={EMOJI})", " ")]


def normalise(text: str, replacements: Replacements) -> str:
    for pattern, replacement in replacements:
        text = re.sub(pattern, replacement, text)
    return text.strip()


def letters_of(text: str) -> str:
    """The form in which two texts count as the same."""
    return re.sub(r"[\W_]+", "", text.lower())
