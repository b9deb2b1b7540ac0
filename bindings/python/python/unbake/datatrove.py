"""A reader of web archives for datatrove pipelines. It needs `unbake[datatrove]`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, Literal

from datatrove.data import Document
from datatrove.pipeline.readers.base import BaseDiskReader
from datatrove.utils.logging import logger
from fsspec.utils import infer_compression

from ._archive import ArchiveSettings
from ._input import Source

__all__ = ["WarcReader"]

_KEPT_FIELDS = ("text", "id", "url", "date", "status", "encoding", "confidence", "verdict")


class WarcReader(BaseDiskReader):  # type: ignore[misc]  # datatrove has no types.
    """Stands in for datatrove's `WarcReader`, and keeps the pages that have a bad byte.

    It takes that reader's arguments, and then the keyword arguments of `unbake.warc`, such as
    `repair=True` or `text=True`. There is a document for each HTML page, and for each text of a
    WET file. Its metadata has `url`, `date`, `status`, `encoding` and `confidence`, and under
    `check=True` the `verdict`. A damaged record is logged, and counted as `damaged_records`.
    """

    name = "🕷 Warc (unbake)"

    def __init__(
        self,
        data_folder: Any,
        paths_file: Any = None,
        compression: Literal["infer", "gzip", "zstd"] | None = "infer",
        limit: int = -1,
        skip: int = 0,
        file_progress: bool = False,
        doc_progress: bool = False,
        adapter: Callable[..., dict[str, Any]] | None = None,
        text_key: str = "text",
        id_key: str = "id",
        default_metadata: dict[str, Any] | None = None,
        recursive: bool = True,
        glob_pattern: str | None = None,
        shuffle_files: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(
            data_folder,
            paths_file,
            limit,
            skip,
            file_progress,
            doc_progress,
            adapter,
            text_key,
            id_key,
            default_metadata,
            recursive,
            glob_pattern,
            shuffle_files,
        )
        self.compression = compression
        self.options = options
        self._settings = ArchiveSettings(**options)

    def read_file(self, filepath: str) -> Iterator[Document]:
        """Yield the documents of one archive."""
        packing = infer_compression(filepath) if self.compression == "infer" else self.compression
        # unbake unpacks these itself, and so can go on after a damaged part.
        packing = None if packing in ("gzip", "zstd") else packing
        with self.data_folder.open(filepath, "rb", compression=packing) as file:
            lines = self._settings.lines(Source(file))
            while True:
                with self.track_time():
                    if (line := next(lines, None)) is None:
                        return
                    document = self._document(line, filepath)
                if document:
                    yield document

    def _document(self, line: dict[str, Any], filepath: str) -> Document | None:
        if "error" in line:
            self.stat_update("damaged_records")
            logger.warning(f"{filepath}, offset {line['offset']}: {line['error']}")
            return None
        is_xhtml = "xhtml" in (line["content_type"] or "").lower()
        is_extracted_text = line["type"] == "text" and line["status"] is None
        if not (line["type"] == "html" or is_xhtml or is_extracted_text):
            return None
        data = {name: line[name] for name in _KEPT_FIELDS if line.get(name) is not None}
        return self.get_document_from_dict(data, filepath, line["offset"])
