"""The kinds of file in the development set. Each function makes the text of one file."""

from __future__ import annotations

import re
import unicodedata
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random

import packages
import samples
from locales import Locale

# No line, name or source file is in two parts. Half of them go to the first.
PARTS = ["prices", "prices", "confidence", "test"]
COMMENTS = ["// {}", "# {}", "/* {} */", "; {}", "-- {}", "% {}", "' {}", 'print("{}");', "msg = '{}'", "<!-- {} -->"]
CREDITS = [
    "Author: {}",
    "Copyright (C) 2004 {}",
    "@author {} <dev@example.org>",
    "Thanks to {} for the patch.",
    "by {}",
]
SIGNS = [
    *("Copyright © 2003", "© 1998-2006 The authors", "©2001 Acme", "Windows® and Java™", "Acme® Tools", "see § 12"),
    *("at 25°C", "90° to the left", "45 °C", "in °", "12 µs", "size in µm", "±0.5", "3 ± 1", "640×480", "2 × 3", "m²"),
    *("kg/m³", "x² + y²", "½ cup", "3½ inch", "£20", "£ 5", "€ 10", "25 €", "10€", "¥500", "5¢", "Nº 4", "№ 7", "1º"),
    *("• first", "· item", "∙ item", "■ item", "a · b", "Home » News", "« back", "wait…", "one – two", "one—two"),
    *("“quoted”", "‘quoted’", "it’s", "a\xa0b", "\xa0\xa0\xa0 x", "a ¬ b", "a ÷ b", "split on '¦'", "¶", "→ next", "★"),
]
NAMES_FROM = ["cs", "da", "de", "es", "et", "fi", "fr", "hu", "it", "nb", "nl", "pt", "sv", "tr"]
ACCENTED = ["àáâãäå", "èéêë", "ìíîï", "òóôõö", "ùúûü", "ç", "ñ"]
HALF_WIDTH = {unicodedata.normalize("NFKC", chr(code)): chr(code) for code in range(0xFF65, 0xFFA0)}


def part_of(text: str) -> str:
    return PARTS[zlib.crc32(text[:200].encode()) % len(PARTS)]


@cache
def by_part(read: Callable[[str], list[str]], locale: str) -> dict[str, list[str]]:
    parts: dict[str, list[str]] = {part: [] for part in PARTS}
    for text in read(locale):
        parts[part_of(text)].append(text)
    return parts


def plain_programs(_locale: str) -> list[str]:
    return [text for text in packages.programs() if text.isascii() and len(text) > 500]


def english_programs(_locale: str) -> list[str]:
    """Those with a few names or signs."""
    return [text for text in packages.programs() if 0 < len(text) - len(text.encode("ascii", "ignore")) <= 40]


def accented_people(locale: str) -> list[str]:
    return [name for name in packages.people(locale) if not name.isascii()]


def katakana_words(locale: str) -> list[str]:
    text = " ".join(packages.prose(locale) + packages.messages(locale) + packages.places(locale)[::4])
    words = sorted(set(re.findall("[ァ-ヴ][ァ-ヴー]+", text)))
    return ["".join(HALF_WIDTH.get(part, "") for part in unicodedata.normalize("NFD", word)) for word in words]


@dataclass(frozen=True)
class Writer:
    """Draws on the text of one part, in one language. It raises `IndexError` if there is none."""

    chance: Random
    part: str
    locale: Locale
    codec: str

    def texts(self, read: Callable[[str], list[str]], locale: str = "") -> list[str]:
        return by_part(read, locale or self.locale.name)[self.part]

    def any(self, read: Callable[[str], list[str]], locale: str = "") -> str:
        return self.chance.choice(self.texts(read, locale))

    def lines(self) -> list[str]:
        prose, messages = self.texts(packages.prose), self.texts(packages.messages)
        return prose if prose and (not messages or self.chance.random() < 0.65) else messages

    def phrase(self, most_words: int) -> str:
        line = self.chance.choice(self.lines()).replace("<", " ").replace(">", " ")
        is_unspaced = line.count(" ") * 12 < len(line) and self.locale.tag[:2] in ("ja", "zh", "th")
        units = list(line) if is_unspaced else [word + " " for word in line.split()]
        start = self.chance.randrange(len(units) + 1)
        return "".join(units[start : start + self.chance.randint(1, most_words) + is_unspaced]).strip()

    def person(self, read: Callable[[str], list[str]] = packages.people) -> str:
        parts = [self.any(read), self.any(packages.people)]
        self.chance.shuffle(parts)
        return ("" if self.locale.tag[:2] in ("zh", "ko") else " ").join(parts)

    def place(self) -> str:
        return self.any(packages.places)

    def count(self, most: int) -> int:
        """A number from 1 to `most`, which is as often small as large."""
        return int((most + 1) ** self.chance.random())

    def within_source(self, texts: list[str]) -> str:
        """A stretch of a real program, with `texts` among its lines."""
        lines = self.any(plain_programs, "en").splitlines()
        start = self.chance.randrange(len(lines))
        lines = [line[:120] for line in lines[start : start + 2 + self.count(120)]]
        form = self.chance.choice(COMMENTS)
        for text in texts:
            lines.insert(self.chance.randint(0, len(lines)), form.format(text))
        return "\n".join(lines)

    def holds(self, text: str) -> bool:
        return samples.holds(self.codec, text)


def titles(writer: Writer) -> str:
    text = writer.phrase(10)
    return f"<title>{text.upper() if writer.chance.random() < 1 / 12 else text}</title>"


def single_words(writer: Writer) -> str:
    return writer.phrase(1).strip(".,:")


def notes(writer: Writer) -> str:
    return "\r\n".join(line[:100] for line in writer.chance.choices(writer.lines(), k=writer.count(24)))


def catalogues(writer: Writer) -> str:
    """A program's messages: a real file of them, or lines from gettext in one of the usual forms."""
    if writer.chance.random() < 0.4:
        return writer.any(packages.language_files)[:4000]
    form = writer.chance.choice(["key{}={}", '$lang[{}] = "{}";', "1.{}:{}", 'msgid "{}"\nmsgstr "{}"'])
    return "\n".join(form.format(index, writer.any(packages.messages)) for index in range(1 + writer.count(60)))


def comments(writer: Writer) -> str:
    return writer.within_source([writer.phrase(10) for _ in range(writer.count(8))])


def names(writer: Writer) -> str:
    """Source in English, but for one person's name."""
    return writer.within_source([writer.chance.choice(CREDITS).format(writer.person(accented_people))])


def foreign_names(writer: Writer) -> str:
    """A long text in English, with names from anywhere as far as its encoding can spell them."""
    chance = writer.chance
    drawn = (
        writer.any(chance.choice([accented_people, packages.places]), chance.choice(NAMES_FROM)) for _ in range(30)
    )
    held = [name for name in drawn if not name.isascii() and writer.holds(name)][: writer.count(6)]
    return "\n".join([writer.within_source(held), *(writer.within_source([]) for _ in range(3))])


def real_sources(writer: Writer) -> str:
    text = writer.any(english_programs, "en")
    first = next(at for at, char in enumerate(text) if not char.isascii())
    return text[max(0, first - 1500) : first + 2500]


def tables(writer: Writer) -> str:
    """Rows of people or places. In some the places are from all over the world."""
    draw = writer.person if writer.chance.choice([True, False]) else writer.place
    separator, is_upper = writer.chance.choice(",;\t|"), writer.chance.random() < 0.2
    cells = [cell for cell in (draw() for _ in range(1 + writer.count(80))) if writer.holds(cell)]
    rows = (
        separator.join([str(index), cell, f"{writer.chance.random() * 900:.2f}"]) for index, cell in enumerate(cells)
    )
    text = "\r\n".join(rows)
    return text.upper() if is_upper else text


def signs(writer: Writer) -> str:
    """A sign or two, alone in a program or many times among lines of text."""
    chosen = writer.chance.choices([sign for sign in SIGNS if writer.holds(sign)], k=writer.count(3))
    # A sign alone is hardly ever from a code page of another language, and then nothing shows it.
    if writer.codec in ("cp1252", "utf_8") and writer.chance.random() < 0.8:
        return writer.within_source(chosen * writer.count(4))
    return "\n".join(f"{writer.chance.choice(chosen)} {writer.phrase(8)}" for _ in range(1 + writer.count(30)))


def apostrophes(writer: Writer) -> str:
    """Lines by someone who types an accent for an apostrophe."""
    lines = [line for line in writer.lines()[:: writer.chance.randint(3, 9)] if "'" in line or "’" in line]
    return " ".join(writer.chance.choices(lines, k=writer.count(3))).translate(str.maketrans("'’", "´´"))


def letter_lists(writer: Writer) -> str:
    """A language's letters, the accents that a program strips, or the rows of a keyboard."""
    chance = writer.chance
    if (choice := chance.random()) < 0.45:
        return samples.letter_list(chance, [], writer.locale.name, writer.codec)
    if choice < 0.8 and writer.holds("àéîõü"):
        groups = chance.sample(ACCENTED, chance.randint(2, 7))
        letters = "".join("".join(chance.sample(group, chance.randint(1, len(group)))) for group in groups)
        plain = unicodedata.normalize("NFD", letters).encode("ascii", "ignore").decode()
        return writer.within_source([f'tr("{letters}", "{plain}")'])
    own = set("".join(writer.lines()[:40]))
    layouts = [rows for rows in packages.keyboards() if sum(key > "~" and key in own for key in "".join(rows)) > 3]
    rows = chance.choice(layouts)
    paired = [
        "".join(map("".join, zip(row, shifted, strict=False))) for row, shifted in zip(rows, rows[4:], strict=False)
    ]
    return "\n".join("".join(filter(writer.holds, row)) for row in chance.choice([rows, paired]))


def frames(writer: Writer) -> str:
    make = writer.chance.choice([samples.framed, samples.framed, samples.picture])
    return make(writer.chance, writer.lines(), writer.locale.tag, writer.codec)


def half_width_katakana(writer: Writer) -> str:
    return "\n".join(f"{writer.any(katakana_words)},{writer.count(9000)}" for _ in range(1 + writer.count(20)))


def typing_errors(writer: Writer) -> str:
    """A long text with a slip: a wrong accent, a wrong key, or a foreign name."""
    chance = writer.chance
    words = " ".join(line[:200] for line in chance.choices(writer.lines(), k=8 + writer.count(60))).split(" ")
    for _ in range(writer.count(2)):
        at = chance.choice([at for at, word in enumerate(words) if not word.isascii()])
        letter = chance.choice([char for char in words[at] if not char.isascii()])
        near = [chr(ord(letter) + step) for step in (-3, -2, -1, 1, 2, 3)]
        slip = words[at].replace(letter, chance.choice([*filter(writer.holds, near)]), 1)
        name = writer.any(accented_people, chance.choice(["de", "fr", "es", "pt", "sv", "cs", "pl"]))
        words[at] = name if writer.holds(name) and chance.random() < 0.4 else slip
    return " ".join(words)


def stray_bytes(writer: Writer) -> bytes:
    """Source with some text, and lines that were pasted from a file in windows-1252."""
    pasted = ["Don´t change this", "it´s slow", "Let´s see", "doesn’t work", "we’re done", *SIGNS[:12], "“see above”"]
    lines = (
        writer.within_source([writer.phrase(8) for _ in range(1 + writer.count(10))]).encode(writer.codec).split(b"\n")
    )
    if len(re.findall(b"[\x80-\xff]", b"".join(lines))) < 8:
        raise IndexError("too little text to tell the strays from")
    for _ in range(writer.count(3)):
        text = writer.chance.choice([*pasted, *pasted[:5], writer.any(accented_people, "de")])
        lines.insert(writer.chance.randint(0, len(lines)), f"// {text}".encode("cp1252"))
    return b"\n".join(lines)
