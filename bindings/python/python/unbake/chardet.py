r"""chardet's interface on unbake's detector: `from unbake import chardet` is the only change.

    >>> from unbake import chardet
    >>> data = "Съешь же ещё этих мягких французских булок".encode("cp1251")
    >>> chardet.detect(data)["encoding"]
    'Windows-1251'

Each name is that of a Python codec, so it works in `bytes.decode`. `unbake.decode` is better
still: it does not stop at a bad byte, and it knows characters that Python's codecs lack.
"""

from __future__ import annotations

import codecs
import enum
import functools
import operator
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from . import _native
from ._codecs import CODECS
from ._input import PART, byte_view, parts
from ._options import DEFAULTS, native_options

if TYPE_CHECKING:
    from typing_extensions import Buffer

__all__ = [
    "DEFAULT_MAX_BYTES",
    "MINIMUM_THRESHOLD",
    "DetectionDict",
    "EncodingEra",
    "LanguageFilter",
    "UniversalDetector",
    "detect",
    "detect_all",
]

DEFAULT_MAX_BYTES = 200_000
"""How far chardet looks. Here the default is the whole input."""

MINIMUM_THRESHOLD = 0.20
"""`detect_all` leaves out the readings with no more confidence than this."""

_CONFIDENCE_WITHOUT_EVIDENCE = 0.10


class DetectionDict(TypedDict):
    """A result. `encoding` is `None` for a binary format, and `language` is an ISO 639 code."""

    encoding: str | None
    confidence: float
    language: str | None
    mime_type: str | None


class EncodingEra(enum.IntFlag):
    """The groups of encodings that `encoding_era` can allow."""

    MODERN_WEB = 1
    LEGACY_ISO = 2
    LEGACY_MAC = 4
    LEGACY_REGIONAL = 8
    DOS = 16
    MAINFRAME = 32
    ALL = 63


class LanguageFilter(enum.IntFlag):
    """The values of `lang_filter`, which has no effect, as in chardet 7."""

    CHINESE_SIMPLIFIED = 1
    CHINESE_TRADITIONAL = 2
    JAPANESE = 4
    KOREAN = 8
    NON_CJK = 16
    CHINESE = 3
    CJK = 15
    ALL = 31


def detect(
    byte_str: Buffer,
    should_rename_legacy: bool = False,
    encoding_era: EncodingEra = EncodingEra.ALL,
    chunk_size: int = 65_536,
    max_bytes: int | None = None,
    *,
    prefer_superset: bool = False,
    compat_names: bool = True,
    include_encodings: Iterable[str] | None = None,
    exclude_encodings: Iterable[str] | None = None,
    no_match_encoding: str | None = "cp1252",
    empty_input_encoding: str | None = "utf-8",
) -> DetectionDict:
    """Return the likeliest encoding of some bytes.

    Args:
        byte_str: `bytes`, or any other buffer.
        should_rename_legacy: No effect: the answer is always the superset that the web means.
        encoding_era: Allow only these groups of encodings.
        chunk_size: No effect, as in chardet 7.
        max_bytes: Look at no more than this many bytes. By default all count.
        prefer_superset: No effect, like `should_rename_legacy`.
        compat_names: Spell names as chardet does ("Windows-1251") and not as Python ("cp1251").
        include_encodings: Allow only these encodings.
        exclude_encodings: Do not allow these.
        no_match_encoding: The answer if encodings were ruled out, and none of the rest fits. If
            it is `None` or ruled out too, the answer is `None`.
        empty_input_encoding: The answer for no bytes, unless it is `None` or ruled out.
    """
    # The usual call takes microseconds, so it makes no detector.
    is_usual = (encoding_era, max_bytes, include_encodings, exclude_encodings) == _UNRESTRICTED
    if is_usual and isinstance(byte_str, bytes) and 0 < len(byte_str) <= PART:
        if _native.is_binary(byte_str):
            return _binary()
        return _best(byte_str, DEFAULTS.summary(byte_str), compat_names)
    detector = UniversalDetector(
        encoding_era=encoding_era,
        max_bytes=max_bytes,
        compat_names=compat_names,
        include_encodings=include_encodings,
        exclude_encodings=exclude_encodings,
        no_match_encoding=no_match_encoding,
        empty_input_encoding=empty_input_encoding,
    )
    detector.feed(byte_str)
    return detector.close()


def detect_all(
    byte_str: Buffer,
    ignore_threshold: bool = False,
    should_rename_legacy: bool = False,
    encoding_era: EncodingEra = EncodingEra.ALL,
    chunk_size: int = 65_536,
    max_bytes: int | None = None,
    *,
    prefer_superset: bool = False,
    compat_names: bool = True,
    include_encodings: Iterable[str] | None = None,
    exclude_encodings: Iterable[str] | None = None,
    no_match_encoding: str | None = "cp1252",
    empty_input_encoding: str | None = "utf-8",
) -> list[DetectionDict]:
    """Return what `detect` does, and then the other likely encodings that give another text.

    `ignore_threshold` keeps those under `MINIMUM_THRESHOLD`. The other arguments are `detect`'s.
    """
    detector = UniversalDetector(
        encoding_era=encoding_era,
        max_bytes=max_bytes,
        compat_names=compat_names,
        include_encodings=include_encodings,
        exclude_encodings=exclude_encodings,
        no_match_encoding=no_match_encoding,
        empty_input_encoding=empty_input_encoding,
    )
    detector.feed(byte_str)
    detector.close()
    likely = [found for found in detector._results if found["confidence"] > MINIMUM_THRESHOLD]
    return likely if likely and not ignore_threshold else detector._results


class UniversalDetector:
    """Finds the encoding of bytes that arrive in chunks, in constant memory.

    Call `feed` until `done` or the end of the input, and then `close`. The arguments are those of
    `detect`.
    """

    MINIMUM_THRESHOLD = MINIMUM_THRESHOLD

    def __init__(
        self,
        lang_filter: LanguageFilter = LanguageFilter.ALL,
        should_rename_legacy: bool = False,
        encoding_era: EncodingEra = EncodingEra.ALL,
        max_bytes: int | None = None,
        *,
        prefer_superset: bool = False,
        compat_names: bool = True,
        include_encodings: Iterable[str] | None = None,
        exclude_encodings: Iterable[str] | None = None,
        no_match_encoding: str | None = "cp1252",
        empty_input_encoding: str | None = "utf-8",
    ) -> None:
        if max_bytes is not None and operator.index(max_bytes) < 1:
            raise ValueError("max_bytes must be a positive integer")
        self._max_bytes = max_bytes
        self._compat_names = compat_names
        self._allowed = _allowed(encoding_era, _set(include_encodings), _set(exclude_encodings))
        self._no_match_codec = None if no_match_encoding is None else _codec(no_match_encoding)
        self._empty_input_codec = (
            None if empty_input_encoding is None else _codec(empty_input_encoding)
        )
        self.reset()

    def reset(self) -> None:
        """Start again, for another input."""
        only = self._allowed and self._allowed.encodings
        self._detector = _native.Detector(native_options({"only": only}))
        self._head = b""
        self._fed = 0
        self._is_cut = False
        self._results: list[DetectionDict] = []

    def feed(self, byte_str: Buffer) -> None:
        """Take the next bytes."""
        if self._results:
            raise ValueError("feed() called after close() without reset()")
        room = None if self._max_bytes is None else self._max_bytes - self._fed
        with byte_view(byte_str) as view, view[:room] as wanted:
            self._is_cut |= len(wanted) < len(view)
            self._head += wanted[: _HEAD - len(self._head)]
            self._fed += len(wanted)
            for part in parts(wanted):
                self._detector.feed(part, False)

    @property
    def done(self) -> bool:
        """Whether more bytes can no longer change the encoding."""
        return bool(self._results) or self._fed == self._max_bytes or self._detector.is_final()

    def close(self) -> DetectionDict:
        """Say that the input has ended, and return the `result`."""
        if not self._results:
            # Where `max_bytes` cut a character in two, the input is not at fault.
            self._detector.feed(b"", not self._is_cut)
            self._results = self._rank()
        return self.result

    @property
    def result(self) -> DetectionDict:
        """The answer. Before `close` it has no encoding."""
        return self._results[0].copy() if self._results else _result(None, 0.0, None)

    def _rank(self) -> list[DetectionDict]:
        if not self._fed:
            return [self._stand_in(self._empty_input_codec)]
        if _native.is_binary(self._head):
            return [_binary()]
        summary, alternatives = self._detector.summary()
        encoding, source, confidence, _, _ = summary
        best = _best(self._head, summary, self._compat_names)
        if best["encoding"] is None:
            return [best]
        if self._allowed and source != "bom":
            if source == "fallback":
                if not (codec := self._allowed.codec_for_ascii):
                    return [self._stand_in(self._no_match_codec)]
                best["encoding"] = _spell(codec, self._compat_names)
            elif encoding not in self._allowed.encodings or confidence <= MINIMUM_THRESHOLD:
                return [self._stand_in(self._no_match_codec)]
        results = {best["encoding"]: best}
        for other, chance in alternatives:
            name = _spell(CODECS[other], self._compat_names)
            results.setdefault(name, _result(name, chance, best["mime_type"]))
        return list(results.values())

    def _stand_in(self, codec: str | None) -> DetectionDict:
        if codec is None or (self._allowed and not self._allowed.allows(codec)):
            return _result(None, 0.0, None)
        name = _spell(codec, self._compat_names)
        return _result(name, _CONFIDENCE_WITHOUT_EVIDENCE, "text/plain")


# The results.

_HEAD = 1024
# Text has no use for these. ESC is left out, for a terminal's colours.
_CONTROLS = bytes([*range(0x09), *range(0x0E, 0x1B), *range(0x1C, 0x20)])
_BYTES_FOR_A_CONTROL = 20
_MIME_TYPES = {"html": "text/html", "xml": "text/xml", "css": "text/css", "text": "text/plain"}

# The codecs that take the BOM off.
_BOM_CODECS = {
    "UTF-8": "utf-8-sig",
    "UTF-16LE": "utf-16",
    "UTF-16BE": "utf-16",
    "UTF-32LE": "utf-32",
    "UTF-32BE": "utf-32",
}

# Where chardet spells a codec otherwise than Python does.
_CHARDET_SPELLINGS = (
    *(f"Windows-{page}" for page in range(1250, 1258)),
    *(f"ISO-8859-{part}" for part in (1, 2, 5, 6, 7, 8, 9, 13)),
    *("MacCyrillic", "MacGreek", "MacIceland", "MacLatin2", "MacRoman", "MacTurkish"),
    *("CP874", "CP932", "CP949", "IBM855", "IBM866", "KOI8-R", "KZ1048", "TIS-620"),
    *("Big5", "EUC-JP", "EUC-KR", "GB18030", "HZ-GB-2312", "ISO-2022-JP", "ISO-2022-KR", "Johab"),
    *("UTF-8-SIG", "UTF-16", "UTF-32"),
)


def _result(encoding: str | None, confidence: float, mime_type: str | None) -> DetectionDict:
    return {
        "encoding": encoding,
        "confidence": confidence,
        "language": None,
        "mime_type": mime_type,
    }


def _binary() -> DetectionDict:
    return _result(None, 1.0, "application/octet-stream")


def _is_ascii_full_of_controls(start: bytes) -> bool:
    head = start[:_HEAD]
    if not head.isascii():
        return False
    controls = len(head) - len(head.translate(None, _CONTROLS))
    return controls * _BYTES_FOR_A_CONTROL > len(head)


def _best(start: bytes, summary: _native._Summary, compat_names: bool) -> DetectionDict:
    encoding, source, confidence, language, input_type = summary
    # Data with no byte beyond ASCII is valid UTF-8, whether or not it is text.
    if input_type == "text" and encoding == "UTF-8" and _is_ascii_full_of_controls(start):
        return _binary()
    return {
        "encoding": _name(encoding, source, compat_names),
        "confidence": confidence,
        "language": language and language.partition("-")[0],
        "mime_type": _MIME_TYPES[input_type],
    }


@functools.cache
def _name(encoding: str, source: str, compat_names: bool) -> str:
    codec = "ascii" if source == "fallback" else CODECS[encoding]
    return _spell(_BOM_CODECS.get(encoding, codec) if source == "bom" else codec, compat_names)


@functools.cache
def _spell(codec: str, compat_names: bool) -> str:
    codec = _codec(codec)
    return _chardet_spellings().get(codec, codec) if compat_names else codec


@functools.cache
def _chardet_spellings() -> dict[str, str]:
    return {_codec(spelling): spelling for spelling in _CHARDET_SPELLINGS}


def _codec(name: str) -> str:
    """Return Python's own name for a codec, given any name that Python or the web has for it."""
    try:
        return codecs.lookup(name).name
    except LookupError:
        if encoding := _native.encoding_for(name):
            return codecs.lookup(CODECS[encoding]).name
        raise ValueError(f"unknown encoding {name!r}") from None


# The arguments that rule encodings out.

_UNRESTRICTED = (EncodingEra.ALL, None, None, None)

# The first prefix that fits an encoding's codec gives its era.
_ERA_PREFIXES = (
    (EncodingEra.LEGACY_ISO, ("iso8859", "johab")),
    (EncodingEra.LEGACY_MAC, ("mac",)),
    (EncodingEra.MAINFRAME, ("cp037", "cp273", "cp424", "cp500", "cp875", "cp1026", "cp1140")),
    (EncodingEra.DOS, ("cp437", "cp737", "cp775", "cp85", "cp86")),
    (EncodingEra.LEGACY_REGIONAL, ("utf-7",)),
    (EncodingEra.MODERN_WEB, ("ascii", "utf", "cp125", "cp874", "cp9", "koi8-r", "koi8-u")),
    (EncodingEra.MODERN_WEB, ("big5", "euc_", "gb", "iso2022_jp", "shift_jis")),
)


class _Allowed(NamedTuple):
    encodings: tuple[str, ...]
    codec_for_ascii: str | None
    allows: Callable[[str], bool]


def _set(names: Iterable[str] | None) -> frozenset[str] | None:
    return None if names is None else frozenset([names] if isinstance(names, str) else names)


def _era(codec: str) -> EncodingEra:
    eras = (era for era, prefixes in _ERA_PREFIXES if codec.startswith(prefixes))
    return next(eras, EncodingEra.LEGACY_REGIONAL)


def _readers(name: str) -> set[str]:
    """Return the codecs that stand for a name: "cp932" for "shift_jis", and so on."""
    codec = _codec(name)
    if codec in ("utf-16", "utf-32"):
        return {codec, f"{codec}-le", f"{codec}-be"}
    encoding = codec != "ascii" and (_native.encoding_for(name) or _native.encoding_for(codec))
    return {codec, _codec(CODECS[encoding])} if encoding else {codec}


@functools.lru_cache
def _allowed(
    eras: EncodingEra, include: frozenset[str] | None, exclude: frozenset[str] | None
) -> _Allowed | None:
    """Return what the arguments leave, or `None` if they rule nothing out."""
    if eras == EncodingEra.ALL and include is None and not exclude:
        return None
    if include is not None and not include:
        raise ValueError("include_encodings must not be empty")
    included = include and {codec for name in include for codec in _readers(name)}
    excluded = {_codec(name) for name in exclude or ()}

    def allows(codec: str) -> bool:
        is_included = included is None or codec in included
        return is_included and codec not in excluded and bool(eras & _era(codec))

    encodings = tuple(name for name, codec in CODECS.items() if allows(_codec(codec)))
    plain = ("ascii", "utf-8", "cp1252", *(_codec(CODECS[name]) for name in encodings))
    reading_ascii = (c for c in plain if allows(c) and b"a+~".decode(c, "replace") == "a+~")
    return _Allowed(encodings, next(reading_ascii, None), allows)
