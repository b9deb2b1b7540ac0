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


def codec_of(encoding: str) -> str:
    """Return the codec for a result's encoding.

    A browser reads a few labels as "replacement", which decodes nothing and encodes as UTF-8.
    """
    return "utf-8" if encoding == "replacement" else CODECS[encoding]


def _transcoder(name: str, errors: str) -> _native.Transcoder:
    if errors not in _ERROR_MODES:
        raise UnicodeError(f"errors must be strict, replace or ignore for {name}, not {errors!r}")
    settings = [("encoding", name), ("type", "text"), ("errors", _ERROR_MODES[errors])]
    return _native.Transcoder.for_decoding(_native.Options(settings))


def _find(wanted: str) -> codecs.CodecInfo | None:
    name = _LACKING.get(wanted.replace("_", "-"))
    return _codec(name) if name else None


def _codec(name: str) -> codecs.CodecInfo:
    class Decoder(codecs.IncrementalDecoder):
        def __init__(self, errors: str = "strict") -> None:
            super().__init__(errors)
            self.reset()

        def reset(self) -> None:
            self._transcoder = _transcoder(name, self.errors)

        def decode(self, input: Buffer, final: bool = False) -> str:
            utf8, error = self._transcoder.feed(bytes(input), final)
            if error:
                raise error
            if final:
                self.reset()
            return utf8.decode()

    def decode(input: Buffer, errors: str = "strict") -> tuple[str, int]:
        return Decoder(errors).decode(input, final=True), memoryview(input).nbytes

    # Scrapy encodes a link's query in the page's encoding. Characters of one byte serve for that.
    singles = {decode(bytes([byte]), "ignore")[0]: byte for byte in range(256)}
    table = {ord(char): byte for char, byte in singles.items() if len(char) == 1}

    def encode(input: str, errors: str = "strict") -> tuple[bytes, int]:
        return codecs.charmap_encode(input, errors, table)

    class Encoder(codecs.IncrementalEncoder):
        def encode(self, input: str, final: bool = False) -> bytes:
            return encode(input, self.errors)[0]

    return codecs.CodecInfo(
        encode, decode, incrementalencoder=Encoder, incrementaldecoder=Decoder, name=CODECS[name]
    )


codecs.register(_find)
