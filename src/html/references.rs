//! Character references in text, by html5ever's tables.

use html5ever::data::{C1_REPLACEMENTS, NAMED_ENTITIES};
use memchr::memchr;

use crate::chunk::{Carry, Chunk};

/// The longest name has 32 bytes. A number is cut here too, since it is out of range by then
/// unless it is padded with zeros.
const LONGEST: usize = 40;

/// Decodes a run of text that arrives in parts.
#[derive(Debug, Default)]
pub(super) struct References(Carry);

impl References {
    /// `last` ends the run; another may follow.
    pub(super) fn feed(&mut self, text: &[u8], last: bool, mut emit: impl FnMut(&[u8])) {
        self.0.feed(text, last, |chunk| {
            let mut rest = chunk;
            while !rest.bytes.is_empty() {
                let plain = memchr(b'&', rest.bytes).unwrap_or(rest.bytes.len());
                if plain > 0 {
                    emit(&rest.bytes[..plain]);
                    rest = rest.skip(plain);
                    continue;
                }
                let Some(body) = body(rest.skip(1)) else { break };
                let (length, chars) =
                    numeric(body).or_else(|| named(body)).unwrap_or((0, ['&', '\0']));
                for char in chars.into_iter().filter(|&char| char != '\0') {
                    emit(char.encode_utf8(&mut [0; 4]).as_bytes());
                }
                rest = rest.skip(1 + length);
            }
            chunk.bytes.len() - rest.bytes.len()
        });
    }
}

/// What may belong to a reference after its `&`, or `None` if more of that may come.
fn body(chunk: Chunk<'_>) -> Option<&str> {
    let ahead = chunk.take(LONGEST);
    let length =
        match ahead.bytes.iter().position(|&byte| !byte.is_ascii_alphanumeric() && byte != b'#') {
            Some(end) => end + usize::from(ahead.bytes[end] == b';'),
            None if ahead.last || ahead.bytes.len() == LONGEST => ahead.bytes.len(),
            None => return None,
        };
    str::from_utf8(&ahead.bytes[..length]).ok()
}

/// The longest name that `body` starts with, and its one or two characters.
fn named(body: &str) -> Option<(usize, [char; 2])> {
    (1..=body.len()).rev().find_map(|length| {
        // The table also holds each name's prefixes, as zeros.
        let &(first, second) =
            NAMED_ENTITIES.get(&body[..length]).filter(|(first, _)| *first != 0)?;
        Some((length, [char::from_u32(first)?, char::from_u32(second)?]))
    })
}

fn numeric(body: &str) -> Option<(usize, [char; 2])> {
    let number = body.strip_prefix('#')?;
    let (radix, number) = number.strip_prefix(['x', 'X']).map_or((10, number), |hex| (16, hex));
    let rest = number.trim_start_matches(|char: char| char.is_digit(radix));
    let digits = Some(&number[..number.len() - rest.len()]).filter(|digits| !digits.is_empty())?;
    let char = match u32::from_str_radix(digits, radix) {
        Ok(code @ 0x80..=0x9F) => C1_REPLACEMENTS[code as usize - 0x80].or(char::from_u32(code)),
        Ok(0) | Err(_) => None,
        Ok(code) => char::from_u32(code),
    };
    let length = body.len() - rest.strip_prefix(';').unwrap_or(rest).len();
    Some((length, [char.unwrap_or(char::REPLACEMENT_CHARACTER), '\0']))
}
