"""Labelled pages, and the harder conditions that are made from them."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import unbake

LABEL = re.compile(rb"""(?:charset|encoding)(\s*=\s*["']?)[\w.:-]+""", re.IGNORECASE)
TITLE_BYTES = range(4, 25)


@dataclass(frozen=True)
class Page:
    data: bytes
    encoding: str

    def read_as(self, name: str | None) -> str | None:
        """Reads as a browser would, so that no detector loses on a name: ISO-8859-1 is windows-1252."""
        if name is None:
            return None
        with suppress(LookupError):
            return unbake.decode(self.data, encoding=name).text
        with suppress(LookupError):
            return self.data.decode(name, "replace").lstrip("\ufeff")
        return None

    def is_read_right_by(self, name: str | None) -> bool:
        return self.read_as(name) == self.read_as(self.encoding)


def load(folder: Path) -> list[Page]:
    """Reads the pages that the folder's manifest.tsv lists, by its columns `path` and `encoding`."""
    with (folder / "manifest.tsv").open(encoding="utf-8", newline="") as manifest:
        rows = list(csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE))
    pages = [Page((folder / row["path"]).read_bytes(), row["encoding"]) for row in rows]
    if unknown := {page.encoding for page in pages if page.read_as(page.encoding) is None}:
        raise SystemExit(f"{folder}: unknown encodings in the manifest: {', '.join(sorted(unknown))}")
    return pages


def as_found(page: Page) -> Iterator[Page]:
    yield page


def undeclared(page: Page) -> Iterator[Page]:
    if page.read_as(page.encoding) and not page.encoding.upper().startswith(("UTF-16", "UTF-32")):
        yield replace(page, data=LABEL.sub(rb"name\1none", page.data.removeprefix(b"\xef\xbb\xbf")))


def mislabelled(page: Page) -> Iterator[Page]:
    """The page under each of the two labels that servers and editors give when nobody chose."""
    for bare in undeclared(page):
        for label in ("utf-8", "iso-8859-1"):
            if not bare.is_read_right_by(label):
                yield replace(bare, data=f"<meta charset={label}>".encode() + bare.data)


def titles(page: Page) -> Iterator[Page]:
    """The first three short runs of text in a page that is not in Unicode."""
    if not page.encoding.upper().startswith(("UTF-", "ISO-2022")):
        runs = dict.fromkeys(run.strip() for run in re.findall(rb"(?<=[>\n])[^<>=\r\n]{4,200}(?=[<\r\n])", page.data))
        short = (run for run in runs if sum(byte > 0x7F for byte in run) in TITLE_BYTES)
        made = (replace(page, data=b"<title>%b</title>" % run) for run in short)
        yield from [title for title in made if non_ascii_letters(title) >= 2][:3]


def non_ascii_letters(page: Page) -> int:
    return sum(char.isalpha() and not char.isascii() for char in page.read_as(page.encoding) or "")


CONDITIONS: dict[str, Callable[[Page], Iterator[Page]]] = {
    "as found": as_found,
    "undeclared": undeclared,
    "wrong label": mislabelled,
    "short title": titles,
}
