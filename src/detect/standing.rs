//! Turns the candidates' scores into probabilities.

use super::candidate::Candidate;
use crate::prices::{Cost, PRICES, nats};
use crate::{Alternative, Encoding};

/// Less likely readings are not reported.
const LEAST_ALTERNATIVE: f64 = 0.005;
/// A candidate that trails by this much has no chance worth counting.
pub(super) const NEGLIGIBLE: Cost = nats(20.0);

/// Where a contest stands.
#[derive(Clone, Debug)]
pub(super) struct Standing {
    pub(super) encoding: Encoding,
    pub(super) confidence: f64,
    pub(super) alternatives: Vec<Alternative>,
    pub(super) claimed: bool,
}

/// An encoding's case for being the answer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bid {
    pub(super) encoding: Encoding,
    pub(super) cost: Cost,
    /// A hash of its text.
    pub(super) digest: u64,
    /// The place in browser order of its best claim.
    pub(super) claim: Option<u64>,
}

impl Standing {
    pub(super) fn certain(encoding: Encoding) -> Self {
        Self { encoding, confidence: 1.0, alternatives: Vec::new(), claimed: false }
    }

    /// `missing_bytes` is how much the whole input lacks of a short line.
    pub(super) fn of(
        candidates: &[Candidate],
        has_read: bool,
        missing_bytes: Cost,
    ) -> Option<Self> {
        let standing = Self::among(candidates.iter().map(|candidate| Bid {
            encoding: candidate.encoding,
            cost: candidate.cost(),
            digest: candidate.digest,
            claim: candidate.claim,
        }))?;
        let leader = candidates.iter().find(|candidate| candidate.encoding == standing.encoding)?;
        Some(standing.times(if has_read {
            chance_of_a_known_encoding(leader, missing_bytes)
        } else {
            1.0
        }))
    }

    /// The standing if one of the `bids` is right. Those with one text pool their chances.
    pub(super) fn among(bids: impl Iterator<Item = Bid> + Clone) -> Option<Self> {
        let best = bids.clone().map(|bid| bid.cost).min()?;
        let rank = |bid: &Bid| (bid.claim.is_none(), bid.claim);
        let mut texts: Vec<(Bid, f64)> = Vec::new();
        for bid in bids.filter(|bid| bid.cost - best < NEGLIGIBLE || bid.claim.is_some()) {
            let odds = odds(bid.cost - best);
            match texts.iter_mut().find(|(name, _)| name.digest == bid.digest) {
                Some((name, sum)) => {
                    *sum += odds;
                    *name = std::cmp::min_by_key(*name, bid, |bid| (rank(bid), bid.cost));
                }
                None => texts.push((bid, odds)),
            }
        }
        let total: f64 = texts.iter().map(|(_, odds)| odds).sum();
        texts.sort_by(|one, other| {
            other.1.total_cmp(&one.1).then(rank(&one.0).cmp(&rank(&other.0)))
        });
        let ((leader, odds), others) = texts.split_first()?;
        let alternatives = (others.iter())
            .map(|(bid, odds)| Alternative { encoding: bid.encoding, confidence: odds / total })
            .filter(|alternative| alternative.confidence >= LEAST_ALTERNATIVE);
        Some(Self {
            confidence: odds / total,
            alternatives: alternatives.collect(),
            claimed: leader.claim.is_some(),
            ..Self::certain(leader.encoding)
        })
    }

    /// The standing when there is only this `chance` that any of its encodings is right.
    pub(super) fn times(mut self, chance: f64) -> Self {
        self.confidence *= chance;
        self.alternatives.iter_mut().for_each(|alternative| alternative.confidence *= chance);
        self.alternatives.retain(|alternative| alternative.confidence >= LEAST_ALTERNATIVE);
        self
    }

    /// The standing as seen from `chosen`, if that was chosen on less evidence and stays the answer.
    pub(super) fn led_by(mut self, chosen: Option<Encoding>) -> Self {
        if let Some(chosen) = chosen.filter(|&chosen| chosen != self.encoding) {
            let leader = Alternative { encoding: self.encoding, confidence: self.confidence };
            let own = self.alternatives.extract_if(.., |it| it.encoding == chosen).next();
            self.alternatives.insert(0, leader);
            (self.encoding, self.confidence) = (chosen, own.map_or(0.0, |own| own.confidence));
        }
        self
    }

    pub(super) fn at_most(self, confidence: f64) -> Self {
        let factor = if self.confidence > confidence { confidence / self.confidence } else { 1.0 };
        self.times(factor)
    }
}

/// The probability that the input is in one of the candidates, by how well their `leader` reads it.
fn chance_of_a_known_encoding(leader: &Candidate, missing_bytes: Cost) -> f64 {
    let share = if leader.prior > 0 { PRICES.rarity_of_winner } else { PRICES.backing_of_winner };
    let lead = PRICES.unknown_encoding - share.of(leader.prior) - PRICES.misfit.of(leader.misfit);
    // UTF-8 shows by its form, however short it is.
    let missing_bytes = if leader.encoding == Encoding::UTF_8 { 0 } else { missing_bytes };
    1.0 / (1.0 + in_nats(PRICES.byte_short_of_a_line * missing_bytes - lead).exp())
}

/// The probability of something whose only rival costs `lead` more.
pub(super) fn chance(lead: Cost) -> f64 {
    1.0 / (1.0 + odds(lead))
}

/// The odds of something that costs `extra` more than its rival.
fn odds(extra: Cost) -> f64 {
    (-in_nats(extra) * f64::from(PRICES.lead.0) / 100.0).exp()
}

fn in_nats(cost: Cost) -> f64 {
    f64::from(cost) / f64::from(nats(1.0))
}
