"""The model's languages, and the words that stand for each."""

from __future__ import annotations

import random
import re
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from opencc import OpenCC

import sources
from glyphs import Script, words_of

Words = dict[str, float]

# Titles and menus hold rarer words than running text does, so counts are flattened.
DAMPING = 0.8
# A program's messages repeat a narrow vocabulary, so theirs are flattened more.
MESSAGE_DAMPING = 0.6
# The weight of messages beside word frequencies, where a language has both.
MESSAGE_SHARE = 0.15
# One line in this many is kept out of training, for the development set.
HELD_BACK = 10


@dataclass(frozen=True)
class Language:
    tag: str
    script: Script
    wordfreq: str = ""
    libreoffice: str = ""
    manual: str = ""
    firefox: str = ""
    cldr: str = ""
    reversed: bool = False

    @property
    def identifier(self) -> str:
        return self.tag.title().replace("-", "") + ("Visual" if self.reversed else "")


def common(tag: str, script: Script = Script.LATIN, **locales: str) -> Language:
    """A language that has word frequencies."""
    return Language(tag, script, **{"wordfreq": tag, "libreoffice": tag, "cldr": tag, **locales}, reversed=False)


def small(tag: str, script: Script = Script.LATIN, **locales: str) -> Language:
    """A language that has only translated messages."""
    return Language(tag, script, **{"libreoffice": tag, "firefox": tag, "cldr": tag, **locales}, reversed=False)


LANGUAGES = [
    common("en", libreoffice="en-gb"),
    *map(common, "de fr es pt it nl da nb sv fi is ca lv lt pl cs sk hu sl ro tr vi".split()),
    common("hr", wordfreq="sh"),
    small("et", manual="et"),
    small("nn", firefox="nn-no"),
    small("ga", firefox="ga-ie"),
    *map(small, "gl eu gd cy br af eo".split()),
    *(small(tag, libreoffice="") for tag in ("sq", "hsb")),
    *(Language(tag, Script.LATIN, cldr=tag) for tag in ("fo", "mt", "se", "kl")),
    *(common(tag, Script.CYRILLIC) for tag in ("ru", "uk", "bg", "mk")),
    common("sr", Script.CYRILLIC, wordfreq="sh"),
    *(small(tag, Script.CYRILLIC) for tag in ("be", "kk")),
    small("mn", Script.CYRILLIC, firefox=""),
    common("el", Script.GREEK),
    common("he", Script.HEBREW),
    Language("he", Script.HEBREW, wordfreq="he", libreoffice="he", cldr="he", reversed=True),
    Language("yi", Script.HEBREW, cldr="yi"),
    *(common(tag, Script.ARABIC) for tag in ("ar", "fa")),
    common("ur", Script.ARABIC, libreoffice="", firefox="ur"),
    small("th", Script.THAI),
    common("ja", Script.CJK, manual="ja", firefox="ja"),
    common("zh-Hans", Script.CJK, wordfreq="zh", libreoffice="zh-cn", manual="zh-cn", firefox="zh-cn", cldr="zh"),
    common("zh-Hant", Script.CJK, wordfreq="zh", libreoffice="zh-tw", manual="zh-tw", firefox="zh-tw", cldr="zh_Hant"),
    common("ko", Script.CJK, manual="ko", firefox="ko"),
]


@cache
def lines(language: Language, held_back: bool) -> list[str]:
    """The distinct lines of the language's messages: those for training, or those held back."""
    readers: list[tuple[str, Callable[[str], Iterator[str]]]] = [
        (language.libreoffice, sources.libreoffice),
        (language.manual, sources.libreoffice_help),
        (language.firefox, sources.firefox),
        (language.cldr, sources.cldr),
    ]
    found = {" ".join(line.split()) for locale, read in readers if locale for line in read(locale)}
    return sorted(line for line in found if (zlib.crc32(line.encode()) % HELD_BACK == 0) == held_back)


def tally(counted: Iterable[tuple[str, float]], script: Script, damping: float = 1) -> Words:
    """The share of each folded word of the script in the counted texts."""
    counts: Words = defaultdict(float)
    for text, count in counted:
        for word in words_of(text, script):
            counts[word] += count
    total = sum(count**damping for count in counts.values())
    return {word: count**damping / total for word, count in counts.items()}


def blend(words: Words, others: Words, share: float) -> Words:
    return {word: (1 - share) * words.get(word, 0) + share * others.get(word, 0) for word in words | others}


def with_variant(words: Words, respell: Callable[[str], str], share: float) -> Words:
    """The words, with `share` of each one's weight moved to another spelling of it."""
    variants: Words = defaultdict(float)
    for word, weight in words.items():
        variants[respell(word)] += weight
    return blend(words, variants, share)


def to_serbian_cyrillic(word: str) -> str:
    word = word.replace("lj", "љ").replace("nj", "њ").replace("dž", "џ")
    return word.translate(str.maketrans("abvgdđežzijklmnoprstćufhcčš", "абвгдђежзијклмнопрстћуфхцчш"))


def with_combining_tones(word: str) -> str:
    """Vietnamese as windows-1258 holds it: a vowel, then its tone."""
    tones = "\u0300\u0301\u0303\u0309\u0323"
    spelt = ""
    for letter in word:
        parts = unicodedata.normalize("NFD", letter)
        vowel = unicodedata.normalize("NFC", "".join(part for part in parts if part not in tones))
        spelt += vowel + "".join(part for part in parts if part in tones)
    return spelt


def with_combining_tones_where_needed(word: str) -> str:
    return "".join(letter if letter.encode("cp1258", "ignore") else with_combining_tones(letter) for letter in word)


def to_half_width(word: str) -> str:
    narrow = {unicodedata.normalize("NFKC", chr(code)): chr(code) for code in range(0xFF65, 0xFFA0)}
    parts = unicodedata.normalize("NFD", word)
    return "".join(narrow[part] for part in parts) if all(part in narrow for part in parts) else word


def as_folded_greek_capitals(word: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", word).replace("\u0301", "")).replace("ς", "σ")


def as_unspaced_phrases(counts: Words) -> list[tuple[str, float]]:
    """Words alone, and drawn in threes and run together, as Thai is written."""
    drawn = random.Random(0).choices(list(counts), list(counts.values()), k=400_000)
    return [*((word, 1) for word in drawn), *(("".join(drawn[at : at + 3]), 1) for at in range(0, len(drawn), 3))]


def frequencies(language: Language, messages: Words) -> Iterable[tuple[str, float]]:
    """Word frequencies, in the spelling that the language is written in."""
    if language.tag == "th":
        return as_unspaced_phrases(sources.thai_national_corpus())
    sharp = {word.casefold(): word for word in messages if "ß" in word}
    respellings: dict[str, Callable[[str], str]] = {
        "de": lambda word: sharp.get(word) or re.sub("(?<=ei|ie)ss|(?<=gr[oöü]|tra|spa)ss", "ß", word),
        "el": lambda word: re.sub("σ$", "ς", word),
        "sr": to_serbian_cyrillic,
    }
    respell = OpenCC("s2tw").convert if language.tag == "zh-Hant" else respellings.get(language.tag, str)
    counted = sources.wordfreq(language.wordfreq) if language.wordfreq else {}
    return [(respell(word), share) for word, share in counted.items()]


# Other spellings, each with a rough guess at how often it is met.
VARIANTS: dict[str, list[tuple[Callable[[str], str], float]]] = {
    "vi": [(with_combining_tones, 0.2), (with_combining_tones_where_needed, 0.3)],
    "ja": [(to_half_width, 0.04)],
    "el": [(as_folded_greek_capitals, 0.1)],
    # Capitals: I is ı and İ is i, which folding cannot know.
    "tr": [
        (lambda word: re.sub("^i", "İ", word), 0.2),
        (lambda word: word.replace("i", "İ").replace("ı", "i"), 0.08),
    ],
}


def words(language: Language) -> Words:
    """Each folded word of the language, with its probability."""
    found = tally(((line, 1) for line in lines(language, False)), language.script, MESSAGE_DAMPING)
    if frequent := tally(frequencies(language, found), language.script, DAMPING):
        found = blend(frequent, found, MESSAGE_SHARE)
    for respell, share in VARIANTS.get(language.tag, []):
        found = with_variant(found, respell, share)
    return {word[::-1]: share for word, share in found.items()} if language.reversed else found
