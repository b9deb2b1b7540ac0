"""Which languages legacy files are written in, and in which encodings. The shares are estimates."""

from __future__ import annotations

import codecs
import unicodedata
from dataclasses import dataclass
from functools import cache

import samples

import references

WESTERN = "cp1252:88 iso8859_15:3 cp850:3 cp437:2 mac_roman:3 cp858:.3 hp_roman8:.3"
CENTRAL = "cp1250:50 iso8859_2:42 cp852:5 mac_latin2:1"
BALTIC = "cp1257:75 iso8859_13:12 iso8859_4:5 cp775:6"

# Each row has locales with their shares, and the encodings that they are written in with theirs.
ROWS = [
    ("en:8 de:8 es:7 it:3 nl:2 sv:2 fi:1.5 ca:1 gl:.3 eu:.2 ga:.2", WESTERN),
    ("fr:8", f"{WESTERN} iso8859_15:4 cp863:.5"),
    ("pt:6", f"{WESTERN} cp860:1"),
    ("da:1.5 nb:1.5", f"{WESTERN} cp865:2 iso8859_10:.3"),
    ("is:.4", "cp1252:85 cp861:5 cp850:4 mac_iceland:5"),
    ("sq:.4", "cp1252:85 cp1250:15"),
    ("et:.6", "cp1257:45 cp1252:25 iso8859_15:15 iso8859_13:8 iso8859_4:3 cp775:4"),
    ("lt:.8 lv:.6", f"{BALTIC} cp773:2"),
    ("pl:4 cs:3 sk:1", CENTRAL),
    ("hu:2.5", f"{CENTRAL} cwi:2"),
    ("sl:.7 hr:1", f"{CENTRAL} mac_croatian:2"),
    ("ro:1", "cp1250:55 iso8859_2:33 iso8859_16:6 cp852:4 mac_romanian:2"),
    ("tr:3.5", "cp1254:92 cp857:5 iso8859_3:1 mac_turkish:1.5"),
    ("eo:.15", "iso8859_3:1"),
    ("cy:.1", "iso8859_14:1 cp1252:2"),
    ("ru:11", "cp1251:72 koi8_r:14 cp866:11 iso8859_5:1.5 mac_cyrillic:1 cp855:.4"),
    ("uk:1.5", "cp1251:76 koi8_u:16 cp1125:4 mac_cyrillic:1 iso8859_5:1 cp1124:1"),
    ("bg:1.2", "cp1251:90 iso8859_5:3 cp866:2 cp855:1 mik:4"),
    ("be:.3 mk:.3 sr:.4", "cp1251:90 iso8859_5:7 cp855:3"),
    ("kk:.2", "kz1048:3 ptcp154:2"),
    ("tg:.05", "koi8_t:1 ptcp154:1"),
    ("el:2", "cp1253:48 iso8859_7:42 cp737:6 cp869:2 mac_greek:2"),
    ("he:1.3", "cp1255:74 iso8859_8:19 cp862:6 cp856:1"),
    ("ar:1.5", "cp1256:85 iso8859_6:7 cp720:3 cp864:2.5 mac_arabic:2"),
    ("fa:.4", "cp1256:1"),
    ("th:1.3", "cp874:1"),
    ("vi:1", "cp1258:35 tcvn:25 vni:25 viscii:15"),
    ("ja:10", "cp932:68 euc_jp:29 iso2022_jp:3"),
    ("zh_CN:10", "gbk:1"),
    ("zh_TW:4", "big5:96 gbk:4"),
    ("ko:5", "cp949:98 johab:2"),
    ("hy:.05", "armscii_8:1"),
    ("ka:.05", "georgian_ps:1"),
]
# The model has no statistics of these. Some have no legacy encoding, and are met only in UTF-8.
UNMODELLED_ROWS = [
    ("fur:.15 oc:.15 wa:.15 ast:.15 nds:.15 li:.1 an:.1 sc:.05", "cp1252:92 iso8859_15:4 cp850:4"),
    ("crh:.1 tk:.05", "cp1254:1 cp1250:1"),
    ("tt:.05 uz@cyrillic:.05", "cp1251:1 ptcp154:1"),
    ("am:.2 hi:.4 ta:.2 bn:.2 az:.2 mi:.1 ug:.1", "utf_8:1"),
]

# The encodings that unbake has no decoder for, or never guesses.
LACKING = {"armscii_8", "cp1124", "cp773", "cwi", "georgian_ps", "hp_roman8", "mik"}
LACKING |= {"mac_arabic", "mac_croatian", "mac_romanian"}
# Those beyond the Encoding Standard that it does guess.
RARE = {f"cp{page}" for page in (437, 720, 737, 775, 850, 852, 855, 856, 857, 858, 869, 1125, *range(860, 866))}
RARE |= {"mac_latin2", "mac_greek", "mac_turkish", "mac_iceland", "kz1048", "ptcp154", "koi8_t"}
RARE |= {"tcvn", "viscii", "vni", "johab"}
MULTI_BYTE = {"cp932", "euc_jp", "iso2022_jp", "gbk", "big5", "cp949", "johab", "utf_8"}
ICONV_NAMES = {"armscii_8": "ARMSCII-8", "georgian_ps": "GEORGIAN-PS"} | {
    n: n for n in ("cp1124", "cp773", "cwi", "mik")
}


@dataclass(frozen=True)
class Locale:
    name: str
    share: float
    codecs: dict[str, float]
    is_modelled: bool

    @property
    def tag(self) -> str:
        return self.name.split("@")[0].replace("_", "-")


def shares(listed: str) -> dict[str, float]:
    found: dict[str, float] = {}
    for name, share in (item.split(":") for item in listed.split()):
        found[name] = found.get(name, 0) + float(share)
    return found


LOCALES = [
    Locale(name, share, shares(encodings), (names, encodings) in ROWS)
    for names, encodings in ROWS + UNMODELLED_ROWS
    for name, share in shares(names).items()
]


def is_common(codec: str) -> bool:
    return codec not in LACKING | RARE | {"utf_8", "iso2022_jp"}


@cache
def beyond_python(name: str) -> codecs.CodecInfo | None:
    """The codecs that Python lacks, from the tables of `corpora/codecs` or from iconv."""
    if name != "vni" and name not in ICONV_NAMES:
        return None
    decode = references.vni if name == "vni" else references.iconv(ICONV_NAMES[name])
    sequences = [bytes([byte]) for byte in range(256)]
    sequences += [letter + bytes([mark]) for letter in sequences for mark in range(0xC0, 0x100) if name == "vni"]
    inverse = {
        ord(text): data
        for data in reversed(sequences)
        if len(text := decode(data) or "") == 1 and not unicodedata.combining(text)
    }
    return codecs.CodecInfo(
        lambda text, errors="strict": codecs.charmap_encode(text, errors, inverse),
        lambda data, errors="strict": (decode(bytes(data)) or "", len(data)),
    )


def with_loose_tones(letter: str) -> str:
    """A Vietnamese letter as windows-1258 holds it."""
    parts = unicodedata.normalize("NFD", letter)
    tone = "".join(part for part in parts if part in "\u0300\u0301\u0303\u0309\u0323")
    return letter if samples.holds("cp1258", letter) else unicodedata.normalize("NFC", parts.replace(tone, "")) + tone


def as_typed(text: str, locale: Locale, codec: str) -> str:
    """The text as one would have typed it in the encoding."""
    text = samples.as_typed(text, locale.tag, codec)
    return "".join(map(with_loose_tones, text)) if codec == "cp1258" else text


codecs.register(beyond_python)
