//! Turns the candidates' scores into probabilities.

use super::candidate::Candidate;
use crate::model::{Cost, nats};
use crate::{Alternative, Encoding};

/// The model is surer than it should be. Dividing its costs by this makes probabilities that match
/// how often it is right on the development set.
const TEMPERATURE: f64 = 1.4;
/// The input may be in none of the candidates: in a DOS code page, say. That possibility cannot
/// win, but it takes confidence away. It starts this far behind the likeliest guess.
const UNKNOWN_PRIOR: Cost = nats(14.0);
/// Less likely readings are not reported.
const LEAST_ALTERNATIVE: f64 = 0.005;

/// Where a contest stands.
#[derive(Clone, Debug)]
pub(super) struct Standing {
    pub(super) encoding: Encoding,
    pub(super) confidence: f64,
    pub(super) alternatives: Vec<Alternative>,
    pub(super) claimed: bool,
}

impl Standing {
    pub(super) fn certain(encoding: Encoding) -> Self {
        Self { encoding, confidence: 1.0, alternatives: Vec::new(), claimed: false }
    }

    /// `best_prior` is that of the likeliest guess.
    pub(super) fn of(candidates: &[Candidate], best_prior: Cost) -> Option<Self> {
        let mut texts = texts(candidates);
        let (likeliest, _) = texts.first()?;
        let head_start = i64::from(UNKNOWN_PRIOR + (best_prior - likeliest.prior).max(0));
        let known =
            likeliest.misfit().map_or(1.0, |misfit| 1.0 / (1.0 + odds(head_start - misfit)));

        let (leader, chance) =
            texts.remove(texts.iter().position(|(candidate, _)| !candidate.barred)?);
        let alternatives = (texts.into_iter())
            .map(|(candidate, chance)| Alternative {
                encoding: candidate.encoding,
                confidence: chance * known,
            })
            .filter(|alternative| alternative.confidence >= LEAST_ALTERNATIVE)
            .collect();
        Some(Self {
            encoding: leader.encoding,
            confidence: chance * known,
            alternatives,
            claimed: leader.claim.is_some(),
        })
    }
}

/// Each distinct text, likeliest first: the candidate that names it, and its probability.
fn texts(candidates: &[Candidate]) -> Vec<(&Candidate, f64)> {
    let best = candidates.iter().map(Candidate::cost).min().unwrap_or(0);
    let rank = |candidate: &Candidate| (candidate.claim.is_none(), candidate.claim);
    let precedence = |candidate: &Candidate| (candidate.barred, rank(candidate), candidate.cost());
    let mut texts: Vec<(&Candidate, f64)> = Vec::with_capacity(candidates.len());
    for candidate in candidates {
        let odds = odds(candidate.cost() - best);
        match texts.iter_mut().find(|(name, _)| name.reading.digest() == candidate.reading.digest())
        {
            Some((name, sum)) => {
                *sum += odds;
                *name = std::cmp::min_by_key(*name, candidate, |candidate| precedence(candidate));
            }
            None => texts.push((candidate, odds)),
        }
    }
    let total: f64 = texts.iter().map(|(_, odds)| odds).sum();
    texts.iter_mut().for_each(|(_, odds)| *odds /= total);
    texts.sort_by(|one, other| other.1.total_cmp(&one.1).then(rank(one.0).cmp(&rank(other.0))));
    texts
}

/// The odds of something that costs `extra` more than its rival.
fn odds(extra: i64) -> f64 {
    (-extra as f64 / f64::from(nats(1.0)) / TEMPERATURE).exp()
}
