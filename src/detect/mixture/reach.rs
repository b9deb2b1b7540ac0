//! How far back a span may start from the byte that gives it away. That much is held, and no more.
//!
//! Each answer depends only on the bytes before the place that it is asked for, and never moves back
//! as that place moves on. So what has been passed on is never needed again.

use crate::Encoding;
use crate::chunk::ascii_len;
use crate::detect::words::in_word;
use crate::kernels::is_wide_control;

/// A span starts no further back than its line, and no further than this.
pub(super) const LONGEST_REACH: usize = 256;
/// Only its end shows that a line amid UTF-16 is narrow, so more of it is held.
const LONGEST_WIDE_LINE: usize = 2048;
/// A word of UTF-8 with this many non-ASCII bytes is not valid by chance.
pub(super) const BEYOND_CHANCE: usize = 8;
/// How much of a word is looked at on either side of a byte.
pub(super) const WORD_REACH: usize = 32;

/// Where the line starts that `before` ends in, if that is within reach. `is_first` says that it
/// starts where the input does.
pub(super) fn line_start(before: &[u8], is_first: bool) -> Option<usize> {
    let farthest = before.len().saturating_sub(LONGEST_REACH);
    let after_end = memchr::memrchr(b'\n', &before[farthest..]).map(|at| farthest + at + 1);
    after_end.or((is_first && farthest == 0).then_some(0))
}

/// Where the last word of `before` starts, if that is within `reach`.
pub(super) fn word_start(before: &[u8], reach: usize) -> Option<usize> {
    let length = before.iter().rev().take(reach).take_while(|&&byte| in_word(byte)).count();
    (length < reach).then_some(before.len() - length)
}

/// In UTF-8: the start of a legacy word may be valid by chance, but nothing before it is read again.
pub(super) fn in_utf8(before: &[u8]) -> usize {
    let word = &before[word_start(before, WORD_REACH).unwrap_or(before.len())..];
    let is_proven = word.iter().filter(|byte| !byte.is_ascii()).count() >= BEYOND_CHANCE;
    before.len() - if is_proven { 0 } else { word.len() - ascii_len(word) }
}

/// In a legacy encoding: the whole words of the line.
pub(super) fn in_legacy(before: &[u8], is_first: bool) -> usize {
    let start = line_start(before, is_first).unwrap_or_else(|| {
        let farthest = before.len().saturating_sub(LONGEST_REACH);
        farthest + before[farthest..].iter().take_while(|&&byte| in_word(byte)).count()
    });
    start + ascii_len(&before[start..])
}

/// In UTF-16 that is aligned with `aligned`: the line.
pub(super) fn in_wide(before: &[u8], aligned: usize, wide: Encoding) -> usize {
    let end = before.len() - (before.len() + aligned) % 2;
    let units = before[..end].rchunks_exact(2).take(LONGEST_WIDE_LINE / 2);
    end - 2 * units.take_while(|unit| wide.unit(unit) != u32::from(b'\n')).count()
}

/// A control waits for the two bytes that show whether it is half of a unit of UTF-16.
pub(super) fn of_control(before: &[u8]) -> usize {
    match *before {
        [.., b'\n'] => before.len(),
        [.., control, _] if is_wide_control(control) => before.len() - 2,
        [.., control] if is_wide_control(control) => before.len() - 1,
        _ => before.len(),
    }
}

/// Whether `line` may be the start of one in UTF-16: every other byte is the high one of a Latin,
/// Greek, Cyrillic, Hebrew, Arabic or Thai letter, or of a kana. Plain ASCII is not by its second byte.
pub(super) fn may_be_wide(line: &[u8]) -> bool {
    let is_high_byte = |&byte: &u8| is_wide_control(byte) || byte == 0x0E || byte == 0x30;
    line.iter().skip(1).step_by(2).all(is_high_byte)
        || line.iter().step_by(2).all(|&byte| is_wide_control(byte))
}
