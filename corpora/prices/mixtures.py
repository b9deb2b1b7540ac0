"""The kinds of file that mix encodings, damaged ones that do not, and long sound ones."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import islice

import packages
from kinds import Writer
from locales import as_typed, is_common

# The bytes of a file, and its right text.
File = tuple[bytes, str]
# Lines stand alone, in a table, in source or in a page.
FRAMES = ["{}\n", "{}\r\n", '17;"{}";2004-05-01\r\n', "    // {}\n    total += 1;\n", '<p class="note">{}</p>\n']
SIGNS = ["Copyright © 2006 the authors", "at 25°C", "£20 a year", "it’s here", "Acme® Tools", "one – two"]
# Python and the Encoding Standard differ on these, or they are errors in one of the two.
AMBIGUOUS = re.compile("[〜～−－‖∥¢£¬￠￡￢¥‾・·―—‧／＼•､∼♁☉]")


def lines(writer: Writer, count: int, frame: str) -> list[str]:
    """Lines that go beyond ASCII, and that the writer's encoding holds."""
    drawn = (as_typed(writer.chance.choice(writer.lines()), writer.locale, writer.codec) for _ in range(8 * count))
    held = (line for line in drawn if line.encode(writer.codec, "ignore").decode(writer.codec) == line)
    usable = (line for line in held if not line.isascii() and not AMBIGUOUS.search(line))
    found = [frame.format(line) for line in islice(usable, count)]
    if len(found) < count:
        raise IndexError("too few such lines")
    return found


def body(writer: Writer, fewest: int = 4) -> list[str]:
    return lines(writer, fewest + int(writer.chance.expovariate(1 / 25)), writer.chance.choice(FRAMES))


def joined(*parts: tuple[str, str]) -> File:
    return b"".join(text.encode(codec) for text, codec in parts), "".join(text for text, _ in parts)


def either_way(writer: Writer) -> list[str]:
    return writer.chance.sample([writer.codec, "utf-8"], 2)


def some_lines(writer: Writer) -> File:
    """A line or two in UTF-8 in a legacy file, or the other way round."""
    (outer, inner), text = either_way(writer), body(writer)
    others = writer.chance.sample(range(len(text)), writer.chance.randint(1, 2))
    return joined(*((line, inner if index in others else outer) for index, line in enumerate(text)))


def appended(writer: Writer) -> File:
    (first, second), text = either_way(writer), body(writer)
    cut = writer.chance.randrange(2, len(text))
    return joined(("".join(text[:cut]), first), ("".join(text[cut:]), second))


def one_word(writer: Writer) -> File:
    (outer, inner), text = either_way(writer), "".join(body(writer))
    words = [word for word in re.finditer(r'(?<=[ >"\n])\w{2,12}(?=[ <"\r\n])', text) if not word[0].isascii()]
    start, end = writer.chance.choice(words).span()
    return joined((text[:start], outer), (text[start:end], inner), (text[end:], outer))


def one_credit(writer: Writer) -> File:
    """A sign or a Western name, from an editor with other settings."""
    names = [
        name for name in writer.texts(packages.people, writer.chance.choice(["de", "fr", "es"])) if not name.isascii()
    ]
    credit = "# " + writer.chance.choice([writer.chance.choice(SIGNS), "by " + writer.chance.choice(names)]) + "\n"
    outer, inner = writer.chance.choice([("utf-8", "cp1252"), (writer.codec, "utf-8")])
    text = body(writer)
    cut = writer.chance.choice([0, len(text) // 2, len(text)])
    return joined(("".join(text[:cut]), outer), (credit, inner), ("".join(text[cut:]), outer))


def two_legacy(writer: Writer) -> File:
    """A file that goes on in another encoding of its language."""
    other = writer.chance.choice(
        [codec for codec in writer.locale.codecs if is_common(codec) and codec != writer.codec]
    )
    text = body(writer, 12)
    return joined(("".join(text[: len(text) // 2]), writer.codec), ("".join(text[len(text) // 2 :]), other))


def wide_tail(writer: Writer) -> File:
    """A log that a Windows shell has appended to."""
    text = lines(writer, writer.chance.randint(2, 30), "{}\r\n")
    cut, stamp = writer.chance.randrange(1, len(text)), writer.chance.choice(["", "12:00 "])
    parts = [("".join(text[:cut]), "utf-8"), ("".join(stamp + line for line in text[cut:]), "utf-16le")]
    return joined(*parts[:: writer.chance.choice([1, 1, -1])])


def damaged(writer: Writer, codec: str, damage: Callable[[bytes, int], bytes]) -> File:
    """Has `damage` work on the last byte of a few characters."""
    text = [line.encode(codec) for line in body(writer)]
    for index in writer.chance.sample(range(len(text)), writer.chance.randint(1, 3)):
        line = text[index].decode(codec)
        end = writer.chance.choice([at + 1 for at, char in enumerate(line) if len(char.encode(codec)) > 1])
        text[index] = damage(text[index], len(line[:end].encode(codec)) - 1)
    return b"".join(text), b"".join(text).decode(codec, "replace")


def cut_lines(writer: Writer) -> File:
    """Lines that were cut at a count of bytes."""
    codec = writer.codec if writer.codec in {"cp932", "cp949", "euc_jp", "gbk", "big5"} else "utf-8"
    end = writer.chance.choice([b"\n", b"...\n", b" </p>\n"])
    return damaged(writer, writer.chance.choice([codec, "utf-8"]), lambda line, at: line[:at] + end)


def cut_fronts(writer: Writer) -> File:
    """Lines of UTF-8 that start within a character, as the tail of a log does."""
    return damaged(writer, "utf-8", lambda line, at: line[at:])


def short_words(writer: Writer) -> File:
    """A list with a character or two a line. Many of those are valid UTF-8 by chance."""
    letters = [char for char in "".join(body(writer)) if char.isalpha() and not char.isascii()]
    words = ("".join(letters[at : at + writer.chance.randint(1, 2)]) for at in range(0, min(len(letters), 300), 2))
    return joined(("\n".join(dict.fromkeys(words)), writer.codec))


def split_characters(writer: Writer) -> File:
    """UTF-8 in which a line end or a colour code parts a character, or a space has replaced its end."""
    fault = writer.chance.choice([b"\n", b"\x1b[33m", b""])
    return damaged(
        writer, "utf-8", lambda line, at: line[:at] + (fault + line[at:] if fault else b" " + line[at + 1 :])
    )


def sound(writer: Writer) -> File:
    """One legacy encoding, with names and signs among the text."""
    extras = [*SIGNS, *writer.chance.sample(writer.texts(packages.places), 12)]
    held = [extra for extra in extras if extra.encode(writer.codec, "ignore").decode(writer.codec) == extra]
    text = body(writer, 40)
    for extra in writer.chance.sample(held, min(len(held), 6)):
        text.insert(writer.chance.randrange(20, len(text)), AMBIGUOUS.sub("", extra) + "\n")
    return joined(("".join(text), writer.codec))
