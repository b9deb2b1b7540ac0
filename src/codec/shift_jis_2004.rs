//! Shift_JIS-2004, which fills the room that Shift_JIS leaves with JIS X 0213.

use super::plane;
use super::step::{Meaning, Step};

/// The first sequence, unless it is unfinished.
pub(super) fn step(bytes: &[u8]) -> Option<Step> {
    let double_row = match *bytes.first()? {
        byte @ ..=0x7F => return Some(Step::char(1, plane::roman(byte))),
        lead @ 0x81..=0x9F => lead - 0x81,
        lead @ 0xE0..=0xFC => lead - 0xC1,
        byte => return Some(Step { length: 1, meaning: plane::katakana(byte.wrapping_sub(0xA1)) }),
    };
    let meaning = match *bytes.get(1)? {
        trail @ 0x40..=0x7E => at(2 * double_row, trail - 0x40),
        trail @ 0x80..=0x9E => at(2 * double_row, trail - 0x41),
        trail @ 0x9F..=0xFC => at(2 * double_row + 1, trail - 0x9F),
        _ => Meaning::Malformed,
    };
    Some(Step::sparing_ascii(&bytes[..2], meaning))
}

/// After the 94 rows of the first plane come those of the second that are in use.
fn at(row: u8, cell: u8) -> Meaning {
    match row {
        ..94 => plane::SHIFT_JIS_2004.at(row, cell),
        94 | 96..=98 => plane::JIS_X_0213_2.at(row - 94, cell),
        95 | 99..=102 => plane::JIS_X_0213_2.at(row - 88, cell),
        _ => plane::JIS_X_0213_2.at(row - 26, cell),
    }
}
