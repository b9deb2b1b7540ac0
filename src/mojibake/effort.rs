//! The bound on the work that one text may cause, counted in characters weighed; and the answers
//! that need not be worked out again.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::undone::Completion;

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

/// How many completions are remembered, which is more than a line has.
const REMEMBERED: usize = 32;

/// One thread uses it, but a `Cell` would keep `Transcoder` from being `Sync`.
#[derive(Debug)]
pub(super) struct Effort {
    left: AtomicUsize,
    answers: Mutex<Vec<(Vec<u32>, Option<Completion>)>>,
}

impl Clone for Effort {
    fn clone(&self) -> Self {
        Self::of(self.left())
    }
}

impl Effort {
    pub(super) const fn new() -> Self {
        Self::of(AT_FIRST)
    }

    const fn of(chars: usize) -> Self {
        Self { left: AtomicUsize::new(chars), answers: Mutex::new(Vec::new()) }
    }

    /// What `work` gives, or gave lately for the same `question`, which holds all that it depends on.
    pub(super) fn once(
        &self,
        question: Vec<u32>,
        work: impl FnOnce() -> Option<Completion>,
    ) -> Option<Completion> {
        self.spend(question.len());
        let mut answers = self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, answer)) = answers.iter().rfind(|(known, _)| *known == question) {
            return answer;
        }
        if answers.len() == REMEMBERED {
            answers.drain(..REMEMBERED / 2);
        }
        let answer = work();
        answers.push((question, answer));
        answer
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
        self.left.store((self.left() + chars).min(MOST_SAVED), Relaxed);
    }

    pub(super) fn spend(&self, chars: usize) {
        self.left.store(self.left().saturating_sub(chars), Relaxed);
    }

    pub(super) fn is_spent(&self) -> bool {
        self.left() == 0
    }

    fn left(&self) -> usize {
        self.left.load(Relaxed)
    }
}
