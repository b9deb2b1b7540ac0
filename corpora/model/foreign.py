"""Letters of scripts that the model knows no language of, priced by how often CLDR uses them."""

from __future__ import annotations

import math
import unicodedata
from collections import Counter
from functools import cache

import sources
from symbols import Kind

# One language for each script in daily use.
LOCALES = ["am", "bn", "chr", "dz", "gu", "hi", "hy", "ka", "km", "kn", "lo", "ml", "my", "or", "pa", "si", "ta", "te"]
# In nats: a letter that its script's language does without, and one of about 60 in any other script.
UNUSED_LETTER, OBSCURE_LETTER = 9.0, 4.5
CAPITAL, CHANCE_OF_END = 1.5, 0.15


def script_of(char: str) -> str:
    return unicodedata.name(char, "").partition(" ")[0]


@cache
def prices() -> dict[str, dict[str, float]]:
    """For each script in daily use, the price of each letter in lower case."""
    scripts = {}
    for locale in LOCALES:
        counts = Counter("".join(sorted(set(sources.cldr(locale)))).lower())
        letters = [char for char, _ in counts.most_common() if unicodedata.category(char)[0] in "LM"]
        script = script_of(next(char for char in letters if not char.isascii()))
        own = [char for char in letters if script_of(char) == script]
        total = sum(counts[char] for char in own)
        scripts[script] = {char: CHANCE_OF_END - math.log(counts[char] / total) for char in own}
    return scripts


def letter(char: str) -> tuple[Kind, float]:
    if (known := prices().get(script_of(char))) is None:
        return Kind.OBSCURE_LETTER, OBSCURE_LETTER
    kind = Kind.FOREIGN_VOWEL_SIGN if unicodedata.category(char)[0] == "M" else Kind.FOREIGN_LETTER
    return kind, min(UNUSED_LETTER, known.get(char.lower(), UNUSED_LETTER) + CAPITAL * char.isupper())
