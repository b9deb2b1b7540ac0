"""Made-up files of the kinds that are not plain prose: frames, pictures and lists of letters."""

from __future__ import annotations

import codecs
import subprocess
import textwrap
import unicodedata
from functools import cache
from random import Random

import sources

# The top, a middle and the bottom line of each style of frame, as left end, rule, junction and right end; then its bar.
FRAMES = [
    ("┌─┬┐", "├─┼┤", "└─┴┘", "│"),
    ("╔═╦╗", "╠═╬╣", "╚═╩╝", "║"),
    ("╔═╤╗", "╟─┼╢", "╚═╧╝", "║"),
    ("╒═╤╕", "╞═╪╡", "╘═╧╛", "│"),
    ("╭─┬╮", "├─┼┤", "╰─┴╯", "│"),
    ("┏━┳┓", "┣━╋┫", "┗━┻┛", "┃"),
    ("█▀▀█", "█──█", "█▄▄█", "█"),
]
BRUSHES = ["█▄▀", "░▒▓█", "█▄▀▌▐░", "▁▂▃▄▅▆▇█", "◢◣◥◤█", "╭╮╰╯─│", "／＼＿￣︵", "●○◎★☆", "▏▎▍▌▋▊▉", "╱╲▕▔"]
FORMS = {unicodedata.name(chr(code)): chr(code) for code in range(0xFE80, 0xFEF5)}
ENGLISH = [
    "Name",
    "Size",
    "Date",
    "File",
    "Help",
    "Exit",
    "Options",
    "Copy",
    "Version",
    "Press",
    "any",
    "key",
    "to",
    "continue",
    "Setup",
    "Drive",
]


@cache
def iconv_codec(name: str) -> codecs.CodecInfo | None:
    """The Vietnamese code pages, which Python lacks."""
    if name not in ("viscii", "tcvn"):
        return None
    command = ["iconv", "-f", name, "-t", "utf-8"]
    table = "".join(
        subprocess.run(command, input=bytes([byte]), capture_output=True, check=True).stdout.decode()
        for byte in range(256)
    )
    inverse = codecs.charmap_build(table)
    return codecs.CodecInfo(
        lambda text, errors="strict": codecs.charmap_encode(text, errors, inverse),
        lambda data, errors="strict": codecs.charmap_decode(data, errors, table),
    )


@cache
def holds(codec: str, text: str) -> bool:
    return text.encode(codec, "ignore").decode(codec) == text


def shaped(text: str, codec: str) -> str:
    """Arabic in the presentation forms that `codec` has, each as near as may be to the one that is due."""

    def form(letter: str, *wanted: str) -> str:
        names = (f"{unicodedata.name(letter, '')} {shape} FORM" for shape in wanted)
        return next((FORMS[name] for name in names if name in FORMS and holds(codec, FORMS[name])), letter)

    def at(index: int) -> str:
        opens, closes = not text[index - 1 : index].isalpha(), not text[index + 1 : index + 2].isalpha()
        joined = () if closes else ("INITIAL",) if opens else ("MEDIAL", "INITIAL")
        return form(text[index], *joined, *("ISOLATED", "FINAL")[:: 1 if opens else -1], "INITIAL")

    return "".join(at(index) if "ء" <= char <= "ي" else char for index, char in enumerate(text))


def as_typed(text: str, tag: str, codec: str) -> str:
    """The text as one would have typed it in the encoding."""
    if codec == "cp864":
        text = shaped(text, codec)
    if tag == "ro":
        text = text.translate(str.maketrans(*("şţŞŢ", "șțȘȚ")[:: 1 if holds(codec, "ș") else -1]))
    stand_ins = zip("’‘“”„«»–—…\u00a0ی", '\'\'"""""--. ي', strict=True)
    return text.translate({ord(char): plain for char, plain in stand_ins if not holds(codec, char)})


def phrase(chance: Random, lines: list[str], width: int) -> str:
    return next(iter(textwrap.wrap(chance.choice(lines), width)), "")


def framed(chance: Random, lines: list[str], _tag: str, codec: str) -> str:
    """A menu, a table or a heading, drawn with lines. Half of them have only English inside."""
    top, middle, bottom, bar = chance.choice([frame for frame in FRAMES if holds(codec, "".join(frame))])
    widths = [chance.randint(6, 30) for _ in range(chance.choice([1, 1, 2, 3]))]
    is_english, margin = chance.random() < 0.5, chance.choice(["", " ", " "])

    def rule(parts: str) -> str:
        return parts[0] + parts[2].join(parts[1] * width for width in widths) + parts[3]

    def row() -> str:
        cells = (chance.choice(ENGLISH) if is_english else phrase(chance, lines, width) for width in widths)
        return bar + "".join((margin + cell).ljust(width) + bar for cell, width in zip(cells, widths, strict=True))

    if chance.random() < 0.25:
        return "\r\n".join([row().replace(bar, ""), top[1] * sum(widths), row().replace(bar, "")])
    return "\r\n".join([rule(top), row(), rule(middle), *(row() for _ in range(chance.randint(1, 5))), rule(bottom)])


def picture(chance: Random, lines: list[str], _tag: str, codec: str) -> str:
    """Strokes of shades and shapes, some in a terminal's colours, as on a bulletin board."""
    usable = [brush for brush in BRUSHES if holds(codec, brush)]
    brush, colours = "".join(chance.choices(usable, k=2)), chance.choice([0, 0.3])

    def stroke() -> str:
        colour = f"\x1b[1;3{chance.randrange(8)}m" if chance.random() < colours else ""
        return colour + chance.choice(brush) * chance.choice([1, 1, 1, 2, 3, 6]) + " " * chance.choice([0, 0, 0, 1, 4])

    rows = ["".join(stroke() for _ in range(chance.randint(2, 10))) for _ in range(chance.randint(2, 8))]
    return "\r\n".join([*rows, phrase(chance, lines, 12) * chance.randint(0, 1)])


def letter_list(chance: Random, _lines: list[str], tag: str, _codec: str) -> str:
    """A language's own letters, as a pattern in a script or a line in a keyboard's manual."""
    own = sorted(letter for letter in sources.alphabet(tag) if letter > "z" and letter.islower())
    if len(own) < 20 and chance.random() < 0.5:
        chance.shuffle(own)
    lower = "".join(own)
    upper = lower.replace("ß", "").replace("ı", "İ").upper()
    paired = "".join(letter + letter.upper() for letter in lower.replace("ß", ""))
    letters = chance.choice([lower, lower + upper, upper + lower, paired])
    return chance.choice(["/[a-zA-Z{}]+/", "Type {} to test the keys.", 'letters = "{}";']).format(letters)


codecs.register(iconv_codec)
