"""What the model takes each character for: a letter of some script, a mark, or a symbol with a price."""

from __future__ import annotations

import re
import unicodedata
from enum import IntEnum
from functools import cache

STEPS_PER_NAT = 8


class Script(IntEnum):
    LATIN = 0
    CYRILLIC = 1
    GREEK = 2
    HEBREW = 3
    ARABIC = 4
    THAI = 5
    CJK = 6


# A glyph is 16 bits: a value, then a script or one of these kinds, then flags. See src/model/glyph.rs.
OTHER_LETTER, MARK, SYMBOL = 7, 8, 9
CAPITAL = ODD_AFTER_LETTER = 1 << 12
ODD_BEFORE_LETTER = 1 << 13
# In an alphabet, 0 is the edge of a word and 1 is any letter too rare to have a number.
EDGE, RARE = 0, 1

RANGES = {
    Script.LATIN: "a-zA-ZÀ-ÖØ-öø-ɏḀ-ỿ\u0300\u0301\u0303\u0309\u0323",
    Script.CYRILLIC: "Ѐ-ҁҊ-ԯ",
    Script.GREEK: "\u0386\u0388-\u03ff\u1f00-\u1fbc\u1fc2-\u1fcc\u1fd0-\u1fdb\u1fe0-\u1fec\u1ff2-\u1ffc",
    Script.HEBREW: "א-ײ",
    Script.ARABIC: "ء-ؿف-يٱ-ۓ",
    Script.THAI: "ก-ฺเ-๎",
    Script.CJK: "々〆ぁ-ゖゝゞァ-ヺー-ヾㄅ-ㄯㄱ-ㆎ㐀-䶿一-鿿가-힣\uf900-\ufaffｦ-ﾟ",
}
WORD = {script: re.compile(f"[{letters}]+") for script, letters in RANGES.items()}
# Vowel points and the like, which the training text mostly lacks. They leave a word's spelling alone.
MARKS = {Script.HEBREW: "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7", Script.ARABIC: "\u064b-\u065f\u0670\u0640"}
ANY_MARK = re.compile(f"[{''.join(MARKS.values())}]")
# Legacy encodings lack the first of each pair, so their texts use the second.
STAND_INS = str.maketrans("șțیک", "şţيك")

# Prices in nats, from how often such symbols are met on pages, roughly. The first match counts.
SYMBOL_PRICES = [
    (2.5, "0123456789"),
    (3.5, "’\u00a0\u3000、。，"),
    (4.5, "“”–—…«»©・「」（）：！？،"),
    (5.5, "_[]‘„•·®°€£§¿¡『』【】《》～；．／؟؛"),
    (6.5, "@\\^`{|}~\u00ad´ºª™×№½²★☆■□●○◆◇▲△▼▽※→←↑↓♪〜－―〈〉〔〕◎〒＜＞＆％＝＋＊｜\u200b\u200c\u200e\u200f\ufffd"),
    (7.5, "‚‹›±µ¥¢¼¾³¹¶†−‐′″〇─━│｡｢｣､･״׳־٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹๐๑๒๓๔๕๖๗๘๙₪฿₫"),
    (7.5, "".join(map(chr, [*range(0xFF01, 0xFF5F), *range(0x2460, 0x246A), *range(0x2160, 0x216A)]))),
    (9.5, "¦¨¬¯÷‡‰"),
    (11, "\x1b"),  # terminal logs are full of it
]
RARE_SYMBOL, PRIVATE_USE, CONTROL = 11, 16, 22
BETWEEN_LETTERS = "0123456789_[]@\\^`{|}~’‘´\u00a0\u00ad–—…·“”«»‐\u200b\u200c\u200d\u200e\u200f\ufffd״׳־،\u3000"
BEFORE_LETTERS = "„‚¿¡‹•°µ©"
AFTER_LETTERS = "®™°ºª²›؟؛"


@cache
def fold(letter: str) -> str:
    lower = letter.lower()
    return (lower if len(lower) == 1 else letter).translate(STAND_INS)


def words_of(text: str, script: Script) -> list[str]:
    return ["".join(map(fold, word)) for word in WORD[script].findall(ANY_MARK.sub("", text))]


def steps(nats: float) -> int:
    return max(0, min(255, round(nats * STEPS_PER_NAT)))


def symbol(char: str) -> int:
    category = unicodedata.category(char)
    if char in " \t\n\r\f":
        return SYMBOL << 8
    listed = (price for price, chars in SYMBOL_PRICES if char in chars)
    unlisted = {"Cc": CONTROL, "Cs": CONTROL, "Cn": PRIVATE_USE, "Co": PRIVATE_USE}.get(category, RARE_SYMBOL)
    glyph = SYMBOL << 8 | steps(next(listed, 3.5 if " " < char < "\x7f" else unlisted))
    if char < "\x80" or char in BETWEEN_LETTERS:
        return glyph
    return glyph | ODD_AFTER_LETTER * (char not in AFTER_LETTERS) | ODD_BEFORE_LETTER * (char not in BEFORE_LETTERS)


def glyph(char: str, alphabets: dict[Script, dict[str, int]]) -> int:
    for script, marks in MARKS.items():
        if re.match(f"[{marks}]", char):
            return MARK << 8 | script
    for script, word in WORD.items():
        if word.match(char):
            return script << 8 | alphabets.get(script, {}).get(fold(char), RARE) | CAPITAL * char.isupper()
    if "\u0300" <= char <= "\u036f":
        return MARK << 8 | Script.LATIN
    category = unicodedata.category(char)
    listed = any(char in chars for _, chars in SYMBOL_PRICES)
    # Some spacing accents count as letters in Unicode, but no word holds them.
    if category[0] in "LM" and not listed and not "\u02c2" <= char <= "\u02ff":
        return OTHER_LETTER << 8
    return symbol(char)
