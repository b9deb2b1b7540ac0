//! `Encoding`, which stands for a row of the table.

use std::fmt;

use super::row::{Family, Row, Tier};
use super::table::TABLE;
use crate::model::{Cost, LanguagePrior, named_languages};

/// A character encoding: one of the Encoding Standard's, or of the DOS, Mac, EBCDIC and East Asian
/// ones beyond it. [`all`](Self::all) lists them.
///
/// ```
/// use unbake::Encoding;
///
/// let encoding = Encoding::for_label("cp932").unwrap();
/// assert_eq!(encoding.name(), "Shift_JIS");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Encoding(u8);

impl Encoding {
    /// UTF-8.
    pub const UTF_8: Self = Self::named("UTF-8");
    pub(crate) const UTF_7: Self = Self::named("UTF-7");
    pub(crate) const UTF_16LE: Self = Self::named("UTF-16LE");
    pub(crate) const UTF_16BE: Self = Self::named("UTF-16BE");
    pub(crate) const UTF_32LE: Self = Self::named("UTF-32LE");
    pub(crate) const UTF_32BE: Self = Self::named("UTF-32BE");
    pub(crate) const WINDOWS_1252: Self = Self::named("windows-1252");
    pub(crate) const ISO_2022_JP: Self = Self::named("ISO-2022-JP");
    pub(crate) const ISO_2022_KR: Self = Self::named("ISO-2022-KR");
    pub(crate) const VNI: Self = Self::named("VNI");
    pub(crate) const REPLACEMENT: Self = Self::named("replacement");
    pub(crate) const X_USER_DEFINED: Self = Self::named("x-user-defined");

    /// How many rows the table has.
    pub(crate) const COUNT: usize = TABLE.len();

    /// Every encoding that can be decoded, the common ones first.
    ///
    /// ```
    /// assert!(unbake::Encoding::all().any(|encoding| encoding.name() == "IBM437"));
    /// ```
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::rows().filter(|&encoding| encoding != Self::REPLACEMENT)
    }

    /// The name in the Encoding Standard, or else IANA's, or else the usual one.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The labels that mean this encoding besides its [name](Self::name), in lower case.
    ///
    /// Letter case and punctuation never matter in a label, so each is listed in one spelling.
    pub fn labels(self) -> impl Iterator<Item = &'static str> + Clone {
        self.row().labels.split_ascii_whitespace()
    }

    /// The name of the nearest codec in Python, if it has one.
    ///
    /// It may differ in rare characters, and is seldom the [name](Self::name): Python's `shift_jis`
    /// lacks the characters that Windows added, so the answer for Shift_JIS is `cp932`.
    #[must_use]
    pub fn python_codec(self) -> Option<&'static str> {
        self.row().python_codec
    }

    /// Whether it is UTF-8, UTF-16, UTF-32 or UTF-7.
    #[must_use]
    pub fn is_unicode(self) -> bool {
        matches!(self.row().family, Family::Utf8 | Family::Utf16 | Family::Utf32 | Family::Utf7)
    }

    /// The languages that it is used for, as BCP 47 tags, the commonest first. An encoding that is
    /// for any language, as those of Unicode are, gives none.
    pub fn language_tags(self) -> impl Iterator<Item = &'static str> + Clone {
        let prior = self.canonical().languages();
        let mut languages = Vec::from_iter(named_languages());
        languages.sort_by_key(|&(language, _)| prior.cost(language));
        let foreign = languages.last().map(|&(language, _)| prior.cost(language));
        let is_for_any =
            languages.iter().all(|&(it, _)| prior.cost(it) == LanguagePrior::ANY.cost(it));
        let mut tags = Vec::new();
        for (language, tag) in languages {
            if !is_for_any && Some(prior.cost(language)) < foreign && !tags.contains(&tag) {
                tags.push(tag);
            }
        }
        tags.into_iter()
    }

    /// The row with this name. It is for constants, where a wrong name stops the build.
    pub(crate) const fn named(name: &str) -> Self {
        let mut index = 0;
        while !equal(TABLE[index].name.as_bytes(), name.as_bytes()) {
            index += 1;
        }
        Self::at(index)
    }

    /// The row at `index`, which is under [`COUNT`](Self::COUNT).
    pub(crate) const fn at(index: usize) -> Self {
        const { assert!(Self::COUNT <= 1 << u8::BITS) };
        Self(index as u8)
    }

    /// Its place in the table.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    fn rows() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT).map(Self::at)
    }

    pub(super) const fn row(self) -> &'static Row {
        &TABLE[self.index()]
    }

    pub(crate) fn standard(standard: &'static encoding_rs::Encoding) -> Self {
        Self::rows().find(|row| row.as_standard() == Some(standard)).unwrap_or(Self::REPLACEMENT)
    }

    /// The same in `encoding_rs`, if it is one of the Encoding Standard's, which browsers know.
    pub(crate) const fn as_standard(self) -> Option<&'static encoding_rs::Encoding> {
        self.row().standard
    }

    pub(crate) const fn tier(self) -> Tier {
        self.row().tier
    }

    /// The cost of a page with no usable label being in this encoding.
    pub(crate) const fn prior_cost(self) -> Cost {
        self.row().cost
    }

    /// The cost of each language, given the encoding.
    pub(crate) const fn languages(self) -> &'static LanguagePrior {
        &self.row().languages
    }

    /// Whether tools that garble text often take it to be in this encoding.
    pub(crate) const fn is_often_assumed(self) -> bool {
        self.row().often_assumed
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
        match self.row().family {
            Family::Utf32 => 4,
            Family::Utf16 => 2,
            _ => 1,
        }
    }

    /// The value of one code unit.
    pub(crate) fn unit(self, bytes: &[u8]) -> u32 {
        let append = |unit: u32, byte: &u8| unit << 8 | u32::from(*byte);
        if self.is_big_endian() {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rfold(0, append)
        }
    }

    pub(super) fn is_big_endian(self) -> bool {
        matches!(self, Self::UTF_16BE | Self::UTF_32BE)
    }

    /// Whether both are names for one decoder.
    pub(crate) fn decodes_like(self, other: Self) -> bool {
        self.canonical() == other.canonical()
    }

    /// The row that stands for it as a candidate: itself, unless it is another name for a decoder.
    pub(crate) fn canonical(self) -> Self {
        const GB18030: Encoding = Encoding::named("gb18030");
        const ISO_8859_8_I: Encoding = Encoding::named("ISO-8859-8-I");
        match self {
            GB18030 => const { Self::named("GBK") },
            ISO_8859_8_I => const { Self::named("ISO-8859-8") },
            _ => self,
        }
    }
}

/// `==`, for constants.
const fn equal(one: &[u8], other: &[u8]) -> bool {
    match (one, other) {
        ([first, one @ ..], [same, other @ ..]) => *first == *same && equal(one, other),
        _ => one.len() == other.len(),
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
