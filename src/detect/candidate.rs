//! One encoding in the contest, and its score.

use super::byte_set::ByteSet;
use super::hints::Hints;
use super::reading::{Reading, WordOutcome, mix};
use super::word::Word;
use crate::Encoding;
use crate::prices::{Cost, PRICES};

/// A word is read well at under this share of an unknown encoding's cost.
const FAMILIAR_PERCENT: Cost = 90;

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) encoding: Encoding,
    pub(super) reading: Reading,
    pub(super) prior: Cost,
    /// The place in browser order of its best claim.
    pub(super) claim: Option<u64>,
    /// What the words have counted against it, where another candidate read them better.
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

    /// Scores a word by the `outcome` of reading it, and the `best` cost as evidence of any candidate.
    pub(super) fn score(&mut self, word: &Word, outcome: WordOutcome, best: Cost) {
        let weight = match word.seen_before {
            0 => PRICES.word_with_new_byte,
            1 => PRICES.word_of_bytes_seen_once,
            2 => PRICES.word_of_bytes_seen_twice,
            _ => PRICES.word_of_bytes_seen_often,
        };
        let loss = (outcome.as_evidence(word) - best).min(PRICES.most_for_a_word);
        let doublings = (u32::from(word.repeats) + 1).ilog2() as Cost;
        let on_repeat =
            PRICES.repeats_doubled.of((loss - PRICES.free_on_repeat).max(0) * doublings);
        let loss = weight.of(loss + on_repeat);
        self.deficit += if self.is_measured { PRICES.later_round.of(loss) } else { loss };
        self.digest = mix(self.digest, outcome.digest);
        if !self.is_measured {
            let misfit = outcome.beyond(PRICES.misfit_from_share.0);
            self.misfit += misfit.min(PRICES.most_misfit_of_a_word).max(-PRICES.most_fit_of_a_word);
            if outcome.beyond(FAMILIAR_PERCENT) < 0 {
                self.familiar |= word.set;
            }
        }
    }
}
