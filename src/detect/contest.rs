//! The candidates for an input's encoding, and how they fare against the evidence.

use super::byte_set::ByteSet;
use super::candidate::{Candidate, FREE_ON_REPEAT};
use super::priors::{Hints, PRIORS};
use super::reading::Reading;
use super::standing::Standing;
use super::words::{Piece, is_list_of_letters};
use crate::model::{Cost, Spellings, nats};
use crate::{Alternative, Encoding, Options};

/// A claim puts its encoding this far ahead of the likeliest guess. A true label on a short title
/// almost never trails by as much, and one undecodable byte under a false label does.
pub(super) const CLAIM: Cost = nats(10.0);
/// windows-1252 is what servers and editors say when nobody chose, so it is worth less as a claim.
const DEFAULT_CLAIM: Cost = nats(7.0);
/// A candidate leaves the running when it trails by this much. That takes a dozen words or more,
/// so it outlasts a stray fragment in another encoding at the top of a page.
const MARGIN: Cost = nats(400.0);
/// Such a fragment is unlikely to be in the claimed encoding, so a claim is confirmed sooner.
const MARGIN_BEHIND_A_CLAIM: Cost = nats(140.0);
/// An encoding that is not among the candidates is taken to read every word at this flat cost,
/// which a right reading beats by about a third.
const UNKNOWN_WORD: Cost = nats(5.0);
const UNKNOWN_ASCII: Cost = nats(2.75);
const UNKNOWN_NON_ASCII: Cost = nats(4.75);

#[derive(Default)]
pub(super) struct Contest {
    candidates: Vec<Candidate>,
    /// The lowest prior of any guess, from which claims are measured.
    best_prior: Cost,
    /// A barred candidate that went on to win outright, so the output is known to be wrong.
    lost_to: Option<Encoding>,
    /// The text may be sound already. Then lone letters are a table of them, and a word speaks
    /// against the claim only if another encoding reads it clearly better than an unknown one.
    presumes: bool,
    spellings: Spellings,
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
                let reading = Reading::new(prior.encoding.as_standard()?, prior.languages);
                Some(Candidate::new(name.copied().unwrap_or(prior.encoding), reading, prior.cost))
            },
        ));
        let best_prior = candidates.iter().map(|candidate| candidate.prior).min().unwrap_or(0);
        Self { candidates, best_prior, ..Self::default() }
    }

    /// A contest about text that was read as `presumed`: another encoding must win by `weight`.
    pub(super) fn presuming(presumed: Encoding, weight: Cost, options: &Options) -> Self {
        let mut contest = Self { presumes: true, ..Self::new(options) };
        // In such text, escapes are a terminal's colours far more often than they are Japanese.
        contest
            .candidates
            .retain(|candidate| candidate.encoding.as_standard() != Some(encoding_rs::ISO_2022_JP));
        contest.favour(presumed, 0, weight);
        contest
    }

    pub(super) fn len(&self) -> usize {
        self.candidates.len()
    }

    /// The encodings still in the running.
    pub(super) fn running(&self) -> impl Iterator<Item = Encoding> {
        self.unbarred().map(|candidate| candidate.encoding)
    }

    /// The bytes that those in the running do not all decode alike.
    pub(super) fn disputed(&self) -> ByteSet {
        differences(self.unbarred())
    }

    /// The bytes that could change the outcome or the confidence in it.
    pub(super) fn telling(&self) -> ByteSet {
        differences(self.candidates.iter())
    }

    /// Backs `encoding` with the claim whose place in browser order is `rank`.
    pub(super) fn claim(&mut self, encoding: Encoding, rank: u64) {
        let weight = if encoding == Encoding::WINDOWS_1252 { DEFAULT_CLAIM } else { CLAIM };
        self.favour(encoding, rank, weight);
    }

    fn favour(&mut self, encoding: Encoding, rank: u64, weight: Cost) {
        // GBK and gb18030 share a candidate, whose name must not change once it is final.
        let may_rename = self.running().nth(1).is_some();
        let claimed =
            self.candidates.iter_mut().find(|candidate| candidate.encoding.decodes_like(encoding));
        if let Some(candidate) = claimed
            && !candidate.barred
            && candidate.claim.is_none_or(|best| rank < best)
        {
            candidate.encoding = if may_rename { encoding } else { candidate.encoding };
            candidate.claim = Some(rank);
            candidate.prior = self.best_prior - weight;
        }
    }

    /// Scores a piece and drops whoever then trails too far. Returns whether repeats would count.
    pub(super) fn weigh(&mut self, piece: Piece<'_>, repeated: bool) -> bool {
        let flat = |byte: &u8| if byte.is_ascii() { UNKNOWN_ASCII } else { UNKNOWN_NON_ASCII };
        let unknown = UNKNOWN_WORD + piece.bytes.iter().map(flat).sum::<Cost>();
        let mut costs = [Cost::MAX; PRIORS.len()];
        let costs = &mut costs[..self.candidates.len()];
        self.read(piece, unknown, costs);
        let best = costs.iter().copied().min().unwrap_or(0);
        let excuses_claim = self.presumes && best * 5 > unknown * 4;
        for (candidate, &cost) in self.candidates.iter_mut().zip(&*costs) {
            let cost = if excuses_claim && candidate.claim.is_some() { best } else { cost };
            candidate.score(cost, best, unknown, repeated);
        }
        self.drop_stragglers();
        costs.iter().any(|cost| cost.saturating_sub(best) > FREE_ON_REPEAT)
    }

    /// Fills in each candidate's cost. While the leader reads well, the hopeless lose unread, which
    /// saves most of the work; as soon as it stumbles they all have their say.
    fn read(&mut self, piece: Piece<'_>, unknown: Cost, costs: &mut [Cost]) {
        let Some(first) = (0..costs.len()).min_by_key(|&index| self.candidates[index].cost())
        else {
            return;
        };
        self.spellings.clear();
        let is_language =
            !(is_list_of_letters(piece.bytes) || (self.presumes && piece.bytes.len() == 1));
        let mut read = |reading: &mut Reading| {
            reading.read(piece, is_language.then_some(&mut self.spellings)).unwrap_or(unknown)
        };
        let leader = &mut self.candidates[first];
        let (lead, text) = (leader.cost(), leader.reading.digest());
        costs[first] = read(&mut leader.reading);
        let reads_well = is_language && costs[first] < unknown;
        for (index, candidate) in
            self.candidates.iter_mut().enumerate().filter(|&(index, _)| index != first)
        {
            if reads_well && candidate.is_hopeless(lead) && candidate.reading.digest() != text {
                candidate.reading.skip();
            } else {
                costs[index] = read(&mut candidate.reading);
            }
        }
    }

    fn drop_stragglers(&mut self) {
        let Some(leader) = self.unbarred().min_by_key(|candidate| candidate.cost()) else { return };
        let (lead, text) = (leader.cost(), leader.reading.digest());
        let margin = i64::from(if leader.claim.is_some() { MARGIN_BEHIND_A_CLAIM } else { MARGIN });
        if self.candidates.iter().all(|candidate| (candidate.cost() - lead).abs() < margin) {
            return;
        }
        let winners = self.candidates.iter().filter(|candidate| candidate.cost() + margin < lead);
        self.lost_to = self
            .lost_to
            .or(winners.min_by_key(|winner| winner.cost()).map(|winner| winner.encoding));
        let lost = self.lost_to.is_some();
        self.candidates.retain(|candidate| {
            let close = candidate.cost() - lead < margin || candidate.reading.digest() == text;
            close && !(lost && candidate.barred)
        });
    }

    /// Bars whoever reads a byte of `held` otherwise than the leader does.
    pub(super) fn release(&mut self, held: ByteSet) {
        let encoding = self.standing().map(|standing| standing.encoding);
        let Some(leader) =
            self.candidates.iter().position(|candidate| Some(candidate.encoding) == encoding)
        else {
            return;
        };
        for index in (0..self.candidates.len()).filter(|&index| index != leader) {
            let differences =
                self.candidates[leader].reading.differences(&self.candidates[index].reading);
            self.candidates[index].barred |= !(differences & held).is_empty();
        }
    }

    pub(super) fn standing(&self) -> Option<Standing> {
        let standing = Standing::of(&self.candidates, self.best_prior)?;
        Some(match self.lost_to {
            Some(encoding) => Standing {
                confidence: 0.0,
                alternatives: vec![Alternative { encoding, confidence: 1.0 }],
                ..standing
            },
            None => standing,
        })
    }

    fn unbarred(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| !candidate.barred)
    }
}

fn differences<'a>(mut candidates: impl Iterator<Item = &'a Candidate>) -> ByteSet {
    let Some(first) = candidates.next() else { return ByteSet::NONE };
    candidates.fold(ByteSet::NONE, |set, other| set | first.reading.differences(&other.reading))
}
