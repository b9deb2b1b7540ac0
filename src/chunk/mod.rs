//! Tools for code that meets its input a chunk at a time.

mod buffer;
mod carry;
mod search;

pub(crate) use buffer::Buffer;
pub(crate) use carry::{Carry, Chunk};
pub(crate) use search::{ascii_len, distance_to, find_ignoring_case, is_ascii, starts_with};

/// How many of `available` bytes at offset `from` lie before offset `to`.
pub(crate) fn distance(from: u64, to: u64, available: usize) -> usize {
    usize::try_from(to.saturating_sub(from)).map_or(available, |bytes| bytes.min(available))
}

/// `bytes` as text. Every caller passes whole UTF-8 that an earlier stage made.
pub(crate) fn as_text(bytes: &[u8]) -> &str {
    let text = simdutf8::basic::from_utf8(bytes);
    debug_assert!(text.is_ok(), "a stage wrote broken UTF-8");
    text.unwrap_or_default()
}
