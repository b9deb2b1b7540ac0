"""Scores repair and the gate on single lines, sound and garbled. Tune against this set."""

from __future__ import annotations

import argparse
import subprocess
from collections import Counter
from pathlib import Path
from random import Random

from damage import DAMAGES, Case
from sources import lines_by_language


def outcomes(program: Path, cases: list[Case]) -> list[tuple[str, str]]:
    """What became of each case, and the text that came out."""
    given = "".join(garbled + "\n" for garbled, _ in cases).encode()
    answers = subprocess.run([program], input=given, capture_output=True, check=True).stdout.decode()
    found = []
    for (garbled, right), answer in zip(cases, answers.split("\n")[:-1], strict=True):
        verdict, text = answer.split("\t", 1)
        passes = verdict in ("clean", "empty")
        if text == right:
            found.append(("right" if passes else "right but flagged", text))
        else:
            found.append((("left" if text == garbled else "wrong") if passes else "flagged", text))
    return found


def score(name: str, cases: list[Case], program: Path, shown: int) -> None:
    found = outcomes(program, cases)
    counts = Counter(outcome for outcome, _ in found)
    right = counts["right"] + counts["right but flagged"]
    others = ", ".join(f"{count} {outcome}" for outcome, count in sorted(counts.items()) if outcome != "right")
    print(f"{name:32}{100 * right / len(cases):8.3f}% of {len(cases)}  {others}")
    misses = [(outcome, case, text) for case, (outcome, text) in zip(cases, found, strict=True) if outcome != "right"]
    for outcome, (garbled, line), text in Random(0).sample(misses, min(shown, len(misses))):
        print(
            f"    {outcome}: {garbled[:70]!r} gave {text[:70]!r}" + (f" for {line[:70]!r}" if line != garbled else "")
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the example repair_lines, built")
    parser.add_argument("--root", type=Path, action="append", default=[Path("/")], help="more unpacked packages")
    parser.add_argument("--cases", type=int, default=2000, help="for each kind of damage")
    parser.add_argument("--show", type=int, default=0, help="misses for each kind")
    args = parser.parse_args()
    languages = lines_by_language(args.root)
    sound = [line for lines in languages.values() for line in lines]
    score("sound", [(line, line) for line in sound], args.program, args.show)
    # No language weighs more than this many lines.
    pool = [line for lines in languages.values() for line in Random(0).sample(lines, min(5000, len(lines)))]
    for name, damage in DAMAGES.items():
        random, cases = Random(name), list[Case]()
        while len(cases) < args.cases:
            cases.extend(filter(None, [damage(random.choice(pool), random)]))
        score(name, cases, args.program, args.show)


if __name__ == "__main__":
    main()
