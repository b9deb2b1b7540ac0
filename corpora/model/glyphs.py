"""What the model takes each character for: a letter of some script, a mark, or a symbol with a price."""

from __future__ import annotations

import re
import unicodedata
from enum import IntEnum
from functools import cache

import foreign
import sources
import symbols
from symbols import Kind

STEPS_PER_NAT = 8


class Script(IntEnum):
    LATIN = 0
    CYRILLIC = 1
    GREEK = 2
    HEBREW = 3
    ARABIC = 4
    THAI = 5
    CJK = 6


# In an alphabet, 0 is the edge of a word, 1 is any letter that no living language uses, and 2 is any other that is
# too rare to have a number.
EDGE, UNUSED, RARE = 0, 1, 2

RANGES = {
    Script.LATIN: "a-zA-ZÀ-ÖØ-öø-ʸʻʼˈˌːḀ-ỿ\u0300\u0301\u0303\u0309\u0323",
    Script.CYRILLIC: "Ѐ-ҁҊ-ԯ",
    Script.GREEK: "\u0386\u0388-\u03ff\u1f00-\u1fbc\u1fc2-\u1fcc\u1fd0-\u1fdb\u1fe0-\u1fec\u1ff2-\u1ffc",
    Script.HEBREW: "א-ײ",
    Script.ARABIC: "ء-ؿف-يٱ-ۓە\ufb50-\ufbb1\ufbd3-\ufbe9\ufbfc-\ufbff\ufe80-\ufefc",
    Script.THAI: "ก-ฺเ-๎",
    Script.CJK: "々〆ぁ-ゖ\u3099\u309aゝゞァ-ヺー-ヾㄅ-ㄯㄱ-ㆎ㐀-䶿一-鿿가-힣\uf900-\ufaffｦ-ﾟ",
}
WORD = {script: re.compile(f"[{letters}]+") for script, letters in RANGES.items()}
# Vowel points and the like, which the training text mostly lacks. They leave a word's spelling alone.
MARKS = {
    Kind.HEBREW_POINT: "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7",
    Kind.ARABIC_POINT: "\u064b-\u065f\u0670\u0640\ufe70-\ufe74\ufe76-\ufe7f",
}
ANY_MARK = re.compile(f"[{''.join(MARKS.values())}]")
# Legacy encodings lack the first of each pair, so their texts use the second. Romanian has the same
# bytes with commas in ISO-8859-16 as with cedillas in ISO-8859-2, so any gap in cost would be noise.
STAND_INS = str.maketrans("șțیک", "şţيك")
LAM_ALEF = "\ufefb"


@cache
def fold(letter: str) -> str:
    lower = letter.lower()
    if "\ufb50" <= letter <= "\ufefc":  # the shapes that an Arabic letter takes within a word
        lower = LAM_ALEF if letter >= "\ufef5" else unicodedata.normalize("NFKC", letter)
    elif "\u1f00" <= letter <= "\u1fff":  # ancient Greek, as modern spelling would have it
        base, *accents = unicodedata.normalize("NFD", lower)
        lower = unicodedata.normalize("NFC", base + "\u0301" * any(a in "\u0300\u0301\u0342" for a in accents))
    return (lower if len(lower) == 1 else letter).translate(STAND_INS)


def words_of(text: str, script: Script) -> list[str]:
    return ["".join(map(fold, word)) for word in WORD[script].findall(ANY_MARK.sub("", text))]


def steps(nats: float) -> int:
    return round(max(0, min(255, nats * STEPS_PER_NAT)))


def priced(char: str) -> tuple[Kind, float]:
    for kind, marks in [*MARKS.items(), (Kind.ACCENT, "\u0300-\u036f")]:
        if re.match(f"[{marks}]", char):
            return kind, symbols.STRAY_MARK
    listed = char in symbols.PRICE_OF or char in symbols.KIND_OF
    # Some spacing accents count as letters in Unicode, but no word holds them.
    if unicodedata.category(char)[0] in "LM" and not listed and not "\u02b9" <= char <= "\u02ff":
        return foreign.letter(char)
    return symbols.symbol(char)


def is_in_use(letter: str) -> bool:
    """Whether a language of today, or a phonetic transcription, has the letter."""
    return letter in sources.letters_in_use() or "\u0250" <= letter <= "\u02b8" or "\u1e00" <= letter <= "\u1eff"


def glyph(char: str, alphabets: dict[Script, dict[str, int]]) -> bytes:
    """A letter's number or any other character's price, then its class. See src/model/glyph.rs."""
    if "\U00020000" <= char <= "\U0003ffff":
        return bytes([RARE, Kind.CJK])
    if "\U000e0000" <= char <= "\U000e007f":  # the tags in the flags of England, Scotland and Wales
        return bytes([steps(symbols.UNUSED_PLANE), Kind.JOINER])
    if char >= "\U0001fc00" or "\ufe00" <= char <= "\ufe0d":
        return bytes([steps(symbols.UNUSED_PLANE), Kind.CONTROL])
    for script, word in WORD.items():
        if word.match(char):
            unlisted = RARE if script == Script.CJK or is_in_use(fold(char)) else UNUSED
            return bytes([alphabets.get(script, {}).get(fold(char), unlisted), 2 * script + char.isupper()])
    kind, price = priced(char)
    return bytes([steps(price), kind])
