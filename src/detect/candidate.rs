//! One encoding in the contest, and its score.

use super::byte_set::ByteSet;
use super::hints::Hints;
use super::reading::{Reading, WordOutcome, mix};
use super::word::Word;
use crate::Encoding;
use crate::model::{Cost, nats};

/// One word counts at most this much against a candidate, as it may be a stray fragment.
const MOST_FOR_A_WORD: Cost = nats(30.0);
/// A repeated word counts only for what it costs beyond this, so that the model's small errors do
/// not add up, while undecodable bytes do.
const FREE_ON_REPEAT: Cost = nats(12.0);
/// One word that fits badly, such as a name, speaks only this much for an unknown encoding. One
/// that fits well speaks still less against it, since encodings share most of their bytes.
const MOST_MISFIT: Cost = nats(7.0);
const MOST_FIT: Cost = nats(2.0);
/// A word is read well at under this share of an unknown encoding's cost.
const FAMILIAR_PERCENT: Cost = 90;

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) encoding: Encoding,
    pub(super) reading: Reading,
    pub(super) prior: Cost,
    /// The place in browser order of its best claim.
    pub(super) claim: Option<u64>,
    /// The sum of what each word cost beyond its best reading.
    pub(super) deficit: Cost,
    /// The sum of what each word cost beyond an unknown encoding's reading.
    pub(super) misfit: Cost,
    /// Enough words have shown how it fits. Later rounds hold only the oddest ones.
    pub(super) is_measured: bool,
    /// A hash of its text so far, which candidates share as long as they agree.
    pub(super) digest: u64,
    /// The bytes of the words that it read well.
    pub(super) familiar: ByteSet,
}

impl Candidate {
    pub(super) fn new(encoding: Encoding, hints: &Hints) -> Self {
        let (prior, languages) = hints.prior(encoding);
        Self {
            encoding,
            reading: Reading::new(encoding, languages),
            prior,
            claim: None,
            deficit: 0,
            misfit: 0,
            is_measured: false,
            digest: 0,
            familiar: ByteSet::NONE,
        }
    }

    pub(super) fn cost(&self) -> Cost {
        self.prior + self.deficit
    }

    /// Scores a word by the `outcome` of reading it, and the `best` cost of any candidate.
    pub(super) fn score(&mut self, word: &Word, outcome: WordOutcome, best: Cost) {
        let loss = outcome.cost - best;
        let on_repeat = (loss - FREE_ON_REPEAT).clamp(0, MOST_FOR_A_WORD);
        self.deficit += loss.min(MOST_FOR_A_WORD) + on_repeat * Cost::from(word.repeats);
        self.digest = mix(self.digest, outcome.digest);
        if !self.is_measured {
            self.misfit += outcome.beyond(100).clamp(-MOST_FIT, MOST_MISFIT);
            if outcome.beyond(FAMILIAR_PERCENT) < 0 {
                self.familiar |= word.set;
            }
        }
    }
}
