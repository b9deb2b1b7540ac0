//! Character references in text, read as the HTML Standard says.

mod names;

use crate::chunk::{Carry, Chunk, distance_to};

/// More than the longest name, which has 32 bytes.
const LONGEST: usize = 40;

/// Decodes a run of text that arrives in parts.
#[derive(Debug, Default)]
pub(crate) struct References {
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
    pub(crate) fn feed(&mut self, text: &[u8], emit: impl FnMut(&[u8])) {
        self.decode(text, false, emit);
    }

    /// Ends the run. Another may follow.
    pub(crate) fn end_run(&mut self, emit: impl FnMut(&[u8])) {
        if !self.is_idle() {
            self.decode(&[], true, emit);
        }
    }

    /// Whether no reference is open.
    pub(crate) fn is_idle(&self) -> bool {
        self.number.is_none() && self.carry.fed() == self.carry.consumed()
    }

    fn decode(&mut self, text: &[u8], last: bool, mut emit: impl FnMut(&[u8])) {
        self.carry.feed(text, last, |chunk| {
            let mut read = 0;
            while let Some(count) = step(&mut self.number, chunk.skip(read), &mut emit) {
                read += count;
            }
            read
        });
    }
}

/// The length and the character of the reference that `bytes` start with, if it has its semicolon
/// and stands for one character.
pub(crate) fn at_start(bytes: &[u8]) -> Option<(usize, char)> {
    let after = Chunk { bytes: bytes.strip_prefix(b"&")?, offset: 0, last: true };
    let body = body(after).filter(|body| body.ends_with(b";"))?;
    let char = match number_prefix(body) {
        Some((prefix, radix)) => {
            let digits = str::from_utf8(&body[prefix..body.len() - 1]).ok()?;
            char_for(u32::from_str_radix(digits, radix).ok()?)
        }
        None => match names::longest_in(body)? {
            (length, [char, '\0']) if length == body.len() => char,
            _ => return None,
        },
    };
    Some((1 + body.len(), char))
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
            let plain = distance_to(b'&', chunk.bytes);
            emit(&chunk.bytes[..plain]);
            return Some(plain);
        }
        None => {
            let body = body(chunk.skip(1))?;
            if let Some((prefix, radix)) = number_prefix(body) {
                *open = Some(Number { radix, value: 0 });
                return Some(1 + prefix);
            }
            names::longest_in(body).map_or((1, ['&', '\0']), |(length, chars)| (1 + length, chars))
        }
    };
    for char in chars.into_iter().filter(|&char| char != '\0') {
        emit(char.encode_utf8(&mut [0; 4]).as_bytes());
    }
    Some(length)
}

/// What may belong to a reference after its `&`, or `None` if more of that may come.
fn body(chunk: Chunk<'_>) -> Option<&[u8]> {
    let ahead = chunk.take(LONGEST);
    let length =
        match ahead.bytes.iter().position(|&byte| !byte.is_ascii_alphanumeric() && byte != b'#') {
            Some(end) => end + usize::from(ahead.bytes[end] == b';'),
            None if ahead.last || ahead.bytes.len() == LONGEST => ahead.bytes.len(),
            None => return None,
        };
    Some(&ahead.bytes[..length])
}

/// If `body` opens a number: the length of what comes before its digits, and their radix.
fn number_prefix(body: &[u8]) -> Option<(usize, u32)> {
    match body {
        [b'#', b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit() => Some((2, 16)),
        [b'#', digit, ..] if digit.is_ascii_digit() => Some((1, 10)),
        _ => None,
    }
}

fn char_for(code: u32) -> char {
    let char = match code {
        0 => None,
        // Whoever wrote `&#150;` meant the byte in windows-1252.
        0x80..=0x9F => {
            encoding_rs::WINDOWS_1252.decode_without_bom_handling(&[code as u8]).0.chars().next()
        }
        _ => char::from_u32(code),
    };
    char.unwrap_or(char::REPLACEMENT_CHARACTER)
}
