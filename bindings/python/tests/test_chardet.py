"""`unbake.chardet`, held against chardet itself."""

import codecs
import inspect

import chardet as original
import pytest

from support import GERMAN, JAPANESE, RUSSIAN, page
from unbake import chardet
from unbake._codecs import CODECS

CYRILLIC = RUSSIAN.encode("cp1251")


@pytest.mark.parametrize("name", ["detect", "detect_all", "UniversalDetector"])
def test_the_arguments_are_chardets(name):
    def arguments(module):
        parameters = inspect.signature(getattr(module, name)).parameters.values()
        return [(p.name, p.kind, p.name == "max_bytes" or p.default) for p in parameters]

    assert arguments(chardet) == arguments(original)


def test_the_names_and_constants_are_chardets():
    assert set(original.__all__) - set(chardet.__all__) == {"DetectionResult", "__version__"}
    for name in ["EncodingEra", "LanguageFilter"]:
        assert getattr(chardet, name).__members__ == getattr(original, name).__members__
    assert chardet.UniversalDetector().result == original.UniversalDetector().result


@pytest.mark.parametrize("compat_names", [True, False])
@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"plain text",
        CYRILLIC,
        *(RUSSIAN.encode(codec) for codec in ["koi8-r", "cp866", "iso8859-5", "cp855"]),
        *(GERMAN.encode(codec) for codec in ["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
        GERMAN.encode("utf-16-le"),
        JAPANESE.encode("cp932"),
    ],
    ids=lambda data: repr(data[:8]),
)
def test_a_plain_case_gets_chardets_answer(data, compat_names):
    ours, theirs = (m.detect(data, compat_names=compat_names) for m in (chardet, original))
    assert ours.keys() == theirs.keys()
    assert (ours["encoding"], ours["mime_type"]) == (theirs["encoding"], theirs["mime_type"])
    assert not data.decode(ours["encoding"]).startswith("\ufeff")
    assert chardet.detect(bytearray(data), compat_names=compat_names) == ours
    assert chardet.detect_all(data, compat_names=compat_names)[0] == ours


def test_a_lying_meta_is_overruled():
    found = chardet.detect(page(RUSSIAN, "cp1251", meta="iso-8859-1"))
    assert found == {
        "encoding": "Windows-1251",
        "confidence": pytest.approx(1, abs=0.05),
        "language": "ru",
        "mime_type": "text/html",
    }


@pytest.mark.parametrize("label", [*CODECS, "csiso2022kr", "iso-2022-cn"])
def test_every_name_works_in_bytes_decode(label):
    data = f"<meta charset={label}><p>abc".encode()
    for found in chardet.detect_all(data, ignore_threshold=True):
        assert data.decode(found["encoding"]) == data.decode("ascii")


def test_a_picture_has_no_encoding():
    data = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))
    assert chardet.detect(data)["encoding"] is None
    assert [found["encoding"] for found in chardet.detect_all(data)] == [None]


def test_detect_all_ranks_the_readings_of_a_doubtful_input():
    everything = chardet.detect_all(b"\xe4\xe0", ignore_threshold=True)
    chances = [found["confidence"] for found in everything]
    assert len(everything) > 1
    assert chances == sorted(chances, reverse=True)
    likely = [found for found in everything if found["confidence"] > chardet.MINIMUM_THRESHOLD]
    assert chardet.detect_all(b"\xe4\xe0") == (likely or everything)


def test_max_bytes():
    data = b"a " * 150_000 + CYRILLIC
    assert chardet.detect(data)["encoding"] == "Windows-1251"
    assert chardet.detect(data, max_bytes=chardet.DEFAULT_MAX_BYTES)["encoding"] == "ascii"
    for cut in (101, 2001):
        assert chardet.detect("я".encode() * 2000, max_bytes=cut)["encoding"] == "utf-8"
    with pytest.raises(ValueError, match="max_bytes"):
        chardet.detect(data, max_bytes=0)


@pytest.mark.parametrize(
    ("data", "arguments", "codec"),
    [
        (CYRILLIC, {"include_encodings": ["utf-8", "cp1251"]}, "cp1251"),
        (CYRILLIC, {"include_encodings": ["utf-8"], "no_match_encoding": "utf-8"}, "utf-8"),
        (CYRILLIC, {"include_encodings": ["ascii"], "no_match_encoding": "ascii"}, "ascii"),
        (JAPANESE.encode("cp932"), {"include_encodings": ["shift_jis", "euc_jp"]}, "cp932"),
        (GERMAN.encode("cp1252"), {"include_encodings": ["latin_1", "utf8"]}, "cp1252"),
        (GERMAN.encode("cp1252"), {"exclude_encodings": ["ascii", "latin-1"]}, "cp1252"),
        (GERMAN.encode("utf-16-be"), {"include_encodings": ["utf-16"]}, "utf-16-be"),
        (GERMAN.encode("utf-8-sig"), {"include_encodings": ["cp1252"]}, "utf-8-sig"),
        (b"plain", {"include_encodings": ["utf-8", "cp1251"]}, "utf-8"),
        (b"plain", {"encoding_era": chardet.EncodingEra.MODERN_WEB}, "ascii"),
        (
            b"\xff\x80\x81abc",
            {"include_encodings": ["ascii", "utf-32"], "no_match_encoding": "utf-32"},
            "utf-32",
        ),
        ("Müller\x1fKöln\x1e".encode() * 30, {}, "utf-8"),
        (b"file one.txt\0file number two.txt\0" + b"x" * 30, {}, "ascii"),
        (b"", {"empty_input_encoding": "ascii"}, "ascii"),
    ],
)
def test_encodings_can_be_ruled_out(data, arguments, codec):
    assert codecs.lookup(chardet.detect(data, **arguments)["encoding"]).name == codec


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("data", "arguments"),
    [
        (CYRILLIC, {"include_encodings": ["utf-8"]}),
        (b"\0\0\0\0\1\2" * 50, {}),
        (bytes(range(32)) * 30, {}),
    ],
)
def test_no_encoding_is_named_where_chardet_names_none(data, arguments):
    for module in (chardet, original):
        assert module.detect(data, **arguments)["encoding"] is None


def test_an_excluded_encoding_gives_way_to_one_that_reads_alike():
    # Mac OS has the same small letters, so only capitals tell it apart.
    text = f"{RUSSIAN} Справки даёт Мария Петровна Соколова."
    name = chardet.detect(text.encode("cp1251"), exclude_encodings=["windows-1251"])["encoding"]
    assert codecs.lookup(name).name != "cp1251"
    assert text.encode("cp1251").decode(name) == text


def test_the_eras_are_chardets():
    from chardet.registry import REGISTRY

    for codec, entry in REGISTRY.items():
        assert codec == "tis-620" or chardet._era(codecs.lookup(codec).name) == entry.era, codec
    dos = RUSSIAN.encode("cp866")
    assert chardet.detect(dos, encoding_era=chardet.EncodingEra.DOS)["encoding"] == "IBM866"
    assert chardet.detect(dos, encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"] != "IBM866"


def test_wrong_arguments_raise_what_chardet_raises():
    for module in (chardet, original):
        with pytest.raises(TypeError):
            module.detect("text")
        with pytest.raises(ValueError, match="empty"):
            module.detect(b"a", include_encodings=[])
        for unknown in ("klingon", "iso-2022-cn"):
            with pytest.raises(ValueError, match=unknown):
                module.detect(b"a", include_encodings=[unknown])


def test_the_universal_detector():
    detector = chardet.UniversalDetector()
    for data in (CYRILLIC, JAPANESE.encode("cp932")):
        detector.reset()
        assert not detector.done
        for byte in data:
            detector.feed(bytes([byte]))
        assert detector.close() == detector.close() == detector.result == chardet.detect(data)
        assert detector.done
    with pytest.raises(ValueError, match="close"):
        detector.feed(b"more")


def test_the_universal_detector_is_done_once_it_is_sure():
    detector = chardet.UniversalDetector()
    detector.feed(JAPANESE.encode("cp932") * 200)
    assert detector.done
    assert detector.close()["encoding"] == "CP932"


def test_none_asks_for_no_stand_in():
    for data, arguments in [
        (b"", {"empty_input_encoding": None}),
        (RUSSIAN.encode("cp1251"), {"include_encodings": ["utf-8"], "no_match_encoding": None}),
    ]:
        assert original.detect(data, **arguments)["encoding"] is None
        assert chardet.detect(data, **arguments)["encoding"] is None
        assert chardet.detect_all(data, **arguments)[0]["encoding"] is None
    assert chardet.UniversalDetector(empty_input_encoding=None).close()["encoding"] is None
