"""Prints the licences of the crates that are linked into a package, as their authors wrote them.

    python .ci/licences.py TRIPLE FOLDER...

Each folder holds the manifest of a program or a library in the package.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)

HEADING = """\
This package holds compiled code of Rust's standard library (copyright The Rust Project
Contributors, MIT OR Apache-2.0), and of the crates below. Their notices follow the list.
"""


def cargo(folder: str, *arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=folder, encoding="utf-8")


def linked_crates(triple: str, folder: str) -> Iterator[dict[str, Any]]:
    """Cargo's metadata of each crate that a folder's package links, but for unbake's own."""
    # `cargo metadata` alone would count what only tests and build scripts use.
    tree = cargo(folder, "tree", "--target", triple, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(cargo(folder, "metadata", "--format-version", "1", "--filter-platform", triple))
    for crate in metadata["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            yield crate


def notices(crate: dict[str, Any]) -> list[str]:
    """The text of each licence file of a crate."""
    found = (path for path in Path(crate["manifest_path"]).parent.iterdir() if LICENCE_FILE.match(path.name))
    files = sorted(file for path in found for file in (path, *path.rglob("*")) if file.is_file())
    return [file.read_text("utf-8").strip("\n") for file in files]


def main(triple: str, *folders: str) -> None:
    crates = {f"{c['name']} {c['version']}": c for folder in folders for c in linked_crates(triple, folder)}
    lines = [HEADING]
    holders: defaultdict[str, list[str]] = defaultdict(list)
    for name, crate in sorted(crates.items()):
        lines.append(f"{name}: {crate['license']}")
        if not (texts := notices(crate)):
            lines[-1] += f" (it has no licence file; by {', '.join(crate['authors'])}; see {crate['repository']})"
        for text in texts:
            holders[text].append(name)
    for text, names in holders.items():
        lines += ["", "=" * 80, *names, "=" * 80, "", text]
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
