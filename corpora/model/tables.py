"""Turns the languages' words into the tables under src/model/tables."""

from __future__ import annotations

import math
import struct
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import glyphs
import languages
from glyphs import EDGE, RARE, Script, steps
from languages import LANGUAGES, Language, Words

OUT = Path(__file__).resolve().parents[2] / "src/model/tables"
SIZE_LIMIT = 1_000_000

# A letter gets a number of its own once it is this common in some language.
LETTER_FLOOR = 4e-5
# A pair of letters gets a row of its own once it is this common in some language.
PAIR_FLOOR = 6e-6
# The chance of a letter that the language does not use: a foreign name, say.
FOREIGN_LETTER = 5e-7
# About how many letters of a script share the number for rare ones.
RARE_LETTERS = 50
# The chance that a letter ignores the one before it, as in abbreviations. Higher after a rare letter.
BACK_OFF, RARE_CONTEXT = 0.02, 2e-5
# The Rust side reads rows in whole vectors of up to this many bytes.
ROW_PADDING = 8

PAGE = 128
BUCKETS, SLOTS = 1 << 14, 8
HASH_MULTIPLIER = 0x9E3779B97F4A7C15
# The share of CJK characters that the one before them predicts.
CJK_PAIR_SHARE = 0.5
# Other alphabets differ so much that only their short words are ever in doubt.
LONGEST_DOUBTFUL_WORD = 6


@dataclass(frozen=True)
class Entry:
    """A word, or a pair of CJK characters, that is likelier than its letters say."""

    worth: float
    key: tuple[int, ...]
    language: Language
    gain: float


def letter_shares(words: Words) -> Words:
    counts: Words = defaultdict(float)
    for word, share in words.items():
        for letter in word:
            counts[letter] += share
    total = sum(counts.values())
    return {letter: count / total for letter, count in counts.items()}


def alphabet_of(corpora: list[Words]) -> dict[str, int]:
    letters = {letter for words in corpora for letter, share in letter_shares(words).items() if share > LETTER_FLOOR}
    return {letter: number for number, letter in enumerate(sorted(letters), RARE + 1)}


def spell(word: str, alphabet: dict[str, int]) -> list[int]:
    return [alphabet.get(letter, RARE) for letter in word]


def cost_of(letter: int, chance: float) -> float:
    return -math.log(chance / (RARE_LETTERS if letter == RARE else 1) + FOREIGN_LETTER)


class Bigrams:
    """One language's chances of a letter after another."""

    def __init__(self, words: Words, alphabet: dict[str, int]) -> None:
        counts: dict[tuple[int, int], float] = defaultdict(float)
        for word, share in words.items():
            for pair in pairwise([EDGE, *spell(word, alphabet), EDGE]):
                counts[pair] += share
        total = sum(counts.values())
        self.pairs = {pair: count / total for pair, count in counts.items()}
        self.letters = [0.0] * (len(alphabet) + RARE + 1)
        for (first, _), share in self.pairs.items():
            self.letters[first] += share

    def cost(self, first: int, second: int) -> float:
        context = self.letters[first]
        alone = BACK_OFF + (1 - BACK_OFF) * RARE_CONTEXT / (context + RARE_CONTEXT)
        after = self.pairs.get((first, second), 0) / context if context else 0
        return cost_of(second, (1 - alone) * after + alone * self.letters[second])

    def unseen_cost(self, second: int) -> float:
        return cost_of(second, BACK_OFF * self.letters[second])


def bigram_tables(models: list[Bigrams]) -> tuple[bytes, bytes]:
    """For each pair of letters the number of a row, and the rows: a cost for each language."""
    letters = range(len(models[0].letters))
    rows = [bytes(steps(model.unseen_cost(second)) for model in models) for second in letters]
    index = []
    for first in letters:
        for second in letters:
            if any(model.pairs.get((first, second), 0) > PAIR_FLOOR for model in models):
                index.append(len(rows))
                rows.append(bytes(steps(model.cost(first, second)) for model in models))
            else:
                index.append(second)
    return struct.pack(f"<{len(index)}H", *index), b"".join(rows) + bytes(ROW_PADDING)


def word_entries(language: Language, words: Words, model: Bigrams, alphabet: dict[str, int]) -> Iterator[Entry]:
    # Messages say little about which words are common.
    trust = 1 if language.wordfreq else 0.2
    for word, share in words.items():
        if word.isascii() or (language.script != Script.LATIN and len(word) > LONGEST_DOUBTFUL_WORD):
            continue
        key = spell(word, alphabet)
        by_letters = sum(model.cost(*pair) for pair in pairwise([EDGE, *key, EDGE]))
        gain = math.log1p(trust * share * math.exp(min(by_letters, 50)))
        if gain > 1 and RARE not in key:
            yield Entry(trust * share * min(gain, 5), (language.script, *key), language, gain)


def encodable(char: str, codec: str, leads: range) -> bool:
    encoded = char.encode(codec, "ignore")
    return len(encoded) == 2 and encoded[0] in leads


def cjk_characters(language: Language, corpora: dict[Language, Words]) -> Words:
    """Each character's chance. The national standards rank those that the text lacks."""
    codec, first_level, second_level = {
        "ja": ("euc_jp", range(0xA4, 0xD0), range(0xD0, 0xF5)),
        "zh-Hans": ("gb2312", range(0xB0, 0xD8), range(0xD8, 0xF8)),
        "zh-Hant": ("big5", range(0xA3, 0xC7), range(0xC9, 0xFA)),
        "ko": ("euc_kr", range(0xA4, 0xC9), range(0xCA, 0xFE)),
    }[language.tag]
    shares = letter_shares(corpora[language])
    if language.tag == "ko":  # hanja are rare today, and as common among themselves as in Chinese
        [chinese] = (words for other, words in corpora.items() if other.tag == "zh-Hant")
        shares = languages.blend(shares, letter_shares(chinese), 0.004)
    chances = {}
    for char in map(chr, range(0x10000)):
        if glyphs.WORD[Script.CJK].match(char):
            ranked = 3e-6 * encodable(char, codec, first_level) + 3e-7 * encodable(char, codec, second_level)
            chances[char] = shares.get(char, 0) + ranked + 2e-8
    return chances


def pair_entries(language: Language, words: Words, chances: Words) -> Iterator[Entry]:
    pairs: dict[tuple[str, str], float] = defaultdict(float)
    letters: Words = defaultdict(float)
    for word, share in words.items():
        for pair in pairwise(word):
            pairs[pair] += share
            letters[pair[0]] += share
    total = sum(pairs.values())
    for (first, second), share in pairs.items():
        after = share / (letters[first] + RARE_CONTEXT * total)
        gain = math.log1p(CJK_PAIR_SHARE * after / ((1 - CJK_PAIR_SHARE) * chances[second]))
        # Half-width katakana are rare, but their bytes are what every other encoding looks like.
        weight = 20 if unicodedata.east_asian_width(first) == "H" else 3
        if gain > 1:
            yield Entry(weight * share / total * min(gain, 5), (Script.CJK, ord(first), ord(second)), language, gain)


def lexicon(entries: list[Entry]) -> bytes:
    """A hash table of the worthiest entries. See src/model/lexicon.rs."""
    buckets: list[list[int]] = [[] for _ in range(BUCKETS)]
    lanes = {language: lane for script in Script for lane, language in enumerate(of_script(script))}
    for entry in sorted(entries, key=lambda entry: (-entry.worth, entry.key, lanes[entry.language])):
        digest = 0
        for part in entry.key:
            digest = ((digest ^ digest >> 32) + part + 1) * HASH_MULTIPLIER % 2**64
        bucket, fingerprint = buckets[digest >> 50], digest >> 29 & 0x1FFFFF
        if len(bucket) < SLOTS:
            bucket.append(fingerprint << 11 | lanes[entry.language] << 5 | min(31, round(2 * entry.gain)))
    return b"".join(struct.pack(f"<{SLOTS}I", *bucket, *[0] * (SLOTS - len(bucket))) for bucket in buckets)


def paged(cells: list[bytes]) -> bytes:
    """A cell for each character of the BMP: the number of each page, then the distinct pages."""
    pages: dict[bytes, int] = {}
    index = [pages.setdefault(b"".join(cells[at : at + PAGE]), len(pages)) for at in range(0, len(cells), PAGE)]
    return struct.pack(f"<{len(index)}H", *index) + b"".join(pages)


def of_script(script: Script) -> list[Language]:
    return [language for language in LANGUAGES if language.script == script]


def rust_source(alphabets: dict[Script, dict[str, int]]) -> str:
    source = "//! Generated by `corpora/model/train`. The text behind these tables is credited in `NOTICE.md`.\n\n"
    source += "use super::script::Script;\n\n/// A language that the model knows.\n"
    source += "#[derive(Clone, Copy, Debug, PartialEq, Eq)]\npub(crate) enum Language {\n"
    source += "".join(f"    {language.identifier},\n" for language in LANGUAGES) + "}\n\n"
    source += "/// Each language with its BCP 47 tag, in the order of the enum.\n"
    source += f"pub(super) const LANGUAGES: [(Language, &str); {len(LANGUAGES)}] = [\n"
    source += "".join(f'    (Language::{language.identifier}, "{language.tag}"),\n' for language in LANGUAGES)
    source += f"];\n\npub(super) static SCRIPTS: [Script; {len(Script)}] = [\n"
    for script in Script:
        name, members = script.name.lower(), of_script(script)
        source += f"    Script {{\n        first: Language::{members[0].identifier},\n        languages: {len(members)},\n"
        source += f"        letters: {len(alphabets[script]) + RARE + 1 if script in alphabets else 0},\n"
        index = f'include_bytes!("{name}-index.bin")' if script in alphabets else "&[]"
        source += f'        index: {index},\n        rows: include_bytes!("{name}-rows.bin"),\n    }},\n'
    source += '];\n\npub(super) static GLYPHS: &[u8] = include_bytes!("glyphs.bin");\n'
    return source + 'pub(super) static LEXICON: &[u8] = include_bytes!("lexicon.bin");\n'


def main() -> None:
    corpora = {language: languages.words(language) for language in LANGUAGES}
    alphabetic: list[Script] = [script for script in Script if script != Script.CJK]
    alphabets = {script: alphabet_of([corpora[language] for language in of_script(script)]) for script in alphabetic}
    files: dict[str, bytes] = {"mod.rs": rust_source(alphabets).encode()}
    entries: list[Entry] = []
    for script, alphabet in alphabets.items():
        models = {language: Bigrams(corpora[language], alphabet) for language in of_script(script)}
        name = script.name.lower()
        files[f"{name}-index.bin"], files[f"{name}-rows.bin"] = bigram_tables(list(models.values()))
        for language, model in models.items():
            entries += word_entries(language, corpora[language], model, alphabet)

    cjk = {language: cjk_characters(language, corpora) for language in of_script(Script.CJK)}
    for language, chances in cjk.items():
        entries += pair_entries(language, corpora[language], chances)
    bmp = [chr(code) for code in range(0x10000)]
    files["cjk-rows.bin"] = paged([bytes(steps(-math.log(c.get(char, 2e-8))) for c in cjk.values()) for char in bmp])
    files["glyphs.bin"] = paged([struct.pack("<H", glyphs.glyph(char, alphabets)) for char in bmp])
    files["lexicon.bin"] = lexicon(entries)

    size = sum(map(len, files.values()))
    if size > SIZE_LIMIT:
        raise SystemExit(f"the tables would take {size} bytes, over the limit of {SIZE_LIMIT}")
    OUT.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (OUT / name).write_bytes(data)
    print(f"wrote {size} bytes of tables")


if __name__ == "__main__":
    main()
