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

#[derive(Debug, Default)]
pub(crate) struct Spellings {
    digests: Vec<u64>,
    words: Vec<(Range<usize>, Cost)>,
    runs: Vec<Run>,
}

impl Spellings {
    /// The spelling of `word`, whose hash is `digest`.
    pub(crate) fn of(&mut self, word: &[char], digest: u64) -> Spelling<'_> {
        let index = self.digests.iter().position(|&known| known == digest).unwrap_or_else(|| {
            let start = self.runs.len();
            let rest = spell(word, &mut |run| self.runs.push(*run));
            self.digests.push(digest);
            self.words.push((start..self.runs.len(), rest));
            self.words.len() - 1
        });
        let (runs, rest) = self.words[index].clone();
        Spelling { runs: &self.runs[runs], rest }
    }

    pub(crate) fn clear(&mut self) {
        /// Enough for one word in every encoding, so that the lists seldom grow.
        const ROOM: usize = 48;
        self.digests.clear();
        self.words.clear();
        self.runs.clear();
        self.digests.reserve(ROOM);
        self.words.reserve(ROOM);
        self.runs.reserve(2 * ROOM);
    }
}
