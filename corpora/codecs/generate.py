"""Writes the tables and the digests under `src/codec`, from Python's codecs and glibc's iconv.

With `--check` it writes nothing, and fails if a file differs from what it would write.
"""

import codecs
import re
import sys
from pathlib import Path

from digests import digests
from tables import tables

CODEC = Path(__file__).resolve().parents[2] / "src/codec"


def main() -> int:
    files = {CODEC / "tables" / name: content for name, content in tables().items()}
    files[CODEC / "tests/digests.tsv"] = digests()
    for codec in re.findall(r'\.python\("(.*?)"\)', (CODEC / "table.rs").read_text("utf-8")):
        codecs.lookup(codec)
    stale = [path for path in files if not path.exists() or path.read_bytes() != files[path]]
    if "--check" in sys.argv[1:]:
        for path in stale:
            print(f"{path} differs from the references", file=sys.stderr)
        return int(bool(stale))
    for path in stale:
        path.write_bytes(files[path])
    return 0


if __name__ == "__main__":
    sys.exit(main())
