"""Sound text from the packages in `packages.txt`, as whole files and as lines, in two parts.

Repair is tuned on the part `tuning`. The part `held-out` is only for measuring: do not look at its misses.
"""

from __future__ import annotations

import gzip
import json
import re
import struct
import subprocess
import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
CACHE = HERE / ".cache"
PARTS = ("tuning", "held-out")

# No package weighs more than this in a part, and no file more than this.
MOST_FILES, MOST_LINES = 500, 120_000
MOST_CHARS_OF_FILE, MOST_LINES_OF_FILE = 100_000, 4_000
# What the sources themselves have garbled, as far as a pattern can tell. It asks for a lower-case letter beside
# `Ã©`, so that the tables of characters stay in.
FLAWED = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffd\u2028\u2029\ufeff]|[a-z][ÂÃ][\xa0-\xbf]|[ÂÃ][\xa0-\xbf][a-z]|â€"
)

Files = dict[str, str]  # each text by its package and path


def fetch(registry: str, package: str) -> Path:
    """The package's files as a tar archive, fetched on first use."""
    archive = CACHE / (re.split("[=@]", package)[0] + ".tar")
    if not archive.exists():
        CACHE.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=CACHE) as folder:
            command = ["apt-get", "download"] if registry == "debian" else ["npm", "pack"]
            subprocess.run([*command, package], cwd=folder, check=True, capture_output=True)
            [packed] = Path(folder).iterdir()
            unpack = ["dpkg-deb", "--fsys-tarfile"] if registry == "debian" else ["gzip", "-dc"]
            archive.write_bytes(subprocess.check_output([*unpack, str(packed)]))
    return archive


def messages(catalogue: bytes) -> Iterator[bytes]:
    order = "<" if catalogue.startswith(b"\xde\x12") else ">"
    count, _, table = struct.unpack_from(order + "3I", catalogue, 8)
    for length, start in struct.iter_unpack(order + "2I", catalogue[table : table + 8 * count]):
        yield from catalogue[start : start + length].split(b"\0")


def texts(archive: Path) -> Iterator[tuple[str, str]]:
    """The files that are UTF-8 and not plain ASCII, without their flawed lines."""
    with tarfile.open(archive) as members:
        for member in members:
            is_wanted = member.isfile() and not re.search(r"/share/doc/|\.(agdai|vo|glob|png|ogg|so)$", member.name)
            if not (file := members.extractfile(member) if is_wanted else None):
                continue
            data = file.read()
            data = gzip.decompress(data) if member.name.endswith((".gz", ".dz")) else data
            data = b"\n".join(messages(data)) if member.name.endswith(".mo") else data
            try:
                lines = [] if data.isascii() else data.decode().replace("\r", "").split("\n")
            except UnicodeError:
                continue
            if not (text := "\n".join(line for line in lines if not FLAWED.search(line))).isascii():
                yield member.name.removeprefix("./"), text


def part_of(path: str) -> str:
    """Files that are named for one language fall in one part, whichever package they are in."""
    language = re.search(r"/(?:locale|lang)/([^/]+)/", path)
    name = re.split("[-_@.]", language[1] if language else Path(path).name)[0]
    return PARTS[zlib.crc32(name.encode()) % 2]


def sample(archive: Path, part: str, found: list[tuple[str, str]]) -> tuple[Files, list[str]]:
    """Some of a package's files, each cut at a line end if it is long; and some lines from all of them."""
    random = Random(archive.stem)
    found = [(path, text) for path, text in found if part_of(path) == part]
    files, lines = Files(), dict[str, None]()
    for path, text in random.sample(found, min(MOST_FILES, len(found))):
        start = text.rfind("\n", 0, random.randrange(max(1, len(text) - MOST_CHARS_OF_FILE))) + 1
        end = text.find("\n", start + MOST_CHARS_OF_FILE)
        files[f"{archive.stem}/{path}"] = text[start : end if end > 0 else None]
    for _, text in found:
        own = [line.strip(" \t") for line in text.split("\n") if not line.isascii()]
        lines.update(dict.fromkeys(random.sample(own, min(MOST_LINES_OF_FILE, len(own)))))
    return files, random.sample(list(lines), min(MOST_LINES, len(lines)))


def load(part: str) -> tuple[Files, dict[str, list[str]]]:
    """The files of a part, and its lines by package. Delete `.cache/*.json` after changing how they are chosen."""
    files, lines = Files(), dict[str, list[str]]()
    for row in (HERE / "packages.txt").read_text("utf-8").splitlines():
        if row and not row.startswith("#"):
            archive = fetch(*row.split())
            if not archive.with_suffix(".json").exists():
                found = list(texts(archive))
                samples = {name: sample(archive, name, found) for name in PARTS}
                archive.with_suffix(".json").write_text(json.dumps(samples, ensure_ascii=False), "utf-8")
            some_files, lines[archive.stem] = json.loads(archive.with_suffix(".json").read_text("utf-8"))[part]
            files |= some_files
    return files, lines
