//! UTF-8, which only needs checking.

use std::ops::Range;

use super::step::{Fault, Meaning, OnMalformed, Refused, Step};
use crate::chunk::{Buffer, Chunk};
use crate::kernels::utf8_len;

/// The first sequence, unless it is unfinished.
#[inline]
pub(super) fn step(bytes: &[u8]) -> Option<Step> {
    let lead = *bytes.first()?;
    let (length, mut allowed) = match lead {
        0..=0x7F => return Some(Step::char(1, lead.into())),
        0xC2..=0xDF => (2, 0x80..=0xBF),
        0xE0 => (3, 0xA0..=0xBF),
        0xED => (3, 0x80..=0x9F),
        0xE1..=0xEF => (3, 0x80..=0xBF),
        0xF0 => (4, 0x90..=0xBF),
        0xF1..=0xF3 => (4, 0x80..=0xBF),
        0xF4 => (4, 0x80..=0x8F),
        _ => return Some(Step::malformed(1)),
    };
    let mut value = u32::from(lead & 0x7F >> length);
    for index in 1..length {
        let trail = *bytes.get(index)?;
        if !allowed.contains(&trail) {
            return Some(Step::malformed(index));
        }
        value = value << 6 | u32::from(trail & 0x3F);
        allowed = 0x80..=0xBF;
    }
    Some(Step { length, meaning: char::from_u32(value).into() })
}

/// The character and the length of what Java and some databases write in place of UTF-8, if `bytes`
/// start with that: a pair of surrogates in six bytes (CESU-8), or NUL in two.
pub(crate) fn variant(bytes: &[u8]) -> Option<(char, usize)> {
    let half = |first: u8, second: u8| u32::from(first & 0xF) << 6 | u32::from(second & 0x3F);
    match *bytes {
        [0xC0, 0x80, ..] => Some(('\0', 2)),
        [0xED, a @ 0xA0..=0xAF, b @ 0x80..=0xBF, 0xED, c @ 0xB0..=0xBF, d @ 0x80..=0xBF, ..] => {
            Some((char::from_u32(0x1_0000 + (half(a, b) << 10 | half(c, d)))?, 6))
        }
        _ => None,
    }
}

/// Writes the text up to the last error, and returns the valid range after it.
pub(super) fn decode(
    chunk: Chunk<'_>,
    out: &mut Buffer,
    on_malformed: &mut OnMalformed<'_>,
) -> Result<Range<usize>, Refused> {
    let mut start = 0;
    loop {
        let (valid, malformed) = next_error(chunk.skip(start));
        let end = start + valid;
        let Some(length) = malformed else { return Ok(start..end) };
        if valid > 0 {
            out.push(&chunk.bytes[start..end]);
        }
        on_malformed(Fault::Malformed(chunk.offset_of(end)), out)?;
        start = end + length;
    }
}

/// How many bytes are whole characters, and how many malformed bytes follow them, if any do.
#[inline]
fn next_error(chunk: Chunk<'_>) -> (usize, Option<usize>) {
    /// Errors come in crowds, and the vector validator is slow to start.
    const BY_STEPS: usize = 16;
    let mut valid = 0;
    loop {
        let rest = &chunk.bytes[valid..];
        match step(rest) {
            Some(Step { length, meaning: Meaning::Malformed }) => return (valid, Some(length)),
            Some(Step { length, .. }) if valid < BY_STEPS => valid += length,
            Some(_) => valid += utf8_len(rest),
            None => return (valid, (chunk.last && !rest.is_empty()).then_some(rest.len())),
        }
    }
}
