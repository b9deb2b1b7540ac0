//! The candidates for an input's encoding, and how they fare against the evidence.

use super::byte_set::ByteSet;
use super::priors::{Hints, PRIORS};
use super::reading::Reading;
use super::words::Piece;
use crate::model::{Cost, LanguagePrior, nats};
use crate::{Alternative, Encoding, Options};

/// A claim puts its encoding this far ahead of the likeliest guess. A true label on a short title
/// almost never trails by as much, and one undecodable byte under a false label does.
pub(super) const CLAIM: Cost = nats(10.0);
/// windows-1252 is what servers and editors say when nobody chose, so it is worth less as a claim.
const DEFAULT_CLAIM: Cost = nats(7.0);
/// A candidate leaves the running when it trails by this much, which takes four words or more.
const MARGIN: Cost = nats(100.0);
/// UTF-8 and claimed encodings get longer, to outlast a stray fragment at the top of a page.
const FAVOURITE_MARGIN: Cost = nats(360.0);
/// One word counts at most this much against a candidate, as it may be such a fragment.
const MOST_FOR_A_WORD: Cost = nats(30.0);
/// A repeated word counts only for what it costs beyond this, so that the model's small errors do
/// not add up, while undecodable bytes do.
const FREE_ON_REPEAT: Cost = nats(12.0);
/// The model is surer than it should be. Dividing its costs by this makes probabilities that match
/// how often it is right on the development set.
const TEMPERATURE: f64 = 1.4;
/// The input may be in none of the candidates: in a DOS code page, say. That possibility cannot
/// win, but it takes confidence away. It starts this far behind, and reads every word at a flat
/// cost, which a right reading beats by about a third.
const UNKNOWN_PRIOR: Cost = nats(14.0);
const UNKNOWN_WORD: Cost = nats(5.0);
const UNKNOWN_ASCII: Cost = nats(2.75);
const UNKNOWN_NON_ASCII: Cost = nats(4.75);
/// Less likely readings are not reported.
const LEAST_ALTERNATIVE: f64 = 0.005;

struct Candidate {
    encoding: Encoding,
    reading: Reading,
    languages: LanguagePrior,
    prior: Cost,
    /// The sum of what each word cost beyond its best reading.
    deficit: i64,
    /// The sum of what each word cost beyond an unknown encoding's reading, once there is a word.
    misfit: Option<i64>,
    /// The place in browser order of its best claim.
    claim: Option<u64>,
    /// Released bytes were read otherwise. It cannot win, but it can still cast doubt.
    barred: bool,
}

impl Candidate {
    fn cost(&self) -> i64 {
        i64::from(self.prior) + self.deficit
    }

    fn margin(&self) -> i64 {
        if self.claim.is_some() || self.encoding == Encoding::UTF_8 {
            FAVOURITE_MARGIN
        } else {
            MARGIN
        }
        .into()
    }
}

/// Where a contest stands.
#[derive(Clone, Debug)]
pub(super) struct Standing {
    pub(super) encoding: Encoding,
    pub(super) confidence: f64,
    pub(super) alternatives: Vec<Alternative>,
    pub(super) claimed: bool,
}

#[derive(Default)]
pub(super) struct Contest {
    candidates: Vec<Candidate>,
    /// The lowest prior of any guess, from which claims are measured.
    best_prior: Cost,
    /// A barred candidate that went on to win outright, so the output is known to be wrong.
    lost_to: Option<Encoding>,
}

impl Contest {
    /// A contest among the encodings that `options` allow. It is empty if those are all wide.
    pub(super) fn new(options: &Options) -> Self {
        let hints = Hints::new(options);
        let mut candidates = Vec::with_capacity(PRIORS.len());
        candidates.extend(PRIORS.iter().filter(|prior| options.allows(prior.encoding)).filter_map(
            |prior| {
                let prior = hints.adjust(prior);
                let name = options.only.iter().find(|name| name.decodes_like(prior.encoding));
                Some(Candidate {
                    encoding: name.copied().unwrap_or(prior.encoding),
                    reading: Reading::new(prior.encoding.as_standard()?),
                    languages: prior.languages,
                    prior: prior.cost,
                    deficit: 0,
                    misfit: None,
                    claim: None,
                    barred: false,
                })
            },
        ));
        let best_prior = candidates.iter().map(|candidate| candidate.prior).min().unwrap_or(0);
        Self { candidates, best_prior, lost_to: None }
    }

    /// The encodings still in the running.
    pub(super) fn running(&self) -> impl Iterator<Item = Encoding> {
        self.unbarred().map(|candidate| candidate.encoding)
    }

    /// Backs `encoding` with the claim whose place in browser order is `rank`.
    pub(super) fn claim(&mut self, encoding: Encoding, rank: u64) {
        let weight = if encoding == Encoding::WINDOWS_1252 { DEFAULT_CLAIM } else { CLAIM };
        self.favour(encoding, rank, weight);
    }

    /// Backs `encoding` with a claim of any weight.
    pub(super) fn favour(&mut self, encoding: Encoding, rank: u64, weight: Cost) {
        // GBK and gb18030 share a candidate, whose name must not change once it is final.
        let may_rename = self.running().nth(1).is_some();
        let claimed =
            self.candidates.iter_mut().find(|candidate| candidate.encoding.decodes_like(encoding));
        if let Some(candidate) = claimed
            .filter(|candidate| !candidate.barred && candidate.claim.is_none_or(|best| rank < best))
        {
            candidate.encoding = if may_rename { encoding } else { candidate.encoding };
            candidate.claim = Some(rank);
            candidate.prior = self.best_prior - weight;
        }
    }

    /// Scores a piece and drops whoever then trails too far. Returns whether repeats would count.
    pub(super) fn weigh(&mut self, piece: Piece<'_>, repeated: bool) -> bool {
        let mut costs = [0; PRIORS.len()];
        let costs = &mut costs[..self.candidates.len()];
        for (candidate, cost) in self.candidates.iter_mut().zip(&mut *costs) {
            *cost = candidate.reading.read(piece, &candidate.languages);
        }
        let best = costs.iter().copied().min().unwrap_or(0);
        let free = if repeated { FREE_ON_REPEAT } else { 0 };
        let flat = |byte: &u8| if byte.is_ascii() { UNKNOWN_ASCII } else { UNKNOWN_NON_ASCII };
        let unknown = UNKNOWN_WORD + piece.bytes.iter().map(flat).sum::<Cost>();
        for (candidate, cost) in self.candidates.iter_mut().zip(&*costs) {
            if !repeated {
                *candidate.misfit.get_or_insert(0) +=
                    i64::from((cost - unknown).min(UNKNOWN_PRIOR / 2));
            }
            candidate.deficit += i64::from((cost - best - free).clamp(0, MOST_FOR_A_WORD));
        }
        self.drop_stragglers();
        costs.iter().any(|cost| cost - best > FREE_ON_REPEAT)
    }

    fn drop_stragglers(&mut self) {
        let Some(leader) = self.unbarred().min_by_key(|candidate| candidate.cost()) else { return };
        let (lead, text) = (leader.cost(), leader.reading.digest());
        let overtaken = |candidate: &&Candidate| candidate.cost() + i64::from(MARGIN) < lead;
        let winner =
            self.candidates.iter().filter(overtaken).min_by_key(|candidate| candidate.cost());
        self.lost_to = self.lost_to.or(winner.map(|winner| winner.encoding));
        let lost = self.lost_to.is_some();
        self.candidates.retain(|candidate| {
            let close =
                candidate.cost() - lead < candidate.margin() || candidate.reading.digest() == text;
            close && !(lost && candidate.barred)
        });
    }

    /// Bars whoever reads a byte of `held` otherwise than the leader does.
    pub(super) fn release(&mut self, held: ByteSet) {
        let Some(&(leader, _)) =
            self.texts().iter().find(|&&(index, _)| !self.candidates[index].barred)
        else {
            return;
        };
        for index in 0..self.candidates.len() {
            let differences =
                self.candidates[leader].reading.differences(&self.candidates[index].reading);
            self.candidates[index].barred |= !(differences & held).is_empty();
        }
    }

    /// The bytes that those in the running do not all decode alike.
    pub(super) fn disputed(&self) -> ByteSet {
        differences(self.unbarred())
    }

    /// The bytes that could change the outcome or the confidence in it.
    pub(super) fn telling(&self) -> ByteSet {
        differences(self.candidates.iter())
    }

    pub(super) fn len(&self) -> usize {
        self.candidates.len()
    }

    pub(super) fn standing(&self) -> Option<Standing> {
        let mut texts = self.texts();
        let winner = texts.iter().position(|&(index, _)| !self.candidates[index].barred)?;
        let known = self.chance_of_known_encoding(&self.candidates[texts[0].0]);
        texts.iter_mut().for_each(|(_, chance)| *chance *= known);
        let (leader, confidence) = texts.remove(winner);
        let (encoding, claimed) =
            (self.candidates[leader].encoding, self.candidates[leader].claim.is_some());
        if let Some(lost_to) = self.lost_to {
            let alternatives = vec![Alternative { encoding: lost_to, confidence: 1.0 }];
            return Some(Standing { encoding, confidence: 0.0, alternatives, claimed });
        }
        let alternatives =
            (texts.into_iter().filter(|&(_, confidence)| confidence >= LEAST_ALTERNATIVE))
                .map(|(index, confidence)| Alternative {
                    encoding: self.candidates[index].encoding,
                    confidence,
                })
                .collect();
        Some(Standing { encoding, confidence, alternatives, claimed })
    }

    fn chance_of_known_encoding(&self, best: &Candidate) -> f64 {
        let head_start =
            i64::from(self.best_prior + UNKNOWN_PRIOR - best.prior.min(self.best_prior));
        best.misfit.map_or(1.0, |misfit| 1.0 / (1.0 + odds(head_start - misfit)))
    }

    /// Each distinct text, likeliest first: the candidate that names it, and its probability.
    fn texts(&self) -> Vec<(usize, f64)> {
        let best = self.candidates.iter().map(Candidate::cost).min().unwrap_or(0);
        let precedence = |candidate: &Candidate| {
            (candidate.barred, candidate.claim.is_none(), candidate.claim, candidate.cost())
        };
        let mut texts: Vec<(usize, f64)> = Vec::new();
        for (index, candidate) in self.candidates.iter().enumerate() {
            let odds = odds(candidate.cost() - best);
            let alike = |(other, _): &&mut (usize, f64)| {
                self.candidates[*other].reading.digest() == candidate.reading.digest()
            };
            let Some((name, sum)) = texts.iter_mut().find(alike) else {
                texts.push((index, odds));
                continue;
            };
            *sum += odds;
            if precedence(candidate) < precedence(&self.candidates[*name]) {
                *name = index;
            }
        }
        let total: f64 = texts.iter().map(|(_, odds)| odds).sum();
        let rank = |index: usize| self.candidates[index].claim.unwrap_or(u64::MAX);
        texts.sort_by(|one, other| other.1.total_cmp(&one.1).then(rank(one.0).cmp(&rank(other.0))));
        texts.iter_mut().for_each(|(_, odds)| *odds /= total);
        texts
    }

    fn unbarred(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| !candidate.barred)
    }
}

/// The odds of something that costs `extra` more than its rival.
fn odds(extra: i64) -> f64 {
    (-extra as f64 / f64::from(nats(1.0)) / TEMPERATURE).exp()
}

fn differences<'a>(mut candidates: impl Iterator<Item = &'a Candidate>) -> ByteSet {
    let Some(first) = candidates.next() else { return ByteSet::NONE };
    candidates.fold(ByteSet::NONE, |set, other| set | first.reading.differences(&other.reading))
}
