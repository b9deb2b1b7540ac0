//! Encodings and their labels.

use std::fmt;

/// A character encoding: one of the Encoding Standard's 40, or UTF-32 in either byte order.
///
/// ```
/// use unbake::Encoding;
///
/// let encoding = Encoding::for_label("cp932").unwrap();
/// assert_eq!(encoding.name(), "Shift_JIS");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Encoding(Repr);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Repr {
    Standard(&'static encoding_rs::Encoding),
    Utf32Le,
    Utf32Be,
}

impl Encoding {
    /// UTF-8.
    pub const UTF_8: Self = Self::standard(&encoding_rs::UTF_8_INIT);
    pub(crate) const UTF_16LE: Self = Self::standard(&encoding_rs::UTF_16LE_INIT);
    pub(crate) const UTF_16BE: Self = Self::standard(&encoding_rs::UTF_16BE_INIT);
    pub(crate) const UTF_32LE: Self = Self(Repr::Utf32Le);
    pub(crate) const UTF_32BE: Self = Self(Repr::Utf32Be);
    pub(crate) const WINDOWS_1252: Self = Self::standard(&encoding_rs::WINDOWS_1252_INIT);
    pub(crate) const REPLACEMENT: Self = Self::standard(&encoding_rs::REPLACEMENT_INIT);
    pub(crate) const X_USER_DEFINED: Self = Self::standard(&encoding_rs::X_USER_DEFINED_INIT);

    /// The encoding that a label names, or `None` for an unknown label.
    ///
    /// Labels mean what the Encoding Standard says, so `iso-8859-1` is windows-1252 and `gb2312`
    /// is GBK. What people type is accepted too: `cp949`, `latin-1`, `utf_8`, stray quotes.
    /// A few labels, such as `iso-2022-kr`, name the standard's "replacement" encoding, which
    /// decodes any input to one U+FFFD.
    #[must_use]
    pub fn for_label(label: impl AsRef<[u8]>) -> Option<Self> {
        let label = label.as_ref();
        Self::for_standard_label(label).or_else(|| {
            let first = label.trim_ascii().split(|byte| b";, ".contains(byte)).next()?;
            Self::for_informal_label(label).or_else(|| Self::for_informal_label(first))
        })
    }

    /// The name in the Encoding Standard, or `UTF-32LE` or `UTF-32BE`.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self.0 {
            Repr::Standard(encoding) => encoding.name(),
            Repr::Utf32Le => "UTF-32LE",
            Repr::Utf32Be => "UTF-32BE",
        }
    }

    pub(crate) const fn standard(encoding: &'static encoding_rs::Encoding) -> Self {
        Self(Repr::Standard(encoding))
    }

    pub(crate) fn as_standard(self) -> Option<&'static encoding_rs::Encoding> {
        match self.0 {
            Repr::Standard(encoding) => Some(encoding),
            Repr::Utf32Le | Repr::Utf32Be => None,
        }
    }

    pub(crate) fn for_standard_label(label: &[u8]) -> Option<Self> {
        encoding_rs::Encoding::for_label(label).map(Self::standard)
    }

    /// Matches a label by its letters and digits alone.
    fn for_informal_label(label: &[u8]) -> Option<Self> {
        let key: String = (label.iter().filter(|byte| byte.is_ascii_alphanumeric()))
            .map(|byte| char::from(byte.to_ascii_lowercase()))
            .collect();
        let code_page = ["windows", "win", "xcp", "cp", "ms", "ibm"]
            .iter()
            .find_map(|vendor| key.strip_prefix(vendor));
        let standard = match code_page.unwrap_or(&key) {
            "utf32" | "utf32le" | "ucs4le" => return Some(Self::UTF_32LE),
            "utf32be" | "ucs4" | "ucs4be" => return Some(Self::UTF_32BE),
            "utf8n" | "utf8bom" | "utf8sig" | "utf8mb4" | "65001" => "utf-8",
            "utf16" | "utf16le" | "utf16lebom" | "ucs2" | "ucs2le" | "unicodelittle" => "utf-16le",
            "utf16be" | "utf16bebom" | "ucs2be" | "unicodebig" => "utf-16be",
            "932" | "943" | "31j" | "shiftjis" | "xsjis" | "sjiswin" | "sjisopen" => "shift_jis",
            "51932" | "eucjp" | "xeucjp" | "eucjpms" | "eucjpwin" | "eucjpnkf" | "ujis" => "euc-jp",
            "50220" | "50221" | "iso2022jp" | "jis" => "iso-2022-jp",
            "949" | "uhc" | "euckr" | "ksc56011987" | "xwindows949" => "euc-kr",
            "936" | "euccn" | "gb231280" => "gbk",
            "950" | "big5hkscs" | "bigfive" => "big5",
            "874" | "tis620" => "windows-874",
            "866" => "ibm866",
            "koi8r" => "koi8-r",
            "koi8u" | "koi8ru" => "koi8-u",
            "macroman" | "xmacroman" => "macintosh",
            "maccyrillic" | "xmaccyrillic" | "macukrainian" | "xmacukrainian" => "x-mac-cyrillic",
            "xuserdefined" => "x-user-defined",
            "iso88598i" => "iso-8859-8-i",
            "usascii" => "ascii",
            "iso885916" | "latin10" => "iso-8859-16",
            "latin7" => "iso-8859-13",
            "latin8" => "iso-8859-14",
            "latin9" => "iso-8859-15",
            page if page.starts_with("125") => &format!("windows-{page}"),
            _ => &key,
        };
        Self::for_standard_label(standard.as_bytes())
    }

    /// The encoding whose byte order mark opens `bytes`.
    pub(crate) fn for_bom(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0xFF, 0xFE, 0, 0, ..] => Some(Self::UTF_32LE),
            [0, 0, 0xFE, 0xFF, ..] => Some(Self::UTF_32BE),
            _ => Self::for_standard_bom(bytes),
        }
    }

    pub(crate) fn for_standard_bom(bytes: &[u8]) -> Option<Self> {
        encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| Self::standard(encoding))
    }

    /// The bytes in a code unit.
    pub(crate) fn unit_width(self) -> usize {
        match self {
            _ if self == Self::UTF_32LE || self == Self::UTF_32BE => 4,
            _ if self == Self::UTF_16LE || self == Self::UTF_16BE => 2,
            _ => 1,
        }
    }

    /// The value of one code unit.
    pub(crate) fn unit(self, bytes: &[u8]) -> u32 {
        let append = |unit: u32, byte: &u8| unit << 8 | u32::from(*byte);
        if self == Self::UTF_16BE || self == Self::UTF_32BE {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rfold(0, append)
        }
    }

    /// Whether both are names for one decoder.
    pub(crate) fn decodes_like(self, other: Self) -> bool {
        let decoder = |encoding: Self| match encoding.as_standard() {
            Some(twin) if twin == encoding_rs::GB18030 => Self::standard(encoding_rs::GBK),
            Some(twin) if twin == encoding_rs::ISO_8859_8_I => {
                Self::standard(encoding_rs::ISO_8859_8)
            }
            _ => encoding,
        };
        decoder(self) == decoder(other)
    }
}

impl fmt::Debug for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
