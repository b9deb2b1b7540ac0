//! Tests the winner against the whole input: is part of it in another encoding, or in none?

use std::cmp::Reverse;
use std::sync::Arc;

use super::byte_set::ByteSet;
use super::hints::Hints;
use super::reading::{FAIR_PERCENT, Reading, WordOutcome};
use super::round::Round;
use super::samples::{Sample, Samples};
use super::screen::misshapen;
use super::standing::Standing;
use super::word::Word;
use super::words::WordKind;
use super::{contest, other_width};
use crate::chunk::{ascii_len, cut_char_len};
use crate::codec::SingleByte;
use crate::model::{Cost, Spellings, nats};
use crate::report::Certainty;
use crate::{Alternative, Encoding, Options};

/// An input is mixed if a tenth of its non-ASCII text is in another encoding. The bar is lower, as
/// samples can miss some of it, and not every word of it reads badly.
const MIXED_SHARE: f64 = 0.05;
/// The winner is also in doubt if this share is unreadable in it, and this many words.
const UNREADABLE_SHARE: f64 = 0.5;
const FEWEST_UNREADABLE: usize = 8;
/// No confidence is higher for such an input. It falls further as the share grows.
const DOUBTFUL: f64 = 0.5;

/// The samples share this many bytes that are looked at for strangeness, but each has this many.
const GLANCES: usize = 640;
const SHORTEST_GLANCE: usize = 24;
/// This many of the strangest samples are read, each until some words in a row are good. All the
/// samples share the first number of such words, but each has the second.
const STRANGEST: usize = 3;
const GOOD_WORDS: usize = 16;
const FEWEST_GOOD_WORDS: usize = 2;
/// A suspect buys this many more words.
const AFTER_A_SUSPECT: usize = 3;

/// The words that cost more than is fair are put to a contest if together they cost this much more.
const WORTH_A_CONTEST: Cost = nats(15.0);
/// A word is unreadable if it costs this much more than in an unknown encoding.
const UNREADABLE: Cost = nats(12.0);
/// A word is in the rival encoding if it reads this much better there. The rival must gain this
/// much in all, and this many times its prior, since the best of so many encodings reads any odd
/// word a little better.
const LEAD_ON_A_WORD: Cost = nats(5.0);
const LEAD_IN_ALL: Cost = nats(30.0);
const LEAD_PER_PRIOR: i32 = 5;

/// What the winner got wrong, as a share of the non-ASCII text.
#[derive(Clone, Copy, Debug)]
pub(super) enum Flaw {
    Mixed { share: f64, rival: Encoding },
    Unreadable { share: f64 },
}

pub(super) struct Audit {
    pub(super) winner: Encoding,
    /// The bytes of words that the winner is known to read well.
    pub(super) familiar: ByteSet,
    pub(super) opening: Arc<Round>,
    pub(super) samples: Arc<Samples>,
    pub(super) options: Options,
}

impl Audit {
    pub(super) fn flaw(&self) -> Option<Flaw> {
        let mixed = |rival, share| (share >= MIXED_SHARE).then_some(Flaw::Mixed { share, rival });
        if self.winner.unit_width() > 1 {
            return mixed(Encoding::UTF_8, other_width::narrow_in_wide(&self.samples, self.winner));
        }
        let total = || self.words().map(|(_, weight)| weight).sum::<f64>();
        let wide = other_width::wide_in_narrow(&self.samples);
        if let Some(flaw) = wide.and_then(|(wide, weight)| mixed(wide, weight / (weight + total())))
        {
            return Some(flaw);
        }
        let suspects = self.suspects()?;
        let rival = self.rival(&suspects);
        (rival.and_then(|rival| mixed(rival, self.weight_in(rival) / total()))).or_else(|| {
            self.unreadable(suspects.words().iter().map(|word| (*word, 1.0)))?;
            let share = self.unreadable(self.words())? / total();
            (share >= UNREADABLE_SHARE).then_some(Flaw::Unreadable { share })
        })
    }

    /// The weight of those `words` that are unreadable, if there are enough to tell.
    fn unreadable(&self, words: impl Iterator<Item = (Word, f64)>) -> Option<f64> {
        let mut read = self.reader(self.winner);
        let unreadable = words.filter(|(word, _)| read(word).beyond(100) >= UNREADABLE);
        let (count, weight) = unreadable.fold((0, 0.0), |sum, (_, it)| (sum.0 + 1, sum.1 + it));
        (count >= FEWEST_UNREADABLE).then_some(weight)
    }

    /// Each word, and how many non-ASCII bytes of the input it stands for.
    fn words(&self) -> impl Iterator<Item = (Word, f64)> {
        let opening =
            self.opening.words().iter().map(|word| (*word, f64::from(word.repeats) + 1.0));
        let sampled =
            self.samples.iter().flat_map(|it| it.words_from(0).map(move |word| (word, it.scale())));
        let texts = opening.chain(sampled).filter(|(word, _)| word.kind == WordKind::Text);
        texts.map(|(word, times)| (word, times * f64::from(word.non_ascii)))
    }

    /// Words that the winner reads badly, if there are enough. On most pages it takes a few words of
    /// the strangest samples to see that there are none.
    fn suspects(&self) -> Option<Round> {
        let (mut suspects, mut excess, mut read) = (Vec::new(), 0, self.reader(self.winner));
        let mut examine = |words: &mut dyn Iterator<Item = Word>, mut patience: usize| {
            while patience > 0
                && suspects.len() < Round::MOST_WORDS
                && let Some(word) = words.next()
            {
                patience -= 1;
                if word.kind == WordKind::Text && self.is_strange(&word) {
                    let over = read(&word).beyond(FAIR_PERCENT);
                    if over > 0 {
                        suspects.push(word);
                        excess += over;
                        patience = patience.max(AFTER_A_SUSPECT);
                    }
                }
            }
        };
        examine(&mut self.opening.words().iter().copied(), usize::MAX);
        let count = self.samples.iter().len().max(1);
        let rated = self.samples.iter().filter_map(|it| Some((self.strangeness(it, count)?, it)));
        let mut strange = Vec::from_iter(rated);
        strange.sort_by_key(|&((strangeness, _), _)| Reverse(strangeness));
        for ((_, index), sample) in strange.into_iter().take(STRANGEST) {
            examine(&mut sample.words_from(index), (GOOD_WORDS / count).max(FEWEST_GOOD_WORDS));
        }
        (excess >= WORTH_A_CONTEST).then(|| Round::of(suspects))
    }

    /// Whether `word` is unlike the text that the winner has read well.
    fn is_strange(&self, word: &Word) -> bool {
        if self.winner == Encoding::UTF_8 {
            return word.utf8_sequences.is_none();
        }
        // A multi-byte encoding has too many bytes for the opening to show them all.
        !(self.familiar | ByteSet::PLAIN_ASCII).covers(word.set)
            && (SingleByte::of(self.winner).is_some()
                || misshapen(word).has(self.winner.contestant()))
    }

    /// A cheap measure of how unlike the winner's own text one of `count` samples is, and where that
    /// first shows.
    fn strangeness(&self, sample: Sample<'_>, count: usize) -> Option<(usize, usize)> {
        let bytes = sample.fresh();
        if self.winner == Encoding::UTF_8 {
            let index = first_error_in_utf8(bytes)?;
            return Some((bytes[index..].utf8_chunks().count(), index));
        }
        let start = ascii_len(bytes);
        let glance = &bytes[start..bytes.len().min(start + SHORTEST_GLANCE.max(GLANCES / count))];
        let usual = self.familiar | ByteSet::PLAIN_ASCII;
        let first = glance.iter().position(|&byte| !usual.contains(byte))?;
        let unfamiliar = glance[first..].iter().filter(|&&byte| !usual.contains(byte)).count();
        let is_utf8 =
            matches!(glance, [0xC2..=0xFF, 0x80..0xC0, ..]) && first_error_in_utf8(bytes).is_none();
        Some((if is_utf8 { bytes.len() } else { unfamiliar }, start + first))
    }

    /// The encoding that reads the `suspects` best, if that is clearly better than the winner does.
    fn rival(&self, suspects: &Round) -> Option<Encoding> {
        let unconfined = Options { only: Vec::new(), ..self.options.clone() };
        let rival = contest::guess(suspects, &unconfined)?.encoding;
        let cost = |encoding| {
            suspects.words().iter().map(self.reader(encoding)).map(|it| it.cost).sum::<Cost>()
        };
        (rival != self.winner && cost(rival) + WORTH_A_CONTEST <= cost(self.winner))
            .then_some(rival)
    }

    /// The weight of the words that `rival` clearly reads better.
    fn weight_in(&self, rival: Encoding) -> f64 {
        let (mut ours, mut theirs) = (self.reader(self.winner), self.reader(rival));
        let (mut weight, mut gain) = (0.0, 0);
        for (word, stands_for) in self.words() {
            let (ours, theirs) = (ours(&word), theirs(&word));
            if theirs.cost + LEAD_ON_A_WORD <= ours.cost && theirs.beyond(100) < 0 {
                weight += stands_for;
                gain += ours.cost - theirs.cost;
            }
        }
        if gain >= LEAD_IN_ALL + LEAD_PER_PRIOR * rival.prior_cost() { weight } else { 0.0 }
    }

    fn reader(&self, encoding: Encoding) -> impl FnMut(&Word) -> WordOutcome + use<> {
        let mut reading = Reading::new(encoding, Hints::new(&self.options).prior(encoding).1);
        let mut spellings = Spellings::default();
        move |word| reading.read_alone(word, &mut spellings)
    }
}

/// Where `bytes` are first invalid as UTF-8, but for a character that either end cuts.
fn first_error_in_utf8(bytes: &[u8]) -> Option<usize> {
    let cut = cut_char_len(bytes);
    let error = simdutf8::compat::from_utf8(&bytes[cut..]).err()?;
    error.error_len().map(|_| cut + error.valid_up_to())
}

impl Flaw {
    pub(super) fn weaken(self, standing: Standing, options: &Options) -> Certainty {
        match self {
            // Repair reads each part in its own encoding.
            Self::Mixed { .. } if options.edits.repair => {
                Certainty { is_mixed: true, ..standing.into() }
            }
            Self::Mixed { share, rival } => {
                let other = Alternative { encoding: rival, confidence: DOUBTFUL * share };
                Certainty {
                    alternatives: Vec::from_iter(options.allows(rival).then_some(other)),
                    is_mixed: true,
                    ..standing.at_most(DOUBTFUL * (1.0 - share).max(0.0)).into()
                }
            }
            Self::Unreadable { share } => standing.at_most(DOUBTFUL * (1.0 - share)).into(),
        }
    }
}
