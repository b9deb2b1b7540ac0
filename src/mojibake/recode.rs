//! Single words to and from the bytes of an encoding.

use super::code_pages::CodePage;
use crate::Encoding;
use crate::codec::{SingleByte, utf8_variant};

pub(super) const SHIFT_JIS: Encoding = Encoding::named("Shift_JIS");

pub(super) fn is_trail(byte: u8) -> bool {
    (0x80..0xC0).contains(&byte)
}

/// The character that `bytes` start with, and its length. Besides UTF-8 this takes what Java and
/// some databases write: a pair of surrogates in six bytes (CESU-8), and NUL in two.
pub(super) fn utf8_sequence(bytes: &[u8]) -> Option<(char, usize)> {
    let lead = *bytes.first()?;
    let length = lead.leading_ones() as usize;
    let trails = match lead {
        ..0x80 => return Some((lead.into(), 1)),
        0xC0..0xF8 => bytes.get(1..length).filter(|it| it.iter().all(|&byte| is_trail(byte)))?,
        _ => return None,
    };
    let append = |code, &byte: &u8| code << 6 | u32::from(byte & 0x3F);
    let code = trails.iter().fold(u32::from(lead) & 0x7F >> length, append);
    // RFC 3629, section 3: only the shortest form is UTF-8.
    let char = char::from_u32(code).filter(|char| char.len_utf8() == length);
    char.map(|char| (char, length)).or_else(|| utf8_variant(bytes))
}

/// The character whose UTF-8, misread through `page`, `text` starts with; and the length of that.
pub(super) fn sequence_at(page: CodePage, text: &str) -> Option<(char, usize)> {
    let mut chars = text.chars();
    let lead = page.byte(chars.next()?).filter(|&byte| byte >= 0xC0)?;
    let (mut bytes, mut length) = ([lead, 0, 0, 0, 0, 0], 1);
    loop {
        bytes[length] = page.byte(chars.next()?).filter(|byte| !byte.is_ascii())?;
        length += 1;
        // A surrogate may have its other half after it.
        let is_surrogate = lead == 0xED && bytes[1] >= 0xA0;
        if length == if is_surrogate { 6 } else { lead.leading_ones().min(4) as usize } {
            let (char, _) = utf8_sequence(&bytes[..length])?;
            return Some((char, text.len() - chars.as_str().len()));
        }
    }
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
