//! Turns the candidates' scores into probabilities.

use super::candidate::Candidate;
use crate::prices::{Cost, PRICES, nats};
use crate::{Alternative, Encoding};

/// Less likely readings are not reported.
const LEAST_ALTERNATIVE: f64 = 0.005;
/// A candidate that costs this much more than the best has no chance worth counting.
pub(super) const NEGLIGIBLE: Cost = nats(20.0);

/// The likeliest encoding and the next ones, each with its probability.
#[derive(Clone, Debug)]
pub(super) struct Ranking {
    pub(super) encoding: Encoding,
    pub(super) confidence: f64,
    pub(super) alternatives: Vec<Alternative>,
    pub(super) claimed: bool,
}

/// An encoding to be ranked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) encoding: Encoding,
    pub(super) cost: Cost,
    /// A hash of its text.
    pub(super) digest: u64,
    /// The place in browser order of its best claim.
    pub(super) claim: Option<u64>,
}

impl Ranking {
    pub(super) fn certain(encoding: Encoding) -> Self {
        Self { encoding, confidence: 1.0, alternatives: Vec::new(), claimed: false }
    }

    /// `missing_bytes` is how much the whole input lacks of a short line.
    pub(super) fn of(
        candidates: &[Candidate],
        has_read: bool,
        missing_bytes: Cost,
    ) -> Option<Self> {
        let ranking = Self::among(candidates.iter().map(|candidate| Entry {
            encoding: candidate.encoding,
            cost: candidate.cost(),
            digest: candidate.digest,
            claim: candidate.claim,
        }))?;
        let likeliest =
            candidates.iter().find(|candidate| candidate.encoding == ranking.encoding)?;
        Some(ranking.times(if has_read {
            chance_of_a_known_encoding(likeliest, missing_bytes)
        } else {
            1.0
        }))
    }

    /// The ranking if one of the `entries` is right. Those with one text pool their chances.
    pub(super) fn among(entries: impl Iterator<Item = Entry> + Clone) -> Option<Self> {
        let best = entries.clone().map(|entry| entry.cost).min()?;
        let rank = |entry: &Entry| (entry.claim.is_none(), entry.claim);
        let mut texts: Vec<(Entry, f64)> = Vec::new();
        for entry in entries.filter(|entry| entry.cost - best < NEGLIGIBLE || entry.claim.is_some())
        {
            let odds = odds(entry.cost - best);
            match texts.iter_mut().find(|(name, _)| name.digest == entry.digest) {
                Some((name, sum)) => {
                    *sum += odds;
                    *name = std::cmp::min_by_key(*name, entry, |entry| (rank(entry), entry.cost));
                }
                None => texts.push((entry, odds)),
            }
        }
        let total: f64 = texts.iter().map(|(_, odds)| odds).sum();
        texts.sort_by(|one, other| {
            other.1.total_cmp(&one.1).then(rank(&one.0).cmp(&rank(&other.0)))
        });
        let ((likeliest, odds), others) = texts.split_first()?;
        let alternatives = (others.iter())
            .map(|(entry, odds)| Alternative { encoding: entry.encoding, confidence: odds / total })
            .filter(|alternative| alternative.confidence >= LEAST_ALTERNATIVE);
        Some(Self {
            confidence: odds / total,
            alternatives: alternatives.collect(),
            claimed: likeliest.claim.is_some(),
            ..Self::certain(likeliest.encoding)
        })
    }

    /// The ranking when there is only this `chance` that any of its encodings is right.
    pub(super) fn times(mut self, chance: f64) -> Self {
        self.confidence *= chance;
        self.alternatives.iter_mut().for_each(|alternative| alternative.confidence *= chance);
        self.alternatives.retain(|alternative| alternative.confidence >= LEAST_ALTERNATIVE);
        self
    }

    /// The ranking as seen from `chosen`, if that was chosen on less evidence and stays the answer.
    pub(super) fn with_answer(mut self, chosen: Option<Encoding>) -> Self {
        if let Some(chosen) = chosen.filter(|&chosen| chosen != self.encoding) {
            let likeliest = Alternative { encoding: self.encoding, confidence: self.confidence };
            let own = self.alternatives.extract_if(.., |it| it.encoding == chosen).next();
            self.alternatives.insert(0, likeliest);
            (self.encoding, self.confidence) = (chosen, own.map_or(0.0, |own| own.confidence));
        }
        self
    }

    pub(super) fn at_most(self, confidence: f64) -> Self {
        let factor = if self.confidence > confidence { confidence / self.confidence } else { 1.0 };
        self.times(factor)
    }
}

/// The probability that the input is in one of the candidates, by how well the `likeliest` reads it.
fn chance_of_a_known_encoding(likeliest: &Candidate, missing_bytes: Cost) -> f64 {
    let share =
        if likeliest.prior > 0 { PRICES.rarity_of_answer } else { PRICES.backing_of_answer };
    let lead =
        PRICES.unknown_encoding - share.of(likeliest.prior) - PRICES.misfit.of(likeliest.misfit);
    // UTF-8 shows by its form, however short it is.
    let missing_bytes = if likeliest.encoding == Encoding::UTF_8 { 0 } else { missing_bytes };
    1.0 / (1.0 + in_nats(PRICES.byte_short_of_a_line * missing_bytes - lead).exp())
}

/// The probability of something whose only alternative costs `lead` more.
pub(super) fn chance(lead: Cost) -> f64 {
    1.0 / (1.0 + odds(lead))
}

/// The odds of something that costs `extra` more than its alternative.
fn odds(extra: Cost) -> f64 {
    (-in_nats(extra) * f64::from(PRICES.lead.0) / 100.0).exp()
}

fn in_nats(cost: Cost) -> f64 {
    f64::from(cost) / f64::from(nats(1.0))
}
