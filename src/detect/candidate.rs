//! One encoding in the contest, and its score.

use super::reading::Reading;
use crate::Encoding;
use crate::model::{Cost, nats};

/// One word counts at most this much against a candidate, as it may be a stray fragment.
const MOST_FOR_A_WORD: Cost = nats(30.0);
/// A repeated word counts only for what it costs beyond this, so that the model's small errors do
/// not add up, while undecodable bytes do.
pub(super) const FREE_ON_REPEAT: Cost = nats(12.0);
/// One word that fits badly, such as a name, speaks only this much for an unknown encoding.
const MOST_MISFIT: Cost = nats(7.0);
/// A candidate is hopeless if it lost its last word by this much, as a wrong script does, and
/// trails by this much; or if it trails by this much, however that came about.
const ROUT: Cost = nats(18.0);
const BEHIND_AFTER_ROUT: Cost = nats(24.0);
const FAR_BEHIND: Cost = nats(60.0);

pub(super) struct Candidate {
    pub(super) encoding: Encoding,
    pub(super) reading: Reading,
    pub(super) prior: Cost,
    /// The place in browser order of its best claim.
    pub(super) claim: Option<u64>,
    /// Released bytes were read otherwise. It cannot win, but it can still cast doubt.
    pub(super) barred: bool,
    /// The sum of what each word cost beyond its best reading.
    deficit: i64,
    last_deficit: Cost,
    /// The sum of what each word cost beyond an unknown encoding's reading, once there is a word.
    misfit: Option<i64>,
}

impl Candidate {
    pub(super) fn new(encoding: Encoding, reading: Reading, prior: Cost) -> Self {
        Self {
            encoding,
            reading,
            prior,
            claim: None,
            barred: false,
            deficit: 0,
            last_deficit: 0,
            misfit: None,
        }
    }

    pub(super) fn cost(&self) -> i64 {
        i64::from(self.prior) + self.deficit
    }

    pub(super) fn misfit(&self) -> Option<i64> {
        self.misfit
    }

    /// Whether it need not read a word that the leader, whose cost is `lead`, reads well.
    pub(super) fn is_hopeless(&self, lead: i64) -> bool {
        let far = if self.last_deficit >= ROUT { BEHIND_AFTER_ROUT } else { FAR_BEHIND };
        self.cost() - lead >= far.into()
    }

    /// Scores a word by its `cost`, the `best` cost of any candidate, and an `unknown` encoding's.
    pub(super) fn score(&mut self, cost: Cost, best: Cost, unknown: Cost, repeated: bool) {
        self.last_deficit = cost.saturating_sub(best);
        let free = if repeated { FREE_ON_REPEAT } else { 0 };
        self.deficit += i64::from((self.last_deficit - free).clamp(0, MOST_FOR_A_WORD));
        if !repeated {
            *self.misfit.get_or_insert(0) +=
                i64::from(cost.saturating_sub(unknown).min(MOST_MISFIT));
        }
    }
}
