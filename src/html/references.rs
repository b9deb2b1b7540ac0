//! Character references in text, by html5ever's tables.

use html5ever::data::{C1_REPLACEMENTS, NAMED_ENTITIES};
use memchr::memchr;

use crate::chunk::{Carry, Chunk};

/// More than the longest name, which has 32 bytes.
const LONGEST: usize = 40;

/// Decodes a run of text that arrives in parts.
#[derive(Debug, Default)]
pub(super) struct References {
    carry: Carry,
    /// The numeric reference that is open. It can have any number of digits.
    number: Option<Number>,
}

#[derive(Clone, Copy, Debug)]
struct Number {
    radix: u32,
    value: u32,
}

impl References {
    /// `last` ends the run; another may follow.
    pub(super) fn feed(&mut self, text: &[u8], last: bool, mut emit: impl FnMut(&[u8])) {
        self.carry.feed(text, last, |chunk| {
            let mut read = 0;
            while let Some(count) = step(&mut self.number, chunk.skip(read), &mut emit) {
                read += count;
            }
            read
        });
    }
}

/// Consumes some bytes or closes the number; or returns `None` because it must see more.
fn step(
    open: &mut Option<Number>,
    chunk: Chunk<'_>,
    emit: &mut impl FnMut(&[u8]),
) -> Option<usize> {
    let next = chunk.bytes.first().copied();
    let (length, chars) = match open {
        Some(_) if next.is_none() && !chunk.last => return None,
        Some(number) => match next.and_then(|byte| char::from(byte).to_digit(number.radix)) {
            Some(digit) => {
                number.value = number.value.saturating_mul(number.radix).saturating_add(digit);
                return Some(1);
            }
            None => (usize::from(next == Some(b';')), [char_for(open.take()?.value), '\0']),
        },
        None if next? != b'&' => {
            let plain = memchr(b'&', chunk.bytes).unwrap_or(chunk.bytes.len());
            emit(&chunk.bytes[..plain]);
            return Some(plain);
        }
        None => {
            let body = body(chunk.skip(1))?;
            if let Some((prefix, radix)) = number_prefix(body) {
                *open = Some(Number { radix, value: 0 });
                return Some(1 + prefix);
            }
            named(body).map_or((1, ['&', '\0']), |(length, chars)| (1 + length, chars))
        }
    };
    for char in chars.into_iter().filter(|&char| char != '\0') {
        emit(char.encode_utf8(&mut [0; 4]).as_bytes());
    }
    Some(length)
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

/// If `body` opens a number: the length of what comes before its digits, and their radix.
fn number_prefix(body: &str) -> Option<(usize, u32)> {
    match body.as_bytes() {
        [b'#', b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit() => Some((2, 16)),
        [b'#', digit, ..] if digit.is_ascii_digit() => Some((1, 10)),
        _ => None,
    }
}

fn char_for(code: u32) -> char {
    let char = match code {
        0 => None,
        0x80..=0x9F => C1_REPLACEMENTS[code as usize - 0x80].or(char::from_u32(code)),
        _ => char::from_u32(code),
    };
    char.unwrap_or(char::REPLACEMENT_CHARACTER)
}
