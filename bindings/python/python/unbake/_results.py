"""What the entries return. The fields are those of the command's JSON.

Users' pickles name this module, so the classes must stay here.
"""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from ._codecs import codec_of

Source = Literal["forced", "bom", "header", "xml", "meta", "css", "format", "guess", "fallback"]
Verdict = Literal["clean", "blemished", "garbled", "empty"]

_LONGEST_TEXT_SHOWN = 60


class _Result:
    __slots__ = ()

    def __repr__(self: Any) -> str:
        """Leave out the empty fields, and all but the start of a long text."""
        shown = []
        for field in dataclasses.fields(self):
            value = getattr(self, field.name)
            if field.name == "text" and len(value or "") > _LONGEST_TEXT_SHOWN:
                shown.append(f"text={value[:_LONGEST_TEXT_SHOWN]!r}...")
            elif value not in (None, ()):
                shown.append(f"{field.name}={value!r}")
        return f"{type(self).__name__}({', '.join(shown)})"


@dataclass(frozen=True, slots=True, repr=False)
class Declaration(_Result):
    """A label that the header or the document gave.

    Attributes:
        source: Where it stood.
        label: The label as it was written.
        offset: Where its tag starts in the input's bytes. A header has none.
        length: The tag's length in bytes. A header has none.
        overruled: Whether the input is read in another encoding than the label names.
    """

    source: Source
    label: str
    offset: int | None
    length: int | None
    overruled: bool


@dataclass(frozen=True, slots=True, repr=False)
class Alternative(_Result):
    """An encoding that would give another text, and the chance that this text is the right one."""

    encoding: str
    confidence: float

    @property
    def codec(self) -> str:
        """Python's nearest codec."""
        return codec_of(self.encoding)


@dataclass(frozen=True, slots=True, repr=False)
class MixedEncoding(_Result):
    """A second encoding in an input: how many `bytes` were in it, from which `offset` on."""

    encoding: str
    bytes: int
    offset: int


@dataclass(frozen=True, slots=True, repr=False)
class Warning(_Result):
    """A doubt about the text, or something unusual in the input. It is no exception.

    Attributes:
        kind: "overruled", "unknown-label", "weak-guess", "mixed", "window-filled", "replaced" or
            "binary". Programs should go by this.
        message: One line for people.
    """

    kind: str
    message: str


@dataclass(frozen=True, slots=True, repr=False)
class Detection(_Result):
    """Which encoding an input is in, and why.

    Attributes:
        encoding: Its name in the Encoding Standard, or else IANA's. For `bytes.decode` use `codec`.
        source: Who named it. "fallback" is plain ASCII with no label, which counts as UTF-8.
        confidence: The chance that the text is right, from 0 to 1. Under 0.9 is a weak guess.
        language: A BCP 47 tag, if there are enough words with letters beyond ASCII.
        declarations: The header's label, then those in the document.
        alternatives: The other likely readings, best first.
        warnings: All that is in doubt or unusual. A sound input in one sure encoding has none.
    """

    encoding: str
    source: Source
    confidence: float
    language: str | None
    declarations: tuple[Declaration, ...]
    alternatives: tuple[Alternative, ...]
    warnings: tuple[Warning, ...] = dataclasses.field(default=(), kw_only=True)

    @property
    def codec(self) -> str:
        """Python's nearest codec: "cp932" for Shift_JIS, for example."""
        return codec_of(self.encoding)


@dataclass(frozen=True, slots=True, repr=False)
class Report(Detection):
    """A `Detection`, and what decoding changed.

    Attributes:
        replaced: How many undecodable byte sequences were met.
        repairs: How many characters repair restored.
        mixed: The other encodings that parts of the input were read in.
    """

    replaced: int
    repairs: int
    mixed: tuple[MixedEncoding, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Decoded(Report):
    """The `text` of an input, with the fields of its `Report`."""

    text: str


@dataclass(frozen=True, slots=True, repr=False)
class Finding(_Result):
    """All the flaws of one kind.

    Attributes:
        kind: Such as "replacement", "misread-utf8" or "stale-label".
        count: How many characters are flawed, or how many labels are stale.
        sample: The first such flaw.
    """

    kind: str
    count: int
    sample: str


@dataclass(frozen=True, slots=True, repr=False)
class Assessment(_Result):
    """Whether a text is readable.

    Attributes:
        verdict: "clean" and "blemished" pass; "garbled" and "empty" do not.
        chars: How many characters of visible text were judged.
        findings: One for each kind of flaw that was met.
    """

    verdict: Verdict
    chars: int
    findings: tuple[Finding, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Record(_Result):
    """A page of a web archive, or a damaged record, which has only `path`, `offset` and `error`.

    A page also has the fields of a `Report`, and under `check=True` those of an `Assessment`.

    Attributes:
        path: The archive's name, or "-" if it has none.
        offset: Where the record starts in the archive.
        id: Its `WARC-Record-ID`.
        url: Where the page came from.
        date: When it was fetched, as the archive says.
        status: The HTTP status, if the record holds a reply.
        content_type: The page's `Content-Type`.
        truncated: Whether the archive holds only the start of the page.
        action: "unchanged" if the text is the page's bytes read as UTF-8, or else "converted".
        text: The page, or under `text=True` its visible text.
        error: Why the record could not be read.
    """

    path: str
    offset: int
    id: str | None = None
    url: str | None = None
    date: str | None = None
    status: int | None = None
    content_type: str | None = None
    truncated: bool | None = None
    encoding: str | None = None
    source: Source | None = None
    confidence: float | None = None
    language: str | None = None
    declarations: tuple[Declaration, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    replaced: int | None = None
    repairs: int | None = None
    mixed: tuple[MixedEncoding, ...] = ()
    verdict: Verdict | None = None
    chars: int | None = None
    findings: tuple[Finding, ...] = ()
    action: str | None = None
    text: str | None = None
    error: str | None = None
    warnings: tuple[Warning, ...] = dataclasses.field(default=(), kw_only=True)

    @property
    def codec(self) -> str | None:
        """Python's nearest codec."""
        return self.encoding and codec_of(self.encoding)


def _get_state(result: Any) -> list[object]:
    return [getattr(result, name) for name in (*result.__match_args__, "warnings")]


def _set_state(result: Any, state: list[object]) -> None:
    for name, value in zip((*result.__match_args__, "warnings"), [*state, ()], strict=False):
        object.__setattr__(result, name, value)


# A pickle holds the values by position. Dataclasses would put `warnings` before a subclass's own
# fields, and so give those of a pickle without it the wrong names.
for _type in (Detection, Report, Decoded, Record):
    setattr(_type, "__getstate__", _get_state)  # noqa: B010
    setattr(_type, "__setstate__", _set_state)  # noqa: B010

_R = TypeVar("_R", Detection, Report, Decoded, Assessment, Record)

_ITEMS: dict[str, type] = {
    "declarations": Declaration,
    "alternatives": Alternative,
    "mixed": MixedEncoding,
    "findings": Finding,
    "warnings": Warning,
}


def build(result: type[_R], fields: dict[str, Any]) -> _R:
    """Make a result of the library's dict, which is used up."""
    for name, item in _ITEMS.items():
        if (entries := fields.get(name)) is not None:
            fields[name] = tuple([item(**entry) for entry in entries]) if entries else ()
    return result(**fields)
