"""Word frequencies, rebuilt from the letter statistics in the `lingua-*-language-model` crates.

A crate gives the exact share of each run of one to five letters within the words of a news corpus.
What a run's count leaves over, once all its longer runs are taken away, must start or end a word.
That makes a Markov chain of whole words, which is exact for short ones and close for the rest.
"""

from __future__ import annotations

import json
import math
import random
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import brotli  # type: ignore[import-not-found, import-untyped, unused-ignore]
from cache import CACHE, Words, kept

VERSION = "1.1.0"
ORDERS = ("uni", "bi", "tri", "quadri", "five")
CONTEXT = len(ORDERS) - 1
START, END = "^", ""
# A word that is expected once in this many gets its own frequency. Rarer ones are sampled.
WORDS_DRAWN = 200_000
LONGEST_WORD = 24

Chain = dict[str, dict[str, int]]


def crate(language: str) -> Path:
    """The folder that holds the crate's files, fetched on first use."""
    name = f"lingua-{language}-language-model"
    folder = CACHE / "crates" / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            manifest = '[workspace]\n[package]\nname = "fetch"\nedition = "2021"\n[lib]\npath = "lib.rs"\n'
            Path(scratch, "Cargo.toml").write_text(f'{manifest}[dependencies]\n{name} = "={VERSION}"\n')
            command = ["cargo", "vendor", "--respect-source-config"]
            done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
            if done.returncode:
                raise SystemExit(f"cannot fetch {name}: {done.stderr.strip()}")
            Path(scratch, "vendor", name).rename(folder)
    return folder


def sentences(language: str) -> list[str]:
    """A thousand sentences from web pages, which the statistics were not made from."""
    return (crate(language) / "testdata/sentences.txt").read_text("utf-8").splitlines()


def fractions(language: str, order: str) -> Iterator[tuple[int, int, list[str]]]:
    """Runs of letters, by the share that they have among those that differ only in the last letter."""
    packed = (crate(language) / f"models/{order}grams.json.br").read_bytes()
    for fraction, runs in json.loads(brotli.decompress(packed))["ngrams"].items():
        above, below = fraction.split("/")
        yield int(above), int(below), runs.split(" ")


def letters(language: str) -> Words:
    """Each letter's share. The crates for Chinese, Japanese and Korean hold no more than this."""
    return {run: above / below for above, below, runs in fractions(language, "uni") for run in runs}


def run_counts(language: str) -> dict[str, int]:
    counts = {"": math.lcm(*(below for _, below, _ in fractions(language, "uni")))}
    for order in ORDERS:
        for above, below, runs in fractions(language, order):
            for run in runs:
                counts[run] = counts.get(run[:-1], 0) * above // below
    del counts[""]
    return counts


def chain_of(counts: dict[str, int]) -> Chain:
    """How often each letter, or the end of the word, follows each context."""
    starts = {run: count for run, count in counts.items() if len(run) <= CONTEXT}
    chain: Chain = defaultdict(dict)
    for run, count in counts.items():
        if run[1:] in starts:
            starts[run[1:]] -= count
        if len(run) > CONTEXT:
            chain[run[:-1]][run[-1]] = count
    for run, count in starts.items():
        if count > 0:
            chain[START + run[:-1]][run[-1]] = count
    for run, count in starts.items():
        context, total = (run, counts[run]) if len(run) == CONTEXT else (START + run, count)
        if total > 0 and (ends := total - sum(chain[context].values())) > 0:
            chain[context][END] = ends
    return chain


@kept
def frequencies(language: str) -> Words:
    """How often each word in lower case is expected among `WORDS_DRAWN`."""
    chain = chain_of(run_counts(language))
    chance = random.Random(0)
    words: Words = {}
    open_words = [(START, float(WORDS_DRAWN))]
    while open_words:
        word, expected = open_words.pop()
        following = chain[word[-CONTEXT:]]
        scale = expected / (sum(following.values()) or 1)
        # Letters expected less than once share their draws, so that the sample has no bias.
        owed = chance.random()
        for letter, count in following.items():
            share = count * scale
            if share < 1:
                owed += share
                if owed < 1:
                    continue
                owed, share = owed - 1, 1
            if letter == END:
                words[word[1:]] = round(share, 1)
            elif len(word) <= LONGEST_WORD:
                open_words.append((word + letter, share))
    return words
