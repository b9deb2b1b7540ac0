"""Measures the accuracy and the speed of unbake and other detectors on folders of labelled pages.

    pip install ./bindings/python -r benches/peers/requirements.txt
    python benches/peers/measure.py FOLDER... --json docs/peers.json

Each folder has a manifest.tsv with the columns `path` and `encoding`. An answer is right if it gives
exactly the text that the true label does. Time is for the undeclared pages. CED is measured too if
cmake is on the path.
"""

from __future__ import annotations

import argparse
import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import TypedDict

import cchardet
import chardet
import chardetng_py
import charset_normalizer
import unbake
from pages import CONDITIONS, Page, load

TIMED = "undeclared"
# A fast detector is run again for this long, and its best round counts.
SECONDS_TO_REPEAT = 2

Answers = tuple[Sequence[str | None], float]
Detector = Callable[[list[Page], bool], Answers]


class Figures(TypedDict):
    percent_right: dict[str, float]
    microseconds: float


def in_python(detect: Callable[[bytes], str | None], pages: list[Page], timed: bool) -> Answers:
    rounds: list[float] = []
    while not rounds or (timed and sum(rounds) < SECONDS_TO_REPEAT):
        start = time.process_time()
        answers = [detect(page.data) for page in pages]
        rounds.append(time.process_time() - start)
    return answers, min(rounds)


def ced(pages: list[Page], timed: bool) -> Answers:
    manifest = Path(__file__).resolve().parent / "ced/Cargo.toml"
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, str(number)) for number in range(len(pages))]
        for path, page in zip(paths, pages, strict=True):
            path.write_bytes(page.data)
        cargo = ["cargo", "run", "--quiet", "--release", f"--manifest-path={manifest}", "--"]
        seconds, ours, *answers = subprocess.check_output([*cargo, *paths], text=True).splitlines()
    if timed:
        print(f"In Rust, unbake is {float(seconds) / float(ours):.2f} times as fast as CED.")
    return answers, float(seconds)


def normalizer(data: bytes) -> str | None:
    best = charset_normalizer.from_bytes(data).best()
    return best.encoding if best else None


def detectors() -> dict[str, Detector]:
    packages: dict[str, Callable[[bytes], str | None]] = {
        "unbake": lambda data: unbake.detect(data).encoding,
        "chardet": lambda data: chardet.detect(data)["encoding"],
        "charset-normalizer": normalizer,
        "faust-cchardet": lambda data: cchardet.detect(data)["encoding"],
        "chardetng-py": lambda data: chardetng_py.detect(data, allow_utf8=True),
    }
    found: dict[str, Detector] = {
        f"{name} {version(name)}": partial(in_python, each) for name, each in packages.items()
    }
    if shutil.which("cmake"):
        found["CED"] = ced
    return found


def measure(detector: Detector, conditions: dict[str, list[Page]]) -> Figures:
    figures = Figures(percent_right={}, microseconds=0)
    for name, pages in conditions.items():
        answers, seconds = detector(pages, name == TIMED)
        right = sum(page.is_read_right_by(answer) for page, answer in zip(pages, answers, strict=True))
        figures["percent_right"][name] = round(100 * right / len(pages), 1)
        if name == TIMED:
            figures["microseconds"] = round(1e6 * seconds / len(pages), 1)
    return figures


def print_table(conditions: dict[str, list[Page]], results: dict[str, Figures]) -> None:
    heads = ["detector", *(f"{name} ({len(pages)})" for name, pages in conditions.items()), "µs a page"]
    rows = [heads, ["---"] * len(heads)]
    for name, each in results.items():
        rows.append([name, *map(str, each["percent_right"].values()), str(each["microseconds"])])
    for row in rows:
        print(f"| {' | '.join(row)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--json", type=Path, help="save the figures here, for plot.py")
    args = parser.parse_args()

    saved = []
    for folder in args.folders:
        pages = load(folder)
        made = {name: [case for page in pages for case in make(page)] for name, make in CONDITIONS.items()}
        conditions = {name: cases for name, cases in made.items() if cases}
        print(f"\n{folder}")
        results = {name: measure(detector, conditions) for name, detector in detectors().items()}
        print_table(conditions, results)
        saved.append({"pages": len(pages), "detectors": results})
    if args.json:
        args.json.write_text(json.dumps(saved, indent=2) + "\n")


if __name__ == "__main__":
    main()
