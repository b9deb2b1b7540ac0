"""Measures the command on titles made from text that training never sees.

    corpora/model/train development target/release/unbake [-v]

The detector's constants are tuned against this, so that real test pages stay a fair test.
"""

from __future__ import annotations

import argparse
import json
import random
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import languages
import sources

# For each encoding: Python's codec, how many titles to make, and the languages to draw on.
# The counts follow, very roughly, how often each is met.
PLAN: dict[str, tuple[str, int, str]] = {
    "UTF-8": ("utf-8", 2000, "de fr es pl cs tr vi ru el he ar th ja ko zh-Hans am bn hi hy ka km ta chr"),
    "windows-1252": ("cp1252", 2000, "de de fr fr es es pt pt it nl sv da nb fi ca is et gl sq"),
    "windows-1251": ("cp1251", 1200, "ru ru ru ru uk bg be mk sr"),
    "Shift_JIS": ("cp932", 1200, "ja"),
    "GBK": ("gbk", 1200, "zh-Hans"),
    "EUC-KR": ("cp949", 700, "ko"),
    "EUC-JP": ("euc_jp", 700, "ja"),
    "Big5": ("big5", 700, "zh-Hant"),
    "ISO-8859-2": ("iso8859_2", 700, "pl pl cs cs hu hu sk sl hr ro"),
    "windows-1250": ("cp1250", 700, "pl pl cs cs hu hu sk sl hr ro"),
    "windows-1254": ("cp1254", 350, "tr"),
    "windows-1256": ("cp1256", 250, "ar ar fa"),
    "windows-874": ("cp874", 250, "th"),
    "windows-1255": ("cp1255", 250, "he"),
    "KOI8-R": ("koi8_r", 250, "ru"),
    "windows-1253": ("cp1253", 150, "el"),
    "ISO-8859-7": ("iso8859_7", 150, "el"),
    "windows-1257": ("cp1257", 150, "lt lv et"),
    "ISO-8859-15": ("iso8859_15", 150, "fr de fi et"),
    "IBM866": ("cp866", 50, "ru"),
    "ISO-8859-5": ("iso8859_5", 50, "ru bg"),
    "ISO-8859-13": ("iso8859_13", 50, "lt lv et"),
    "KOI8-U": ("koi8_u", 50, "uk"),
    "macintosh": ("mac_roman", 30, "fr de es"),
    "x-mac-cyrillic": ("mac_cyrillic", 30, "ru"),
    "ISO-8859-6": ("iso8859_6", 30, "ar"),
    "ISO-8859-4": ("iso8859_4", 30, "lt lv et"),
    "ISO-8859-3": ("iso8859_3", 30, "eo mt"),
    "ISO-8859-16": ("iso8859_16", 10, "ro"),
    "ISO-8859-10": ("iso8859_10", 10, "se"),
    "ISO-8859-14": ("iso8859_14", 10, "cy"),
}
FORTUNES = {"de": "de", "es": "es", "it": "it", "pt": "br", "pl": "pl", "cs": "cs", "ru": "ru", "bg": "bg", "zh-Hans": "zh"}
CODECS = {name: codec for name, (codec, _, _) in PLAN.items()} | {"ISO-8859-8": "iso8859_8", "windows-1258": "cp1258"}


@dataclass(frozen=True)
class Title:
    encoding: str
    data: bytes

    def read_as(self, encoding: str) -> str:
        return self.data.decode(CODECS.get(encoding, "ascii"), "replace")


def unseen_lines(tag: str) -> list[str]:
    """Prose where Debian has some, else held-back messages, else CLDR for a script the model lacks."""
    if tag in FORTUNES:
        return list(sources.fortunes(FORTUNES[tag]))
    known = [language for language in languages.LANGUAGES if language.tag == tag]
    return languages.lines(known[0], True) if known else list(sources.cldr(tag))


def titles() -> Iterator[Title]:
    """Runs of text with 2 to 24 non-ASCII bytes, one in twelve of them in capitals."""
    chance = random.Random(1)
    pools = {tag: unseen_lines(tag) for tag in sorted({tag for *_, tags in PLAN.values() for tag in tags.split()})}
    for encoding, (codec, count, tags) in PLAN.items():
        while count:
            line = chance.choice(pools[chance.choice(tags.split())]).translate(str.maketrans("<>", "  "))
            units = list(line) if line.count(" ") * 12 < len(line) else [word + " " for word in line.split()]
            start = chance.randrange(len(units) + 1)
            text = "".join(units[start : start + chance.randint(1, 10)]).strip()
            text = text.upper() if chance.random() < 1 / 12 else text
            data = text.encode(codec, "ignore")
            if data.decode(codec) == text and 2 <= sum(byte > 127 for byte in data) <= 24:
                count -= 1
                yield Title(encoding, b"<title>" + data + b"</title>")


def detect(binary: Path, pages: list[bytes]) -> list[tuple[str, float]]:
    with tempfile.TemporaryDirectory() as folder:
        names = [f"{number}.html" for number in range(len(pages))]
        for name, page in zip(names, pages):
            Path(folder, name).write_bytes(page)
        done = subprocess.run([binary, "detect", "--json", *names], cwd=folder, capture_output=True, check=True)
    return [(row["encoding"], row["confidence"]) for row in map(json.loads, done.stdout.splitlines())]


def measure(binary: Path, name: str, cases: list[tuple[Title, str]], verbose: bool) -> list[tuple[float, bool]]:
    """Prints the share right under each case's label, and returns each confidence and outcome."""
    pages = [(b'<meta charset="%s">' % label.encode() if label else b"") + title.data for title, label in cases]
    outcomes: list[tuple[float, bool]] = []
    misses: Counter[str] = Counter()
    for (title, _), (answer, confidence) in zip(cases, detect(binary, pages)):
        text, found = title.read_as(title.encoding), title.read_as(answer)
        outcomes.append((confidence, text == found))
        if text != found:
            misses[f"{title.encoding} as {answer}"] += 1
            if verbose:
                print(f"    {title.encoding} as {answer} {confidence:.2f}: {text[7:-8]} / {found[7:-8]}")
    right = 100 * sum(right for _, right in outcomes) / len(outcomes)
    print(f"{name:12}{right:6.2f}% of {len(outcomes)}; most missed: {misses.most_common(4)}")
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=lambda path: Path(path).resolve())
    parser.add_argument("-v", "--verbose", action="store_true", help="list each miss")
    args = parser.parse_args()
    made = list(titles())
    guesses = measure(args.binary, "undeclared", [(title, "") for title in made], args.verbose)
    measure(args.binary, "honest", [(title, title.encoding) for title in made], args.verbose)
    for lie in ("UTF-8", "windows-1252"):
        cases = [(title, lie) for title in made if title.read_as(lie) != title.read_as(title.encoding)]
        measure(args.binary, f"as {lie[:7]}", cases, False)
    for low, high in [(0, 0.6), (0.6, 0.8), (0.8, 0.9), (0.9, 0.99), (0.99, 1.01)]:
        band = [(confidence, right) for confidence, right in guesses if low <= confidence < high]
        claimed, right = (sum(column) / len(band) for column in zip(*band))
        print(f"confidence from {low:4}: {len(band):5} titles, mean {claimed:.3f}, right {right:.3f}")


if __name__ == "__main__":
    main()
