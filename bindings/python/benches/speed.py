"""Times unbake beside its peers on the files of a folder, as ratios in one run.

    pip install --group bench
    python benches/speed.py FOLDER

Each figure is the best of several passes over all the files, one call a file. The comparisons are
in CPU time. Threads are in wall-clock time, and need two idle cores.
"""

from __future__ import annotations

import argparse
import gzip
import io
import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import cchardet
import chardet
import charset_normalizer
import ftfy

import unbake
import unbake.chardet

Call = Callable[[Any], object]

TURNS = 5
SECONDS_A_TURN = 0.3


def one_pass(call: Call, inputs: Sequence[Any]) -> None:
    for item in inputs:
        call(item)


def best_seconds(jobs: Sequence[Callable[[], object]], clock: Callable[[], float]) -> list[float]:
    """The best time of each job. They take turns, so that a busy spell slows them alike."""
    best = [math.inf] * len(jobs)
    for _ in range(TURNS):
        for number, job in enumerate(jobs):
            spent = 0.0
            while spent < SECONDS_A_TURN:
                start = clock()
                job()
                seconds = clock() - start
                best[number] = min(best[number], seconds)
                spent += seconds
    return best


def cpu_seconds(calls: Sequence[Call], inputs: Sequence[Any]) -> list[float]:
    return best_seconds([partial(one_pass, call, inputs) for call in calls], time.process_time)


def compare(job: str, ours: Call, peers: dict[str, Call], inputs: Sequence[Any]) -> None:
    seconds, *theirs = cpu_seconds([ours, *peers.values()], inputs)
    ratios = [f"{peer / seconds:.1f}x {name}" for name, peer in zip(peers, theirs, strict=True)]
    print(f"{job:<24}{seconds / len(inputs) * 1e6:7.1f} µs a file   {', '.join(ratios)}")


def gain_from_two_threads(call: Call, inputs: Sequence[Any]) -> float:
    with ThreadPoolExecutor(2) as pool:

        def two_passes_at_once() -> None:
            list(pool.map(one_pass, [call, call], [inputs, inputs]))

        jobs: list[Callable[[], None]] = [partial(one_pass, call, inputs), two_passes_at_once]
        alone, together = best_seconds(jobs, time.perf_counter)
        return 2 * alone / together


def warc_record(body: bytes) -> bytes:
    block = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + body
    head = (
        "WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: https://example.com/\r\n"
        f"Content-Type: application/http; msgtype=response\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return gzip.compress(head.encode() + block + b"\r\n\r\n", 6)


def read_archive(archive: bytes) -> None:
    for _ in unbake.warc(io.BytesIO(archive)):
        pass


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--archive", type=Path, help="also write the files to this .warc.gz")
    arguments = parser.parse_args()

    paths = sorted(path for path in arguments.folder.rglob("*") if path.is_file())
    pages = [path.read_bytes() for path in paths]
    if not pages:
        parser.error(f"there are no files in {arguments.folder}")
    sound = [unbake.decode(page).text for page in pages]
    garbled = [unbake.decode(text.encode(), encoding="windows-1252").text for text in sound]
    archive = b"".join(map(warc_record, pages))
    if arguments.archive:
        arguments.archive.write_bytes(archive)
    print(f"{len(pages)} files, {sum(map(len, pages)) / 1e6:.1f} MB")

    detectors: dict[str, Call] = {
        "chardet": chardet.detect,
        "cchardet": cchardet.detect,
        "charset-normalizer": charset_normalizer.detect,
    }
    menders: dict[str, Call] = {"ftfy.fix_encoding": ftfy.fix_encoding}
    compare("chardet.detect", unbake.chardet.detect, detectors, pages)
    compare("repair, sound text", unbake.repair, menders, sound)
    compare("repair, garbled text", unbake.repair, menders, garbled)
    compare("decode", unbake.decode, {}, pages)
    compare("text", unbake.text, {}, pages)

    threaded: dict[str, tuple[Call, Sequence[Any]]] = {
        "chardet.detect": (unbake.chardet.detect, pages),
        "decode": (unbake.decode, pages),
        "text": (unbake.text, pages),
        "repair, garbled text": (unbake.repair, garbled),
        "warc": (read_archive, [archive]),
    }
    for job, (call, inputs) in threaded.items():
        print(f"{job:<24}two threads at {gain_from_two_threads(call, inputs):.2f}x one")

    rate = len(archive) / cpu_seconds([read_archive], [archive])[0] / 1e6
    print(f"{'warc':<24}{rate:.0f} MB of .warc.gz a second on one core")


if __name__ == "__main__":
    main()
