//! Remembers spelt words, since many encodings read the same bytes as the same word.

use std::ops::Range;

use super::Cost;
use super::run::Run;
use super::spelling::spell;

/// A word's costs, before the language is chosen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spelling<'a> {
    pub(super) runs: &'a [Run],
    /// The cost of all else in the word.
    pub(super) rest: Cost,
}

#[derive(Debug)]
pub(crate) struct Spellings {
    /// Each word's hash, its place in `runs`, and the cost of all else in it.
    words: Vec<(u64, Range<usize>, Cost)>,
    runs: Vec<Run>,
    /// For the top byte of each hash, the latest word that had it.
    latest: [u8; 256],
}

impl Spellings {
    pub(crate) fn new() -> Self {
        /// Enough for one word in the likely encodings, so that the lists seldom grow.
        const ROOM: usize = 24;
        Self { words: Vec::with_capacity(ROOM), runs: Vec::with_capacity(ROOM), latest: [0; 256] }
    }

    /// The spelling of `word`, whose hash is `digest`.
    #[inline]
    pub(crate) fn of(&mut self, word: &[char], digest: u64) -> Spelling<'_> {
        let index = &mut self.latest[(digest >> 56) as usize];
        let known = self.words.get(usize::from(*index)).filter(|known| known.0 == digest).cloned();
        let (_, runs, rest) = known.unwrap_or_else(|| {
            let start = self.runs.len();
            let rest = spell(word, &mut |run| self.runs.push(*run));
            *index = self.words.len() as u8;
            self.words.push((digest, start..self.runs.len(), rest));
            (digest, start..self.runs.len(), rest)
        });
        Spelling { runs: &self.runs[runs], rest }
    }

    pub(crate) fn clear(&mut self) {
        self.words.clear();
        self.runs.clear();
    }
}
