"""Fetches the openly licensed text that the model learns from, and reads it as lines or word counts."""

from __future__ import annotations

import re
import struct
import subprocess
import zipfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from cache import CACHE

PYPI = CACHE / "pypi"

# Debian 12 packages, by the start of their names.
DEBIAN_VERSIONS = {
    "libreoffice-": "4:7.4.7-1+deb12u14",
    "firefox-esr-l10n-": "140.12.0esr-1~deb12u1",
    "unicode-cldr-core": "41-0.1",
    "tesseract-ocr-": "1:4.1.0-2",
    "python3-jieba": "0.42.1-3",
}


def debian(package: str) -> Path:
    """The folder that holds the package's files, fetched on first use."""
    version = next((v for name, v in DEBIAN_VERSIONS.items() if package.startswith(name)), None)
    wanted = f"{package}={version}" if version else package
    folder = CACHE / "debian" / package
    if not (folder / "usr").exists():
        folder.mkdir(parents=True, exist_ok=True)
        done = subprocess.run(["apt-get", "download", wanted], cwd=folder, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(f"cannot fetch {wanted}: {done.stderr.strip()}")
        [archive] = folder.glob("*.deb")
        subprocess.run(["dpkg-deb", "-x", archive, folder], check=True)
        archive.unlink()
    return folder


def libreoffice(locale: str) -> Iterator[str]:
    """The translations in LibreOffice's gettext catalogues."""
    for path in sorted(debian(f"libreoffice-l10n-{locale}").rglob("*.mo")):
        data = path.read_bytes()
        count, _, table = struct.unpack_from("<III", data, 8)
        for index in range(1, count):  # entry 0 is the catalogue's header
            length, start = struct.unpack_from("<II", data, table + 8 * index)
            yield from re.split("[\0\n]", re.sub("[~_]", "", data[start : start + length].decode()))


def libreoffice_help(locale: str) -> Iterator[str]:
    """The paragraphs of LibreOffice's manual."""
    for path in sorted(debian(f"libreoffice-help-{locale}").rglob("*.html")):
        for paragraph in re.findall(r"<p\b[^>]*>(.*?)</p>", path.read_text("utf-8"), re.S):
            yield re.sub(r"<[^>]*>|&\w+;", "", paragraph)


def firefox(locale: str) -> Iterator[str]:
    """The messages in a Firefox language pack."""
    for path in sorted(debian(f"firefox-esr-l10n-{locale}").rglob("*.xpi")):
        with zipfile.ZipFile(path) as pack:
            for name in sorted(pack.namelist()):
                if name.endswith((".ftl", ".properties")):
                    for message in re.findall(r"(?m)^[ .\w-]+=(.+)$", pack.read(name).decode()):
                        yield re.sub(r"\{[^}]*\}|<[^>]*>|%\S+", "", message)


def cldr(locale: str) -> Iterator[str]:
    """CLDR's names of places, dates, units and emoji: everyday words in small languages."""
    common = debian("unicode-cldr-core") / "usr/share/unicode/cldr/common"
    for path in (common / part / f"{locale}.xml" for part in ("main", "annotations")):
        if path.exists():
            for tag, text in re.findall(r"<(\w+)[^>]*>([^<>\n]+)</", path.read_text("utf-8")):
                if tag != "exemplarCharacters":
                    yield from re.sub(r"\{\d\}|&\w+;|↑", "", text).split("|")


def alphabet(locale: str) -> set[str]:
    """The letters that CLDR gives as a language's own, in lower case."""
    locale = "no" if locale in ("nb", "nn") else locale
    path = debian("unicode-cldr-core") / f"usr/share/unicode/cldr/common/main/{locale}.xml"
    [letters] = re.findall(r"<exemplarCharacters>\[(.*)\]<", path.read_text("utf-8"))
    return set(re.sub(r"\\u\w{4}|[ {}\\-]", "", letters))


@cache
def letters_in_use() -> set[str]:
    """The letters that CLDR gives for any language, as its own or as met in its texts."""
    paths = (debian("unicode-cldr-core") / "usr/share/unicode/cldr/common/main").glob("*.xml")
    sets = (re.findall(r"<exemplarCharacters[^>]*>\[(.*)\]<", path.read_text("utf-8")) for path in paths)
    return {letter for found in sets for letters in found for letter in letters}


def fortunes(locale: str) -> Iterator[str]:
    """Quotations and proverbs. They are never trained on, so they can stand in for unseen prose."""
    for path in sorted((debian(f"fortunes-{locale}") / "usr/share/games").rglob("*")):
        if path.is_file() and not path.is_symlink() and path.suffix != ".dat":
            yield from re.sub(r"\x1b\[[\d;]*m", "", path.read_text("utf-8", "replace")).splitlines()


def jieba() -> dict[str, float]:
    """Counts of the commoner words in the dictionary of the Chinese word cutter jieba."""
    rows = (debian("python3-jieba") / "usr/lib/python3/dist-packages/jieba/dict.txt").read_text("utf-8").splitlines()
    return {word: float(count) for word, count, _ in map(str.split, rows) if int(count) >= 10}


def thai_national_corpus() -> dict[str, float]:
    """Word counts of the Thai National Corpus."""
    rows = (PYPI / "pythainlp/corpus/tnc_freq.txt").read_text("utf-8").splitlines()
    return {word: float(count) for word, count in (row.split("\t") for row in rows)}
