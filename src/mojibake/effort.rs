//! The bound on the work that one text may cause, counted in characters weighed.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// Enough for a few kilobytes to be tried in every way, even if they lost bytes all over.
const AT_FIRST: usize = 800_000;
/// What each byte of a text's opening adds, so that a page can be weighed in many readings.
const FOR_AN_EARLY_BYTE: usize = 12;
const OPENING: usize = 64 << 10;
/// What each later byte adds: enough for its word as it stands, and in one reading.
const FOR_A_BYTE: usize = 2;
/// What each mended byte gives back. Text shrinks as layers come off, so this is bounded too.
const FOR_A_MENDED_BYTE: usize = 16;
/// A long sound text saves up no more than this.
const MOST_SAVED: usize = 2_000_000;

/// How much work is left. One thread uses it, but a `Cell` would keep `Transcoder` from being `Sync`.
#[derive(Debug)]
pub(super) struct Effort(AtomicUsize);

impl Clone for Effort {
    fn clone(&self) -> Self {
        Self(self.left().into())
    }
}

impl Effort {
    pub(super) const fn new() -> Self {
        Self(AtomicUsize::new(AT_FIRST))
    }

    /// Allows for a passage of `length` bytes, which follows `seen` others.
    pub(super) fn allow_passage(&self, length: usize, seen: usize) {
        let early = length.min(OPENING.saturating_sub(seen));
        self.add(early * FOR_AN_EARLY_BYTE + (length - early) * FOR_A_BYTE);
    }

    pub(super) fn allow_mended(&self, length: usize) {
        self.add(length * FOR_A_MENDED_BYTE);
    }

    fn add(&self, chars: usize) {
        self.0.store((self.left() + chars).min(MOST_SAVED), Relaxed);
    }

    pub(super) fn spend(&self, chars: usize) {
        self.0.store(self.left().saturating_sub(chars), Relaxed);
    }

    pub(super) fn is_spent(&self) -> bool {
        self.left() == 0
    }

    fn left(&self) -> usize {
        self.0.load(Relaxed)
    }
}
