//! Who is in the running for an input's encoding: who enters, and who leaves after each round.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::sync::LazyLock;

use super::ascii_view::is_unlike_ascii;
use super::byte_set::{ByteSet, Differences};
use super::candidate::Candidate;
use super::hints::Hints;
use super::round::Round;
use super::scoring::{self, PassResult};
use super::screen::{EncodingSet, ShapeScreen};
use super::standing::Standing;
use super::word::Word;
use crate::codec::Tier;
use crate::model::Language;
use crate::prices::{Cost, PRICES, nats};
use crate::{Encoding, Options, Policy};

/// A candidate stops reading a round when it trails by this much.
const GAP: Cost = nats(14.0);
/// A winner whose bad words cost this much may have got ahead on a stray fragment, so the round is
/// read again with a gap that is wider by as much.
const VERY_BAD_WORDS: Cost = nats(20.0);
/// A candidate leaves the running when it trails by this much after a round. The margin grows by
/// this many times what the leader has lost to others, up to a limit.
const MARGIN: Cost = nats(40.0);
const MARGIN_PER_DEFICIT: i32 = 3;
const WIDEST_MARGIN: Cost = nats(400.0);

/// From this prior on an encoding is one of DOS or the Mac, or as seldom met on the web. Rare
/// encodings share most of their bytes with it, so they may not have shown themselves yet.
const OFF_THE_WEB: Cost = nats(5.0);
/// The rare encodings are also read if the winner's bad words cost this much; or if it has a prior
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

/// Valid UTF-8 needs no contest if each word costs at most this share of an unknown encoding's.
const SOUND_PERCENT: Cost = 70;
/// Legacy text has this many sequences of UTF-8 and no error less than once in a million times.
const PROOF_OF_UTF8: usize = 8;
/// Such text leaves an unknown encoding no chance.
const PLAIN_UTF8_MISFIT: Cost = nats(-1000.0);

static RARE: LazyLock<Vec<Encoding>> = LazyLock::new(|| tier(Tier::Rare).collect());

#[derive(Clone, Debug, Default)]
pub(super) struct Contest {
    /// Most inputs start with the same ones, and keep few.
    candidates: Cow<'static, [Candidate]>,
    hints: Hints,
    /// The lowest prior of any guess, from which claims are measured.
    best_prior: Cost,
    /// The bytes of all rounds so far.
    judged: ByteSet,
    /// Whether the rare encodings may still enter.
    awaits_rare: bool,
    /// How often the input's share of ASCII has doubled beyond [`MOSTLY_ASCII`].
    ascii_doublings: Cost,
    /// By how many bytes it is shorter than [`SHORTEST_LINE`].
    missing_bytes: Cost,
    /// How sure the leader was when a full window forced a choice, until more words come.
    forced_confidence: Option<f64>,
}

impl Contest {
    /// A contest among the common encodings, or those that `options` confine it to.
    pub(super) fn new(options: &Options) -> Self {
        let is_browser = options.policy == Policy::Browser;
        let awaits_rare = options.only.is_empty() && !is_browser;
        let mut contest = Self { hints: Hints::new(options), awaits_rare, ..Self::default() };
        if options.only.is_empty() && contest.hints.is_empty() {
            static COMMON: LazyLock<Vec<Candidate>> = LazyLock::new(|| {
                tier(Tier::Common).map(|it| Candidate::new(it, &Hints::default())).collect()
            });
            contest.candidates = Cow::Borrowed(&COMMON);
        } else if options.only.is_empty() {
            contest.candidates.to_mut().reserve(tier(Tier::Common).count());
            tier(Tier::Common).for_each(|encoding| contest.add(encoding));
            // What gives ASCII other meanings needs a sign in the head, and not just a preference.
            let may_enter = |it: &&Encoding| !is_browser && it.tier() != Tier::Head;
            for &encoding in options.prefer.iter().filter(may_enter) {
                contest.admit(encoding, ByteSet::NONE);
            }
        } else {
            let known = |encoding: &Encoding| !is_browser || encoding.as_standard().is_some();
            let named = |row| options.only.iter().copied().find(|name| name.contestant() == row);
            let rows = Encoding::all().filter(|&row| can_contest(row));
            rows.filter_map(named).filter(known).for_each(|encoding| contest.add(encoding));
        }
        contest.best_prior = contest.candidates.iter().map(|it| it.prior).min().unwrap_or(0);
        contest
    }

    fn add(&mut self, encoding: Encoding) {
        self.candidates.to_mut().push(Candidate::new(encoding, &self.hints));
    }

    /// Notes that `round` has all that is not ASCII in an input of `length` bytes.
    pub(super) fn note_length(&mut self, round: &Round, length: u64) {
        let weight = |word: &Word| u64::from(word.non_ascii) * (u64::from(word.repeats) + 1);
        let non_ascii: u64 = round.words().iter().map(weight).sum();
        self.missing_bytes = SHORTEST_LINE.saturating_sub(length) as Cost;
        let doublings = length.checked_div(non_ascii * MOSTLY_ASCII).and_then(u64::checked_ilog2);
        if let Some(doublings) = doublings.filter(|_| self.hints.is_empty()) {
            self.ascii_doublings = doublings.min(MOST_DOUBLINGS) as Cost;
        }
    }

    /// Lets `encoding` enter, unless it has missed its chance or would read `released` bytes
    /// otherwise than those in the running. Returns whether it did.
    pub(super) fn admit(&mut self, encoding: Encoding, released: ByteSet) -> bool {
        let enters = self.may_admit(encoding, released)
            && !self.running().any(|running| running.decodes_like(encoding));
        if enters {
            self.add(encoding);
        }
        enters
    }

    fn may_admit(&self, encoding: Encoding, released: ByteSet) -> bool {
        let differs = |first| Differences::of(first).from(encoding).meets(released | self.judged);
        !self.judged.meets(ByteSet::NON_ASCII)
            && self.running().next().is_some_and(|first| !differs(first))
            && can_contest(encoding)
    }

    pub(super) fn awaits_rare(&self) -> bool {
        self.awaits_rare
    }

    /// Backs `encoding`, if it is in the running, with the claim whose place in browser order is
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

    pub(super) fn running(&self) -> impl Iterator<Item = Encoding> {
        self.candidates.iter().map(|candidate| candidate.encoding)
    }

    /// The bytes that those in the running do not all decode alike.
    pub(super) fn disputed(&self) -> ByteSet {
        let Some(first) = self.running().next().map(Differences::of) else { return ByteSet::NONE };
        self.running().fold(ByteSet::NONE, |set, other| set | first.from(other))
    }

    /// Scores a round, and drops whoever then trails too far. `released` gives the bytes that have
    /// gone out, and `goes_on` says whether more rounds may come.
    pub(super) fn judge(&mut self, round: &Round, released: impl Fn() -> ByteSet, goes_on: bool) {
        if round.words().is_empty() {
            return;
        }
        self.forced_confidence.take_if(|_| round.words().len() > FEW_WORDS);
        if !self.judged.meets(ByteSet::NON_ASCII) && self.is_plainly_utf8(round) {
            let utf8 = self.find(Encoding::UTF_8).into_iter();
            self.candidates =
                utf8.map(|&utf8| Candidate { misfit: PLAIN_UTF8_MISFIT, ..utf8 }).collect();
        } else {
            self.score(round, released, goes_on);
        }
        if !round.is_thin() {
            self.candidates.to_mut().iter_mut().for_each(|candidate| candidate.is_measured = true);
        }
        self.judged |= round.set();
        self.awaits_rare &= !self.judged.meets(ByteSet::NON_ASCII);
    }

    /// Whether the round is valid UTF-8, and either too long for chance or sound and undisputed.
    /// That settles most of the web with no other candidate read.
    fn is_plainly_utf8(&self, round: &Round) -> bool {
        let sequences = round.words().iter().map(|word| word.utf8_sequences.map(usize::from));
        let sequences = sequences.sum::<Option<usize>>();
        let (Some(sequences @ 1..), Some(utf8)) = (sequences, self.find(Encoding::UTF_8)) else {
            return false;
        };
        let has_rival = || {
            let is_rival = |it: &Candidate| it.claim.is_some() && it.encoding != Encoding::UTF_8;
            self.hints.name_a_language() || self.candidates.iter().any(is_rival)
        };
        let reads_well = || {
            let mut reading = utf8.reading;
            round.words().iter().all(|word| reading.read_alone(word).beyond(SOUND_PERCENT) <= 0)
        };
        sequences >= PROOF_OF_UTF8 || (!has_rival() && reads_well())
    }

    /// Has the likely candidates read `round`. If the winner leaves room for doubt, it is read
    /// again by more of them.
    fn score(&mut self, round: &Round, released: impl Fn() -> ByteSet, goes_on: bool) {
        // Later rounds have only the words on which a few near relatives differ.
        let is_first = !self.judged.meets(ByteSet::NON_ASCII);
        let screen = if is_first { ShapeScreen::of(round) } else { ShapeScreen::default() };
        // What a label or a hint has put ahead of all others is always read.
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
                scoring::pass(&mut likely, round, &screen, EncodingSet::default(), GAP),
                likely,
                failed,
            )
        };
        let (mut result, mut likely, mut unlikely) = first_pass(screen.suspect());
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
        let may_enter = self.awaits_rare && round.set().meets(ByteSet::NON_ASCII);
        // VNI can have no spans, so it must not win a mixed opening that all read badly.
        let failed_rare =
            if unlikely.has(Encoding::VNI) { failed.with(Encoding::VNI) } else { failed };
        let is_called = |&rare: &Encoding| {
            !failed_rare.has(rare)
                && result.is_none_or(|result| calls_for(rare, result, round, goes_on))
        };
        let called = Vec::from_iter(RARE.iter().copied().filter(|it| may_enter && is_called(it)));
        if gap == GAP && called.is_empty() {
            self.candidates = likely.into();
        } else {
            self.candidates = passing(failed, called.len()).into();
            let present = self.running().fold(EncodingSet::default(), EncodingSet::with);
            let released = LazyCell::new(released);
            for rare in called.into_iter().filter(|&rare| !present.has(rare)) {
                let released = if rare.altered_ascii() != 0 { *released } else { ByteSet::NONE };
                if self.may_admit(rare, released) {
                    let mut candidate = Candidate::new(rare, &self.hints);
                    presume_english(&mut candidate, self.ascii_doublings);
                    self.candidates.to_mut().push(candidate);
                }
            }
            scoring::pass(self.candidates.to_mut(), round, &screen, stopped, gap);
        }
        self.drop_trailing();
    }

    fn drop_trailing(&mut self) {
        let Some(leader) = self.candidates.iter().min_by_key(|it| it.cost()) else { return };
        let margin = WIDEST_MARGIN.min(MARGIN + MARGIN_PER_DEFICIT * leader.deficit);
        let limit = leader.cost() + margin;
        // However long the contest goes on, the deficits stay small.
        let common = (leader.deficit - WIDEST_MARGIN).max(0);
        self.candidates.to_mut().retain(|candidate| candidate.cost() < limit);
        self.candidates.to_mut().iter_mut().for_each(|candidate| candidate.deficit -= common);
    }

    /// Drops whoever reads a byte of `held` otherwise than the leader does.
    pub(super) fn release(&mut self, held: ByteSet) {
        let Some(Standing { encoding, confidence, .. }) = self.standing() else { return };
        let differences = Differences::of(encoding);
        self.candidates
            .to_mut()
            .retain(|candidate| !differences.from(candidate.encoding).meets(held));
        self.forced_confidence = Some(confidence);
    }

    pub(super) fn standing(&self) -> Option<Standing> {
        let has_read = self.judged != ByteSet::NONE;
        let standing = Standing::of(&self.candidates, has_read, self.missing_bytes)?;
        Some(standing.at_most(self.forced_confidence.unwrap_or(1.0)))
    }

    pub(super) fn find(&self, encoding: Encoding) -> Option<&Candidate> {
        self.candidates.iter().find(|candidate| candidate.encoding == encoding)
    }
}

fn presume_english(candidate: &mut Candidate, ascii_doublings: Cost) {
    let languages = candidate.encoding.contestant().languages();
    if ascii_doublings > 0 && candidate.claim.is_none() && languages.cost(Language::En) > MADE_FOR {
        let is_latin = languages.cost_of_latin() < MADE_FOR;
        let price = if is_latin { PRICES.mostly_ascii_for_latin } else { PRICES.mostly_ascii };
        candidate.deficit += price * ascii_doublings;
    }
}

/// Whether the way that the common encodings read the first `round` calls for a `rare` one.
fn calls_for(rare: Encoding, result: PassResult, round: &Round, goes_on: bool) -> bool {
    let prior = result.winner.contestant().prior_cost();
    let may_show_later = goes_on && (prior >= OFF_THE_WEB || round.is_thin());
    let is_doubtful = result.excess > 0
        || result.bad_words > SLIGHTLY_BAD_WORDS
        || prior >= OFF_THE_WEB
        || (prior >= SECOND_CHOICE && round.words().len() < FEW_WORDS);
    may_show_later || (is_doubtful && Differences::of(result.winner).from(rare).meets(round.set()))
}

/// The standing of all that can be guessed on one round alone.
pub(super) fn guess(round: &Round, options: &Options) -> Option<Standing> {
    let mut contest = Contest::new(options);
    contest.judge(round, || ByteSet::NONE, false);
    contest.standing()
}

pub(super) fn tier(tier: Tier) -> impl Iterator<Item = Encoding> + Clone {
    Encoding::all().filter(move |encoding| encoding.tier() == tier)
}

/// Wide encodings and EBCDIC are settled by the head, and no page may choose UTF-7.
fn can_contest(encoding: Encoding) -> bool {
    encoding.contestant().tier() != Tier::Never && !is_unlike_ascii(encoding)
}
