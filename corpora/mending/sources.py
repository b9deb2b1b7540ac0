"""Lines of sound text from the gettext catalogues, manual pages and fortunes of a Debian system."""

from __future__ import annotations

import gzip
import re
import struct
from collections.abc import Iterator
from pathlib import Path

# What the sources themselves have garbled, as far as a pattern can tell.
FLAWED = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffd\u2028\u2029\ufeff]|[ÂÃ][\xa0-\xbf]|â€")


def messages(catalogue: bytes) -> Iterator[bytes]:
    order = "<" if catalogue.startswith(b"\xde\x12") else ">"
    count, _, table = struct.unpack_from(order + "3I", catalogue, 8)
    for length, start in struct.iter_unpack(order + "2I", catalogue[table : table + 8 * count]):
        yield from catalogue[start : start + length].split(b"\0")


def documents(root: Path) -> Iterator[tuple[str, bytes]]:
    """Each text under `root`, with the name of its language's folder."""
    for path in sorted(root.glob("usr/share/locale/*/LC_MESSAGES/*.mo")):
        yield path.parts[-3], b"\n".join(messages(path.read_bytes()))
    for path in sorted(root.glob("usr/share/man/*/man?/*.gz")):
        if path.is_file():
            yield path.parts[-3], gzip.decompress(path.read_bytes())
    for path in sorted(root.glob("usr/share/games/fortunes/**/*")):
        if path.is_file() and not path.is_symlink() and path.suffix != ".dat":
            yield f"fortunes-{path.parent.name}", path.read_bytes()


def lines_by_language(roots: list[Path]) -> dict[str, list[str]]:
    """The distinct lines that are not plain ASCII."""
    found: dict[str, dict[str, None]] = {}
    for language, document in (document for root in roots for document in documents(root)):
        lines = (line.strip(" \t\r") for line in document.decode(errors="replace").split("\n"))
        sound = (line for line in lines if not line.isascii() and not FLAWED.search(line))
        found.setdefault(language, {}).update(dict.fromkeys(sound))
    return {language: list(lines) for language, lines in found.items() if lines}
