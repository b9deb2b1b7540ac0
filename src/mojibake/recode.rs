//! Single words to and from the bytes of an encoding.

use super::code_pages::CodePage;
use crate::Encoding;
use crate::codec::{SingleByte, utf8_variant};

pub(super) const SHIFT_JIS: Encoding = Encoding::named("Shift_JIS");

/// Whether the gaps between words are the same bytes as in ASCII, and each word can be decoded by
/// itself. In Johab, `<` can be a trail byte.
pub(super) fn extends_ascii(encoding: Encoding) -> bool {
    const JOHAB: Encoding = Encoding::named("Johab");
    encoding.unit_width() == 1
        && encoding.altered_ascii() == 0
        && !matches!(encoding, JOHAB | Encoding::REPLACEMENT)
}

pub(super) fn is_trail(byte: u8) -> bool {
    (0x80..0xC0).contains(&byte)
}

/// The character that `bytes` start with, and its length. Besides UTF-8 this takes what Java and
/// some databases write: a pair of surrogates in six bytes (CESU-8), and NUL in two.
pub(super) fn utf8_sequence(bytes: &[u8]) -> Option<(char, usize)> {
    utf8_variant(bytes).or_else(|| {
        let length = (bytes.first()?.leading_ones() as usize).max(1);
        Some((str::from_utf8(bytes.get(..length)?).ok()?.chars().next()?, length))
    })
}

/// The character whose UTF-8, misread through `page`, `text` starts with; and the length of that.
pub(super) fn sequence_at(page: CodePage, text: &str) -> Option<(char, usize)> {
    let lead = page.byte(text.chars().next()?).filter(|&byte| byte >= 0xC0)?;
    // A surrogate may have its other half after it.
    let most = if lead == 0xED { 6 } else { lead.leading_ones().min(4) as usize };
    let (mut bytes, mut ends) = ([0; 6], [0; 6]);
    for (index, (at, char)) in text.char_indices().take(most).enumerate() {
        let Some(byte) = page.byte(char).filter(|byte| !byte.is_ascii()) else { break };
        (bytes[index], ends[index]) = (byte, at + char.len_utf8());
    }
    let (char, length) = utf8_sequence(&bytes)?;
    Some((char, ends[length - 1]))
}

/// An encoding that a tool assumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Assumed {
    Page(CodePage),
    MultiByte(Encoding),
}

impl Assumed {
    pub(super) fn multi_byte_encodings() -> impl Iterator<Item = Encoding> {
        let is_multi_byte = |&encoding: &Encoding| SingleByte::of(encoding).is_none();
        Encoding::all().filter(|it| it.is_often_assumed()).filter(is_multi_byte)
    }

    pub(super) fn encoding(self) -> Encoding {
        match self {
            Self::Page(page) => page.encoding(),
            Self::MultiByte(encoding) => encoding,
        }
    }

    /// Adds the bytes that it reads as `char`, if there are any.
    pub(super) fn encode(self, char: char, bytes: &mut Vec<u8>) -> bool {
        let start = bytes.len();
        match (self, char) {
            (_, char::REPLACEMENT_CHARACTER) => {}
            (Self::Page(page), _) => bytes.extend(page.byte(char)),
            (_, '\0'..='\x7F') => bytes.push(char as u8),
            // This is how Windows reads the byte that Shift_JIS lacks between its halves.
            (Self::MultiByte(SHIFT_JIS), '\u{F8F0}') => bytes.push(0xA0),
            (Self::MultiByte(encoding), _) => {
                // GBK has four bytes for any other character, but tools that assume it do not.
                if encoding.encode(char.encode_utf8(&mut [0; 4]), bytes).is_err()
                    || bytes.len() > start + 3
                {
                    bytes.truncate(start);
                }
            }
        }
        bytes.len() > start
    }
}
