"""The word lists in Tesseract's language packs: words met on the web, without their frequencies."""

from __future__ import annotations

import struct
from collections import Counter
from collections.abc import Iterator

import sources
from cache import Words, kept

# The parts of a `.traineddata` file, by their places in its table of contents.
WORD_GRAPH, CHARACTERS = 19, 21
# An edge of the graph holds a character's number, then these flags, then the next node.
LAST_OF_NODE, ENDS_WORD, FLAG_BITS = 1, 4, 3


def listed(language: str) -> Iterator[str]:
    [path] = sources.debian(f"tesseract-ocr-{language}").rglob("*.traineddata")
    data = path.read_bytes()
    offsets = struct.unpack_from(f"<{CHARACTERS + 1}q", data, 4)
    _, size, count = struct.unpack_from("<hii", data, offsets[WORD_GRAPH])
    edges = struct.unpack_from(f"<{count}Q", data, offsets[WORD_GRAPH] + 10)
    rows = data[offsets[CHARACTERS] :].split(b"\n", size + 1)[1 : size + 1]
    characters = [" ", *(row.split(b" ")[0].decode() for row in rows[1:])]
    bits = size.bit_length()
    open_words = [("", 0)]
    while open_words:
        start, at = open_words.pop()
        while True:
            word, rest = start + characters[edges[at] & (1 << bits) - 1], edges[at] >> bits
            if rest & ENDS_WORD:
                yield word
            if rest >> FLAG_BITS:
                open_words.append((word, rest >> FLAG_BITS))
            if rest & LAST_OF_NODE:
                break
            at += 1


@kept
def frequencies(language: str) -> Words:
    """A guess at each word's frequency: short words are commoner, as are those listed in several cases."""
    cases = Counter(word.lower() for word in listed(language))
    return {word: round(min(count, 3) ** 2 * max(1, 2.5 ** (6 - len(word))), 1) for word, count in cases.items()}
