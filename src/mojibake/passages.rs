//! Cuts a stream into passages, each of which is judged as a whole.
//!
//! Where the cuts fall depends on the input alone, so chunking never matters.

use memchr::memrchr;

use crate::chunk::Chunk;

/// Most pages are one passage, and judging the worst one takes a few megabytes.
const LONGEST: usize = 64 << 10;
/// A passage opens at the start of its line, or else this far before its first byte of interest.
const LOOK_BACK: usize = 256;

/// What comes next in a stream, and its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cut {
    /// ASCII between passages, which needs no judging.
    Plain(usize),
    Passage(usize),
}

impl Cut {
    pub(super) fn len(self) -> usize {
        let (Self::Plain(length) | Self::Passage(length)) = self;
        length
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Passages {
    size: usize,
}

impl Passages {
    /// Passages of no more than `window` bytes.
    pub(super) fn within(window: usize) -> Self {
        Self { size: window.min(LONGEST) }
    }

    /// What `chunk` starts with, or `None` if more must be seen. `plain_len` counts the bytes
    /// before the first one of interest.
    pub(super) fn next(self, chunk: Chunk<'_>, plain_len: impl Fn(&[u8]) -> usize) -> Option<Cut> {
        // However large the chunk, one call looks at no more than a passage.
        let near = &chunk.bytes[..chunk.bytes.len().min(LONGEST)];
        let plain = plain_len(near);
        let is_all_plain = plain == near.len();
        let ends_plain = plain == chunk.bytes.len() && chunk.last;
        let start = if ends_plain { plain } else { line_start(&near[..plain]) };
        if start > 0 || is_all_plain {
            return (start > 0).then_some(Cut::Plain(start));
        }
        if chunk.bytes.len() <= self.size {
            return chunk.last.then_some(Cut::Passage(chunk.bytes.len()));
        }
        let (most, half) = (&chunk.bytes[..self.size], self.size / 2);
        let after = |byte| memrchr(byte, &most[half..]).map(|at| half + at + 1);
        let end = after(b'\n').or_else(|| after(b'>')).or_else(|| after_last_gap(most));
        Some(Cut::Passage(end.unwrap_or_else(|| tear(&chunk.bytes[..=self.size]))))
    }
}

/// Whether `byte` ends a word, and is no part of a longer character in any encoding.
fn is_gap(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b"\",./;<>".contains(&byte)
}

fn line_start(bytes: &[u8]) -> usize {
    let farthest = bytes.len().saturating_sub(LOOK_BACK);
    memrchr(b'\n', &bytes[farthest..]).map_or(farthest, |at| farthest + at + 1)
}

fn after_last_gap(bytes: &[u8]) -> Option<usize> {
    Some(bytes.iter().rposition(|&byte| is_gap(byte))? + 1)
}

/// A place near the end that is between two characters of UTF-8, and if it can be, before a letter
/// such as `Ã`, with which a character misread as windows-1252 starts.
fn tear(bytes: &[u8]) -> usize {
    const REACH: usize = 16;
    let last = |is: fn(u8) -> bool| (bytes.len() - REACH..bytes.len()).rfind(|&at| is(bytes[at]));
    last(|byte| byte == 0xC3).or(last(|byte| byte & 0xC0 != 0x80)).unwrap_or(bytes.len() - 1)
}
