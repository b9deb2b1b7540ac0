"""A Spark data source for web archives. It needs `unbake[spark]` on the driver and the executors.

    unbake.spark.register(spark)
    pages = spark.read.format("unbake").option("text", True).load("crawl/*.warc.gz")

Each archive is a partition, and each row is a line of `unbake warc`. A damaged record is a row
with `error`. The options are the keyword arguments of `unbake.warc`.
"""

from __future__ import annotations

import glob
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import IO, Any

import pyarrow
from pyspark.sql import SparkSession
from pyspark.sql.datasource import DataSource, DataSourceReader, InputPartition
from pyspark.sql.pandas.types import to_arrow_schema
from pyspark.sql.types import (
    ArrayType,
    BooleanType,
    DataType,
    DoubleType,
    IntegerType,
    LongType,
    StringType,
    StructField,
    StructType,
)

from ._archive import ArchiveSettings
from ._input import Source

__all__ = ["SCHEMA", "WarcDataSource", "register"]

_BATCH_ROWS = 4096
_BATCH_CHARS = 4 << 20


def _struct(**fields: DataType) -> StructType:
    return StructType([StructField(name, kind) for name, kind in fields.items()])


_STRING, _LONG, _DOUBLE, _BOOLEAN = StringType(), LongType(), DoubleType(), BooleanType()

SCHEMA = _struct(
    path=_STRING,
    offset=_LONG,
    id=_STRING,
    url=_STRING,
    date=_STRING,
    status=IntegerType(),
    content_type=_STRING,
    truncated=_BOOLEAN,
    encoding=_STRING,
    source=_STRING,
    confidence=_DOUBLE,
    language=_STRING,
    declarations=ArrayType(
        _struct(source=_STRING, label=_STRING, offset=_LONG, length=_LONG, overruled=_BOOLEAN)
    ),
    alternatives=ArrayType(_struct(encoding=_STRING, confidence=_DOUBLE)),
    replaced=_LONG,
    repairs=_LONG,
    mixed=ArrayType(_struct(encoding=_STRING, bytes=_LONG, offset=_LONG)),
    warnings=ArrayType(_struct(kind=_STRING, message=_STRING)),
    verdict=_STRING,
    chars=_LONG,
    findings=ArrayType(_struct(kind=_STRING, count=_LONG, sample=_STRING)),
    action=_STRING,
    text=_STRING,
    error=_STRING,
)
"""The columns. A schema of your own may name any of them, and then only those are sent to Spark."""


def register(spark: SparkSession) -> None:
    """Make `spark.read.format("unbake")` work in this session."""
    spark.dataSource.register(WarcDataSource)


class WarcDataSource(DataSource):
    """The data source that `register` adds."""

    @classmethod
    def name(cls) -> str:
        """Return the name for `format`."""
        return "unbake"

    def schema(self) -> StructType:
        """Return `SCHEMA`."""
        return SCHEMA

    def reader(self, schema: StructType) -> DataSourceReader:
        """Check the options and the columns."""
        if unknown := [name for name in schema.names if name not in SCHEMA.names]:
            raise ValueError(f"unknown columns {unknown}; the columns are {SCHEMA.names}")
        options = {name.lower(): value for name, value in self.options.items()}
        patterns = json.loads(options.pop("paths", "[]"))
        if "path" in options:
            patterns.append(options.pop("path"))
        if not patterns:
            raise ValueError("give load() the path of an archive, a folder or a glob")
        return _Reader(patterns, ArchiveSettings(**_typed(options)), schema)


def _typed(options: Mapping[str, str]) -> dict[str, Any]:
    """Undo Spark's making a string of each option."""
    typed: dict[str, Any] = dict(options)
    for name in options.keys() & {"text", "check", "repair", "recode_anyway", "line_buffered"}:
        if options[name].lower() not in ("true", "false"):
            raise ValueError(f"option {name!r} must be true or false, not {options[name]!r}")
        typed[name] = options[name].lower() == "true"
    for name in options.keys() & {"window", "min_chars", "max_record"}:
        if not options[name].isdecimal():
            raise ValueError(f"option {name!r} must be a whole number, not {options[name]!r}")
        typed[name] = int(options[name])
    return typed


@dataclass(unsafe_hash=True)
class _Archive(InputPartition):
    path: str
    """As the user would write it."""
    location: str
    """As an executor, which has another working directory, can open it."""

    def open(self) -> IO[bytes]:
        if "://" not in self.location:
            return open(self.location, "rb")
        import fsspec

        filesystem, path = fsspec.url_to_fs(self.location)
        file: IO[bytes] = filesystem.open(path, "rb")
        return file


def _find(pattern: str) -> list[_Archive]:
    if "://" in pattern:
        archives = [_Archive(url, url) for url in _remote_files(pattern)]
    else:
        archives = [_Archive(path, os.path.abspath(path)) for path in _local_files(pattern)]
    if not archives:
        raise FileNotFoundError(f"no archive matches {pattern!r}")
    return sorted(archives, key=lambda archive: archive.path)


def _is_data(relative_path: str) -> bool:
    """Pass over `_SUCCESS` and hidden files within a folder, as Spark's own sources do."""
    names = relative_path.replace(os.sep, "/").split("/")
    return not any(name.startswith(("_", ".")) for name in names)


def _local_files(pattern: str) -> Iterator[str]:
    for match in [pattern] if os.path.exists(pattern) else glob.glob(pattern, recursive=True):
        if not os.path.isdir(match):
            yield match
        for folder, _, names in os.walk(match):
            paths = (os.path.join(folder, name) for name in names)
            yield from (path for path in paths if _is_data(os.path.relpath(path, match)))


def _remote_files(pattern: str) -> Iterator[str]:
    import fsspec

    filesystem, path = fsspec.url_to_fs(pattern)
    if glob.has_magic(path):
        matches = filesystem.glob(path, detail=True)
    elif pattern.endswith("/"):
        matches = {path: {"type": "directory"}}
    else:
        # A crawl comes as a list of many thousand URLs, too many to ask about one by one.
        yield pattern
        return
    for match, details in matches.items():
        if details["type"] != "directory":
            yield filesystem.unstrip_protocol(match)
            continue
        for file in filesystem.find(match):
            if _is_data(file.removeprefix(match).lstrip("/")):
                yield filesystem.unstrip_protocol(file)


class _Reader(DataSourceReader):
    def __init__(self, patterns: list[str], settings: ArchiveSettings, schema: StructType) -> None:
        self._patterns = patterns
        self._settings = settings
        self._schema = schema

    def partitions(self) -> list[_Archive]:
        archives = (archive for pattern in self._patterns for archive in _find(pattern))
        return list(dict.fromkeys(archives))

    def read(self, partition: InputPartition) -> Iterator[pyarrow.RecordBatch]:
        assert isinstance(partition, _Archive)
        schema = to_arrow_schema(self._schema)
        # A file that cannot be read fails the task, so that Spark tries it again.
        with partition.open() as file:
            for batch in _batches(self._settings.lines(Source(file, name=partition.path))):
                yield pyarrow.RecordBatch.from_pylist(batch, schema=schema)


def _batches(lines: Iterable[dict[str, Any]]) -> Iterator[list[dict[str, Any]]]:
    """Group rows by their size, since Spark's own count of rows could come to gigabytes."""
    batch, chars = [], 0
    for line in lines:
        batch.append(line)
        chars += len(line.get("text", ""))
        if chars >= _BATCH_CHARS or len(batch) == _BATCH_ROWS:
            yield batch
            batch, chars = [], 0
    if batch:
        yield batch
