"""Decoding an input that arrives in chunks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from ._input import byte_view, part_size, parts
from ._options import Options, native_options
from ._results import Report, build

if TYPE_CHECKING:
    from typing_extensions import Buffer, Unpack


def transcode(transcoder: _native.Transcoder, data: Buffer, size: int, *, last: bool) -> str:
    """Feed a buffer in parts of `size` bytes, and return the text that it releases."""
    pieces = []

    def feed(part: bytes, last: bool) -> None:
        utf8, error = transcoder.feed(part, last)
        pieces.append(utf8.decode())
        if error:
            raise error

    for part in parts(data, size):
        feed(part, False)
    if last:
        feed(b"", True)
    return "".join(pieces)


class Transcoder:
    r"""Decodes one input that arrives in chunks, in bounded memory.

    It holds back the first 1024 bytes, and then only those whose reading is still in doubt. The
    text is the same as `decode` gives, however the input is cut. It takes the keyword arguments in
    `Options`.

        >>> transcoder = Transcoder()
        >>> chunks = [b"<title>\x93\xfa\x96", b"\x7b\x8c\xea</title>"]
        >>> "".join(map(transcoder.feed, chunks)) + transcoder.finish()
        '<title>日本語</title>'
        >>> transcoder.report.encoding
        'Shift_JIS'
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        self._transcoder = _native.Transcoder.for_decoding(native_options(options))
        self._part_size = part_size(options)
        self._is_broken = False

    def feed(self, data: Buffer) -> str:
        """Take the next bytes, and return the text that is now certain, which may be none.

        Raises:
            UnicodeDecodeError: Under `errors="strict"`. Its `start` counts from the start of the
                whole input.
            ValueError: After `finish`, or after a call that was interrupted.
        """
        with byte_view(data) as view:
            return self._transcode(view, last=False)

    def finish(self) -> str:
        """Say that the input has ended, and return the rest of the text."""
        return self._transcode(b"", last=True)

    @property
    def report(self) -> Report:
        """The encoding, and what was changed so far. It is complete after `finish`."""
        return build(Report, self._transcoder.report())

    def _transcode(self, data: Buffer, *, last: bool) -> str:
        if self._is_broken:
            raise ValueError("an earlier call was interrupted, and its text is lost")
        try:
            return transcode(self._transcoder, data, self._part_size, last=last)
        except BaseException as error:
            # The library's own errors come again by themselves.
            self._is_broken = not isinstance(error, ValueError)
            raise
