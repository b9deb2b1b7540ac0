"""The price of each character that is not a letter, and what it costs for two characters to touch.

All costs are in nats. They are rounded estimates, checked on the development set.
"""

from __future__ import annotations

import math
import re
import unicodedata
from enum import IntEnum, auto


class Kind(IntEnum):
    """Characters that behave alike beside others. Each script of the model has two, for its cases."""

    LATIN = 0
    LATIN_CAPITAL = auto()
    CYRILLIC = auto()
    CYRILLIC_CAPITAL = auto()
    GREEK = auto()
    GREEK_CAPITAL = auto()
    HEBREW = 6
    ARABIC = 8
    THAI = 10
    CJK = 12
    # Scripts that the model knows no language of: those in daily use, and the rest.
    FOREIGN_LETTER = 14
    FOREIGN_VOWEL_SIGN = auto()
    OBSCURE_LETTER = auto()
    ACCENT = auto()
    HEBREW_POINT = auto()
    ARABIC_POINT = auto()
    # Spaces and the rest of ASCII.
    EDGE = auto()
    DIGIT = auto()
    CONTROL = auto()
    SIGN = auto()
    SPACE = auto()
    INNER = auto()
    RIGHT_TO_LEFT_PUNCTUATION = auto()
    APOSTROPHE = auto()
    QUOTE = auto()
    OPENING = auto()
    CLOSING = auto()
    DEGREE = auto()
    ORDINAL = auto()
    UNIT = auto()
    INDEX = auto()
    SCIENTIFIC = auto()
    NUMERAL = auto()
    WIDE_PUNCTUATION = auto()
    WIDE_BRACKET = auto()
    WIDE_LETTER = auto()
    EMOJI = auto()
    JOINER = auto()
    ORNAMENT = auto()
    SHADE = auto()
    # Box drawing, by the arms that point left and right.
    BAR = auto()
    RULE = auto()
    DOUBLE_RULE = auto()
    LEFT_END = auto()
    DOUBLE_LEFT_END = auto()
    RIGHT_END = auto()
    DOUBLE_RIGHT_END = auto()
    JUNCTION = auto()
    DOUBLE_JUNCTION = auto()
    # No character has these. They stand before one that repeats, or that has a letter on each side.
    SAME = 62
    AMID_LETTERS = 63


def span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


WIDE_LETTERS = span("\uff10", "\uff19") + span("\uff21", "\uff3a") + span("\uff41", "\uff5a")
# The digits of Arabic, Persian, Devanagari, Bengali, Thai, Tibetan, Burmese and Khmer.
NUMERALS = "".join(chr(ord(zero) + n) for zero in "\u0660\u06f0\u0966\u09e6\u0e50\u0f20\u1040\u17e0" for n in range(10))
INDICES = "³¹⁰ⁿ" + span("⁴", "⁻") + span("₀", "₋")
JOINERS = "\u200d\ufe0e\ufe0f\u20e3" + span("\U0001f3fb", "\U0001f3ff")
# What pictures are drawn with in East Asian encodings, besides frames and shapes.
STROKES = "╭╮╯╰╱╲╳＿￣／＼︱︳︴﹏﹋﹌﹉﹊﹍﹎∕﹨ˍ⊙⊕∵∴" + span("︵", "﹄")

# The first match counts, here and in the next table.
PRICES = [
    (0, " \t\n\r\f"),
    (2.5, "0123456789"),
    (3.5, "’\u00a0\u3000、。，"),
    (4.5, "“”–—«»©・「」（）：！？،"),
    (5.5, "…_[]‘„•·®°€£§¿¡『』【】《》～；．／؟؛।॥՝՞՜՛፡፤၊။"),
    (6.5, "@\\^`{|}~\u00ad´ºª™×№½²★☆■□●○◆◇▲△▼▽※→←↑↓♪〜－―〈〉〔〕◎〒＜＞＆％＝＋＊｜‧"),
    (6.5, "\u200b\u200c\u200e\u200f\ufffd─━│═║█։።፣་។"),
    (7.5, "‚‹›±µ¥¢¼¾³¹¶−‐′″〇｡｢｣､･״׳־₪฿₫۔░▒▓▄▀┃┌┐└┘├┤╔╗╚╝" + NUMERALS),
    (7.5, span("\uff01", "\uff5e") + span("①", "⑩") + span("Ⅰ", "Ⅹ")),
    (8.5, "¨≤≥≠≈∞√⇒↔✓✔❤♥►▶◀◄▪▌▐┬┴┼╠╣╦╩╬℃\u2009\u202f\u2002\u2003\u2011₽₹﹐﹒﹔﹕﹖﹗〝〞￥"),
    (8.5, "╭╮╯╰╱╲◢◣◤◥￣▁▂▃▅▆▇▉▊▋▍▎▏▔▕┏┓┗┛┣┫"),
    (9.5, "†¦¬¯÷‡‰∑∫∂∈∆∏∙≡≒∀∃∧∨∩∪⊂⊃⇔♀♂♠♣♦☺\u2126\ufeff\u200d\ufe0f" + INDICES + STROKES),
    (11, "\x1a\x1b"),  # DOS files end in the one, and terminal logs are full of the other
    (13, "⌐⌠⌡₧‗"),  # met in code pages far more than in text
    (14, span("\u2000", "\u2008") + "\u2028\u2029" + span("\u205f", "\u2064") + span("\u206a", "\u206f")),
]
KINDS = [
    (Kind.DIGIT, "0123456789"),
    (Kind.EDGE, " \t\n\r\f\x1a\x1b" + span("!", "~")),
    (Kind.SPACE, "\u00a0\u3000\u202f" + span("\u2002", "\u200a")),
    (Kind.INNER, "\u00ad–—…·‐\u2011\u200b\u200c\u200e\u200f\ufffd་"),
    (Kind.RIGHT_TO_LEFT_PUNCTUATION, "״׳־،؟؛۔"),
    (Kind.APOSTROPHE, "’‘´"),
    (Kind.QUOTE, "“”«»¨"),
    (Kind.OPENING, "„‚¿¡‹•©\ufeff"),
    (Kind.CLOSING, "®™²›′″"),
    (Kind.DEGREE, "°"),
    (Kind.ORDINAL, "ºª"),
    (Kind.UNIT, "€½¼¾×‰℃"),
    (Kind.INDEX, INDICES),
    (Kind.SCIENTIFIC, "µ\u2126∆∂"),
    (Kind.NUMERAL, NUMERALS),
    (Kind.WIDE_LETTER, WIDE_LETTERS),
    (Kind.JOINER, JOINERS),
    (Kind.ORNAMENT, STROKES + span("■", "◿") + span("←", "↙") + "★☆♀♂♪※"),
    (Kind.SHADE, span("▀", "▟")),
    (Kind.WIDE_BRACKET, span("〈", "】") + span("〔", "〛") + span("﹙", "﹞") + "（）［］｛｝｢｣"),
    (Kind.WIDE_PUNCTUATION, span("、", "〄") + span("〇", "〠") + "・‧" + span("﹐", "﹫") + span("！", "･")),
    (Kind.EMOJI, span("☀", "➿") + "⭐⭕⬆⬇⬅⌚⌛⏰"),
]
PRICE_OF = {char: price for price, chars in reversed(PRICES) for char in chars}
KIND_OF = {char: kind for kind, chars in reversed(KINDS) for char in chars}
ASCII_PUNCTUATION, EMOJI, RARE_SYMBOL, OBSCURE_SYMBOL = 3.5, 8.5, 11, 14
STRAY_MARK, PRIVATE_USE, UNUSED_PLANE, CONTROL = 15, 16, 20, 22
# The blocks of symbols that any text draws on. The others serve one script or trade.
GENERAL = re.compile("[\xa0-\u02ff\u2000-\u2bff\u3000-\u33ff\ufe10-\uffff]")

# How many lines the left and the right arm of each part of a frame have.
ARMS = {
    Kind.BAR: (0, 0),
    Kind.RULE: (1, 1),
    Kind.DOUBLE_RULE: (2, 2),
    Kind.LEFT_END: (0, 1),
    Kind.DOUBLE_LEFT_END: (0, 2),
    Kind.RIGHT_END: (1, 0),
    Kind.DOUBLE_RIGHT_END: (2, 0),
    Kind.JUNCTION: (1, 1),
    Kind.DOUBLE_JUNCTION: (2, 2),
}
RULES = {Kind.RULE, Kind.DOUBLE_RULE}
PICTURES = {Kind.ORNAMENT, Kind.SHADE, *ARMS}

LETTERS = {kind for kind in Kind if kind <= Kind.OBSCURE_LETTER}
FOREIGN = {Kind.FOREIGN_LETTER, Kind.FOREIGN_VOWEL_SIGN, Kind.OBSCURE_LETTER}
# The letters beside which a symbol can be out of place.
ALPHABETIC = LETTERS - FOREIGN - {Kind.CJK}
FOREIGN_WORD = {Kind.FOREIGN_LETTER: 8, Kind.FOREIGN_VOWEL_SIGN: 14, Kind.OBSCURE_LETTER: 13.5}
# Two alphabets in one word are a typing slip at best.
MIXED_ALPHABETS = 8
# CJK text and Thai take in Latin words without spaces, but mostly names, which have capitals.
BESIDE_UNSPACED = {Kind.LATIN: 4.5, Kind.LATIN_CAPITAL: 2.5}

# What a symbol pays after a letter and before one. `by³a` is misread, and `m³` is not.
MISPLACED = 4.0
BESIDE_LETTER: dict[Kind, tuple[float, float]] = {
    **dict.fromkeys([Kind.EDGE, Kind.DIGIT, Kind.SPACE, Kind.INNER, Kind.APOSTROPHE, Kind.QUOTE], (0, 0)),
    **dict.fromkeys([Kind.DEGREE, Kind.ACCENT, Kind.HEBREW_POINT, Kind.ARABIC_POINT], (0, 0)),
    Kind.OPENING: (MISPLACED, 0),
    Kind.CLOSING: (0, MISPLACED),
    Kind.ORDINAL: (0, MISPLACED),
    Kind.SCIENTIFIC: (2, 0),
    Kind.WIDE_PUNCTUATION: (3, 3),
    Kind.WIDE_BRACKET: (3, 3),
    Kind.EMOJI: (2, 3),
    Kind.BAR: (3, 2),
    **dict.fromkeys([Kind.LEFT_END, Kind.DOUBLE_LEFT_END], (MISPLACED, 6)),
    **dict.fromkeys([Kind.RIGHT_END, Kind.DOUBLE_RIGHT_END], (6, MISPLACED)),
    **dict.fromkeys([Kind.JUNCTION, Kind.DOUBLE_JUNCTION], (6, 6)),
}

NO_CEILING = math.inf
Joint = tuple[float, float]
"""The most that the second character pays of its price, and what it pays on top."""

AMID_LETTERS: dict[Kind, Joint] = {
    Kind.APOSTROPHE: (4.5, 0),
    Kind.QUOTE: (NO_CEILING, 4),
    Kind.DEGREE: (NO_CEILING, 4),
    Kind.SCIENTIFIC: (NO_CEILING, 5),
    Kind.BAR: (NO_CEILING, 2),
}
REPEATED = 1.5
REPEATED_BY_KIND = {
    **dict.fromkeys([Kind.SPACE, *RULES], 0.25),
    Kind.SHADE: 0.6,
    Kind.ORNAMENT: 1.0,
    Kind.WIDE_BRACKET: 4.0,
    **dict.fromkeys([Kind.BAR, *ARMS.keys() - RULES], 3.0),
    **dict.fromkeys([*FOREIGN, Kind.CONTROL, Kind.ACCENT, Kind.HEBREW_POINT, Kind.ARABIC_POINT], NO_CEILING),
}
EXPECTED = {
    **{(Kind.DIGIT, kind): 3.0 for kind in (Kind.DEGREE, Kind.ORDINAL, Kind.UNIT)},
    (Kind.DIGIT, Kind.SCIENTIFIC): 6,
    (Kind.DIGIT, Kind.INDEX): 6.5,
    (Kind.INDEX, Kind.INDEX): 3.5,
    (Kind.NUMERAL, Kind.NUMERAL): 2.5,
    (Kind.WIDE_LETTER, Kind.WIDE_LETTER): 3.5,
    (Kind.WIDE_LETTER, Kind.WIDE_PUNCTUATION): 5,
    (Kind.WIDE_PUNCTUATION, Kind.WIDE_LETTER): 5.5,
    (Kind.WIDE_PUNCTUATION, Kind.WIDE_PUNCTUATION): 6,
    (Kind.EMOJI, Kind.EMOJI): 5.5,
    (Kind.EMOJI, Kind.JOINER): 2,
    (Kind.JOINER, Kind.JOINER): 2,
    (Kind.JOINER, Kind.EMOJI): 5,
    (Kind.JOINER, Kind.ORNAMENT): 5,
    **{(kind, Kind.JOINER): 4 for kind in (Kind.ORNAMENT, Kind.SIGN, Kind.OPENING, Kind.CLOSING, *FOREIGN)},
    (Kind.DIGIT, Kind.JOINER): 7,
    (Kind.SHADE, Kind.SHADE): 3,
}


def part_of_frame(char: str) -> Kind:
    """Reads the arms off a name such as BOX DRAWINGS DOWN SINGLE AND RIGHT DOUBLE."""
    parts = unicodedata.name(char).removeprefix("BOX DRAWINGS ").replace("DOUBLE DASH", "").split(" AND ")
    sideways = [part for part in parts if any(word in part for word in ("LEFT", "RIGHT", "HORIZONTAL"))]
    lines = 2 if parts[0].startswith("DOUBLE") or any("DOUBLE" in part for part in sideways) else 1
    left, right = (lines * any(side in part or "HORIZONTAL" in part for part in parts) for side in ("LEFT", "RIGHT"))
    is_rule = len(parts) == 1 and left == right > 0
    return next(kind for kind, arms in ARMS.items() if arms == (left, right) and (kind in RULES) == is_rule)


def symbol(char: str) -> tuple[Kind, float]:
    """The kind and price of a character that is not part of a word."""
    category = unicodedata.category(char)
    if char not in KIND_OF and "\U0001f000" <= char <= "\U0001faff":
        return Kind.EMOJI, EMOJI
    if char not in KIND_OF and category in ("Cc", "Cs", "Cn", "Co"):
        return Kind.CONTROL, PRIVATE_USE if category in ("Cn", "Co") else CONTROL
    kind = KIND_OF.get(char) or (part_of_frame(char) if "─" <= char <= "╿" else Kind.SIGN)
    unlisted = ASCII_PUNCTUATION if char.isascii() else RARE_SYMBOL if GENERAL.match(char) else OBSCURE_SYMBOL
    return kind, PRICE_OF.get(char, unlisted)


def frame_joint(first: Kind, second: Kind) -> Joint:
    """Arms meet in a frame, mostly through rules. In `╨┐╤Ç` and `╨╥╔╫┼╘` they meet by chance or not at all."""
    out, into = ARMS[first][1], ARMS[second][0]
    if not out and not into:
        return 6, 0
    if not out or not into:
        return NO_CEILING, 2
    ceiling = 0.75 if second in RULES and first not in RULES else 3 if first in RULES else 6
    return ceiling, 3 * (out != into)


def letter_joint(first: Kind, second: Kind) -> float:
    if first // 2 == second // 2 or {first, second} <= FOREIGN:
        return 0
    for latin, other in ((first, second), (second, first)):
        if latin in BESIDE_UNSPACED and other in (Kind.CJK, Kind.THAI):
            return BESIDE_UNSPACED[latin]
    return MIXED_ALPHABETS


def joint(first: Kind, second: Kind) -> Joint:
    if first == Kind.SAME:
        return REPEATED_BY_KIND.get(second, REPEATED), 0
    if first == Kind.AMID_LETTERS:
        return AMID_LETTERS.get(second, (NO_CEILING, 0))
    if first in ARMS and second in ARMS:
        return frame_joint(first, second)
    if first in PICTURES and second in PICTURES:
        return 4.5 if Kind.ORNAMENT in (first, second) else 6, 0
    surcharge: float = 0 if first in FOREIGN or first == Kind.JOINER else FOREIGN_WORD.get(second, 0)
    if first in LETTERS and second in LETTERS:
        surcharge += letter_joint(first, second)
    elif Kind.RIGHT_TO_LEFT_PUNCTUATION in (first, second):
        surcharge += MIXED_ALPHABETS * bool({first, second} & LETTERS - {Kind.HEBREW, Kind.ARABIC})
    elif first in ALPHABETIC:
        surcharge += BESIDE_LETTER.get(second, (MISPLACED, MISPLACED))[0]
    elif second in ALPHABETIC:
        surcharge += BESIDE_LETTER.get(first, (MISPLACED, MISPLACED))[1]
    else:
        # An arm that points at nothing. A rule may simply end.
        surcharge += 2 * (first in ARMS and first not in RULES and ARMS[first][1] > 0)
        surcharge += 2 * (second in ARMS and second not in RULES and ARMS[second][0] > 0)
    return EXPECTED.get((first, second), NO_CEILING), surcharge
