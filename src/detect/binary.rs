//! The one test for data that is no text: it has NULs all over.

use crate::chunk::Chunk;

/// This many runs of NULs make data binary, if none is further than this from the one before. Text
/// has a stray one here and there, or one long run as padding. Noise has one in 256 bytes.
const RUNS: u64 = 8;
const NEAR: u64 = 1024;
/// In a short input half as many do, if there is one for this many bytes.
const BYTES_FOR_A_RUN: u64 = 16;

/// Counts the runs of NULs in narrow text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NulRuns {
    count: u64,
    /// Where the latest run ends.
    end: Option<u64>,
    is_binary: bool,
}

impl NulRuns {
    pub(crate) fn feed(&mut self, chunk: Chunk<'_>) {
        for offset in memchr::memchr_iter(0, chunk.bytes).map(|at| chunk.offset_of(at)) {
            if self.is_binary {
                return;
            }
            self.count = match self.end.replace(offset + 1).map(|end| offset - end) {
                Some(0) => continue,
                Some(..=NEAR) => self.count + 1,
                _ => 1,
            };
            self.is_binary = self.count >= RUNS
                || (self.count >= RUNS / 2 && self.count * BYTES_FOR_A_RUN >= offset);
        }
    }

    pub(crate) fn is_binary(&self) -> bool {
        self.is_binary
    }
}
