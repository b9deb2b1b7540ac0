//! Bounds the work that finds nothing, so that noise and odd but sound text stay quick to read.

use crate::Encoding;

/// Work is counted in words that are priced. By callgrind a passage takes about this many, and a
/// guess too.
const PASSAGE: i32 = 192;
/// An ordinary page uses a few dozen. This allows for six passages with a guess each.
const MOST: i32 = 12 * PASSAGE;
/// This much is added after a stride of bytes, which grows by one for so many that have gone by.
const REFILL: i32 = 64;
const STRIDE: u64 = 32 << 10;
const BYTES_FOR_A_STEP: u64 = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    left: i32,
    next_refill: u64,
}

impl Effort {
    pub(super) const FRESH: Self = Self { left: MOST, next_refill: STRIDE };

    pub(super) fn spend(&mut self, offset: u64, work: i32) {
        while offset >= self.next_refill {
            self.left = MOST.min(self.left.max(0) + REFILL);
            self.next_refill += STRIDE + self.next_refill / BYTES_FOR_A_STEP;
        }
        self.left = self.left.saturating_sub(work);
    }

    /// Spends the work of `count` passages or guesses in text that is usually in `encoding`.
    pub(super) fn spend_passages(&mut self, offset: u64, count: i32, encoding: Encoding) {
        // An odd legacy word is mostly sound. An error in UTF-8 never is, so more of those are read.
        let work = if encoding == Encoding::UTF_8 { PASSAGE / 4 } else { PASSAGE };
        self.spend(offset, count * work);
    }

    /// The offset before which nothing is sought.
    pub(super) fn rests_until(&self) -> u64 {
        if self.left > 0 { 0 } else { self.next_refill }
    }
}
