//! Single words to and from the bytes of an encoding.

use super::code_pages::CodePage;
use crate::Encoding;
use crate::codec::{CharDecoder, SingleByte};

pub(super) const SHIFT_JIS: Encoding = Encoding::named("Shift_JIS");

/// Whether the gaps between words are the same bytes as in ASCII, and each word can be decoded by
/// itself. In Johab, `<` can be a trail byte.
pub(super) fn extends_ascii(encoding: Encoding) -> bool {
    const JOHAB: Encoding = Encoding::named("Johab");
    encoding.unit_width() == 1
        && encoding.altered_ascii() == 0
        && !matches!(encoding, JOHAB | Encoding::REPLACEMENT)
}

/// The character that `bytes` start with, and its length. Besides UTF-8 this takes what Java and
/// some databases write: a pair of surrogates in six bytes (CESU-8), and NUL in two.
pub(super) fn utf8_sequence(bytes: &[u8]) -> Option<(char, usize)> {
    let bits = |bytes: &[u8], first: u32| {
        bytes.iter().fold(first, |code, byte| code << 6 | u32::from(byte & 0x3F))
    };
    match *bytes {
        [0xC0, 0x80, ..] => Some(('\0', 2)),
        [
            0xED,
            high @ 0xA0..=0xAF,
            b @ 0x80..=0xBF,
            0xED,
            low @ 0xB0..=0xBF,
            d @ 0x80..=0xBF,
            ..,
        ] => {
            let half = |first: u8, second| bits(&[second], u32::from(first & 0xF));
            Some((char::from_u32(0x1_0000 + (half(high, b) << 10 | half(low, d)))?, 6))
        }
        [lead, ..] => {
            let length = (lead.leading_ones() as usize).max(1);
            Some((str::from_utf8(bytes.get(..length)?).ok()?.chars().next()?, length))
        }
        [] => None,
    }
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

/// Adds the characters of `bytes` to `text`, and returns how many sequences were malformed.
pub(super) fn decode(encoding: Encoding, mut bytes: &[u8], text: &mut Vec<char>) -> usize {
    let mut errors = 0;
    if encoding == Encoding::UTF_8 {
        while let Some(part) = bytes.get(..bytes.len().min(6)).filter(|part| !part.is_empty()) {
            let sequence = utf8_sequence(part);
            let malformed = || part.utf8_chunks().next().map_or(1, |part| part.invalid().len());
            text.extend(sequence.map(|(char, _)| char));
            errors += usize::from(sequence.is_none());
            bytes = &bytes[sequence.map_or_else(malformed, |(_, length)| length).max(1)..];
        }
    } else {
        CharDecoder::new(encoding).decode(bytes, true, |char| {
            text.extend(char);
            errors += usize::from(char.is_none());
        });
    }
    errors
}

/// An encoding that a tool assumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Assumed {
    Page(CodePage),
    MultiByte(Encoding),
}

impl Assumed {
    pub(super) fn all_multi_byte() -> impl Iterator<Item = Self> {
        let is_multi_byte = |&encoding: &Encoding| SingleByte::of(encoding).is_none();
        Encoding::all()
            .filter(|it| it.is_often_assumed())
            .filter(is_multi_byte)
            .map(Self::MultiByte)
    }

    pub(super) fn encoding(self) -> Encoding {
        match self {
            Self::Page(page) => page.encoding(),
            Self::MultiByte(encoding) => encoding,
        }
    }

    /// Whether the first bytes behind `word` are UTF-8. This asks `encoding_rs`, which is slower
    /// than [`encode`](Self::encode) but has no table to build, and nearly always says no at once.
    pub(super) fn may_hide_utf8(self, word: &str) -> bool {
        const TELLING: usize = 8;
        let Some(encoding) = self.encoding().as_standard() else { return true };
        let (mut encoder, mut bytes) = (encoding.new_encoder(), Vec::with_capacity(8 * TELLING));
        let is_private = |char: &char| ('\u{E000}'..='\u{F8FF}').contains(char);
        word.chars().take_while(|char| !is_private(char)).take(TELLING).all(|char| {
            let mut utf8 = [0; 4];
            let (result, _) = encoder.encode_from_utf8_to_vec_without_replacement(
                char.encode_utf8(&mut utf8),
                &mut bytes,
                false,
            );
            result == encoding_rs::EncoderResult::InputEmpty
                && str::from_utf8(&bytes).err().is_none_or(|error| error.error_len().is_none())
        })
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
