"""The entries that take a whole input.

A page takes one native call. A large input, or a buffer that could change, goes in parts.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from ._input import PART, parts, utf8_of
from ._options import Options, native_options
from ._results import Assessment, Decoded, Detection, build
from ._transcoder import transcode

if TYPE_CHECKING:
    from typing_extensions import Buffer, Unpack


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
        LookupError: If `encoding` or `only` names an unknown encoding.
    """
    settings = native_options(options)
    if isinstance(data, bytes) and len(data) <= PART:
        return build(Decoded, settings.decode(data))
    transcoder = _native.Transcoder.for_decoding(settings)
    text = _transcode_whole(transcoder, data)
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


def text(data: Buffer, **options: Unpack[Options]) -> str:
    r"""Return the visible text of a page or a feed: no tags, scripts or styles.

        >>> text(b"<title>Caf\xe9</title><script>x()</script><p>&euro;4")
        'Café\n€4\n'

    It takes the arguments of `decode`, and raises the same errors.
    """
    settings = native_options(options)
    if isinstance(data, bytes) and len(data) <= PART:
        return settings.text(data)
    return _transcode_whole(_native.Transcoder.for_text(settings), data)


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
    settings = native_options(options)
    if isinstance(string, str) and len(string) <= PART:
        try:
            mended = settings.repair(string)
        except UnicodeEncodeError:
            pass  # It holds surrogates.
        else:
            return string if mended is None else mended
    return transcode(_native.Transcoder.for_repair(settings), utf8_of(string), last=True)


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
    for part in parts(utf8_of(string)):
        gate.push(part)
    return build(Assessment, gate.finish())


def _transcode_whole(transcoder: _native.Transcoder, data: Buffer) -> str:
    try:
        return transcode(transcoder, data, last=True)
    except UnicodeDecodeError as error:
        raise UnicodeDecodeError(
            error.encoding, data, error.start, error.end, error.reason
        ) from None
