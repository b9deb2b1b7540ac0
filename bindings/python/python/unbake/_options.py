"""The keyword arguments that the entries share."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypedDict

from . import _native

InputType = Literal["html", "xml", "css", "text"]


class Options(TypedDict, total=False):
    """The keyword arguments of `decode`, `detect`, `text`, `open` and the rest.

    `None` always means the default. An entry ignores the options that do not bear on it, so one
    dict can serve a whole program.

    Attributes:
        content_type: The `Content-Type` header that came with the input.
        url: Where the input came from. Its top-level domain tips a close guess.
        lang: The language to expect, such as "ja". It tips a close guess.
        type: What the input is. By default it comes from `content_type`, or else the input is
            markup if its first 1024 bytes hold a tag.
        encoding: Read the input in this encoding, whatever it says. Labels mean what they mean on
            the web, so "latin-1" is windows-1252.
        only: The only encodings that a label or a guess may name. An empty list allows all.
        prefer: Encodings that are likelier than usual. They tip a close guess.
        policy: "verify" (the default) lets a label stand unless the bytes speak strongly against
            it. "declared" ignores the header and believes the page. "browser" believes labels in
            a browser's order.
        errors: Undecodable bytes become U+FFFD under "replace" (the default), nothing under
            "skip" or "ignore", and a `UnicodeDecodeError` under "strict".
        replacement: The text that "replace" writes in place of U+FFFD.
        declaration: "rewrite" (the default) makes the input's own labels say utf-8, "keep" leaves
            them, and "remove" drops them.
        repair: Undo earlier misreadings.
        recode_anyway: Convert a file that recoding breaks, such as PHP's serialized data or a dump
            with binary columns, with a warning in place of a `ValueError`.
        line_buffered: Decide at each line end on the evidence so far, and hold no line back.
        window: The most bytes that are held back while the encoding is in doubt. The default is
            1 MiB.
    """

    content_type: str | bytes | None
    url: str | None
    lang: str | None
    type: InputType | None
    encoding: str | None
    only: Iterable[str] | None
    prefer: Iterable[str] | None
    policy: Literal["verify", "declared", "browser"] | None
    errors: Literal["replace", "skip", "ignore", "strict"] | None
    replacement: str | None
    declaration: Literal["keep", "rewrite", "remove"] | None
    repair: bool | None
    recode_anyway: bool | None
    line_buffered: bool | None
    window: int | None


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"expected a str, not {type(value).__name__}")
    return value if value.isascii() else value.encode(errors="replace").decode()


def _header(value: object) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else _text(value)


def _labels(value: Iterable[object]) -> str:
    return _text(value) if isinstance(value, str) else ",".join(map(_text, value))


def _error_mode(value: object) -> str:
    return "skip" if value == "ignore" else _text(value)


def _switch(value: object) -> str:
    if value not in (True, False):
        raise TypeError(f"expected a bool, not {type(value).__name__}")
    return "true" if value else "false"


def _number(value: Any) -> str:
    return str(operator.index(value))


_SPELLERS: dict[str, Callable[[Any], str]] = {
    "content_type": _header,
    "url": _text,
    "lang": _text,
    "type": _text,
    "encoding": _text,
    "only": _labels,
    "prefer": _labels,
    "policy": _text,
    "errors": _error_mode,
    "replacement": _text,
    "declaration": _text,
    "repair": _switch,
    "recode_anyway": _switch,
    "line_buffered": _switch,
    "window": _number,
    "min_chars": _number,
}

DEFAULTS = _native.Options([])


def native_options(options: Mapping[str, object]) -> _native.Options:
    """Check the keyword arguments, and spell each as the library takes it."""
    if not options:
        return DEFAULTS
    settings = []
    for name, value in options.items():
        if name not in _SPELLERS:
            raise TypeError(f"unknown option {name!r}; the options are {', '.join(_SPELLERS)}")
        if value is not None:
            try:
                settings.append((name, _SPELLERS[name](value)))
            except TypeError as error:
                raise TypeError(f"option {name!r}: {error}") from None
    return _native.Options(settings)
