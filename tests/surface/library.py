#!/usr/bin/env python3
"""Compares the library's public items with library.txt, so that none changes by accident.

Each line there names an item and the feature that gives it. A line that changes or goes is a break,
and needs its upgrade step in the changelog.

rustdoc's JSON changes from one Rust to the next, so put `.ci/toolchain` first on the path.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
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


def items(feature: str) -> set[str]:
    features = [] if feature == NO_FEATURE else ["--features", feature]
    cargo = ["cargo", "rustdoc", "--quiet", "--lib", "--target-dir", str(TARGET), "--no-default-features"]
    output = TARGET / "doc/unbake.json"
    output.unlink(missing_ok=True)
    subprocess.run(
        [*cargo, *features, "-Zunstable-options", "--output-format=json"],
        cwd=ROOT,
        env=os.environ | {"RUSTC_BOOTSTRAP": "1"},
        check=True,
    )
    return Crate(json.loads(output.read_bytes())).lines()


def surface() -> Surface:
    features = tomllib.loads((ROOT / "Cargo.toml").read_text())["features"].keys() - {"cli", "default"}
    pairs = [",".join(pair) for pair in PAIRS if features.issuperset(pair)]
    return {feature: items(feature) for feature in [NO_FEATURE, *sorted(features), *pairs]}


def listing(found: Surface) -> set[str]:
    """Each item under the first feature that gives it, from the smallest feature up."""
    smallest_first = sorted(found, key=lambda feature: len(found[feature]))
    owners = {item: feature for feature in reversed(smallest_first) for item in found[feature]}
    return {f"{feature}\t{item}" for item, feature in owners.items()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--bless", action="store_true", help="record changes that are meant")
    args = parser.parse_args()

    found = listing(surface())
    if args.bless:
        lines = sorted(found, key=lambda line: line.split("\t")[::-1])
        LISTING.write_text("".join(f"{line}\n" for line in lines))
    listed = set(LISTING.read_text().splitlines())
    if found != listed:
        print("Gone:", *sorted(listed - found), "New:", *sorted(found - listed), sep="\n")
        print("If that is meant, run this with --bless.")
        return 1
    print(f"The library has the {len(listed)} items that are listed.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
