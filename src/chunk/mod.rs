//! Tools for code that meets its input a chunk at a time.

mod buffer;
mod carry;
mod search;

pub(crate) use buffer::Buffer;
pub(crate) use carry::{Carry, Chunk};
pub(crate) use search::{distance_to, has_prefix, is_ascii, starts_with};

pub(crate) use crate::kernels::{ascii_len, find_ignoring_case};

pub(crate) const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// How many bytes at the start of `text` are BOMs.
pub(crate) fn leading_boms(text: &[u8]) -> usize {
    text.chunks_exact(BOM.len()).take_while(|&bytes| bytes == BOM).count() * BOM.len()
}

/// How many bytes at the start can be the rest of a UTF-8 character that was cut.
pub(crate) fn cut_char_len(bytes: &[u8]) -> usize {
    bytes.iter().take(3).take_while(|&&byte| byte & 0xC0 == 0x80).count()
}

/// Where the character starts that holds `text[index]`.
pub(crate) fn char_start(text: &[u8], index: usize) -> usize {
    let starts = |&at: &usize| text.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
    (0..=index).rev().find(starts).unwrap_or(0)
}

/// How many of `available` bytes at offset `from` lie before offset `to`.
pub(crate) fn distance(from: u64, to: u64, available: usize) -> usize {
    usize::try_from(to.saturating_sub(from)).map_or(available, |bytes| bytes.min(available))
}

/// `bytes` as text. Every caller passes whole UTF-8 that an earlier stage made, whatever the input.
///
/// Were a stage ever to break that, stopping would be better than passing on damaged text as sound.
#[track_caller]
pub(crate) fn as_text(bytes: &[u8]) -> &str {
    simdutf8::basic::from_utf8(bytes).expect("a stage wrote broken UTF-8")
}
