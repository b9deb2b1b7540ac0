"""The decoders that unbake's own are made from and held to: Python's codecs, and glibc's iconv."""

import ctypes
import unicodedata
from collections.abc import Callable
from typing import TypeAlias

Decode: TypeAlias = Callable[[bytes], str | None]
"""Gives the text of the bytes, or None if any of them is undecodable."""

_LIBC = ctypes.CDLL(None)
_LIBC.iconv_open.restype = ctypes.c_void_p
_LIBC.iconv.restype = ctypes.c_ssize_t
_LIBC.iconv.argtypes = [ctypes.c_void_p] * 5


def python(codec: str) -> Decode:
    def decode(data: bytes) -> str | None:
        try:
            # Encoding it again refuses the lone surrogates that UTF-7 lets through.
            return data.decode(codec).encode().decode()
        except UnicodeError:
            return None

    return decode


def iconv(name: str) -> Decode:
    handle = _LIBC.iconv_open(b"UTF-8", name.encode())
    if handle == ctypes.c_void_p(-1).value:
        raise LookupError(f"this system's iconv lacks {name}")

    def decode(data: bytes) -> str | None:
        room = ctypes.create_string_buffer(4 * len(data) + 16)
        source = ctypes.byref(ctypes.c_char_p(data)), ctypes.byref(ctypes.c_size_t(len(data)))
        free = ctypes.c_size_t(len(room))
        target = ctypes.byref(ctypes.c_void_p(ctypes.addressof(room))), ctypes.byref(free)
        failed = _LIBC.iconv(handle, *source, *target) < 0
        # With no input, iconv writes what it held back and returns to its first state.
        _LIBC.iconv(handle, None, None, *target)
        return None if failed else room.raw[: len(room) - free.value].decode()

    return decode


def bytewise(decode: Decode) -> Decode:
    """Keeps a letter and its accent apart, where iconv would compose them."""

    def apart(data: bytes) -> str | None:
        chars = [decode(bytes([byte])) for byte in data]
        return None if None in chars else "".join(filter(None, chars))

    return apart


def cp875(data: bytes) -> str | None:
    """Python reads the six undefined bytes as U+001A, which would hide the loss."""
    return None if set(data) & set(b"\xdc\xe1\xec\xed\xfc\xfd") else data.decode("cp875")


# VNI's bytes, as windows-1252 shows them in lower case: its letters, and its marks with the vowels that take them.
VNI_LETTERS = dict(zip("ôöñíìæóòî", "ơưđíìỉĩịỵ", strict=True))
TONES = ["\u0301", "\u0300", "\u0309", "\u0303", "\u0323"]
VNI_MARKS = {
    **{byte: (tone, "aeiouyơư") for byte, tone in zip("ùøûõï", TONES, strict=True)},
    **{byte: ("\u0302" + tone, "aeo") for byte, tone in zip("âáàåãä", ["", *TONES], strict=True)},
    **{byte: ("\u0306" + tone, "a") for byte, tone in zip("êéèúüë", ["", *TONES], strict=True)},
}


def vni(data: bytes) -> str | None:
    """Neither Python nor iconv has VNI. This spells each letter out, and lets Unicode compose it."""
    text = ""
    for char in (bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in data):
        if char.lower() in VNI_MARKS:
            marks, vowels = VNI_MARKS[char.lower()]
            if text and text[-1].lower() not in vowels:
                return None
            text = text[:-1] + unicodedata.normalize("NFC", text[-1] + marks) if text else marks
        else:
            letter = VNI_LETTERS.get(char.lower(), char)
            text += letter.upper() if char.isupper() else letter
    return text


SINGLE_BYTE: dict[str, Decode] = {
    **{f"IBM{page}": python(f"cp{page}") for page in (437, 775, 850, 852, 855, 857, 869)},
    **{f"IBM{page}": python(f"cp{page}") for page in range(860, 866)},
    **{f"CP{page}": python(f"cp{page}") for page in (720, 737, 856, 1006, 1125)},
    "IBM00858": python("cp858"),
    "x-mac-ce": python("mac_latin2"),
    "x-mac-greek": python("mac_greek"),
    "x-mac-icelandic": python("mac_iceland"),
    "x-mac-turkish": python("mac_turkish"),
    "KOI8-T": python("koi8_t"),
    "KZ-1048": python("kz1048"),
    "PTCP154": python("ptcp154"),
    "hp-roman8": python("hp_roman8"),
    "VISCII": iconv("VISCII"),
    "TCVN3": bytewise(iconv("TCVN")),
    **{f"IBM{page}": python(f"cp{page}") for page in ("037", "273", "424", "500", "1026")},
    "CP875": cp875,
    "IBM01140": python("cp1140"),
    **{f"IBM{page}": iconv(f"IBM{page}") for page in (277, 278, 280, 284, 285, 297, 871, 1047)},
    **{f"IBM0{page}": iconv(f"IBM{page}") for page in range(1141, 1150)},
}

MULTI_BYTE: dict[str, Decode] = {
    "Johab": python("johab"),
    "VNI": vni,
    "EUC-TW": iconv("EUC-TW"),
    "eucJP-ms": iconv("EUC-JP-MS"),
    "EUC-JIS-2004": python("euc_jis_2004"),
    "Shift_JIS-2004": python("shift_jis_2004"),
}

SHIFTING: dict[str, Decode] = {
    "HZ-GB-2312": python("hz"),
    "ISO-2022-KR": python("iso2022_kr"),
    "ISO-2022-JP-2": python("iso2022_jp_2"),
    "ISO-2022-JP-2004": python("iso2022_jp_2004"),
}
