"""`warc`, and datatrove's reader on it."""

import gzip
import io
import json
import lzma
import os
import pickle

import pytest
from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.filters import LambdaFilter
from datatrove.pipeline.writers import JsonlWriter

import unbake
from support import GERMAN, JAPANESE, RUSSIAN, as_json, crawl, page, record, without_blanks
from unbake.datatrove import WarcReader


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, []),
        ({"text": True, "repair": True}, ["--text", "--repair"]),
        ({"check": True}, ["--check"]),
        ({"min_chars": 70}, ["--min-chars=70"]),
        ({"max_record": 250}, ["--max-record=250"]),
        ({"errors": "strict"}, ["--errors=strict"]),
    ],
)
def test_records_are_the_lines_of_the_command(archive, command_lines, options, flags):
    records = [without_blanks(as_json(found)) for found in unbake.warc(archive, **options)]
    assert len(records) >= 4
    assert records == [without_blanks(line) for line in command_lines(*flags, archive)]


def test_a_damaged_record_has_an_error_and_reading_goes_on():
    russian, lost, japanese, german = unbake.warc(io.BytesIO(crawl()), text=True)
    assert (russian.path, russian.offset, russian.url) == ("-", 0, "http://example.org/ru")
    assert (russian.status, russian.codec, russian.error) == (200, "cp1251", None)
    assert RUSSIAN in russian.text
    assert repr(lost) == f"Record(path='-', offset={lost.offset}, error={lost.error!r})"
    assert JAPANESE + "\ufffd" in japanese.text
    assert pickle.loads(pickle.dumps(german)) == german


def test_mistakes_are_raised_before_the_first_record(archive):
    with pytest.raises(FileNotFoundError):
        unbake.warc("no such archive")
    with pytest.raises(LookupError):
        unbake.warc(archive, encoding="klingon")
    with pytest.raises(ValueError, match="max_record"):
        unbake.warc(archive, max_record=-1)


def test_a_name_that_is_not_utf8_is_spelt_as_by_the_command(archive, command_lines):
    path = archive.rename(archive.with_name(os.fsdecode(b"caf\xe9.warc.gz")))
    assert next(unbake.warc(path)).path == command_lines(path)[0]["path"]


def test_a_datatrove_pipeline(archive, tmp_path):
    others = [
        record("http://example.org/robots.txt", b"User-agent: *", "text/plain"),
        record("http://example.org/wet", GERMAN.encode(), "text/plain", kind="conversion"),
        record("http://example.org/x", page(GERMAN, "cp1252"), "application/xhtml+xml"),
    ]
    archive.with_name("b.warc.xz").write_bytes(lzma.compress(gzip.decompress(b"".join(others))))
    pipeline = [
        WarcReader(str(archive.parent), default_metadata={"dump": "test"}, text=True, check=True),
        LambdaFilter(lambda document: document.metadata["verdict"] != "garbled"),
        JsonlWriter(str(tmp_path / "out"), compression=None),
    ]
    executor = LocalPipelineExecutor(
        pipeline, tasks=2, workers=2, logging_dir=str(tmp_path / "logs"), start_method="spawn"
    )
    reader_stats = executor.run().stats[0]

    files = sorted((tmp_path / "out").iterdir())
    documents = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    pages = [document["metadata"]["url"].rpartition("/")[2] for document in documents]
    assert pages == ["ru", "ja", "de", "wet", "x"]
    for document, text in zip(documents, [RUSSIAN, JAPANESE, GERMAN, GERMAN, GERMAN], strict=True):
        assert text in document["text"]
    assert "urn:test:http://example.org/ru" in documents[0]["id"]
    assert documents[0]["metadata"].items() >= {
        ("date", "2020-01-01T00:00:00Z"),
        ("encoding", "windows-1251"),
        ("file_path", str(archive)),
        ("dump", "test"),
    }
    assert reader_stats["damaged_records"].total == 1


def test_the_reader_takes_the_arguments_of_datatroves_own(archive):
    from inspect import signature

    from datatrove.pipeline.readers import WarcReader as Original

    theirs = [(p.name, p.default) for p in signature(Original.__init__).parameters.values()]
    ours = [(p.name, p.default) for p in signature(WarcReader.__init__).parameters.values()]
    assert ours[:-1] == theirs
    [document] = WarcReader(str(archive.parent), skip=1, limit=1)()
    assert document.metadata["url"] == "http://example.org/ja"
