"""Writes the development set to the standard output.

An input is seven fields, each a 32-bit length in little-endian order and that many bytes: its part,
the groups that it is counted in, its weight, its options, its bytes, its encoding, and its text.
It has an encoding or, if no one encoding of unbake's reads it, a text. Beside an encoding, the text
`*` says that a few stray bytes may be read in any way.
"""

from __future__ import annotations

import struct
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

import kinds
import mixtures
from kinds import PARTS, Writer
from locales import LACKING, LOCALES, MULTI_BYTE, RARE, Locale, as_typed, is_common

SYLLABIC = {"ja", "zh", "ko", "th"}
TRIES = 6
UTF8_SHARE = 0.22
# Far more files are in UTF-8 than the set has room for, and to harm one is the worst fault.
UTF8_WEIGHT = 4
# The confidence must also hold for those who have only files in a rare encoding, or only single words. So in its part
# they count for more.
SELDOM_WEIGHT = 3
# In the others a stray byte from windows-1252 is often best read by a near relative, and then no answer is wrong.
MEETS_STRAYS = {*(f"cp{page}" for page in (1250, 1251, 1253, 1254, 1255, 1256, 1257, 874, 866)), "gbk", "utf_8"}
MEETS_STRAYS |= {"cp932", "cp949", "big5", "euc_jp"}
DOMAINS = {"ja": "jp", "ko": "kr", "zh-CN": "cn", "zh-TW": "tw", "cs": "cz", "uk": "ua", "el": "gr", "he": "il"}
DOMAINS |= {tag: tag for tag in ["de", "fr", "es", "pl", "ru", "tr", "hu", "th", "lt", "bg"]}


@dataclass(frozen=True)
class Kind:
    name: str
    count: int
    make: Callable[[Writer], str | bytes | tuple[bytes, str]]
    # Whether a locale and one of its codecs can have such a file.
    suits: Callable[[Locale, str], bool] = lambda _locale, _codec: True
    # Whether each encoding is as likely as any other.
    is_even: bool = False


def has_frames(_locale: Locale, codec: str) -> bool:
    return "┌─┐".encode(codec, "ignore").count(b"") > 3


def has_an_alphabet(locale: Locale, _codec: str) -> bool:
    return locale.is_modelled and MULTI_BYTE.isdisjoint(locale.codecs)


def has_common_codec(_locale: Locale, codec: str) -> bool:
    return is_common(codec)


MIXTURES = [mixtures.some_lines, mixtures.appended, mixtures.one_word, mixtures.one_credit]
MIXTURES += [mixtures.two_legacy, mixtures.wide_tail]
KINDS = [
    Kind("titles", 11000, kinds.titles),
    Kind("single words in any encoding", 2400, kinds.single_words, is_even=True),
    Kind("notes", 5000, kinds.notes),
    Kind("catalogues", 5000, kinds.catalogues),
    Kind("source with comments", 9000, kinds.comments),
    Kind("source with one name", 4000, kinds.names),
    Kind("English with foreign names", 1200, kinds.foreign_names, lambda locale, _: locale.name == "en"),
    Kind("real source in English", 1600, kinds.real_sources, lambda locale, _: locale.name == "en"),
    Kind("tables", 5000, kinds.tables),
    Kind("signs", 4000, kinds.signs),
    Kind(
        "signs",
        400,
        kinds.apostrophes,
        lambda locale, codec: locale.name in {"en", "fr", "it", "ca"} and codec == "cp1252",
    ),
    Kind("lists of letters", 800, kinds.letter_lists, has_an_alphabet),
    Kind("frames and pictures", 1600, kinds.frames, has_frames),
    Kind("half-width katakana", 400, kinds.half_width_katakana, lambda locale, _: locale.name == "ja"),
    Kind("typing errors", 1600, kinds.typing_errors, lambda _, codec: codec not in MULTI_BYTE),
    Kind("stray bytes", 1600, kinds.stray_bytes, lambda _, codec: codec in MEETS_STRAYS),
    *(Kind("mixtures", 240, make, has_common_codec) for make in MIXTURES),
    Kind("cut characters", 400, mixtures.cut_lines, has_common_codec),
    Kind("cut characters", 200, mixtures.split_characters, has_common_codec),
    Kind("cut characters", 200, mixtures.cut_fronts, has_common_codec),
    Kind("lists of letters", 200, mixtures.short_words, lambda it, codec: it.tag[:2] in SYLLABIC and is_common(codec)),
    Kind("long texts", 400, mixtures.sound, has_common_codec),
]
# The locale and codec of a file, and how often each pair is met.
PAIRS = {
    (index, codec): locale.share * share / sum(locale.codecs.values()) * (1 - UTF8_SHARE)
    for index, locale in enumerate(LOCALES)
    for codec, share in locale.codecs.items()
} | {
    (index, "utf_8"): locale.share * UTF8_SHARE * (1 if locale.is_modelled else 3)
    for index, locale in enumerate(LOCALES)
}


def label(codec: str) -> str:
    return {"mac_iceland": "mac-icelandic"}.get(codec, codec)


def hint(chance: Random, locale: Locale, codec: str) -> tuple[str, str]:
    """What else is known of a file, as a group and an option. Some of it is false."""
    other = chance.choices(LOCALES, [it.share for it in LOCALES])[0]
    other_codec = chance.choices(list(other.codecs), list(other.codecs.values()))[0]
    lie = chance.choice(["utf-8", "utf-8", "latin1", "latin1", "latin1", label(other_codec)])
    hints = [
        (0.70, "", ""),
        (0.14, "under a true label", f"content_type=text/plain;charset={label(codec)}"),
        (0.025, "under any label", f"content_type=text/plain;charset={lie}"),
        (0.08, "with its encoding preferred", f"prefer={label(codec)}"),
        (0.008, "with any encoding preferred", f"prefer={label(other_codec)}"),
        (0.02, "with its language or domain", f"lang={locale.tag}"),
        (0.02, "with its language or domain", f"url=example.{DOMAINS.get(locale.tag, 'com')}"),
        (0.001, "with any language or domain", f"lang={other.tag}"),
        (0.003, "with any language or domain", f"url=example.{DOMAINS.get(other.tag, 'com')}"),
    ]
    _, group, option = chance.choices(hints, [share for share, _, _ in hints])[0]
    return ("", "") if LACKING & {codec, other_codec} else (group, option)


def groups_of(kind: Kind, locale: Locale, codec: str) -> list[str]:
    if kind.is_even or kind.name in ("mixtures", "cut characters"):
        return [kind.name]
    if codec in LACKING:
        return ["encodings that unbake lacks"]
    groups = ["UTF-8"] if codec == "utf_8" else ["all legacy files", kind.name]
    return groups + ["rare encodings"] * (codec in RARE) + ["languages that the model lacks"] * (not locale.is_modelled)


def draw(kind: Kind, writer: Writer) -> tuple[bytes, str, str] | None:
    """The bytes, encoding and text of a file, unless it has nothing beyond ASCII, or what the encoding lacks."""
    codec = writer.codec
    try:
        made = kind.make(writer)
    except (IndexError, ValueError):
        return None
    if isinstance(made, tuple):
        return made[0], "", made[1]
    if isinstance(made, bytes):
        return made, label(codec), "*" if kind.make is kinds.stray_bytes else ""
    text = as_typed(made, writer.locale, codec)
    data = text.encode(codec, "ignore")
    if len(data.decode(codec, "replace")) < 0.995 * len(text) or (data.isascii() and b"\x1b$" not in data):
        return None
    return (data, "", data.decode(codec)) if codec in LACKING else (data, label(codec), "")


def inputs(kind: Kind) -> Iterator[list[str | bytes]]:
    chance = Random(kind.make.__name__)
    pairs = {pair: share for pair, share in PAIRS.items() if kind.suits(LOCALES[pair[0]], pair[1])}
    if kind.is_even:
        totals = {codec: sum(share for (_, it), share in pairs.items() if it == codec) for _, codec in pairs}
        pairs = {pair: share / totals[pair[1]] for pair, share in pairs.items()}
    for number, (index, codec) in enumerate(chance.choices(list(pairs), list(pairs.values()), k=kind.count)):
        locale, part = LOCALES[index], PARTS[number % len(PARTS)]
        if drawn := next(filter(None, (draw(kind, Writer(chance, part, locale, codec)) for _ in range(TRIES))), None):
            is_bare = kind.is_even or kind.suits is has_common_codec
            group, option = ("", "") if is_bare else hint(chance, locale, codec)
            groups = [group] if group else groups_of(kind, locale, codec)
            seldom = SELDOM_WEIGHT if kind.is_even or codec in RARE else 1
            weight = UTF8_WEIGHT if codec == "utf_8" else seldom if part == "confidence" else 1
            yield [part, ",".join(groups), str(weight), option, *drawn]


def main() -> None:
    for kind in KINDS:
        for fields in inputs(kind):
            for field in fields:
                data = field.encode() if isinstance(field, str) else field
                sys.stdout.buffer.write(struct.pack("<I", len(data)) + data)


if __name__ == "__main__":
    main()
