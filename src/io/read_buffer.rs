//! Where a source's bytes land.

use std::io::{self, Read};
use std::ops::Range;

/// A small page needs only a small buffer. It doubles while reads fill it, up to a size that still
/// sits in the processor's cache together with its text.
const SMALLEST: usize = 32 << 10;
const LARGEST: usize = 128 << 10;
/// The system copies faster to the start of a cache line.
const ALIGNMENT: usize = 64;

#[derive(Debug, Default)]
pub(super) struct ReadBuffer {
    storage: Vec<u8>,
    filled: Range<usize>,
}

impl ReadBuffer {
    /// The bytes of the latest read.
    pub(super) fn bytes(&self) -> &[u8] {
        &self.storage[self.filled.clone()]
    }

    /// Replaces them with those of one more read, which is tried again if it is interrupted.
    pub(super) fn refill(&mut self, source: &mut impl Read) -> io::Result<&[u8]> {
        let mut size = self.storage.len().saturating_sub(ALIGNMENT);
        if self.filled.len() == size && size < LARGEST {
            size = (2 * size).max(SMALLEST);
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
        Ok(self.bytes())
    }
}
