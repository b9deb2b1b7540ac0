//! The buffer that a source is read into, which grows once the input turns out to be long.

use std::io::{self, Read};
use std::ops::Range;

/// A page needs only a small buffer. A long input gets a large one, for fewer calls to the system.
const SMALL: usize = 32 << 10;
/// With its text, it still fits in the second cache of most processors.
const LARGE: usize = 256 << 10;
const LONG_INPUT: usize = 1 << 20;
/// The system copies faster to the start of a cache line.
const ALIGNMENT: usize = 64;

#[derive(Debug, Default)]
pub(super) struct ReadBuffer {
    storage: Vec<u8>,
    filled: Range<usize>,
    total: usize,
}

impl ReadBuffer {
    /// The bytes of the latest read.
    pub(super) fn bytes(&self) -> &[u8] {
        &self.storage[self.filled.clone()]
    }

    /// Replaces them with those of one more read, which is tried again if it is interrupted.
    pub(super) fn refill(&mut self, source: &mut impl Read) -> io::Result<&[u8]> {
        let size = if self.total < LONG_INPUT { SMALL } else { LARGE };
        if self.storage.len() < size {
            self.storage = vec![0; size + ALIGNMENT];
        }
        let start = self.storage.as_ptr().align_offset(ALIGNMENT).min(ALIGNMENT);
        self.filled = start..start;
        self.filled.end += loop {
            match source.read(&mut self.storage[start..start + size]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.total = self.total.saturating_add(self.filled.len());
        Ok(self.bytes())
    }
}
