"""`decode`, `detect`, `text`, `repair` and `check`."""

import array
import codecs
import copy
import dataclasses
import io
import mmap
import pickle
import subprocess
import sys

import numpy
import pandas
import polars
import pyarrow
import pytest

import unbake
from support import GERMAN, JAPANESE, RUSSIAN, page
from unbake import _native
from unbake._codecs import CODECS
from unbake._input import PART

DATA = page(RUSSIAN, "cp1251").ljust(400)
BYTE_ENTRIES = [unbake.decode, unbake.detect, unbake.text]


def mapped(data):
    memory = mmap.mmap(-1, len(data))
    memory.write(data)
    return memory


@pytest.mark.parametrize("entry", BYTE_ENTRIES)
@pytest.mark.parametrize(
    "wrap",
    [
        bytearray,
        memoryview,
        mapped,
        lambda data: array.array("I", data),
        lambda data: memoryview(data[::-1])[::-1],
        lambda data: numpy.frombuffer(data, "uint16").reshape(2, -1),
    ],
)
def test_any_buffer_is_taken(entry, wrap):
    assert entry(wrap(DATA)) == entry(DATA)


@pytest.mark.parametrize("entry", BYTE_ENTRIES)
def test_an_empty_buffer_is_empty_input(entry):
    assert entry(bytearray()) == entry(numpy.zeros((0, 3))) == entry(b"")


def test_a_buffer_is_let_go_even_after_an_error():
    data = bytearray(b"\xff" * (PART + 1))
    with pytest.raises(UnicodeDecodeError) as raised:
        unbake.decode(data, encoding="utf-8", errors="strict")
    data.clear()
    assert raised.value.start == 0


def test_a_large_input_gives_what_a_small_one_does():
    line = f"<p>{JAPANESE}</p>\n"
    count = 2 * PART // len(line)
    data = (line * count).encode("cp932")
    assert unbake.decode(data).text == line * count
    assert unbake.detect(data).encoding == "Shift_JIS"
    assert unbake.text(data) == f"{JAPANESE}\n" * count
    assert unbake.check(line * count).chars == len(JAPANESE) * count
    assert unbake.repair(f"{GERMAN}\n".encode().decode("cp1252") * count) == f"{GERMAN}\n" * count


@pytest.mark.parametrize("entry", [unbake.decode, unbake.text])
@pytest.mark.parametrize("offset", [3, PART + 7])
def test_strict_raises_with_the_offset_and_the_bytes(entry, offset):
    with pytest.raises(UnicodeDecodeError, match=f"0xff in position {offset}") as raised:
        entry(b"a" * offset + b"\xff.", encoding="utf-8", errors="strict")
    error = raised.value
    assert (error.encoding, error.start) == ("UTF-8", offset)
    assert error.object[error.start : error.end] == b"\xff"


@pytest.mark.parametrize("entry", [unbake.decode, unbake.detect])
@pytest.mark.parametrize("given", ["text", None, 7, [1, 2]])
def test_only_buffers_are_bytes(entry, given):
    with pytest.raises(TypeError, match=f"bytes-like.*{type(given).__name__}"):
        entry(given)


@pytest.mark.parametrize("entry", [unbake.repair, unbake.check])
def test_bytes_are_no_string(entry):
    with pytest.raises(TypeError, match=r"use unbake\.decode"):
        entry(b"abc")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"encoding": "klingon"}, LookupError, "klingon"),
        ({"only": ["utf-8", "klingon"]}, LookupError, "klingon"),
        ({"policy": "trust"}, ValueError, "verify, declared, browser"),
        ({"errors": "surrogateescape"}, ValueError, "replace, skip, strict"),
        ({"window": -1}, ValueError, "window"),
        ({"window": 1.5}, TypeError, "window"),
        ({"repair": "false"}, TypeError, "repair"),
        ({"lang": 5}, TypeError, "lang"),
        ({"only": 5}, TypeError, "only"),
        ({"charset": None}, TypeError, "unknown option 'charset'"),
    ],
)
def test_a_bad_option_is_named(options, error, message):
    with pytest.raises(error, match=message):
        unbake.decode(b"", **options)


def test_none_is_the_default_of_every_option():
    options = dict.fromkeys(unbake.Options.__annotations__)
    assert unbake.decode(DATA, **options) == unbake.decode(DATA)


def test_options_take_what_python_programs_have():
    assert unbake.decode(b"a\xff", encoding="utf_8", errors="ignore").text == "a"
    assert unbake.detect(b"\xc4\xc1", content_type=b"text/plain; charset=koi8-r").source == "header"
    assert unbake.detect(DATA, only=iter(["koi8-r"])) == unbake.detect(DATA, only="koi8-r")
    assert unbake.detect(DATA, url="http://example.ru/\udcff").encoding == "windows-1251"


@pytest.mark.parametrize(
    ("given", "mended"),
    [
        ("a\ud800b", "a\ufffdb"),
        ("a\ud83d\ude00b", "a😀b"),
        (GERMAN.encode().decode("ascii", "surrogateescape"), GERMAN),
        (GERMAN.encode("cp1252").decode("utf-8", "surrogateescape"), GERMAN),
    ],
    ids=["lone", "pair", "escaped UTF-8", "escaped windows-1252"],
)
def test_repair_takes_surrogates(given, mended):
    assert unbake.repair(given) == mended


@pytest.mark.parametrize("surrogate", [chr(0xD800), chr(0xDCE9)])
def test_a_lone_surrogate_is_a_flaw(surrogate):
    [finding] = unbake.check(GERMAN + surrogate).findings
    assert (finding.kind, finding.count) == ("replacement", 1)


def test_text_takes_a_string_whatever_its_labels_say():
    html = page(RUSSIAN, "utf-8", meta="koi8-r").decode()
    assert RUSSIAN in unbake.text(html, content_type="text/html; charset=cp1251", policy="browser")
    assert unbake.text("<p>a\ud800") == "a\ufffd\n"


def test_results_have_warnings():
    for result in (unbake.decode(DATA), unbake.detect(DATA)):
        [warning] = result.warnings
        assert (warning.kind, "windows-1251" in warning.message) == ("overruled", True)
    assert unbake.decode(RUSSIAN.encode()).warnings == ()


def test_what_recoding_would_break_is_refused_unless_it_is_asked_for():
    data = 'a:1:{i:0;s:5:"Grüße";}'.encode("cp1252")
    with pytest.raises(ValueError, match="serialized"):
        unbake.decode(data)
    assert "binary" in [it.kind for it in unbake.decode(data, recode_anyway=True).warnings]


def test_prefer_tips_a_close_guess():
    rival = unbake.detect(b"\xcb\xdc").alternatives[0].encoding
    assert unbake.detect(b"\xcb\xdc", prefer=[rival]).encoding == rival
    with pytest.raises(LookupError):
        unbake.detect(b"", prefer=["klingon"])


COLUMN = ["KÃ¶ln", None, "", "Zürich", "MÃ¼nchen", "a\nb"]
MENDED = ["Köln", None, "", "Zürich", "München", "a\nb"]


def test_cells_are_evidence_for_each_other():
    assert unbake.repair_all(["KrakÃ³w", "Å»ory", None, "Ä…"]) == ["Kraków", "Żory", None, "ą"]


def test_a_column_is_mended_and_its_nulls_pass():
    assert unbake.repair_all(iter(COLUMN)) == unbake.repair_all(pyarrow.array(COLUMN)) == MENDED
    assert unbake.repair_all([7, pandas.NaT, "K\udcc3\udcb6ln"]) == [7, pandas.NaT, "Köln"]
    assert unbake.repair_all(COLUMN * 30_000) == MENDED * 30_000
    assert unbake.repair_all(COLUMN)[3] is COLUMN[3]
    assert unbake.repair_all([]) == []
    for dtype in (object, "str", "string", "category"):
        mended = unbake.repair_all(pandas.Series(COLUMN, dtype=dtype))
        assert pandas.Series(mended, dtype=dtype).equals(pandas.Series(MENDED, dtype=dtype))
    assert unbake.repair_all(polars.Series(COLUMN)) == MENDED


@pytest.mark.parametrize(
    "given",
    ["abc", [b"abc"], [["a"]], pandas.DataFrame({"a": ["b"]}), polars.DataFrame({"a": ["b"]})],
    ids=type,
)
def test_what_is_no_column_of_strings_is_refused(given):
    with pytest.raises(TypeError):
        unbake.repair_all(given)


def test_a_mapping_is_no_column():
    with pytest.raises(TypeError):
        unbake.repair_all({0: "KÃ¶ln"})


def test_sound_text_is_not_copied():
    text = RUSSIAN * 2
    size = sys.getsizeof(text)
    assert unbake.repair(text) is text
    assert sys.getsizeof(text) == size


@pytest.mark.parametrize(
    "result", [unbake.decode(DATA), unbake.detect(DATA), unbake.check("cafÃ©")], ids=type
)
def test_results_are_values(result):
    for twin in (pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
        assert twin == result
        assert hash(twin) == hash(result)


def test_a_pickle_without_warnings_keeps_its_fields_apart():
    result = unbake.decode(DATA)
    twin = object.__new__(unbake.Decoded)
    twin.__setstate__(result.__getstate__()[:-1])
    assert twin == dataclasses.replace(result, warnings=())


def test_a_repr_is_short_and_tells_the_main_things():
    shown = repr(unbake.decode(DATA * 1000, window=1024))
    assert shown.startswith("Decoded(encoding='windows-1251', source='guess', confidence=")
    assert shown.endswith("'...)")
    assert len(shown) < 1000


@pytest.mark.parametrize("name", CODECS)
def test_each_codec_exists_and_names_its_encoding(name):
    found = unbake.detect(b"", encoding=name)
    assert found.encoding == name
    assert "abc".encode(found.codec).decode(found.codec) == "abc"
    assert unbake.detect(b"", encoding=found.codec).codec == found.codec


@pytest.mark.parametrize("name", [name for name, codec in _native.encodings() if not codec])
def test_a_codec_that_python_lacks_reads_as_unbake_does(name, tmp_path):
    data = bytes(range(32, 256)) * 8
    expected = unbake.decode(data, encoding=name).text
    assert data.decode(CODECS[name], "replace") == expected
    chunks = [data[:1501], data[1501:]]
    assert "".join(codecs.iterdecode(chunks, CODECS[name], "replace")) == expected
    (tmp_path / "file").write_bytes(data)
    assert (tmp_path / "file").read_text(CODECS[name], "replace") == expected


@pytest.mark.parametrize(
    ("codec", "word"),
    [
        ("viscii", b"Vi\xaet"),
        ("vni", b"Vie\xe4t"),
        ("euc-tw", b"\xc4\xe3\x8e\xa2\xa1\xa1\xc5\xc6"),
    ],
    ids=ascii,
)
def test_a_file_in_such_a_codec_can_tell_and_be_streamed(codec, word):
    data = b"".join(b"a" * (n % 5) + word * 3 + b"\n" for n in range(20))
    lines = data.decode(codec).split("\n")[:-1]
    assert not lines[0].isascii()

    file = io.TextIOWrapper(io.BytesIO(data), codec)
    marks = [(file.read(3), file.tell(), file.readline()) for _ in lines]
    assert [start + rest[:-1] for start, _, rest in marks] == lines
    for _, mark, rest in marks[::-7]:
        file.seek(mark)
        assert file.readline() == rest

    reader = codecs.getreader(codec)(io.BytesIO(data + b"\xb0"), "replace")
    assert "".join(iter(lambda: reader.read(5), "")) == (data + b"\xb0").decode(codec, "replace")
    codecs.getwriter(codec)(written := io.BytesIO()).write("abc")
    assert written.getvalue() == b"abc"


def test_a_page_that_a_browser_refuses_has_a_codec_too():
    found = unbake.decode(b"<meta charset=iso-2022-cn>abc", policy="browser")
    assert (found.encoding, found.codec) == ("replacement", "utf-8")


def test_viscii_is_a_codec_in_both_directions(tmp_path):
    assert b"Vi\xaet".decode("viscii") == "Việt"
    assert "Việt".encode("viscii") == b"Vi\xaet"
    (tmp_path / "file").write_text("Việt", "viscii")
    assert (tmp_path / "file").read_bytes() == b"Vi\xaet"


@pytest.mark.parametrize("rest", ["abc", "a" * 2_000_000, "\udce9"], ids=len)
def test_repair_keeps_a_leading_bom_on_each_path(rest):
    assert unbake.repair("\ufeff" + rest).startswith("\ufeff")


def test_importing_the_package_imports_no_other():
    script = (
        "import sys; before = set(sys.modules); import unbake; unbake.chardet.detect(b'a');"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before}"
        " - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"unbake"]
