"""The ways in which the development set garbles a line. Each gives None for a line that it cannot garble."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from functools import cache, partial
from random import Random

Case = tuple[str, str]  # the garbled line, and the right one
Damage = Callable[[str, Random], Case | None]

COMMON_PAGES = ["cp1250", "cp1251", "cp1254", "cp1257", "iso8859_2", "koi8_r", "mac_roman", "cp437", "cp850", "cp866"]
RARE_PAGES = ["cp1253", "cp1255", "cp1256", "cp874", "cp852", "cp775", "iso8859_5", "iso8859_15", "mac_cyrillic"]
LEGACY = ["cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "gbk", "euc_kr", "big5", "euc_jp"]
EMOJI = ["😀", "😂", "👍", "❤️", "🎉", "🔥", "🙏", "✨", "😍", "🇩🇪", "👍🏽", "☺", "✔", "💕"]
PUNCTUATED = [
    "{}’s",
    "“{}”",
    "‘{}’",
    "{}…",
    "{} —",
    "– {}",
    "{}™",
    "{}®",
    "© {}",
    "£5 {}",
    "5€ {}",
    "20° {}",
    "• {}",
    "«{}»",
]


@cache
def table(codec: str, undefined: str | None) -> dict[int, str]:
    chars = {byte: bytes([byte]).decode(codec, "ignore") for byte in range(256)}
    return {byte: char or (chr(byte) if undefined is None else undefined) for byte, char in chars.items()}


def misread(data: bytes, codec: str = "cp1252", undefined: str | None = None) -> str:
    """A byte that the code page lacks becomes `undefined`, or else keeps its number."""
    return data.decode("latin-1").translate(table(codec, undefined))


def through(codecs: list[str], line: str, random: Random) -> Case:
    return misread(line.encode(), random.choice(codecs)), line


def some_word(line: str, random: Random) -> re.Match[str]:
    return random.choice([word for word in re.finditer("[^ ]+", line) if not word[0].isascii()])


def alone(damage: Damage, line: str, random: Random) -> Case | None:
    """One word, with no context."""
    return damage(some_word(line, random)[0], random)


def amid(damage: Damage, line: str, random: Random) -> Case | None:
    """One word, amid sound ones."""
    word = some_word(line, random)
    case = damage(word[0], random)
    return case and (line[: word.start()] + case[0] + line[word.end() :], line)


def layers(codecs: list[str], line: str, random: Random) -> Case:
    garbled = line
    for _ in range(random.choice([2, 2, 3])):
        garbled = misread(garbled.encode(), random.choice(codecs))
    return garbled, line


def english(ornaments: list[str], line: str, random: Random) -> str:
    """The ASCII words of a line, one of them with an ornament."""
    words = re.findall(r"\b[A-Za-z]+\b", line) or ["see", "the", "list"]
    place = random.randrange(len(words))
    words[place] = random.choice(ornaments).format(words[place])
    return " ".join(words)


def ornamented(ornaments: list[str], codecs: list[str], line: str, random: Random) -> Case:
    return through(codecs, english(ornaments, line, random), random)


def cesu(line: str, random: Random) -> Case:
    line = english([f"{{}} {emoji}" for emoji in EMOJI], line, random)
    units = line.encode("utf-16-be")
    halves = "".join(chr(int.from_bytes(units[at : at + 2], "big")) for at in range(0, len(units), 2))
    return misread(halves.encode(errors="surrogatepass"), random.choice(["cp1252", "latin-1"])), line


def controls(line: str, random: Random) -> Case | None:
    line = english(PUNCTUATED, line, random)
    garbled = line.encode("cp1252").decode("latin-1")
    return (garbled, line) if garbled != line else None


def lossy(tidy: Callable[[str], str], undefined: str | None, line: str, _: Random) -> Case | None:
    garbled = tidy(misread(line.encode(), undefined=undefined))
    return (garbled, line) if garbled != misread(line.encode()) else None


def recoded(written: list[str], read: list[str], line: str, random: Random) -> Case | None:
    """Only lines of some length, since a word or two of a legacy encoding can be anything."""
    if written != ["utf-8"] and sum(char > "\x7f" and char.isalpha() for char in line) < 12:
        return None
    source, codec = random.choice(written), random.choice(read)
    if source in LEGACY[6:] and max(line) < "\u3040":
        return None
    try:
        data = line.encode(source)
        garbled = data.decode(codec) if codec in LEGACY[6:] else misread(data, codec)
    except UnicodeError:
        return None
    return (garbled, line) if garbled != line and data.decode(source) == line else None


def relative(line: str, random: Random) -> Case | None:
    """A Latin code page read as windows-1252, which changes only a few letters."""
    try:
        garbled = misread(line.encode(random.choice(["cp1250", "iso8859_2", "cp1254", "cp1257"])))
    except UnicodeError:
        return None
    return (garbled, line) if garbled != line and len(line) > 20 else None


def escaped(line: str, _: Random) -> Case:
    return json.dumps(line.encode().decode("latin-1")), json.dumps(line)


def lower_cased(line: str, _: Random) -> Case | None:
    is_latin = max(line) < "\u0180"
    return (misread(line.encode()).lower(), line.lower()) if is_latin else None


def as_utf16(line: str, _: Random) -> Case | None:
    data = line.encode("ascii", "ignore")
    return (data.decode("utf-16-le"), data.decode()) if len(data) % 2 == 0 and len(data.split()) > 3 else None


def on_windows(codec: str, stand_in: str, line: str, _: Random) -> Case | None:
    """Windows writes a stand-in for a pair that it cannot read. What is right has U+FFFD for each character that hit."""
    data, garbled, lost, at = line.encode(), "", set[int](), 0
    while at < len(data):
        size = 1 + (data[at] > 0x80 and not (codec == "cp932" and 0xA0 <= data[at] <= 0xDF))
        char = data[at : at + size].decode(codec, "replace")
        if "\ufffd" in char:
            char, lost = stand_in, lost | {at, at + 1}
        garbled, at = garbled + char, at + size
    right, at = "", 0
    for char in line:
        size = len(char.encode())
        right += char if lost.isdisjoint(range(at, at + size)) else "" if char.isascii() else "\ufffd"
        at += size
    return (garbled, right) if lost and all(char.isascii() or char >= "\u3000" for char in line) else None


WESTERN: Damage = partial(through, ["cp1252", "cp1252", "latin-1"])
STRAIGHT = str.maketrans("“”„‘’‚", "\"\"\"'''")
DAMAGES: dict[str, Damage] = {
    "windows-1252": WESTERN,
    "windows-1252, one word": partial(alone, WESTERN),
    "windows-1252, amid sound text": partial(amid, WESTERN),
    "common pages": partial(through, COMMON_PAGES),
    "common pages, one word": partial(alone, partial(through, COMMON_PAGES)),
    "common pages, amid sound text": partial(amid, partial(through, COMMON_PAGES)),
    "rare pages": partial(through, RARE_PAGES),
    "multi-byte": partial(recoded, ["utf-8"], ["cp932", "gbk", "euc_kr", "big5"]),
    "layers": partial(layers, ["cp1252", "latin-1"]),
    "unlike layers": partial(layers, ["cp1252", "cp1252", "cp1251", "mac_roman", "cp437", "cp1250"]),
    "punctuation": partial(ornamented, PUNCTUATED, ["cp1252", "latin-1"]),
    "punctuation, common pages": partial(ornamented, PUNCTUATED, COMMON_PAGES),
    "emoji": partial(
        ornamented, [f"{{}}{gap}{emoji}" for emoji in EMOJI for gap in ("", " ")], ["cp1252", "latin-1", "cp1251"]
    ),
    "CESU-8": cesu,
    "controls": controls,
    "no-break space to space": partial(lossy, lambda text: text.replace("\xa0", " "), None),
    "spaces merged": partial(lossy, lambda text: re.sub("\xa0 ?", " ", text), None),
    "quotes straightened": partial(lossy, lambda text: text.translate(STRAIGHT), None),
    "byte to U+FFFD": partial(lossy, str, "\ufffd"),
    "byte to ?": partial(lossy, str, "?"),
    "byte dropped": partial(lossy, str, ""),
    "lower-cased": lower_cased,
    "escapes of JSON": escaped,
    "ASCII as UTF-16": as_utf16,
    "pairs lost in Shift_JIS": partial(on_windows, "cp932", "・"),
    "pairs lost in GBK": partial(on_windows, "gb18030", "?"),
    "Latin as windows-1252": relative,
    "legacy as windows-1252": partial(recoded, LEGACY, ["cp1252"]),
    "legacy as another": partial(recoded, LEGACY, ["cp1251", "koi8_r", "cp866", "cp437", "mac_roman"]),
}
