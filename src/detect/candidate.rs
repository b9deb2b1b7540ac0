//! One encoding that the input may be in, and the sums of how it has read the words.

use super::byte_set::ByteSet;
use super::hints::Hints;
use super::reading::{FAIR_PERCENT, Reading, WordOutcome, mix};
use super::word::Word;
use crate::Encoding;
use crate::prices::{Cost, PRICES, Percent};

/// A word is read well at under this share of an unknown encoding's cost.
const FAMILIAR_PERCENT: Cost = 90;

/// The best reading of a word.
#[derive(Clone, Copy, Debug)]
pub(super) struct BestReading {
    /// Its cost as evidence.
    pub(super) cost: Cost,
    /// It leaves a language that a full batch has shown.
    pub(super) is_foreign: bool,
    /// The word has one byte beyond ASCII, and that is a sign in it.
    pub(super) is_sign: bool,
}

/// How much one word counts against those who read it worse than the best does.
pub(super) struct Scale<'a> {
    word: &'a Word,
    best: Cost,
    weight: Percent,
    most: Cost,
    discount: Cost,
    /// How often the word's count has doubled.
    doublings: Cost,
}

impl<'a> Scale<'a> {
    pub(super) fn new(word: &'a Word, best: BestReading) -> Self {
        let further_bytes = Cost::from(word.non_ascii.saturating_sub(1));
        let most = PRICES.most_for_a_word + PRICES.most_for_a_further_byte * further_bytes;
        Self {
            word,
            best: best.cost,
            weight: match word.seen_before {
                0 => PRICES.word_with_new_byte,
                1 => PRICES.word_of_bytes_seen_once,
                2 => PRICES.word_of_bytes_seen_twice,
                _ => PRICES.word_of_bytes_seen_often,
            },
            most: if best.is_sign { PRICES.most_for_a_sign } else { most },
            discount: if best.is_foreign { PRICES.word_in_another_language } else { 0 },
            doublings: (u32::from(word.repeats) + 1).ilog2() as Cost,
        }
    }

    pub(super) fn score(&self, outcome: WordOutcome) -> WordScore {
        let loss = (outcome.as_evidence(self.word) - self.best).min(self.most);
        let repeated = (loss - PRICES.free_on_repeat).max(0) * self.doublings;
        let misfit = outcome.beyond(PRICES.misfit_from_share.0);
        let misfit = misfit.clamp(-PRICES.most_fit_of_a_word, PRICES.most_misfit_of_a_word);
        let may_be_name = misfit > 0 && !outcome.has_error;
        WordScore {
            loss: self
                .weight
                .of((loss - self.discount).max(0) + PRICES.repeats_doubled.of(repeated)),
            misfit,
            misfit_if_shapely: if may_be_name {
                PRICES.misfit_of_shapely_word.of(misfit)
            } else {
                misfit
            },
            is_familiar: outcome.beyond(FAMILIAR_PERCENT) < 0,
            excess: outcome.beyond(FAIR_PERCENT),
            badness: outcome.beyond(100).max(0),
        }
    }
}

/// What one reading of a word adds to the sums of each candidate that has it.
#[derive(Clone, Copy)]
pub(super) struct WordScore {
    loss: Cost,
    misfit: Cost,
    misfit_if_shapely: Cost,
    is_familiar: bool,
    /// Its cost beyond a fair price, and beyond an unknown encoding's reading.
    pub(super) excess: Cost,
    pub(super) badness: Cost,
}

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
    /// Enough words have shown how it fits. Later batches hold only the oddest ones.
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

    /// Adds the `score` of `word`, whose text has this `digest`.
    pub(super) fn add(&mut self, word: &Word, score: &WordScore, digest: u64, is_shapely: bool) {
        self.deficit += score.loss;
        self.digest = mix(self.digest, digest);
        if !self.is_measured {
            self.misfit += if is_shapely { score.misfit_if_shapely } else { score.misfit };
            if score.is_familiar {
                self.familiar |= word.set;
            }
        }
    }
}
