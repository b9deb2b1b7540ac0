"""The real text that the development set is made of. The model is trained on none of it."""

from __future__ import annotations

import ast
import gzip
import re
import struct
import unicodedata
from functools import cache
from pathlib import Path

import lingua
import sources

# Debian 12 packages.
VERSIONS = {
    "ckeditor3": "3.6.6.1+dfsg-7",
    "dokuwiki": "0.0.20220731.a-2",
    "emacs-el": "1:28.2+1-15+deb12u4",
    "fortunes-bg": "1.4",
    "fortunes-br": "20220821",
    "fortunes-cs": "2.0.9-1.1",
    "fortunes-de": "0.35-1",
    "fortunes-es": "1.36",
    "fortunes-it": "1.99-4.1",
    "fortunes-pl": "0.0.20130525-3",
    "fortunes-ru": "1.52-3.1",
    "fortunes-zh": "2.98",
    "fpc-source-3.2.2": "3.2.2+dfsg-20",
    "iso-codes": "4.15.0-1",
    "klavaro": "3.11-1+b1",
    "libeigen3-dev": "3.4.0-4",
    "libglib2.0-data": "2.74.6-2+deb12u9",
    "libgtk2.0-common": "2.24.33-2+deb12u1",
    "libjs-moment": "2.29.4+ds-1",
    "maxima-share": "5.46.0-11",
    "perl-modules-5.36": "5.36.0-7+deb12u3",
    "python3-fake-factory": "0.9.3-2",
    "tcllib": "1.21+dfsg-1",
    "vim-runtime": "2:9.0.1378-2+deb12u2",
}
sources.DEBIAN_VERSIONS.update(VERSIONS)

PROGRAMS = [
    "emacs-el",
    "fpc-source-3.2.2",
    "libeigen3-dev",
    "maxima-share",
    "perl-modules-5.36",
    "tcllib",
    "vim-runtime",
]
SOURCE_SUFFIXES = {".el", ".h", ".inc", ".lisp", ".mac", ".pas", ".pm", ".pp", ".tcl", ".txt", ".vim"}
FORTUNES = {"pt": "br", "zh_CN": "zh"} | {name: name for name in ["bg", "cs", "de", "es", "it", "pl", "ru"]}
LINGUA = (
    "en:english de:german fr:french es:spanish pt:portuguese it:italian nl:dutch da:danish nb:bokmal sv:swedish "
    "fi:finnish is:icelandic ca:catalan lv:latvian lt:lithuanian pl:polish cs:czech sk:slovak hu:hungarian sl:slovene "
    "ro:romanian tr:turkish vi:vietnamese hr:croatian et:estonian ga:irish eo:esperanto sq:albanian ru:russian "
    "uk:ukrainian bg:bulgarian mk:macedonian sr:serbian be:belarusian kk:kazakh el:greek he:hebrew ar:arabic "
    "fa:persian th:thai ja:japanese zh_TW:chinese ko:korean"
)
CRATES = dict(pair.split(":") for pair in LINGUA.split())
# Text from the web holds mojibake of its own, which no detector should be asked to keep.
GARBLED = re.compile("[\x00-\x08\x80-\x9f\ufffd]|[ÂÃÄÅĂ][\xa0-\xbf‡›ˇŸŤ]|[ďĎ][żŻ]˝|[a-z][»±µ®¿¹³][a-z ]|â€")
# Letters that stand for others where a page was read in the wrong code page.
MISREAD_LETTERS = set("âãæèêìïðñõøùûýþąľăż")


def share(package: str) -> Path:
    return sources.debian(package) / "usr/share"


def is_sound(text: str) -> bool:
    return not GARBLED.search(text) and unicodedata.is_normalized("NFC", text)


def translations(package: str, locale: str) -> list[str]:
    """The lines of a package's gettext catalogues."""
    lines: set[str] = set()
    for path in (share(package) / "locale" / locale).glob("*/*.mo"):
        data = path.read_bytes()
        count, _, table = struct.unpack_from("<III", data, 8)
        for index in range(1, count):  # entry 0 is the catalogue's header
            length, start = struct.unpack_from("<II", data, table + 8 * index)
            lines.update(re.split("[\0\n]", data[start : start + length].decode(errors="replace")))
    return sorted(line for line in lines if line.strip() and is_sound(line))


def messages(locale: str) -> list[str]:
    return translations("libglib2.0-data", locale) + translations("libgtk2.0-common", locale)


def places(locale: str) -> list[str]:
    """The names of countries, regions, languages and currencies."""
    return translations("iso-codes", locale)


def prose(locale: str) -> list[str]:
    """Sentences from the web, and quotations."""
    if locale not in CRATES and locale not in FORTUNES:
        return []
    quotations = list(sources.fortunes(FORTUNES[locale])) if locale in FORTUNES else []
    found = [
        *(lingua.sentences(CRATES[locale]) if locale in CRATES else []),
        *quotations[:: 1 + len(quotations) // 3000],
    ]
    # English has no accents of its own, and takes its names from everywhere.
    foreign = set() if locale == "en" else MISREAD_LETTERS - sources.alphabet(locale.split("_")[0])
    return [line.strip() for line in found if len(line) > 8 and is_sound(line) and foreign.isdisjoint(line.lower())]


def people(locale: str) -> list[str]:
    """First names and surnames."""
    folder = sources.debian("python3-fake-factory") / "usr/lib/python3/dist-packages/faker/providers/person"
    pattern = {"da": "dk_DK", "nb": "no_NO"}.get(locale, locale if "_" in locale else f"{locale}_*")
    nodes = (node for path in folder.glob(f"{pattern}/__init__.py") for node in ast.walk(ast.parse(path.read_bytes())))
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    # The Chinese ones come in Latin letters too.
    return sorted(
        text for text in texts if text.isalpha() and is_sound(text) and not (text.isascii() and "_" in locale)
    )


def language_files(locale: str) -> list[str]:
    """The files in which programs in PHP and JavaScript keep their messages."""
    name = {"zh_CN": "zh-cn", "zh_TW": "zh-tw"}.get(locale, locale)
    paths = [
        *share("dokuwiki").glob(f"dokuwiki/inc/lang/{name.removesuffix('-cn')}/*"),
        *share("ckeditor3").glob(f"javascript/ckeditor3/_source/lang/{name}.js"),
        *share("libjs-moment").glob(f"javascript/moment/locale/{name}.js"),
    ]
    texts = (path.read_text("utf-8-sig", "replace") for path in sorted(paths) if path.is_file())
    return [text for text in texts if not text.isascii() and is_sound(text)]


@cache
def programs() -> list[str]:
    """Source files in ASCII or UTF-8: all that go beyond ASCII, and some of the rest."""
    texts = []
    paths = (path for package in PROGRAMS for path in sorted(sources.debian(package).rglob("*")))
    for index, path in enumerate(paths):
        if Path(path.name.removesuffix(".gz")).suffix in SOURCE_SUFFIXES and path.is_file() and not path.is_symlink():
            data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
            if index % 10 == 0 or not data.isascii():
                texts.append(data.decode("utf-8-sig", "replace")[:60_000])
    return [text for text in texts if is_sound(text) and not re.search("[\x0e-\x1f]|~{|(?i:coding|charset)[:= ]", text)]


@cache
def keyboards() -> list[list[str]]:
    """The four rows of each layout, and then the same with the shift key."""
    return [path.read_text("utf-8").splitlines()[:8] for path in sorted(share("klavaro").glob("klavaro/*.kbd"))]
