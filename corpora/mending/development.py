"""Scores repair and the gate: `sound` counts the harm to sound text, and `damage` what is mended of garbled lines."""

from __future__ import annotations

import argparse
import subprocess
from collections import Counter
from importlib import import_module
from pathlib import Path
from random import Random

from damage import DAMAGES, Case
from sources import PARTS, load

# No package weighs more than this many lines among those that are garbled.
LINES_OF_A_PACKAGE = 5000
# Tables and formulas are for harm. Garbled text is mostly prose.
PROSE = ("mediawiki", "dokuwiki", "iso-codes", "libgtk", "tuxpaint", "udhr", "fortunes", "manpages")


def repaired(program: Path, texts: list[str], end: str = "\n") -> list[tuple[str, str]]:
    """Each text as repair leaves it, after the gate's verdict on that."""
    given = "".join(text + end for text in texts).encode()
    command = [str(program), *(["-z"] if end == "\0" else [])]
    answers = subprocess.run(command, input=given, capture_output=True, check=True).stdout.decode().split(end)
    return [(verdict, text) for verdict, _, text in (answer.partition("\t") for answer in answers[:-1])]


def first_change(before: str, after: str) -> str:
    at = next((at for at, (old, new) in enumerate(zip(before, after, strict=False)) if old != new), 0)
    start = max(0, at - 20)
    return f"{before[start : at + 20]!r} became {after[start : at + 20]!r}"


def sound(program: Path, part: str, with_ftfy: bool, shown: int) -> None:
    files, by_package = load(part)
    lines = list(dict.fromkeys(line for lines in by_package.values() for line in lines))
    for name, texts, end in (("lines", lines, "\n"), ("files", list(files.values()), "\0")):
        answers = repaired(program, texts, end)
        results = {"unbake": [text for _, text in answers]}
        if with_ftfy:
            results["ftfy"] = list(map(import_module("ftfy").fix_encoding, texts))
        print(f"{len(texts)} {name}; verdicts: {dict(Counter(verdict for verdict, _ in answers))}")
        for tool, outputs in results.items():
            changes = [first_change(old, new) for old, new in zip(texts, outputs, strict=True) if old != new]
            print(f"  {tool} changes {len(changes)}", *changes[:shown], sep="\n    ", flush=True)


def outcome(case: Case, verdict: str, text: str) -> str:
    garbled, right = case
    if text == right:
        return "right"
    return "flagged" if verdict not in ("clean", "empty") else "left" if text == garbled else "wrong"


def score(name: str, cases: list[Case], program: Path, shown: int) -> None:
    answers = repaired(program, [garbled for garbled, _ in cases])
    found = [(outcome(case, *answer), case, answer[1]) for case, answer in zip(cases, answers, strict=True)]
    counts = Counter(result for result, _, _ in found)
    others = ", ".join(f"{count} {result}" for result, count in sorted(counts.items()) if result != "right")
    print(f"{name:32}{100 * counts['right'] / len(cases):6.1f}% of {len(cases)}  {others}", flush=True)
    misses = [miss for miss in found if miss[0] in ("left", "wrong")]
    for result, (garbled, line), text in Random(0).sample(misses, min(shown, len(misses))):
        print(f"    {result}: {first_change(line, text) if text != garbled else repr(garbled[:60])}")


def damage(program: Path, part: str, count: int, shown: int, only: str) -> None:
    prose = (lines for package, lines in load(part)[1].items() if package.startswith(PROSE))
    pool = [line for lines in prose for line in Random(0).sample(lines, min(LINES_OF_A_PACKAGE, len(lines)))]
    for name, garble in DAMAGES.items():
        random, cases = Random(name), list[Case]()
        while only in name and len(cases) < count:
            cases.extend(filter(None, [garble(random.choice(pool), random)]))
        if cases:
            score(name, cases, program, shown)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=["sound", "damage"])
    parser.add_argument("program", type=Path, help="the example repair_lines, built")
    parser.add_argument("--part", choices=PARTS, default=PARTS[0])
    parser.add_argument("--ftfy", action="store_true", help="count the harm that ftfy does too")
    parser.add_argument("--cases", type=int, default=1000, help="for each kind of damage")
    parser.add_argument("--only", default="", help="the kinds of damage whose name holds this")
    parser.add_argument("--show", type=int, default=0, help="misses of each kind")
    args = parser.parse_args()
    if args.check == "sound":
        sound(args.program, args.part, args.ftfy, args.show)
    else:
        damage(args.program, args.part, args.cases, args.show, args.only)


if __name__ == "__main__":
    main()
