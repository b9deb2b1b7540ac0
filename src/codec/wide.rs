//! UTF-16 and UTF-32.

use super::Encoding;
use super::step::Step;

/// The first sequence, unless it is unfinished.
pub(super) fn step(encoding: Encoding, bytes: &[u8]) -> Option<Step> {
    let width = encoding.unit_width();
    let unit = |index: usize| Some(encoding.unit(bytes.get(index * width..(index + 1) * width)?));
    let (length, value) = match unit(0)? {
        high @ 0xD800..0xDC00 if width == 2 => match unit(1)? {
            low @ 0xDC00..0xE000 => (4, 0x10000 + ((high & 0x3FF) << 10 | low & 0x3FF)),
            _ => (2, high),
        },
        value => (width, value),
    };
    Some(Step { length, meaning: char::from_u32(value).into() })
}

pub(super) fn encode(encoding: Encoding, char: char, out: &mut Vec<u8>) {
    let width = encoding.unit_width();
    let mut push = |unit: u32| {
        if encoding.is_big_endian() {
            out.extend(&unit.to_be_bytes()[4 - width..]);
        } else {
            out.extend(&unit.to_le_bytes()[..width]);
        }
    };
    match width {
        2 => char.encode_utf16(&mut [0; 2]).iter().for_each(|&unit| push(unit.into())),
        _ => push(char.into()),
    }
}
