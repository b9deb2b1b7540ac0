"""Web archives."""

from __future__ import annotations

from collections.abc import Generator, Mapping
from contextlib import closing
from typing import TYPE_CHECKING, Any

from . import _native
from ._input import File, Source
from ._options import Options, native_options
from ._results import Record, build

if TYPE_CHECKING:
    from typing_extensions import Unpack


class ArchiveSettings:
    """The keyword arguments of `warc`. They are checked at once, and can be sent to a worker."""

    def __init__(
        self,
        *,
        text: bool = False,
        check: bool = False,
        min_chars: int | None = None,
        max_record: int | None = None,
        **options: Any,
    ) -> None:
        if max_record is not None and max_record < 0:
            raise ValueError(f"max_record must not be negative, but is {max_record}")
        for name in ("only", "prefer"):
            if (labels := options.get(name)) is not None and not isinstance(labels, str):
                options[name] = list(labels)  # An iterator would serve once.
        self._text = bool(text)
        self._check = bool(check) or min_chars is not None
        self._max_record = max_record
        self._options: Mapping[str, object] = {**options, "min_chars": min_chars}
        native_options(self._options)

    def lines(self, source: Source) -> _native.Records:
        """Return the fields of each line that the command would print, and each page's `type`."""
        settings = native_options(self._options)
        name = source.printable_name
        return _native.Records(
            source.read, name, settings, self._text, self._check, self._max_record
        )


def warc(
    file: File,
    *,
    text: bool = False,
    check: bool = False,
    min_chars: int | None = None,
    max_record: int | None = None,
    **options: Unpack[Options],
) -> Generator[Record, None, None]:
    """Yield each page of a web archive, in order, in memory that does not grow with the archive.

    It reads WARC, WET and ARC: plain, gzip or zstd. Each record's header and URL are its hints. A
    damaged record is yielded with an `error` and no `text`, and reading goes on at the next one.
    An exception of the file itself comes through, and ends the reading.

    Args:
        file: A path, or a binary file, which need not be seekable and is left open.
        text: Give each page's visible text in place of its markup.
        check: Judge each page, and fill in `verdict`, `chars` and `findings`.
        min_chars: With fewer visible characters the verdict is "empty". It implies `check`.
        max_record: A record of more bytes than this, unpacked, is an error. The default is 64 MiB.
        **options: See `Options`. They apply to each record.
    """
    settings = ArchiveSettings(
        text=text, check=check, min_chars=min_chars, max_record=max_record, **options
    )
    return _records(Source(file), settings)


def _records(source: Source, settings: ArchiveSettings) -> Generator[Record, None, None]:
    with closing(source):
        for fields in settings.lines(source):
            fields.pop("type", None)
            yield build(Record, fields)
