"""Makes `src/codec/tests/digests.tsv`: what the references make of every byte and pair of bytes.

A line names an encoding, a prefix and a range of bytes. Its digest covers the text of the prefix
followed by each byte and each pair from that range. The tests work out the same from the decoders.
"""

import itertools
import zlib
from collections.abc import Iterator

from references import MULTI_BYTE, SHIFTING, SINGLE_BYTE, Decode, iconv, python

ANY = range(0x100)
GRAPHIC = range(0x21, 0x7F)
"""The references disagree about controls between escapes, so those have tests by name."""


def cases() -> Iterator[tuple[str, bytes, range, Decode]]:
    for name, decode in (SINGLE_BYTE | MULTI_BYTE).items():
        yield name, b"", ANY, decode
    for name in ("eucJP-ms", "EUC-JIS-2004"):
        yield name, b"\x8f", ANY, MULTI_BYTE[name]
    for plane in range(0xA1, 0xB2):
        yield "EUC-TW", bytes([0x8E, plane]), range(0xA0, 0x100), MULTI_BYTE["EUC-TW"]
    yield "HZ-GB-2312", b"", ANY, SHIFTING["HZ-GB-2312"]
    yield "HZ-GB-2312", b"~{", ANY, SHIFTING["HZ-GB-2312"]
    for shift in (b"", b"\x0e"):
        yield "ISO-2022-KR", b"\x1b$)C" + shift, GRAPHIC, SHIFTING["ISO-2022-KR"]
    for escape in (b"(B", b"(J", b"$@", b"$B", b"$A", b"$(C", b"$(D", b".A\x1bN"):
        yield "ISO-2022-JP-2", b"\x1b" + escape, GRAPHIC, SHIFTING["ISO-2022-JP-2"]
    # Python lacks the katakana here, and the three characters that Greek gained in 2003.
    for escape in (b"(I", b".F\x1bN"):
        yield "ISO-2022-JP-2", b"\x1b" + escape, GRAPHIC, iconv("ISO-2022-JP-2")
    for escape in (b"(B", b"$B", b"$(Q", b"$(P"):
        yield "ISO-2022-JP-2004", b"\x1b" + escape, GRAPHIC, SHIFTING["ISO-2022-JP-2004"]
    yield "ISO-2022-JP", b"\x1b$(D", GRAPHIC, iconv("ISO-2022-JP-2")
    for prefix in (b"", b"+", b"+A", b"+AOk", b"+MEIw", b"+2Dzf", b"+MELYPN"):
        yield "UTF-7", prefix, ANY, python("utf_7")


def digest(prefix: bytes, alphabet: range, decode: Decode) -> int:
    """The CRC-32 of each text in UTF-8, ended by 0xFE, or of 0xFF for bytes that have none."""
    crc = 0
    for tail in itertools.chain(itertools.product(alphabet), itertools.product(alphabet, repeat=2)):
        text = decode(prefix + bytes(tail))
        crc = zlib.crc32(b"\xff" if text is None else text.encode() + b"\xfe", crc)
    return crc


def digests() -> bytes:
    lines = (
        f"{name}\t{prefix.hex()}\t{alphabet[0]:02x}\t{alphabet[-1]:02x}\t{digest(prefix, alphabet, decode):08x}\n"
        for name, prefix, alphabet, decode in cases()
    )
    return "".join(lines).encode()
