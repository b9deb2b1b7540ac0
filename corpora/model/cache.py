"""Keeps what is slow to make, so that training again takes seconds."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import wraps
from pathlib import Path

CACHE = Path(__file__).resolve().parent / ".cache"

Words = dict[str, float]


def kept(count: Callable[[str], Words]) -> Callable[[str], Words]:
    """Keeps the counts under `.cache/counts`. Delete that folder after changing how they are made."""

    @wraps(count)
    def load(name: str) -> Words:
        path = CACHE / "counts" / f"{count.__module__}-{name}.json"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            partial = path.with_suffix(".part")
            partial.write_text(json.dumps(count(name), ensure_ascii=False), "utf-8")
            partial.replace(path)
        words: Words = json.loads(path.read_text("utf-8"))
        return words

    return load
