//! Gives each word of a passage of narrow text its encoding.
//!
//! The words are priced in the encoding that the text was in, in UTF-8, and in those that the input
//! has used. Where a stretch of them is still odd, a guess on it names one more to try.

use std::cmp::Reverse;
use std::ops::Range;

use super::extends_ascii;
use super::parts::{Part, parts};
use super::priced_words::FORBIDDEN;
use super::priced_words::{Context, PricedWords};
use super::tally::DOUBTFUL;
use super::triggers::twin_of;
use crate::codec::Tier;
use crate::detect::evidence::legacy_encoding;
use crate::detect::guesser::tier;
use crate::detect::hints::Hints;
use crate::detect::plain_utf8::is_plain_utf8;
use crate::detect::ranking::chance;
use crate::model::{Cost, LanguagePrior, language_of};
use crate::prices::{PRICES, nats};
use crate::spans::{self, SpanReading, Weight};
use crate::{Encoding, Options};

/// A passage has this many words. The last third only shows how the text goes on, and is read again
/// with what follows it.
const MOST_WORDS: usize = 60;
pub(super) const MOST_SETTLED_WORDS: usize = 40;
/// How many guesses one passage is worth: enough for a line in each of several locales.
const MOST_GUESSES: usize = 12;
/// After one that was in vain, another is made only if a stretch of words is this odd.
const VERY_ODD: Cost = nats(40.0);
/// A passage is unreadable if half of its different words are, and at least this many.
const FEWEST_UNREADABLE: usize = 8;

/// The words of a passage, each with its encoding.
pub(super) struct Outcome {
    pub(super) words: Vec<(Part, Encoding)>,
    /// Whether there are no more words.
    pub(super) is_whole: bool,
    /// The chance that no span was missed, and none made up.
    pub(super) confidence: f64,
    /// The language that the guesses were told of.
    pub(super) lang: Option<String>,
    pub(super) failed_guesses: i32,
}

/// Reads the words of `bytes` from `from` on. What comes before is there to price the first by.
pub(super) fn read(context: Context<'_>, bytes: &[u8], from: usize) -> Outcome {
    let parts = parts(bytes, from, context.current).take(MOST_WORDS).collect();
    let mut priced = PricedWords::new(context, bytes, parts);
    let language = language_of(&priced.text, &LanguagePrior::ANY);
    let mut options = priced.context.options.clone();
    options.lang = options.lang.or(language.map(str::to_ascii_lowercase));
    let (mut chosen, failed_guesses) = priced.choose(&options);
    let confidence = if priced.is_noise(&chosen) {
        chosen.fill(0);
        DOUBTFUL / 2.0
    } else {
        priced.confidence(&chosen)
    };
    let is_whole = priced.parts.len() < MOST_WORDS;
    let encodings = chosen[1..].iter().map(|&number| priced.encodings[number]);
    let words = priced.parts.into_iter().zip(encodings).collect();
    Outcome { words, is_whole, confidence, lang: options.lang, failed_guesses }
}

impl PricedWords<'_> {
    /// For each word, the number of its encoding; and how many guesses were in vain. `options` have
    /// the text's language.
    fn choose(&mut self, options: &Options) -> (Vec<usize>, i32) {
        let Context { main, current, tally, may_search, .. } = self.context;
        let hints = Hints::new(options);
        let main = Some(main.encoding).filter(|&it| extends_ascii(it));
        let twin = twin_of(current).filter(|&it| options.allows(it));
        for encoding in
            [current, Encoding::UTF_8].into_iter().chain(main).chain(tally.recent()).chain(twin)
        {
            self.add(encoding, &hints);
        }
        let mut chosen = spans::choose(&self.readings, &self.settings);
        let (mut sought, mut failures) = (Vec::new(), 0);
        let most_failures = if self.greatest_oddity(&chosen) >= VERY_ODD { 2 } else { 1 };
        while may_search
            && sought.len() < MOST_GUESSES
            && failures < most_failures
            && let Some(sample) =
                self.odd_samples(&chosen).into_iter().find(|it| !sought.contains(it))
        {
            // A foreign name is not in the language of the text around it.
            let unhinted = Some(self.context.options)
                .filter(|it| it.lang != options.lang && current == Encoding::UTF_8);
            let hinted = [options].into_iter().chain(unhinted);
            let found = Vec::from_iter(hinted.filter_map(|it| legacy_encoding(&sample, it)));
            let known = self.encodings.len();
            if found.into_iter().filter(|&it| self.add(it, &hints)).count() > 0 {
                chosen = spans::choose(&self.readings, &self.settings);
            }
            failures += i32::from(chosen.iter().all(|&number| number < known));
            sought.push(sample);
        }
        // A guess on a sign or a name may miss the language's own encoding, or the commonest of all.
        if failures > 0 && (main, current) == (Some(Encoding::UTF_8), Encoding::UTF_8) {
            let is_legacy = |&it: &Encoding| it != Encoding::UTF_8 && extends_ascii(it);
            let own = tier(Tier::Common).filter(is_legacy).min_by_key(|&it| hints.prior(it).0);
            let usual =
                own.into_iter().chain([Encoding::WINDOWS_1252]).filter(|&it| options.allows(it));
            if usual.filter(|&it| self.add(it, &hints)).count() > 0 {
                chosen = spans::choose(&self.readings, &self.settings);
            }
        }
        (chosen, failures)
    }

    /// The oddity of the oddest stretch.
    fn greatest_oddity(&self, chosen: &[usize]) -> Cost {
        let sums = (0..chosen.len()).scan(0, |sum, word| {
            *sum = (*sum + self.weight(chosen, word).oddity).max(0);
            Some(*sum)
        });
        sums.max().unwrap_or(0)
    }

    fn weight(&self, chosen: &[usize], word: usize) -> Weight {
        self.readings[chosen[word]].words[word].unwrap_or_default()
    }

    /// The words that are still odd, to make a guess on: all together, and then each stretch, each
    /// of its lines, the longest first.
    fn odd_samples(&self, chosen: &[usize]) -> Vec<Vec<u8>> {
        let mut stretches =
            odd_stretches((0..chosen.len()).map(|it| self.weight(chosen, it).oddity));
        stretches.sort_by_key(|stretch| Reverse(stretch.len()));
        let all = Vec::from_iter(stretches.iter().cloned().flatten());
        let lines = all.chunk_by(|&one, &next| next == one + 1 && !self.settings[next].starts_line);
        let mut lines = Vec::from_iter(lines.map(<[_]>::to_vec));
        lines.sort_by_key(|line| Reverse(line.len()));
        let longest = stretches.first().cloned().map(Vec::from_iter);
        let samples = [all].into_iter().chain(longest).chain(lines).map(|words| {
            let numbers = words.into_iter().filter_map(|word| word.checked_sub(1));
            let parts = numbers.filter(|&it| !self.stays_utf8(it)).map(|it| &self.parts[it]);
            let legacy = parts.filter(|it| !(it.is_utf8 && it.pieces.iter().any(is_plain_utf8)));
            let pieces = legacy.map(|part| &self.bytes[part.range.clone()]);
            // With a space before them, the first bytes are not taken for anything else.
            Vec::from_iter(
                pieces.flat_map(|word| b" ".iter().chain(word.iter().take(256))).copied(),
            )
        });
        samples.filter(|sample| !sample.is_empty()).collect()
    }

    /// The chance that each encoding was rightly used, or rightly left out.
    fn confidence(&self, chosen: &[usize]) -> f64 {
        let words = || (1..chosen.len()).filter(|&word| !self.settings[word].is_repeat);
        let cost = |number: usize, word: usize| Some(self.readings[number].words[word]?.cost);
        let chances = (1..self.readings.len()).map(|number| {
            let SpanReading { prices, words: weights, .. } = &self.readings[number];
            if chosen.contains(&number) {
                let own = words().filter(|&word| chosen[word] == number);
                let gain = own.filter_map(|word| Some(cost(0, word)? - cost(number, word)?));
                return chance(gain.sum::<Cost>() - prices.entry);
            }
            // The stretch that would gain most by it. Errors are reported anyway, so only a legacy
            // reading can be wrong in silence.
            let edge = |word: usize| match self.settings.get(word) {
                Some(setting) if !setting.starts_line => prices.inner_edge,
                _ => prices.edge,
            };
            let (mut best, mut open) = (-FORBIDDEN, -FORBIDDEN);
            for word in words() {
                let is_other = self.encodings[chosen[word]] != Encoding::UTF_8;
                let weight = weights[word].filter(|weight| is_other && weight.oddity <= 0);
                let gain = weight.and_then(|it| Some(cost(chosen[word], word)? - it.cost));
                open = open.max(-edge(word)) + gain.unwrap_or(-FORBIDDEN);
                best = best.max(open - edge(word + 1));
            }
            chance(prices.entry - best)
        });
        chances.fold(1.0, f64::min)
    }

    /// Whether most words are unreadable even so. The few that read well are then chance too.
    fn is_noise(&self, chosen: &[usize]) -> bool {
        let words = || (1..chosen.len()).filter(|&word| !self.settings[word].is_repeat);
        let unreadable =
            words().filter(|&it| self.weight(chosen, it).oddity >= PRICES.unreadable_word).count();
        unreadable >= FEWEST_UNREADABLE && unreadable * 2 >= words().count()
    }
}

/// The rows of words that are odd on the whole.
fn odd_stretches(oddities: impl Iterator<Item = Cost>) -> Vec<Range<usize>> {
    let mut stretches = Vec::<Range<usize>>::new();
    let (mut start, mut sum) = (0, 0);
    for (word, oddity) in oddities.enumerate() {
        sum = (sum + oddity).min(PRICES.odd_stretch);
        if sum <= 0 {
            (start, sum) = (word + 1, 0);
        } else if sum == PRICES.odd_stretch {
            stretches.pop_if(|stretch| stretch.start == start);
            stretches.push(start..word + 1);
        }
    }
    stretches
}
