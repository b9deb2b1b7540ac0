"""A text file whose encoding is found as it is read."""

from __future__ import annotations

import io
import sys
import warnings
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._input import File, Source, byte_view
from ._options import Options, native_options
from ._results import Report, build

if TYPE_CHECKING:
    from typing_extensions import Buffer, Unpack

_DOUBTS = frozenset({"binary", "replaced", "weak-guess", "window-filled"})
"""The kinds of warning that mean that the text may be wrong."""


class _Utf8Stream(io.RawIOBase):
    """The source as UTF-8. As in `gzip`, a seek backwards starts again from the beginning."""

    def __init__(self, source: Source, settings: _native.Options, doubts: frozenset[str]) -> None:
        self._source = source
        self._settings = settings
        self._untold_doubts = doubts
        self.name = source.name
        self._restart()
        is_seekable = getattr(source.file, "seekable", lambda: False)()
        self._start: int | None = source.file.tell() if is_seekable else None

    def _restart(self) -> None:
        self._transcoder = _native.Transcoder.for_decoding(self._settings)
        self._content: _native.Content | None = None
        self._ready = io.BytesIO()
        self._position = 0
        self._has_ended = False
        self._error: Exception | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Buffer, /) -> int:
        with byte_view(buffer) as view:
            while not (count := self._ready.readinto(view)) and view:
                if self._error:
                    raise self._error
                if self._has_ended:
                    self._warn()
                    break
                self._decode_more()
        self._position += count
        return count

    def _decode_more(self) -> None:
        self._error = ValueError("an earlier read failed or was interrupted, so text may be lost")
        if self._content is None:
            self._content = _native.Content(self._source.read, self._settings, False)
            self._transcoder = _native.Transcoder.for_decoding(self._content.options())
        try:
            chunk, fault = self._content.read(), None
        except (EOFError, ValueError) as error:
            chunk, fault = b"", error  # The text that is held comes before it.
        utf8, undecodable = self._transcoder.feed(chunk, not chunk)
        self._ready, self._has_ended, self._error = (
            io.BytesIO(utf8),
            not chunk,
            fault or undecodable,
        )

    def _report_fields(self) -> dict[str, Any]:
        return (self._content and self._content.report()) or self._transcoder.report()

    def _warn(self) -> None:
        """Tell each doubt once, at the line that read or closed the file."""
        for warning in self._report_fields()["warnings"] if self._untold_doubts else ():
            if warning["kind"] in self._untold_doubts:
                self._untold_doubts -= {warning["kind"]}
                message = f"{self._source.printable_name}: {warning['message']}"
                warnings.warn(message, UnicodeWarning, stacklevel=3)

    def report(self) -> Report:
        """Read as far as the first text, so that there is something to report."""
        while not (
            self._position
            or self._ready.getvalue()
            or self._has_ended
            or self._error
            or self.closed
        ):
            self._decode_more()
        return build(Report, self._report_fields())

    def seekable(self) -> bool:
        return self._start is not None

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        if whence == io.SEEK_END:
            self._skip_to(sys.maxsize)
        target = offset if whence == io.SEEK_SET else self._position + offset
        if target < self._position:
            self._source.file.seek(self._start)
            self._restart()
        self._skip_to(target)
        return self._position

    def _skip_to(self, target: int) -> None:
        while self._position < target and self.read(min(target - self._position, 1 << 16)):
            pass

    def close(self) -> None:
        was_read = not self.closed and self._position > 0
        super().close()
        self._source.close()
        if was_read:
            self._warn()


class TextFile(io.TextIOWrapper):
    """What `open` returns: an ordinary text file for reading, with a `report`.

    Its `encoding` is always "utf-8". The one that was found is `report.encoding`.
    """

    def __init__(self, stream: _Utf8Stream, newline: str | None) -> None:
        super().__init__(io.BufferedReader(stream), encoding="utf-8", newline=newline)
        self._stream = stream

    @property
    def mode(self) -> str:
        """Always "r"."""
        return "r"

    @property
    def report(self) -> Report:
        """The file's encoding, and what was changed. It is complete once all has been read.

        Before the first read it is about the start of the file.
        """
        return self._stream.report()

    def __repr__(self) -> str:
        return f"<unbake.TextFile name={self._stream.name!r}>"


def open(
    file: File,
    mode: Literal["r", "rt"] = "r",
    *,
    newline: str | None = "",
    **options: Unpack[Options],
) -> TextFile:
    r"""Open a file in any encoding as text. It is decoded as it is read, in bounded memory.

        >>> import csv, io
        >>> with open(io.BytesIO(b"city,dish\r\nK\xf6ln,Kl\xf6\xdfe\r\n")) as file:
        ...     list(csv.reader(file))
        [['city', 'dish'], ['Köln', 'Klöße']]

    Args:
        file: A path, or a binary file, which is read from where it stands and is left open.
            It is unpacked if it is gzip. A saved page (MHTML) gives the page within it, and mail
            gives the same mail in UTF-8.
        mode: "r" or "rt". For the UTF-8 as bytes, take the file's `buffer`.
        newline: As for the built-in `open`, but by default line ends are left as they are, which
            is what `csv` needs. `None` turns them all into "\n".
        **options: See `Options`. A file's extension stands in for `type`.

    Warns:
        UnicodeWarning: At the end of the file, or on closing it, if the encoding is a weak guess,
            or if bytes were replaced and no `errors` was given.

    Raises:
        UnicodeDecodeError: From a read, under `errors="strict"`. Its `start` is the offset of the
            bad bytes in the file.
        ValueError: From a read, if the file is a picture, a spreadsheet or the like, or if its gzip
            or MIME is damaged.
        EOFError: From a read, if its gzip or MIME, or a reply of urllib, is cut short.
    """
    if mode not in ("r", "rt", "tr"):
        raise ValueError(f"mode must be 'r' or 'rt', not {mode!r}; for UTF-8 as bytes, use .buffer")
    settings = native_options(options)
    doubts = _DOUBTS if options.get("errors") is None else _DOUBTS - {"replaced"}
    source = Source(file)
    try:
        stream = _Utf8Stream(source, settings.with_path(source.printable_name), doubts)
        return TextFile(stream, newline)
    except BaseException:
        source.close()
        raise
