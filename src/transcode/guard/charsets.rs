//! What a column of each of MySQL's character sets can hold. The server stores `?` for the rest.

use std::ops::RangeInclusive;

use crate::Encoding;

/// Sets that are narrower than the encoding of the same name, with the sequences that they lack. The
/// tests compare these with MariaDB.
#[rustfmt::skip]
const NARROWER: &[(&str, &[RangeInclusive<u32>])] = &[
    ("ascii", &[0x80..=0xFF]),
    ("big5", &[
        0x80..=0xA0FE, 0xA145..=0xA145, 0xA14E..=0xA14E, 0xA15A..=0xA15A, 0xA1C2..=0xA1C5,
        0xA1E3..=0xA1E3, 0xA1F2..=0xA1F3, 0xA241..=0xA242, 0xA244..=0xA244, 0xA246..=0xA247,
        0xA3C0..=0xA3FE, 0xC6A1..=0xC8FE, 0xF9DD..=0xFEFE,
    ]),
    ("cp1250", &[0x81..=0x81, 0x83..=0x83, 0x88..=0x88, 0x90..=0x90, 0x98..=0x98]),
    ("cp1251", &[0x98..=0x98]),
    ("cp1256", &[0x8A..=0x8A, 0x8F..=0x8F, 0x98..=0x98, 0x9A..=0x9A, 0x9F..=0x9F, 0xAA..=0xAA, 0xC0..=0xC0, 0xFF..=0xFF]),
    ("cp1257", &[0x81..=0x81, 0x83..=0x83, 0x88..=0x88, 0x8A..=0x8A, 0x8C..=0x8C, 0x90..=0x90, 0x98..=0x98, 0x9A..=0x9A, 0x9C..=0x9C, 0x9F..=0x9F]),
    ("cp866", &[0xFC..=0xFD]),
    ("cp932", &[0x80..=0x80]),
    ("eucjpms", &[0x80..=0x9F]),
    ("gb2312", &[
        0x80..=0xA1A0, 0xA1A4..=0xA1A4, 0xA1AA..=0xA1AA, 0xA2A1..=0xA2B0, 0xA2E3..=0xA2E4,
        0xA6D9..=0xA6FE, 0xA8BB..=0xA8C4, 0xAAA1..=0xAFFE, 0xF8A1..=u32::MAX,
    ]),
    ("gbk", &[0x80..=0x80, 0xA2E3..=0xA2E3, 0xA6D9..=0xA6DF, 0xA6EC..=0xA6ED, 0xA6F3..=0xA6F3, 0xA8BC..=0xA8BC, 0xA8BF..=0xA8BF, 0xA989..=0xA995, 0xFE50..=u32::MAX]),
    ("greek", &[0xA1..=0xA2, 0xA4..=0xA5, 0xAA..=0xAA]),
    ("hebrew", &[0xAF..=0xAF]),
    ("koi8u", &[0x95..=0x95, 0xAE..=0xAE, 0xBE..=0xBE]),
    ("latin5", &[0x80..=0x9F]),
    ("sjis", &[
        0x80..=0x80, 0x815F..=0x8161, 0x817C..=0x817C, 0x8191..=0x8192, 0x81CA..=0x81CA,
        0x8740..=0x87FC, 0xED40..=0xFCFC,
    ]),
    ("tis620", &[0x80..=0xA0]),
    ("ujis", &[
        0xA1C0..=0xA1C2, 0xA1DD..=0xA1DD, 0xA1F1..=0xA1F2, 0xA2CC..=0xA2CC, 0xADA1..=0xADFE,
        0xF9A1..=0xFCFE, 0x8FA2B7..=0x8FA2B7,
    ]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Charset {
    /// Bytes that are no text.
    Binary,
    /// All of Unicode, or a set that we do not know.
    Unlimited,
    BasicPlane,
    Legacy(Encoding, &'static str),
}

impl Charset {
    /// `name` is in lower case. A collation's starts with that of its set.
    pub(super) fn named(name: &[u8]) -> Self {
        match name.split(|&byte| byte == b'_').next().unwrap_or_default() {
            b"binary" => Self::Binary,
            b"utf8" | b"utf8mb3" | b"ucs2" => Self::BasicPlane,
            b"macce" => Self::named(b"xmacce"),
            name if name.starts_with(b"utf") => Self::Unlimited,
            name => {
                let narrower = NARROWER.iter().find(|(listed, _)| listed.as_bytes() == name);
                let legacy = |it| Self::Legacy(it, narrower.map_or("", |(name, _)| name));
                Encoding::for_label(name).map_or(Self::Unlimited, legacy)
            }
        }
    }

    /// `char` is not ASCII. `spare` is scratch space.
    pub(super) fn holds(self, char: char, spare: &mut Vec<u8>) -> bool {
        let (encoding, name) = match self {
            Self::Binary => return false,
            Self::Unlimited => return true,
            Self::BasicPlane => return char.len_utf16() == 1,
            Self::Legacy(encoding, name) => (encoding, name),
        };
        spare.clear();
        if encoding.encode(char.encode_utf8(&mut [0; 4]), spare).is_err() {
            return false;
        }
        let Some((_, lacks)) = NARROWER.iter().find(|(listed, _)| *listed == name) else {
            return true;
        };
        let sequence = spare.iter().fold(0, |sequence, &byte| sequence << 8 | u32::from(byte));
        let is_beyond_gb2312 = name == "gb2312" && spare.iter().any(|&byte| byte < 0xA1);
        let is_private = ('\u{E000}'..='\u{F8FF}').contains(&char) && name.starts_with("gb");
        !is_beyond_gb2312 && !is_private && !lacks.iter().any(|range| range.contains(&sequence))
    }
}
