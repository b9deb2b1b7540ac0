#!/usr/bin/env python3
"""Compares the library's public items with library.txt, so that a break cannot land unseen.

A line there is a promise: it may never change or go. It names the feature that gives the item, and
the item may come to need less than that, never more.

rustdoc's JSON changes from one Rust to the next, so put `.ci/toolchain` first on the path.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from rustdoc import Crate

ROOT = Path(__file__).resolve().parents[2]
LISTING = ROOT / "tests/surface/library.txt"
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "surface"
NO_FEATURE = "-"
# Features that give more together than each does alone.
PAIRS = [("http", "serde"), ("serde", "warc")]

# For each feature, the items that the library has with it alone.
Surface = dict[str, set[str]]


def items(source: Path, feature: str) -> set[str]:
    features = [] if feature == NO_FEATURE else ["--features", feature]
    cargo = ["cargo", "rustdoc", "--quiet", "--lib", "--target-dir", str(TARGET), "--no-default-features"]
    output = TARGET / "doc/unbake.json"
    output.unlink(missing_ok=True)
    subprocess.run(
        [*cargo, *features, "-Zunstable-options", "--output-format=json"],
        cwd=source,
        env=os.environ | {"RUSTC_BOOTSTRAP": "1"},
        check=True,
    )
    return Crate(json.loads(output.read_bytes())).lines()


def surface(source: Path) -> Surface:
    features = tomllib.loads((source / "Cargo.toml").read_text())["features"].keys() - {"cli", "default"}
    pairs = [",".join(pair) for pair in PAIRS if features.issuperset(pair)]
    return {feature: items(source, feature) for feature in [NO_FEATURE, *sorted(features), *pairs]}


def surface_at(commit: str) -> Surface:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-xm"], input=archive, cwd=folder, check=True)
        return surface(Path(folder))


def listing(found: Surface) -> set[str]:
    """Each item under the first feature that gives it, from the smallest feature up."""
    smallest_first = sorted(found, key=lambda feature: len(found[feature]))
    owners = {item: feature for feature in reversed(smallest_first) for item in found[feature]}
    return {f"{feature}\t{item}" for item, feature in owners.items()}


def broken(promises: set[str], found: Surface) -> list[str]:
    pairs = (promise.split("\t") for promise in sorted(promises))
    return [f"{feature}\t{item}" for feature, item in pairs if item not in found.get(feature, ())]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--bless", action="store_true", help="promise the additions for good")
    parser.add_argument("--release", metavar="COMMIT", help="also hold the library to all that COMMIT had")
    args = parser.parse_args()

    listed = set(LISTING.read_text().splitlines())
    released = listing(surface_at(args.release)) if args.release else set()
    found = surface(ROOT)
    if gone := broken(listed | released, found):
        print("Promised, and now changed or gone:", *gone, sep="\n")
        return 1
    if args.bless:
        lines = sorted(listing(found), key=lambda line: line.split("\t")[::-1])
        LISTING.write_text("".join(f"{line}\n" for line in lines))
    elif new := sorted(listing(found) - listed):
        print("Public, and not listed; --bless promises them for good:", *new, sep="\n")
        return 1
    print(f"The library keeps all {len(listed | released)} promises.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
