"""Turns the languages' words into the tables under src/model/tables."""

from __future__ import annotations

import math
import struct
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import glyphs
import languages
import symbols
from glyphs import EDGE, RARE, UNUSED, Script, steps
from languages import LANGUAGES, Language, Words
from symbols import Kind

OUT = Path(__file__).resolve().parents[2] / "src/model/tables"
SIZE_LIMIT = 1_100_000

# A letter gets a number of its own once it is this common in some language.
LETTER_FLOOR = 4e-5
# A pair of letters gets a row of its own once it is this common in some language.
PAIR_FLOOR = 8e-6
# A mixture of languages is rough, so it needs fewer letters and pairs, and leans less on them.
MIXTURE_LETTER_FLOOR, MIXTURE_PAIR_FLOOR, MIXTURE_BACK_OFF = 6e-4, 6e-4, 0.5
# The chance of a letter that the language does not use: a foreign name, say.
FOREIGN_LETTER = 5e-7
# The chance of a letter that no language uses.
UNUSED_LETTER = 1e-8
# About how many letters of a script share the number for rare ones.
RARE_LETTERS = 100
# The chance that a letter ignores the one before it, as in abbreviations. Higher after a rare letter.
BACK_OFF, RARE_CONTEXT = 0.02, 2e-5
# The Rust side reads rows in whole vectors of up to this many bytes.
ROW_PADDING = 16
# In a list of letters, the cost of an ASCII one, and the chance of one of the language's own instead.
LISTED_ASCII, LISTED_OWN = 4.0, 0.6

PAGE = 256
CLASSES = 64
BUCKETS, SLOTS = 1 << 14, 8
GAIN_STEP = 0.75
# A rarer word has no hope of a place in the lexicon.
WORD_FLOOR = 1e-5
# How much a language's words are worth to the lexicon, by how often its legacy text is met and in doubt.
DEMAND = {"ja": 6, "zh-Hans": 6, "zh-Hant": 5, "ko": 4, "ru": 5, "uk": 2, "bg": 2, "el": 2, "pl": 2, "cs": 2, "tr": 2}
DEMAND |= dict.fromkeys(["ur", "fa", "mn", "hsb", "ga", "gd", "br", "kl", "ku", "sq", "eo", "af", "cy"], 0.4)
HASH_MULTIPLIER = 0x9E3779B97F4A7C15
# The share of CJK characters that the one before them predicts.
CJK_PAIR_SHARE = 0.5
# Other alphabets differ so much that only their short words are ever in doubt.
LONGEST_DOUBTFUL_WORD = 6

MARKS = {Script.HEBREW: Kind.HEBREW_POINT, Script.ARABIC: Kind.ARABIC_POINT}
NAMED = [Kind.FOREIGN_LETTER, Kind.OBSCURE_LETTER, Kind.ACCENT, *MARKS.values(), Kind.EDGE, Kind.DIGIT]
NAMED += [Kind.SCIENTIFIC, Kind.SAME, Kind.AMID_LETTERS]


@dataclass(frozen=True)
class Entry:
    """A word, or a pair of CJK characters, that is likelier than its letters say."""

    worth: float
    key: tuple[int, ...]
    language: Language
    gain: float


def by_share(words: Words) -> Iterator[tuple[str, float]]:
    """The words of each share, with a space on each side of each. They are quicker to count so."""
    groups: dict[float, list[str]] = defaultdict(list)
    for word, share in words.items():
        groups[share].append(word)
    return ((f" {' '.join(group)} ", share) for share, group in groups.items())


def letter_shares(words: Words) -> Words:
    counts: Words = defaultdict(float)
    for text, share in by_share(words):
        for letter, count in Counter(text.replace(" ", "")).items():
            counts[letter] += share * count
    total = sum(counts.values())
    return {letter: count / total for letter, count in counts.items()}


def alphabet_of(corpora: dict[Language, Words]) -> dict[str, int]:
    letters = {
        letter
        for language, words in corpora.items()
        for letter, share in letter_shares(words).items()
        if share > (MIXTURE_LETTER_FLOOR if language.is_mixture else LETTER_FLOOR)
    }
    return {letter: number for number, letter in enumerate(sorted(letters), RARE + 1)}


def spell(word: str, alphabet: dict[str, int]) -> list[int]:
    return [alphabet.get(letter, RARE) for letter in word]


def cost_of(letter: int, chance: float) -> float:
    floor = UNUSED_LETTER if letter == UNUSED else FOREIGN_LETTER
    return -math.log(chance / (RARE_LETTERS if letter == RARE else 1) + floor)


class Bigrams:
    """One language's chances of a letter after another."""

    def __init__(self, language: Language, words: Words, alphabet: dict[str, int]) -> None:
        self.floor = MIXTURE_PAIR_FLOOR if language.is_mixture else PAIR_FLOOR
        self.back_off = MIXTURE_BACK_OFF if language.is_mixture else BACK_OFF
        counts: dict[tuple[int, int], float] = defaultdict(float)
        numbers = alphabet | {" ": EDGE}
        for text, share in by_share(words):
            for (first, second), count in Counter(pairwise(text)).items():
                counts[numbers.get(first, RARE), numbers.get(second, RARE)] += share * count
        total = sum(counts.values())
        self.pairs = {pair: count / total for pair, count in counts.items()}
        self.letters = [0.0] * (len(alphabet) + RARE + 1)
        for (first, _), share in self.pairs.items():
            self.letters[first] += share

    def cost(self, first: int, second: int) -> float:
        context = self.letters[first]
        alone = self.back_off + (1 - self.back_off) * RARE_CONTEXT / (context + RARE_CONTEXT)
        after = self.pairs.get((first, second), 0) / context if context else 0
        return cost_of(second, (1 - alone) * after + alone * self.letters[second])

    def unseen_cost(self, second: int) -> float:
        return cost_of(second, self.back_off * self.letters[second])


def list_rows(members: list[Language], alphabet: dict[str, int]) -> list[bytes]:
    """The cost of each letter in a list of each language's letters."""
    owned = [set() if language.is_mixture else languages.own_letters(language) for language in members]

    def cost(letter: str, own: set[str]) -> float:
        if letter not in own:
            return -math.log(FOREIGN_LETTER)
        return LISTED_ASCII if letter.isascii() else math.log(sum(not one.isascii() for one in own) / LISTED_OWN)

    return [bytes(steps(cost(letter, own)) for own in owned) for letter in [*[""] * (RARE + 1), *alphabet]]


def bigram_tables(models: list[Bigrams], listed: list[bytes]) -> tuple[bytes, bytes]:
    """For each pair of letters the number of a row, and the rows: a cost for each language."""
    letters = range(len(models[0].letters))
    rows = [bytes(steps(model.unseen_cost(second)) for model in models) for second in letters]
    index = []
    for first in letters:
        for second in letters:
            if any(model.pairs.get((first, second), 0) > model.floor for model in models):
                index.append(len(rows))
                rows.append(bytes(steps(model.cost(first, second)) for model in models))
            else:
                index.append(second)
    index += range(len(rows), len(rows) + len(listed))
    return struct.pack(f"<{len(index)}H", *index), b"".join(rows + listed) + bytes(ROW_PADDING)


def word_entries(language: Language, words: Words, model: Bigrams, alphabet: dict[str, int]) -> Iterator[Entry]:
    # Messages say little about which words are common, and made-up words say nothing.
    trust = 0 if language.is_mixture or language.tag == "en" else 1 if language.lingua else 0.3
    # Only words with a non-ASCII letter are ever weighed, and a language has few or many of them.
    weighed = sum(share for word, share in words.items() if not word.isascii())
    demand = DEMAND.get(language.tag, 1) * (0.5 if language.reversed else 1) / max(weighed, 0.05)
    for word, share in words.items():
        if trust * share < WORD_FLOOR:
            continue
        if word.isascii() or (language.script != Script.LATIN and len(word) > LONGEST_DOUBTFUL_WORD):
            continue
        key = spell(word, alphabet)
        by_letters = sum(model.cost(*pair) for pair in pairwise([EDGE, *key, EDGE]))
        gain = math.log1p(trust * share * math.exp(min(by_letters, 50)))
        if gain > 1 and RARE not in key:
            yield Entry(demand * trust * share * min(gain, 5), (language.script, *key), language, gain)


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
    if language.tag.startswith("zh"):  # jieba's counts lack names and what is written in Taiwan
        shares = languages.blend(shares, languages.chinese_letters(language.tag), 0.3)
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
            worth = DEMAND[language.tag] * weight * share / total * min(gain, 5)
            yield Entry(worth, (Script.CJK, ord(first) << 16 ^ ord(second)), language, gain)


def lexicon(entries: list[Entry]) -> bytes:
    """A hash table of the worthiest entries. See src/model/lexicon.rs."""
    buckets: list[list[tuple[int, int]]] = [[] for _ in range(BUCKETS)]
    numbers = {language: number for number, language in enumerate(LANGUAGES)}
    for entry in sorted(entries, key=lambda entry: (-entry.worth, entry.key, numbers[entry.language])):
        digest = 1
        for part in entry.key:
            digest = ((digest << 26 | digest >> 38) ^ part) * HASH_MULTIPLIER % 2**64
        bucket, fingerprint = buckets[digest >> 50], digest >> 38 & 0xFFF
        if len(bucket) < SLOTS:
            bucket.append((fingerprint << 4 | min(15, round(entry.gain / GAIN_STEP)), numbers[entry.language]))
    columns = (zip(*bucket, *[(0, 0)] * (SLOTS - len(bucket))) for bucket in buckets)
    return b"".join(struct.pack(f"<{SLOTS}H{SLOTS}B", *tags, *owners) for tags, owners in columns)


def paged(cells: list[bytes]) -> tuple[bytes, bytes]:
    """A cell for each character: the number of each page, and the distinct pages."""
    pages: dict[bytes, int] = {}
    index = [pages.setdefault(b"".join(cells[at : at + PAGE]), len(pages)) for at in range(0, len(cells), PAGE)]
    return bytes(index), b"".join(pages)


def joints() -> bytes:
    kinds = {kind.value: kind for kind in Kind}
    row = [kinds.get(number, Kind.SIGN) for number in range(CLASSES)]
    return bytes(steps(cost) for first in row for second in row for cost in symbols.joint(first, second))


def of_script(script: Script) -> list[Language]:
    return [language for language in LANGUAGES if language.script == script]


def rust_source(alphabets: dict[Script, dict[str, int]], files: dict[str, bytes]) -> str:
    source = "//! Generated by `corpora/model/train`. The text behind these tables is credited in `NOTICE.md`.\n\n"
    source += "use super::script::{Script, lanes_after};\n\n/// A language that the model knows.\n"
    source += "#[derive(Clone, Copy, Debug, PartialEq, Eq)]\npub(crate) enum Language {\n"
    source += "".join(f"    {language.identifier},\n" for language in LANGUAGES) + "}\n\n"
    source += "/// Each language with its BCP 47 tag, in the order of the enum.\n"
    source += f"pub(super) const LANGUAGES: [(Language, &str); {len(LANGUAGES)}] = [\n"
    source += "".join(f'    (Language::{language.identifier}, "{language.tag}"),\n' for language in LANGUAGES)
    source += f"];\n\npub(super) static SCRIPTS: [Script; {len(Script)}] = [\n"
    for script in Script:
        name, members = script.name.lower(), of_script(script)
        source += f"    Script {{\n        first: Language::{members[0].identifier},\n        languages: {len(members)},\n"
        source += f"        unused: lanes_after({len(members)}),\n"
        source += f"        marks: class::{MARKS.get(script, Kind.ACCENT).name},\n"
        source += f"        letters: {len(alphabets[script]) + RARE + 1 if script in alphabets else 0},\n"
        for part in ("index", "rows"):
            table = f'include_bytes!("{name}-{part}.bin")' if script in alphabets else "&[]"
            source += f"        {part}: {table},\n"
        source += "    },\n"
    source += "];\n\n"
    for name in ("glyph-index", "glyphs", "joints", "cjk-index", "cjk-rows", "lexicon"):
        static = f"{name.upper().replace('-', '_')}: [u8; {len(files[f'{name}.bin'])}]"
        source += f'pub(super) static {static} = *include_bytes!("{name}.bin");\n'
    source += "\n/// The classes of glyphs that the code names. `corpora/model/symbols.py` has them all.\n"
    source += "pub(super) mod class {\n"
    return source + "".join(f"    pub(crate) const {kind.name}: u8 = {kind.value};\n" for kind in NAMED) + "}\n"


def main() -> None:
    corpora = {language: languages.words(language) for language in LANGUAGES}
    alphabetic: list[Script] = [script for script in Script if script != Script.CJK]
    alphabets = {script: alphabet_of({one: corpora[one] for one in of_script(script)}) for script in alphabetic}
    files: dict[str, bytes] = {}
    entries: list[Entry] = []
    for script, alphabet in alphabets.items():
        models = {language: Bigrams(language, corpora[language], alphabet) for language in of_script(script)}
        name = script.name.lower()
        listed = list_rows(list(models), alphabet) if script == Script.LATIN else []
        files[f"{name}-index.bin"], files[f"{name}-rows.bin"] = bigram_tables(list(models.values()), listed)
        for language, model in models.items():
            entries += word_entries(language, corpora[language], model, alphabet)

    cjk = {language: cjk_characters(language, corpora) for language in of_script(Script.CJK)}
    for language, chances in cjk.items():
        entries += pair_entries(language, corpora[language], chances)
    bmp = [chr(code) for code in range(0x10000)]
    costs = [bytes(steps(-math.log(chances.get(char, 2e-8))) for chances in cjk.values()) for char in bmp]
    files["cjk-index.bin"], files["cjk-rows.bin"] = paged(costs)
    files["glyph-index.bin"], files["glyphs.bin"] = paged([glyphs.glyph(chr(c), alphabets) for c in range(0x110000)])
    files["joints.bin"] = joints()
    files["lexicon.bin"] = lexicon(entries)
    files["mod.rs"] = rust_source(alphabets, files).encode()

    size = sum(map(len, files.values()))
    if size > SIZE_LIMIT:
        raise SystemExit(f"the tables would take {size} bytes, over the limit of {SIZE_LIMIT}")
    OUT.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (OUT / name).write_bytes(data)
    print(f"wrote {size} bytes of tables")


if __name__ == "__main__":
    main()
