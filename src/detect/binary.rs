//! The one test for data that is no text: it has NULs all over, and not just between the items of a list.

use crate::chunk::Chunk;
use crate::kernels::distance_to_wide_control;

/// This many places with a NUL make data binary, if none is further than this from the one before.
/// Text has a stray one here and there, or one long run as padding. Noise has one in 256 bytes.
const PLACES: u64 = 8;
const NEAR: u64 = 1024;
/// In a short input half as many do, if there is one for this many bytes.
const BYTES_FOR_A_PLACE: u64 = 16;

/// Counts the runs of NULs in narrow text. One that stands alone after text only ends an item.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NulRuns {
    count: u64,
    /// Where the latest NUL is, and the latest one of a run that counted.
    latest: Option<u64>,
    counted: Option<u64>,
    /// Another control has come since the latest NUL.
    has_control: bool,
    is_binary: bool,
}

impl NulRuns {
    pub(crate) fn feed(&mut self, mut chunk: Chunk<'_>) {
        while !self.is_binary {
            if chunk.bytes.first() != Some(&0) {
                chunk = chunk.skip(distance_to_wide_control(chunk.bytes));
            }
            match chunk.bytes.first() {
                Some(0) => self.meet_nul(chunk.offset),
                Some(_) => self.has_control = true,
                None => return,
            }
            chunk = chunk.skip(1);
        }
    }

    fn meet_nul(&mut self, offset: u64) {
        let since = |earlier: Option<u64>| earlier.map_or(u64::MAX, |earlier| offset - earlier);
        let is_amid_data =
            std::mem::take(&mut self.has_control) | (since(self.latest.replace(offset)) <= 2);
        if is_amid_data {
            self.count = match since(self.counted.replace(offset)) {
                1 => return,
                ..=NEAR => self.count + 1,
                _ => 1,
            };
            self.is_binary = self.count >= PLACES
                || (self.count >= PLACES / 2 && self.count * BYTES_FOR_A_PLACE >= offset);
        }
    }

    pub(crate) fn is_binary(&self) -> bool {
        self.is_binary
    }
}
