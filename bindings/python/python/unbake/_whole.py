"""The entries that take a whole input.

A page takes one native call. A large input, or a buffer that could change, goes in parts.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sized
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from . import _native
from ._input import PART, REPAIR_PART, part_size, parts, utf8_of
from ._options import DEFAULTS, Options, native_options
from ._results import Assessment, Decoded, Detection, build
from ._transcoder import transcode

if TYPE_CHECKING:
    from typing_extensions import Buffer, Unpack

_Cell = TypeVar("_Cell")


def decode(data: Buffer, **options: Unpack[Options]) -> Decoded:
    r"""Find the encoding of some bytes, and decode them.

        >>> page = decode(b"<p>Gr\xfc\xdfe aus K\xf6ln", content_type="text/html; charset=utf-8")
        >>> page.text, page.encoding
        ('<p>Grüße aus Köln', 'windows-1252')

    Args:
        data: `bytes`, or any other buffer.
        **options: See `Options`.

    Raises:
        UnicodeDecodeError: Under `errors="strict"`. Its `start` is the offset of the bad bytes.
        ValueError: If recoding would break the input. See `recode_anyway` in `Options`.
        LookupError: If `encoding` or `only` names an unknown encoding.
    """
    settings, size = native_options(options), part_size(options)
    if isinstance(data, bytes) and len(data) <= size:
        return build(Decoded, settings.decode(data))
    transcoder = _native.Transcoder.for_decoding(settings)
    text = _transcode_whole(transcoder, data, size)
    return build(Decoded, transcoder.report() | {"text": text})


def detect(data: Buffer, **options: Unpack[Options]) -> Detection:
    r"""Find the encoding of some bytes, without decoding them.

        >>> found = detect(b"<title>\x93\xfa\x96\x7b\x8c\xea</title>")
        >>> found.encoding, found.codec
        ('Shift_JIS', 'cp932')

    Args:
        data: `bytes`, or any other buffer.
        **options: See `Options`.
    """
    settings = native_options(options)
    if isinstance(data, bytes) and len(data) <= PART:
        return build(Detection, settings.detect(data))
    detector = _native.Detector(settings)
    for part in parts(data):
        detector.feed(part, False)
    detector.feed(b"", True)
    return build(Detection, detector.detection())


def text(data: Buffer | str, **options: Unpack[Options]) -> str:
    r"""Return the visible text of a page or a feed: no tags, scripts or styles.

        >>> text(b"<title>Caf\xe9</title><script>x()</script><p>&euro;4")
        'Café\n€4\n'

    It takes the arguments of `decode`, and raises the same errors. A `str` is text already, so
    its labels say nothing about it.

    A saved page (MHTML) gives the text of the page within it, and mail its subject and its body.
    If those are cut short it raises `EOFError`, and if they are damaged `ValueError`.
    """
    settings, size = native_options(options), part_size(options)
    is_decoded = isinstance(data, str)
    data = utf8_of(data) if isinstance(data, str) else data
    if settings.is_mime(data if isinstance(data, bytes) else next(parts(data), b"")):
        content = _native.Content(partial(next, parts(data), b""), settings, True)
        data, settings = b"".join(iter(content.read, b"")), content.options()
    elif is_decoded:
        settings = settings.for_utf8()
    if isinstance(data, bytes) and len(data) <= size:
        return settings.text(data)
    return _transcode_whole(_native.Transcoder.for_text(settings), data, size)


def repair(string: str, **options: Unpack[Options]) -> str:
    """Undo the mojibake in a string. Sound text comes back as it is.

        >>> repair("The cafÃ© isnâ€™t open")
        'The café isn’t open'

    Args:
        string: The text. Bytes that `surrogateescape` left in it are read too, and any other lone
            surrogate becomes U+FFFD.
        **options: `lang` and `url` are hints. The string is plain text unless `type` or
            `content_type` says otherwise.
    """
    # A sound cell takes a microsecond, so even one call is worth saving.
    settings = native_options(options) if options else DEFAULTS
    if isinstance(string, str) and len(string) <= REPAIR_PART:
        try:
            mended = settings.repair(string)
        except UnicodeEncodeError:
            pass  # It holds surrogates.
        else:
            return string if mended is None else mended
    transcoder = _native.Transcoder.for_repair(settings)
    mended = transcode(transcoder, utf8_of(string), REPAIR_PART, last=True)
    return string if mended == string else mended


def repair_all(values: Iterable[_Cell], **options: Unpack[Options]) -> list[_Cell]:
    """Undo the mojibake in a column. Its cells are evidence for each other.

        >>> repair_all(["KÃ¶ln", None, "Bonn"])
        ['Köln', None, 'Bonn']

    Args:
        values: Such as a list, or a column of pandas, polars or pyarrow. Nulls, numbers and dates
            come back as they are.
        **options: As for `repair`.
    """
    settings = native_options(options)
    if isinstance(values, str | bytes | Mapping) or getattr(values, "ndim", 1) != 1:
        raise TypeError(f"a column is required, not {type(values).__name__!r}")
    cells: list[Any] = values.to_pylist() if hasattr(values, "to_pylist") else list(values)
    texts: dict[int, bytes] = {}
    for row, cell in enumerate(cells):
        if isinstance(cell, str):
            try:
                texts[row] = cell.encode()
            except UnicodeEncodeError:
                cells[row] = repair(cell, **options)  # It holds surrogates.
        elif isinstance(cell, Sized):
            raise TypeError(f"a cell must be a str or a null, not {type(cell).__name__!r}")
    for row, mended in zip(texts, settings.repair_all(list(texts.values())), strict=True):
        if mended is not None:
            cells[row] = mended
    return cells


def check(string: str, *, min_chars: int | None = None, **options: Unpack[Options]) -> Assessment:
    """Judge whether a page or a plain text is readable.

        >>> check("<p>Привет, мир").verdict
        'clean'
        >>> check("<p>ÐŸÑ€Ð¸Ð²ÐµÑ‚, Ð¼Ð¸Ñ€").verdict
        'garbled'

    Args:
        string: The text. Of markup, only the visible text is judged. A lone surrogate is a flaw.
        min_chars: With fewer visible characters the verdict is "empty". The default is 1.
        **options: `lang` demands that language's script. `type` and `content_type` say whether
            the string is markup.
    """
    gate = _native.Gate(native_options({**options, "min_chars": min_chars}))
    for part in parts(utf8_of(string), REPAIR_PART):
        gate.push(part)
    return build(Assessment, gate.finish())


def _transcode_whole(transcoder: _native.Transcoder, data: Buffer, size: int) -> str:
    try:
        return transcode(transcoder, data, size, last=True)
    except UnicodeDecodeError as error:
        raise UnicodeDecodeError(
            error.encoding, data, error.start, error.end, error.reason
        ) from None
