"""`Transcoder` and `open`."""

import csv
import gzip
import io
import itertools
import os
import random
import subprocess
import sys
import warnings

import pandas
import pytest

import unbake
from support import GERMAN, JAPANESE, RUSSIAN, crawl, page

ROWS = [["город", "заметка"], ["Москва", f"{RUSSIAN}\r\nИ ещё строка."]]
TABLE = f'город,заметка\r\nМосква,"{ROWS[1][1]}"\r\n'


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes(TABLE.encode("cp1251"))
    return path


class Trickle:
    """The least that counts as a file."""

    def __init__(self, *chunks):
        self.chunks = list(chunks)

    def read(self, size):
        chunk = self.chunks.pop(0) if self.chunks else b""
        if isinstance(chunk, BaseException):
            raise chunk
        return chunk


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
@pytest.mark.parametrize("seed", range(20))
def test_chunking_never_matters(seed):
    chance = random.Random(seed)
    text, encoding = chance.choice([(JAPANESE, "cp932"), (RUSSIAN, "koi8-r"), (GERMAN, "utf-16")])
    data = bytearray(page(text * chance.randrange(1, 40), encoding))
    for _ in range(chance.randrange(4)):
        data[chance.randrange(len(data))] = chance.randrange(256)
    cuts = sorted({0, len(data), *chance.sample(range(len(data)), 30)})
    chunks = [data[start:end] for start, end in itertools.pairwise(cuts)]
    repair = seed % 2 == 0
    whole = unbake.decode(bytes(data), repair=repair)

    transcoder = unbake.Transcoder(repair=repair)
    assert "".join(map(transcoder.feed, chunks)) + transcoder.finish() == whole.text
    with unbake.open(Trickle(*chunks), repair=repair) as file:
        assert file.read() == whole.text
    assert file.report == transcoder.report
    assert (file.report.encoding, file.report.replaced) == (whole.encoding, whole.replaced)


def test_a_transcoder_counts_offsets_from_the_start_and_stays_failed():
    transcoder = unbake.Transcoder(encoding="utf-8", errors="strict")
    assert transcoder.feed(b"a" * 2000) == "a" * 2000
    for call in (lambda: transcoder.feed(b"bc\xffd"), transcoder.finish):
        with pytest.raises(UnicodeDecodeError, match="offset 2002") as raised:
            call()
        assert raised.value.start == 2002


def test_a_transcoder_outlives_a_wrong_argument_but_not_its_finish():
    transcoder = unbake.Transcoder()
    with pytest.raises(TypeError):
        transcoder.feed("abc")
    assert transcoder.feed(b"abc") + transcoder.finish() == "abc"
    assert transcoder.finish() == ""
    with pytest.raises(ValueError, match="finish"):
        transcoder.feed(b"more")


def test_csv_keeps_the_line_ends_within_a_field(table):
    with unbake.open(table) as file:
        assert list(csv.reader(file)) == ROWS
        assert (file.name, file.report.encoding) == (str(table), "windows-1251")


@pytest.mark.parametrize("engine", ["c", "python", "pyarrow"])
def test_pandas(table, engine):
    with unbake.open(table) as file:
        frame = pandas.read_csv(file, engine=engine)
    assert [list(frame.columns), *frame.values.tolist()] == ROWS


def test_open_takes_a_mode_for_reading_text(table):
    with unbake.open(table, "rt") as file:
        assert (file.read(), file.mode) == (TABLE, "r")
    for mode in ("w", "rb", "r+", "a"):
        with pytest.raises(ValueError, match="mode"):
            unbake.open(table, mode)
    assert table.read_bytes() == TABLE.encode("cp1251")


DAMAGED = TABLE.encode() * 20 + b"\xd0,\n" + TABLE.encode()


@pytest.mark.parametrize(
    "read",
    [lambda file: file.read(), list, lambda file: file.read(len(TABLE) * 20 + 3)],
    ids=["read", "lines", "part"],
)
@pytest.mark.parametrize(
    ("data", "message"), [(DAMAGED, "not valid in UTF-8"), (b"\xcb\xdc", "weak guess")], ids=len
)
def test_open_warns_once_at_the_users_line(read, data, message):
    with (
        pytest.warns(UnicodeWarning, match=message) as caught,
        unbake.open(io.BytesIO(data)) as file,
    ):
        read(file)
    assert [warning.filename for warning in caught] == [__file__]


def test_open_is_silent_when_the_text_is_right_or_errors_were_expected(table):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        read_text(table)
        read_text(io.BytesIO(page(RUSSIAN, "cp1251")))
        with unbake.open(io.BytesIO(DAMAGED), errors="replace") as file:
            assert "\ufffd" in file.read()


def test_line_buffered_holds_no_line_back():
    line = RUSSIAN + "\n"
    assert unbake.Transcoder().feed(line.encode("cp1251")) == ""
    assert unbake.Transcoder(line_buffered=True).feed(line.encode("cp1251")) == line


def test_line_ends_can_be_translated(table):
    with unbake.open(str(table), newline=None) as file:
        assert file.read() == TABLE.replace("\r\n", "\n")


def test_a_file_seeks_if_its_source_does():
    source = io.BytesIO(b"skipped" + TABLE.encode("cp1251") * 3000)
    source.seek(7)
    with unbake.open(source) as file:
        file.read(200_000)
        mark, line = file.tell(), file.readline()
        assert file.seek(0, io.SEEK_END) == len(TABLE.encode()) * 3000
        file.seek(mark)
        assert file.readline() == line
        file.seek(0)
        assert file.read() == TABLE * 3000
    with unbake.open(Trickle(b"abc")) as file, pytest.raises(io.UnsupportedOperation):
        file.seek(0)


def test_the_extension_gives_the_type(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("Write <meta charset=koi8-r> first.")
    with unbake.open(path) as file:
        file.read()
        assert file.report.declarations == ()


def test_the_callers_file_is_left_open():
    with gzip.open(io.BytesIO(gzip.compress(TABLE.encode("cp1251")))) as source:
        with unbake.open(source) as file:
            assert file.read() == TABLE
        assert not source.closed


def test_gzip_is_unpacked_and_its_faults_are_raised():
    packed = gzip.compress(TABLE.encode("cp1251"))
    assert read_text(io.BytesIO(packed)) == TABLE
    with pytest.raises(EOFError, match="gzip"):
        read_text(io.BytesIO(packed[:-20]))
    with pytest.raises(ValueError, match="gzip"):
        read_text(io.BytesIO(packed[:-8] + bytes(8)))


def test_a_format_that_is_not_text_is_refused():
    with pytest.raises(ValueError, match="zip archive"):
        read_text(io.BytesIO(b"PK\x03\x04" + bytes(100)))


def test_a_pipe_is_not_waited_for():
    reading, writing = os.pipe()
    with open(reading, "rb") as source, open(writing, "wb", 0) as sink, unbake.open(source) as file:
        sink.write(b"line\n" * 500)
        assert file.readline() == "line\n"


def test_strict_gives_the_lines_before_the_bad_byte():
    data = b"line\n" * 50_000 + b"\xff"
    lines = []
    with unbake.open(io.BytesIO(data), encoding="utf-8", errors="strict") as file:
        with pytest.raises(UnicodeDecodeError) as raised:
            lines.extend(file)
        assert (len(lines), raised.value.start) == (50_000, 250_000)


def read_text(file):
    with unbake.open(file) as text:
        return text.read()


def read_archive(file):
    return list(unbake.warc(file))


class Mine(Exception):
    pass


@pytest.mark.parametrize("read", [read_text, read_archive])
@pytest.mark.parametrize("after", [0, 1, 30, 450])
@pytest.mark.parametrize(
    "error", [Mine(), ConnectionResetError(), EOFError(), KeyboardInterrupt()], ids=type
)
def test_an_exception_of_the_file_comes_through_as_it_is(read, after, error):
    start = crawl() if read is read_archive else b"a" * after
    with pytest.raises(type(error)) as raised:
        read(Trickle(*filter(None, [start[:after]]), error))
    assert raised.value is error


@pytest.mark.parametrize("read", [read_text, read_archive])
@pytest.mark.parametrize(
    ("file", "error", "message"),
    [
        ("no such file", FileNotFoundError, "no such file"),
        (".", OSError, r"'\.'"),
        (io.StringIO("abc" * 10), TypeError, "binary mode"),
        (b"<p>abc", TypeError, "BytesIO"),
        (Trickle(None, None), BlockingIOError, "blocking"),
    ],
)
def test_a_wrong_file_is_named(read, file, error, message):
    if isinstance(file, io.StringIO):
        file.seek(0)
    with pytest.raises(error, match=message):
        read(file)


GROWTH = """
import resource, sys, unbake
from support import JAPANESE, page, record

class Endless:
    def __init__(self, chunk, count):
        self.chunks = (chunk for _ in range(count))
    def read(self, size):
        return next(self.chunks, b"")

def peak_after(count):
    data = page(JAPANESE * 1000, "cp932")
    with unbake.open(Endless(data, count)) as file:
        while file.read(1 << 16):
            pass
    assert sum(1 for _ in unbake.warc(Endless(record("http://a.jp/", data), count))) == count
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

small = peak_after(40)
print(peak_after(1000) / small)
"""


def test_memory_does_not_grow_with_a_stream():
    growth = subprocess.check_output([sys.executable, "-c", GROWTH], cwd=os.path.dirname(__file__))
    assert float(growth) < 1.5


def test_a_file_has_a_report_before_its_first_read():
    text = "Съешь же ещё этих мягких французских булок"
    with unbake.open(io.BytesIO(text.encode("cp1251"))) as file:
        assert file.report.encoding == "windows-1251"
        assert file.read() == text
