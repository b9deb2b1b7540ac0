"""Measures the command on titles and small files made from text that training never sees.

    corpora/model/train development target/release/unbake [-v] [SET...]

The costs of the model and of the detector are tuned against this, so its figures flatter them a
little, and the frames, pictures and lists are made up by the hand that priced them. The real pages
that the docs report on are never trained on, but they are not a blind test either: some costs were
corrected after misses on them. Only files that nobody has looked at are a fair test.
"""

from __future__ import annotations

import argparse
import json
import random
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import languages
import lingua
import samples
import sources
from cache import Words, kept
from glyphs import Script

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
# The same for the encodings outside the Encoding Standard. A title is too short to tell most of them.
RARE_PLAN: dict[str, tuple[str, int, str]] = {
    "IBM437": ("cp437", 150, "de fr es it sv fi nl"),
    "IBM850": ("cp850", 200, "de fr es pt pt it sv da nb is ca"),
    "IBM852": ("cp852", 100, "pl cs hu sk sl hr ro"),
    "IBM855": ("cp855", 30, "ru bg sr mk"),
    "IBM857": ("cp857", 50, "tr"),
    "IBM860": ("cp860", 20, "pt"),
    "IBM861": ("cp861", 20, "is"),
    "IBM862": ("cp862", 30, "he"),
    "IBM863": ("cp863", 20, "fr"),
    "IBM864": ("cp864", 20, "ar"),
    "IBM865": ("cp865", 20, "da nb"),
    "IBM869": ("cp869", 20, "el"),
    "IBM775": ("cp775", 30, "lt lv et"),
    "CP720": ("cp720", 20, "ar"),
    "CP737": ("cp737", 30, "el"),
    "CP1125": ("cp1125", 20, "uk"),
    "x-mac-greek": ("mac_greek", 20, "el"),
    "x-mac-icelandic": ("mac_iceland", 20, "is fo"),
    "x-mac-ce": ("mac_latin2", 40, "pl cs hu sk lt"),
    "x-mac-turkish": ("mac_turkish", 20, "tr"),
    "KOI8-T": ("koi8_t", 20, "tg"),
    "KZ-1048": ("kz1048", 20, "kk"),
    "PTCP154": ("ptcp154", 20, "kk tg"),
    "Johab": ("johab", 20, "ko"),
    "VISCII": ("viscii", 20, "vi"),
    "TCVN3": ("tcvn", 20, "vi"),
}
ENCODINGS = PLAN | RARE_PLAN
# The small files: how each kind is made, how many to make in each encoding, and in which.
FILES: dict[str, tuple[samples.Maker, int, str]] = {
    "notes": (samples.messages, 20, " ".join(PLAN)),
    "rare-notes": (samples.messages, 40, " ".join(RARE_PLAN)),
    "frames": (samples.framed, 50, "IBM437 IBM437 IBM850 IBM852 IBM857 IBM866 KOI8-R Big5 GBK EUC-KR Shift_JIS UTF-8"),
    "pictures": (samples.picture, 60, "IBM437 IBM866 Big5 Big5 UTF-8"),
    "lists": (samples.letter_list, 40, "windows-1252 windows-1252 windows-1250 ISO-8859-2 windows-1254 windows-1257"),
    "apostrophes": (samples.acute_apostrophes, 200, "windows-1252"),
    "names": (samples.loan_word, 200, "windows-1252"),
}
# The languages of the kinds that do not take their encoding's.
LANGUAGES_OF = {samples.acute_apostrophes: "en en fr it ca", samples.loan_word: "en en id sw tl"}
FORTUNES = {"de": "de", "es": "es", "it": "it", "pt": "br", "pl": "pl", "cs": "cs", "ru": "ru", "bg": "bg", "zh-Hans": "zh"}
# Sentences from the web hold mojibake of their own, which no detector should be asked to keep.
GARBLED = re.compile("[\x80-\x9f\ufffd]|[ÂÃÄÅĂ][\xa0-\xbf‡›ˇŸŤ]|[ďĎ][żŻ]˝|[a-z][»±µ®¿][a-z ]")
MISREAD_LETTERS = "âãæèìïðõøùûýþąľăż"
CRATES = {language.tag: language.lingua for language in languages.LANGUAGES if language.lingua}
CRATES |= {"zh-Hans": "chinese", "th": "thai", "kk": "kazakh", "hi": "hindi", "hy": "armenian", "ka": "georgian"}
CRATES |= {"id": "indonesian", "sw": "swahili", "tl": "tagalog"}
del CRATES["cy"]  # nearly all its accents are garbled
CODECS = {name: codec for name, (codec, _, _) in ENCODINGS.items()}
CODECS |= {"ISO-8859-8": "iso8859_8", "windows-1258": "cp1258", "IBM00858": "cp858", "CP856": "cp856"}


@dataclass(frozen=True)
class Title:
    encoding: str
    data: bytes

    def read_as(self, encoding: str) -> str:
        return self.data.decode(CODECS.get(encoding, "ascii"), "replace")


@kept
def held_back(tag: str) -> Words:
    known = [language for language in languages.LANGUAGES if language.tag == tag]
    return dict.fromkeys(languages.lines(known[0], True) if known else sources.cldr(tag), 1)


@cache
def foreign_letters(tag: str) -> set[str]:
    latin = [one for one in languages.LANGUAGES if one.tag == tag and one.script == Script.LATIN]
    return set(MISREAD_LETTERS) - languages.own_letters(latin[0]) if latin else set()


def is_spelt_in(tag: str, line: str) -> bool:
    return foreign_letters(tag).isdisjoint(line.lower())


@cache
def unseen_lines(tag: str) -> list[str]:
    """Sentences from the web and quotations, else held-back messages, else CLDR for a script the model lacks."""
    if tag == "zh-Hant":
        return [*map(languages.OpenCC("s2tw").convert, lingua.sentences("chinese")), *list(held_back(tag))[::20]]
    if tag not in CRATES:
        return list(held_back(tag))
    quotations = list(sources.fortunes(FORTUNES[tag])) if tag in FORTUNES else []
    found = [*lingua.sentences(CRATES[tag]), *quotations[:: 1 + len(quotations) // 2000]]
    return [line for line in found if not GARBLED.search(line) and is_spelt_in(tag, line)]


def titles(plan: dict[str, tuple[str, int, str]]) -> Iterator[Title]:
    """Runs of text with 2 to 24 non-ASCII bytes, one in twelve of them in capitals."""
    chance = random.Random(1)
    for encoding, (codec, count, tags) in plan.items():
        while count:
            tag = chance.choice(tags.split())
            line = chance.choice(unseen_lines(tag)).translate(str.maketrans("<>", "  "))
            units = list(line) if line.count(" ") * 12 < len(line) else [word + " " for word in line.split()]
            start = chance.randrange(len(units) + 1)
            text = "".join(units[start : start + chance.randint(1, 10)]).strip()
            text = samples.as_typed(text.upper() if chance.random() < 1 / 12 else text, tag, codec)
            data = text.encode(codec, "ignore")
            if data.decode(codec) == text and 2 <= sum(byte > 127 for byte in data) <= 24:
                count -= 1
                yield Title(encoding, b"<title>" + data + b"</title>")


def files(make: samples.Maker, each: int, encodings: str) -> Iterator[Title]:
    """Small files. Half of those in DOS Hebrew and Arabic are in visual order."""
    chance = random.Random(2)
    for encoding in encodings.split():
        (codec, _, tags), count = ENCODINGS[encoding], each
        tags = LANGUAGES_OF.get(make, tags)
        while count:
            tag = chance.choice(tags.split())
            text = samples.as_typed(make(chance, unseen_lines(tag), tag, codec), tag, codec)
            if codec in ("cp862", "cp864") and count % 2:
                text = "\r\n".join(line[::-1] for line in text.splitlines())
            if not (data := text.encode(codec, "ignore")).isascii() and len(data) > 0.98 * len(text):
                count -= 1
                yield Title(encoding, data)


def detect(binary: Path, pages: list[bytes]) -> list[tuple[str, float]]:
    with tempfile.TemporaryDirectory() as folder:
        names = [f"{number}.html" for number in range(len(pages))]
        for name, page in zip(names, pages):
            Path(folder, name).write_bytes(page)
        done = subprocess.run([binary, "detect", "--json", *names], cwd=folder, capture_output=True, check=True)
    return [(row["encoding"], row["confidence"]) for row in map(json.loads, done.stdout.splitlines())]


def excerpts(text: str, found: str) -> str:
    text, found = (one.removeprefix("<title>").removesuffix("</title>") for one in (text, found))
    start = max(0, next((at for at, (a, b) in enumerate(zip(text, found)) if a != b), 0) - 20)
    return f"{text[start : start + 50]!r} / {found[start : start + 50]!r}"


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
                print(f"    {title.encoding} as {answer} {confidence:.2f}: {excerpts(text, found)}")
    right = 100 * sum(right for _, right in outcomes) / len(outcomes)
    sure = sum(confidence >= 0.9 and not right for confidence, right in outcomes)
    print(f"{name:12}{right:6.2f}% of {len(outcomes)}, {sure} sure and wrong; most missed: {misses.most_common(4)}")
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=lambda path: Path(path).resolve())
    parser.add_argument("-v", "--verbose", action="store_true", help="list each miss")
    parser.add_argument("sets", nargs="*", metavar="SET", help=f"titles, labels, rare-titles, {', '.join(FILES)}")
    args = parser.parse_intermixed_args()
    sets = args.sets or ["titles", "labels", "rare-titles", *FILES]
    made = list(titles(PLAN)) if {"titles", "labels"} & set(sets) else []
    guesses = []
    for name in sets:
        if name == "labels":
            measure(args.binary, "honest", [(title, title.encoding) for title in made], args.verbose)
            for lie in ("UTF-8", "windows-1252"):
                cases = [(title, lie) for title in made if title.read_as(lie) != title.read_as(title.encoding)]
                measure(args.binary, f"as {lie[:7]}", cases, False)
        else:
            inputs = made if name == "titles" else titles(RARE_PLAN) if name == "rare-titles" else files(*FILES[name])
            outcomes = measure(args.binary, name, [(title, "") for title in inputs], args.verbose)
            guesses += outcomes if name == "titles" else []
    for low, high in [(0, 0.6), (0.6, 0.8), (0.8, 0.9), (0.9, 0.99), (0.99, 1.01)]:
        if band := [(confidence, right) for confidence, right in guesses if low <= confidence < high]:
            claimed, right = (sum(column) / len(band) for column in zip(*band))
            print(f"confidence from {low:4}: {len(band):5} titles, mean {claimed:.3f}, right {right:.3f}")


if __name__ == "__main__":
    main()
