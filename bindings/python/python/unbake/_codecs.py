"""A Python codec for each of unbake's encodings.

Most are Python's own. The few that it lacks are registered here under their own names.
"""

from __future__ import annotations

import codecs
from typing import TYPE_CHECKING

from . import _native

if TYPE_CHECKING:
    from typing_extensions import Buffer

CODECS = {name: codec or name.lower() for name, codec in _native.encodings()}
"""The name for `bytes.decode` of each encoding."""

_LACKING = {name.lower(): name for name, codec in _native.encodings() if not codec}

_ERROR_MODES = {"strict": "strict", "replace": "replace", "ignore": "skip"}

_LONGEST_CHARACTER = 4
_UNDEFINED = "\ufffe"
"""How `charmap_decode` marks a byte that has no character."""


def codec_of(encoding: str) -> str:
    """Return the codec for a result's encoding.

    A browser reads a few labels as "replacement", which decodes nothing and encodes as UTF-8.
    """
    return "utf-8" if encoding == "replacement" else CODECS[encoding]


def _find(wanted: str) -> codecs.CodecInfo | None:
    name = _LACKING.get(wanted.replace("_", "-"))
    return _codec(name) if name else None


def _decode(name: str, data: bytes, errors: str) -> str:
    if errors not in _ERROR_MODES:
        raise UnicodeError(f"errors must be strict, replace or ignore for {name}, not {errors!r}")
    settings = [("encoding", name), ("type", "text"), ("declaration", "keep")]
    settings += [("recode_anyway", "true"), ("errors", _ERROR_MODES[errors])]
    text: str = _native.Options(settings).decode(data)["text"]
    return text


def _codec(name: str) -> codecs.CodecInfo:
    """Make a codec. These encodings have no state, so a decoder holds only the last character."""
    # Scrapy encodes a link's query in the page's encoding. Characters of one byte serve for that.
    singles = [_decode(name, bytes([byte]), "replace") for byte in range(256)]
    chars = "".join(singles).replace("\ufffd", _UNDEFINED)
    table = {ord(char): byte for byte, char in enumerate(chars) if char != _UNDEFINED}
    is_single_byte = "".join(singles) == _decode(name, bytes(range(256)), "replace")

    def decode_part(input: Buffer, errors: str = "strict", final: bool = False) -> tuple[str, int]:
        data = bytes(input)
        if is_single_byte:
            return codecs.charmap_decode(data, errors, chars)
        if final:
            return _decode(name, data, errors), len(data)
        # The last character may be cut, or in VNI still lack its accent, unless it is a space.
        whole, last = _decode(name, data, "replace"), len(data) - (data[-1:] > b" ")
        for end in range(last, max(last - _LONGEST_CHARACTER, 0), -1):
            start = _decode(name, data[:end], "replace")
            if whole.startswith(start) and not start.endswith("\ufffd"):
                return (_decode(name, data[:end], errors) if "\ufffd" in start else start), end
        return "", 0

    def decode(input: Buffer, errors: str = "strict") -> tuple[str, int]:
        return decode_part(input, errors, final=True)

    def encode(input: str, errors: str = "strict") -> tuple[bytes, int]:
        return codecs.charmap_encode(input, errors, table)

    class Decoder(codecs.BufferedIncrementalDecoder):
        def _buffer_decode(self, input: Buffer, errors: str, final: bool) -> tuple[str, int]:
            return decode_part(input, errors, final)

    class Encoder(codecs.IncrementalEncoder):
        def encode(self, input: str, final: bool = False) -> bytes:
            return encode(input, self.errors)[0]

    class Reader(codecs.StreamReader):
        def decode(self, input: Buffer, errors: str = "strict") -> tuple[str, int]:
            # It is given just the bytes that it left over once the stream has ended.
            return decode_part(input, errors, final=input == getattr(self, "bytebuffer", None))

    class Writer(codecs.StreamWriter):
        def encode(self, input: str, errors: str = "strict") -> tuple[bytes, int]:
            return encode(input, errors)

    return codecs.CodecInfo(encode, decode, Reader, Writer, Encoder, Decoder, CODECS[name])


codecs.register(_find)
