//! Keeps the candidates for an input's encoding. It has each batch of words scored, adds the rare
//! encodings if the common ones read the first batch badly, and drops those that cost too much.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::sync::LazyLock;

use super::ascii_view::is_unlike_ascii;
use super::batch::Batch;
use super::byte_set::{ByteSet, Differences};
use super::candidate::Candidate;
use super::hints::Hints;
use super::ranking::Ranking;
use super::scoring::{self, PassResult};
use super::screen::{EncodingSet, ShapeScreen};
use super::word::Word;
use crate::codec::Tier;
use crate::model::Language;
use crate::prices::{Cost, PRICES, nats};
use crate::{Encoding, Options, Policy};

/// A candidate stops reading a batch when it costs this much more than the best.
const GAP: Cost = nats(14.0);
/// If the best one's bad words cost this much, it may be the best only on a stray fragment. The batch
/// is then read again with a gap that is wider by as much.
const VERY_BAD_WORDS: Cost = nats(20.0);
/// A candidate is dropped if it costs this much more than the best after a batch. The margin grows by
/// this many times the best one's own deficit, up to a limit.
const MARGIN: Cost = nats(40.0);
const MARGIN_PER_DEFICIT: i32 = 3;
const WIDEST_MARGIN: Cost = nats(400.0);

/// From this prior on an encoding is one of DOS or the Mac, or as seldom met on the web. Rare
/// encodings share most of their bytes with it, so they may not have shown themselves yet.
const OFF_THE_WEB: Cost = nats(5.0);
/// The rare encodings are also read if the best one's bad words cost this much; or if it has a prior
/// of this much, and fewer words than this to show for it.
const SLIGHTLY_BAD_WORDS: Cost = nats(3.0);
const SECOND_CHOICE: Cost = nats(2.0);
const FEW_WORDS: usize = 3;

/// An encoding is made for a language that costs about this much in it, or less.
const MADE_FOR: Cost = nats(4.0);
/// An input is mostly ASCII from this many bytes for each that is not. More than this many doublings
/// of that say nothing new.
const MOSTLY_ASCII: u64 = 8;
const MOST_DOUBLINGS: u32 = 7;
/// An input with fewer bytes is a word or two, and no line of a file.
const SHORTEST_LINE: u64 = 16;

/// Valid UTF-8 needs no scoring if each word costs at most this share of an unknown encoding's.
const SOUND_PERCENT: Cost = 70;
/// Legacy text has this many sequences of UTF-8 and no error less than once in a million times.
const PROOF_OF_UTF8: usize = 8;
/// Such text leaves an unknown encoding no chance.
const PLAIN_UTF8_MISFIT: Cost = nats(-1000.0);

static RARE: LazyLock<Vec<Encoding>> = LazyLock::new(|| tier(Tier::Rare).collect());

#[derive(Clone, Debug, Default)]
pub(super) struct Guesser {
    /// Most inputs start with the same ones, and keep few.
    candidates: Cow<'static, [Candidate]>,
    hints: Hints,
    /// The lowest prior of any guess, from which claims are measured.
    best_prior: Cost,
    /// The bytes of all batches so far.
    scored: ByteSet,
    /// Whether the rare encodings may still enter.
    awaits_rare: bool,
    /// How often the input's share of ASCII has doubled beyond [`MOSTLY_ASCII`].
    ascii_doublings: Cost,
    /// By how many bytes it is shorter than [`SHORTEST_LINE`].
    missing_bytes: Cost,
    /// The confidence when a full window forced a choice, until more words come.
    forced_confidence: Option<f64>,
}

impl Guesser {
    /// A guess among the common encodings, or those that `options` confine it to.
    pub(super) fn new(options: &Options) -> Self {
        let is_browser = options.policy == Policy::Browser;
        let awaits_rare = options.only.is_empty() && !is_browser;
        let mut guesser = Self { hints: Hints::new(options), awaits_rare, ..Self::default() };
        if options.only.is_empty() && guesser.hints.is_empty() {
            static COMMON: LazyLock<Vec<Candidate>> = LazyLock::new(|| {
                tier(Tier::Common).map(|it| Candidate::new(it, &Hints::default())).collect()
            });
            guesser.candidates = Cow::Borrowed(&COMMON);
        } else if options.only.is_empty() {
            guesser.candidates.to_mut().reserve(tier(Tier::Common).count());
            tier(Tier::Common).for_each(|encoding| guesser.add(encoding));
            // What gives ASCII other meanings needs a sign in the head, and not just a preference.
            let may_enter = |it: &&Encoding| !is_browser && it.tier() != Tier::Head;
            for &encoding in options.prefer.iter().filter(may_enter) {
                guesser.admit(encoding, ByteSet::NONE);
            }
        } else {
            let known = |encoding: &Encoding| !is_browser || encoding.as_standard().is_some();
            let named = |row| options.only.iter().copied().find(|name| name.canonical() == row);
            let rows = Encoding::all().filter(|&row| can_be_candidate(row));
            rows.filter_map(named).filter(known).for_each(|encoding| guesser.add(encoding));
        }
        guesser.best_prior = guesser.candidates.iter().map(|it| it.prior).min().unwrap_or(0);
        guesser
    }

    fn add(&mut self, encoding: Encoding) {
        self.candidates.to_mut().push(Candidate::new(encoding, &self.hints));
    }

    /// Notes that `batch` has all that is not ASCII in an input of `length` bytes.
    pub(super) fn note_length(&mut self, batch: &Batch, length: u64) {
        let weight = |word: &Word| u64::from(word.non_ascii) * (u64::from(word.repeats) + 1);
        let non_ascii: u64 = batch.words().iter().map(weight).sum();
        self.missing_bytes = SHORTEST_LINE.saturating_sub(length) as Cost;
        let doublings = length.checked_div(non_ascii * MOSTLY_ASCII).and_then(u64::checked_ilog2);
        if let Some(doublings) = doublings.filter(|_| self.hints.is_empty()) {
            self.ascii_doublings = doublings.min(MOST_DOUBLINGS) as Cost;
        }
    }

    /// Lets `encoding` enter, unless it has missed its chance or would read `released` bytes
    /// otherwise than the candidates do. Returns whether it did.
    pub(super) fn admit(&mut self, encoding: Encoding, released: ByteSet) -> bool {
        let enters = self.may_admit(encoding, released)
            && !self.encodings().any(|it| it.decodes_like(encoding));
        if enters {
            self.add(encoding);
        }
        enters
    }

    fn may_admit(&self, encoding: Encoding, released: ByteSet) -> bool {
        let differs = |first| Differences::of(first).from(encoding).meets(released | self.scored);
        !self.scored.meets(ByteSet::NON_ASCII)
            && self.encodings().next().is_some_and(|first| !differs(first))
            && can_be_candidate(encoding)
    }

    pub(super) fn awaits_rare(&self) -> bool {
        self.awaits_rare
    }

    /// Backs `encoding`, if it is a candidate, with the claim whose place in browser order is
    /// `rank`.
    pub(super) fn claim(&mut self, encoding: Encoding, rank: u64) {
        let weight =
            if encoding == Encoding::WINDOWS_1252 { PRICES.default_claim } else { PRICES.claim };
        // GBK and gb18030 share a candidate, whose name must not change once it is final.
        let may_rename = self.candidates.len() > 1;
        let claimed = self
            .candidates
            .to_mut()
            .iter_mut()
            .find(|candidate| candidate.encoding.decodes_like(encoding));
        if let Some(candidate) = claimed
            && candidate.claim.is_none_or(|best| rank < best)
        {
            candidate.encoding = if may_rename { encoding } else { candidate.encoding };
            candidate.claim = Some(rank);
            candidate.prior = self.best_prior - weight;
        }
    }

    pub(super) fn encodings(&self) -> impl Iterator<Item = Encoding> {
        self.candidates.iter().map(|candidate| candidate.encoding)
    }

    /// The bytes that the candidates do not all decode alike.
    pub(super) fn disputed(&self) -> ByteSet {
        let Some(first) = self.encodings().next().map(Differences::of) else {
            return ByteSet::NONE;
        };
        self.encodings().fold(ByteSet::NONE, |set, other| set | first.from(other))
    }

    /// Scores a batch, and drops the candidates that then cost too much. `released` gives the bytes that have
    /// gone out, and `goes_on` says whether more batches may come.
    pub(super) fn score(&mut self, batch: &Batch, released: impl Fn() -> ByteSet, goes_on: bool) {
        if batch.words().is_empty() {
            return;
        }
        self.forced_confidence.take_if(|_| batch.words().len() > FEW_WORDS);
        if !self.scored.meets(ByteSet::NON_ASCII) && self.is_plainly_utf8(batch) {
            let utf8 = self.find(Encoding::UTF_8).into_iter();
            self.candidates =
                utf8.map(|&utf8| Candidate { misfit: PLAIN_UTF8_MISFIT, ..utf8 }).collect();
        } else {
            self.run_passes(batch, released, goes_on);
        }
        if !batch.is_thin() {
            self.candidates.to_mut().iter_mut().for_each(|candidate| candidate.is_measured = true);
        }
        self.scored |= batch.set();
        self.awaits_rare &= !self.scored.meets(ByteSet::NON_ASCII);
    }

    /// Whether the batch is valid UTF-8, and either too long for chance or sound and undisputed.
    /// That settles most of the web with no other candidate read.
    fn is_plainly_utf8(&self, batch: &Batch) -> bool {
        let sequences = batch.words().iter().map(|word| word.utf8_sequences.map(usize::from));
        let sequences = sequences.sum::<Option<usize>>();
        let (Some(sequences @ 1..), Some(utf8)) = (sequences, self.find(Encoding::UTF_8)) else {
            return false;
        };
        let has_other_claim = || {
            let is_other = |it: &Candidate| it.claim.is_some() && it.encoding != Encoding::UTF_8;
            self.hints.name_a_language() || self.candidates.iter().any(is_other)
        };
        let reads_well = || {
            let mut reading = utf8.reading;
            batch.words().iter().all(|word| reading.read_alone(word).beyond(SOUND_PERCENT) <= 0)
        };
        sequences >= PROOF_OF_UTF8 || (!has_other_claim() && reads_well())
    }

    /// Has the likely candidates read `batch`. If the best one leaves room for doubt, it is read
    /// again by more of them.
    fn run_passes(&mut self, batch: &Batch, released: impl Fn() -> ByteSet, goes_on: bool) {
        // Later batches have only the words on which a few near relatives differ.
        let is_first = !self.scored.meets(ByteSet::NON_ASCII);
        let screen = if is_first { ShapeScreen::of(batch) } else { ShapeScreen::default() };
        // What a label or a hint has made the likeliest is always read.
        let passes = |candidate: &Candidate, failed: EncodingSet| {
            candidate.claim.is_some() || candidate.prior < 0 || !failed.has(candidate.encoding)
        };
        let passing = |failed, more: usize| {
            let passing = || self.candidates.iter().filter(move |it| passes(it, failed));
            let mut copies = Vec::with_capacity(passing().count() + more);
            copies.extend(passing());
            copies.iter_mut().for_each(|it| presume_english(it, self.ascii_doublings));
            copies
        };
        let first_pass = |failed| {
            let mut likely = passing(failed, 0);
            (
                scoring::pass(&mut likely, batch, &screen, EncodingSet::default(), GAP),
                likely,
                failed,
            )
        };
        let (mut result, mut likely, mut unlikely) = first_pass(screen.unlikely_on_few_words());
        if unlikely != screen.unlikely() && result.is_none_or(|result| result.excess > 0) {
            (result, likely, unlikely) = first_pass(screen.unlikely());
        }

        let (failed, stopped, gap) = match result {
            Some(PassResult { excess: 1.., bad_words, .. }) if bad_words > VERY_BAD_WORDS => {
                (screen.hopeless(), EncodingSet::default(), GAP + bad_words)
            }
            Some(result) => (unlikely, result.stopped, GAP),
            None => (EncodingSet::default(), EncodingSet::default(), WIDEST_MARGIN),
        };
        let may_enter = self.awaits_rare && batch.set().meets(ByteSet::NON_ASCII);
        // VNI can have no spans, so it must not be chosen for a mixed opening that all read badly.
        let failed_rare =
            if unlikely.has(Encoding::VNI) { failed.with(Encoding::VNI) } else { failed };
        let is_wanted = |&rare: &Encoding| {
            !failed_rare.has(rare)
                && result.is_none_or(|result| is_worth_reading(rare, result, batch, goes_on))
        };
        let wanted = Vec::from_iter(RARE.iter().copied().filter(|it| may_enter && is_wanted(it)));
        if gap == GAP && wanted.is_empty() {
            self.candidates = likely.into();
        } else {
            self.candidates = passing(failed, wanted.len()).into();
            let present = self.encodings().fold(EncodingSet::default(), EncodingSet::with);
            let released = LazyCell::new(released);
            for rare in wanted.into_iter().filter(|&rare| !present.has(rare)) {
                let released = if rare.altered_ascii() != 0 { *released } else { ByteSet::NONE };
                if self.may_admit(rare, released) {
                    let mut candidate = Candidate::new(rare, &self.hints);
                    presume_english(&mut candidate, self.ascii_doublings);
                    self.candidates.to_mut().push(candidate);
                }
            }
            scoring::pass(self.candidates.to_mut(), batch, &screen, stopped, gap);
        }
        self.drop_costliest();
    }

    fn drop_costliest(&mut self) {
        let Some(likeliest) = self.candidates.iter().min_by_key(|it| it.cost()) else { return };
        let margin = WIDEST_MARGIN.min(MARGIN + MARGIN_PER_DEFICIT * likeliest.deficit);
        let limit = likeliest.cost() + margin;
        // However long the input is, the deficits stay small.
        let common = (likeliest.deficit - WIDEST_MARGIN).max(0);
        self.candidates.to_mut().retain(|candidate| candidate.cost() < limit);
        self.candidates.to_mut().iter_mut().for_each(|candidate| candidate.deficit -= common);
    }

    /// Drops the candidates that read a byte of `held` otherwise than the likeliest one does.
    pub(super) fn release(&mut self, held: ByteSet) {
        let Some(Ranking { encoding, confidence, .. }) = self.ranking() else { return };
        let differences = Differences::of(encoding);
        self.candidates
            .to_mut()
            .retain(|candidate| !differences.from(candidate.encoding).meets(held));
        self.forced_confidence = Some(confidence);
    }

    pub(super) fn ranking(&self) -> Option<Ranking> {
        let has_read = self.scored != ByteSet::NONE;
        let ranking = Ranking::of(&self.candidates, has_read, self.missing_bytes)?;
        Some(ranking.at_most(self.forced_confidence.unwrap_or(1.0)))
    }

    pub(super) fn find(&self, encoding: Encoding) -> Option<&Candidate> {
        self.candidates.iter().find(|candidate| candidate.encoding == encoding)
    }
}

fn presume_english(candidate: &mut Candidate, ascii_doublings: Cost) {
    let languages = candidate.encoding.canonical().languages();
    if ascii_doublings > 0 && candidate.claim.is_none() && languages.cost(Language::En) > MADE_FOR {
        let is_latin = languages.cost_of_latin() < MADE_FOR;
        let price = if is_latin { PRICES.mostly_ascii_for_latin } else { PRICES.mostly_ascii };
        candidate.deficit += price * ascii_doublings;
    }
}

/// Whether the way that the common encodings read the first `batch` calls for a `rare` one.
fn is_worth_reading(rare: Encoding, result: PassResult, batch: &Batch, goes_on: bool) -> bool {
    let prior = result.likeliest.canonical().prior_cost();
    let may_show_later = goes_on && (prior >= OFF_THE_WEB || batch.is_thin());
    let is_doubtful = result.excess > 0
        || result.bad_words > SLIGHTLY_BAD_WORDS
        || prior >= OFF_THE_WEB
        || (prior >= SECOND_CHOICE && batch.words().len() < FEW_WORDS);
    may_show_later
        || (is_doubtful && Differences::of(result.likeliest).from(rare).meets(batch.set()))
}

/// The ranking of all that can be guessed on one batch alone.
pub(super) fn guess(batch: &Batch, options: &Options) -> Option<Ranking> {
    let mut guesser = Guesser::new(options);
    guesser.score(batch, || ByteSet::NONE, false);
    guesser.ranking()
}

pub(super) fn tier(tier: Tier) -> impl Iterator<Item = Encoding> + Clone {
    Encoding::all().filter(move |encoding| encoding.tier() == tier)
}

/// Wide encodings and EBCDIC are settled by the head, and no page may choose UTF-7.
fn can_be_candidate(encoding: Encoding) -> bool {
    encoding.canonical().tier() != Tier::Never && !is_unlike_ascii(encoding)
}
