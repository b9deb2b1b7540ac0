//! Gives each word of a passage of narrow text its encoding.
//!
//! The words are priced in the encoding that the text was in, in UTF-8, and in those that the input
//! has used. Where a stretch of them is still odd, a contest on it names one more to try.

use std::cmp::Reverse;
use std::ops::Range;

use super::prices::*;
use super::pricing::{Company, WordPricer, is_whole, pieces_of};
use super::reach::BEYOND_CHANCE;
use super::tally::{DOUBTFUL, Tally};
use super::{Main, extends_ascii};
use crate::chunk::{ascii_len, cut_char_len};
use crate::codec::SingleByte;
use crate::detect::byte_set::{ByteSet, Differences};
use crate::detect::evidence::standing_on;
use crate::detect::head::chars_of;
use crate::detect::hints::Hints;
use crate::detect::plain_utf8::{is_latin_word, is_plain_utf8};
use crate::detect::round::Round;
use crate::detect::standing::chance;
use crate::detect::word::Word;
use crate::detect::words::in_word;
use crate::kernels::utf8_len;
use crate::model::{Cost, LanguagePrior, UNDECODABLE, language_of};
use crate::spans::{self, Prices, Setting, SpanReading, Weight};
use crate::{Encoding, Options};

/// A passage has this many words. The last third only shows how the text goes on, and is judged again
/// with what follows it.
const MOST_WORDS: usize = 60;
pub(super) const MOST_SETTLED_WORDS: usize = 40;
/// How many contests one passage is worth: enough for a line in each of several locales.
const MOST_CONTESTS: usize = 12;
const MOST_FAILURES: i32 = 3;
/// A name or a sign has no more non-ASCII bytes than this.
const MOST_IN_A_NAME: usize = 3;
/// How many words on either side may show that a short one is valid UTF-8 by chance.
const NEAR_WORDS: usize = 3;
/// A passage is unreadable if half of its different words are, and at least this many.
const FEWEST_UNREADABLE: usize = 8;

/// A word of the passage, or a part of one that is in UTF-8 or beside UTF-8.
pub(super) struct Part {
    pub(super) range: Range<usize>,
    pub(super) pieces: Vec<Word>,
    is_utf8: bool,
}

/// What a passage is read with.
pub(super) struct Context<'a> {
    pub(super) options: &'a Options,
    pub(super) main: &'a Main,
    /// The encoding of the text before it.
    pub(super) current: Encoding,
    pub(super) tally: &'a Tally,
    /// Whether there is effort left for contests.
    pub(super) may_search: bool,
}

/// The words of a passage, each with its encoding.
pub(super) struct Outcome {
    pub(super) words: Vec<(Part, Encoding)>,
    /// Whether there are no more words.
    pub(super) is_whole: bool,
    /// The chance that no span was missed, and none made up.
    pub(super) confidence: f64,
    /// The language that the contests were told of.
    pub(super) lang: Option<String>,
    pub(super) failed_contests: i32,
}

struct Trial<'a> {
    context: Context<'a>,
    bytes: &'a [u8],
    parts: Vec<Part>,
    /// These and the readings start with a word that stands for the text before the passage.
    settings: Vec<Setting>,
    readings: Vec<SpanReading>,
    encodings: Vec<Encoding>,
    /// The bytes that the text's characters of UTF-8 start with.
    leads: ByteSet,
    /// Words that are known to be right, which show the language.
    text: Vec<char>,
}

/// Reads the words of `bytes` from `from` on. What comes before is there to price the first by.
pub(super) fn read(context: Context<'_>, bytes: &[u8], from: usize) -> Outcome {
    let words = words(bytes, from).flat_map(|word| parts_of(bytes, word, context.current));
    let parts = Vec::from_iter(words.filter(|part| part.range.end > from).take(MOST_WORDS));
    let ranges = [0..0].into_iter().chain(parts.iter().map(|part| part.range.clone()));
    let settings = spans::settings(bytes, &Vec::from_iter(ranges));
    let in_utf8 = parts.iter().flat_map(|part| &part.pieces).chain(context.main.opening.words());
    let leads = in_utf8
        .filter(|piece| piece.utf8_sequences.is_some())
        .fold(ByteSet::NONE, |set, piece| set | piece.set);
    let (text, readings, encodings) = (own_text(context.main, &parts), Vec::new(), Vec::new());
    let mut trial = Trial { context, bytes, parts, settings, readings, encodings, leads, text };

    let language = language_of(&trial.text, &LanguagePrior::ANY);
    let mut options = trial.context.options.clone();
    options.lang = options.lang.or(language.map(str::to_ascii_lowercase));
    let (mut chosen, failed_contests) = trial.choose(&options);
    let confidence = if trial.is_noise(&chosen) {
        chosen.fill(0);
        DOUBTFUL / 2.0
    } else {
        trial.confidence(&chosen)
    };
    let is_whole = trial.parts.len() < MOST_WORDS;
    let encodings = chosen[1..].iter().map(|&number| trial.encodings[number]);
    let words = trial.parts.into_iter().zip(encodings).collect();
    Outcome { words, is_whole, confidence, lang: options.lang, failed_contests }
}

impl Trial<'_> {
    /// For each word, the number of its encoding; and how many contests were in vain. `options` have
    /// the text's language.
    fn choose(&mut self, options: &Options) -> (Vec<usize>, i32) {
        let Context { main, current, tally, may_search, .. } = self.context;
        let hints = Hints::new(options);
        let main = Some(main.encoding).filter(|&it| extends_ascii(it));
        for encoding in [current, Encoding::UTF_8].into_iter().chain(main).chain(tally.recent()) {
            self.add(encoding, &hints);
        }
        let mut chosen = spans::choose(&self.readings, &self.settings);
        let (mut sought, mut failures) = (Vec::new(), 0);
        while may_search
            && sought.len() < MOST_CONTESTS
            && failures < MOST_FAILURES
            && let Some(sample) =
                self.odd_samples(&chosen).into_iter().find(|it| !sought.contains(it))
        {
            // A foreign name is not in the language of the text around it.
            let hinted = [options, self.context.options];
            let hinted = &hinted[..1 + usize::from(options.lang != self.context.options.lang)];
            let found = Vec::from_iter(hinted.iter().filter_map(|it| legacy_encoding(&sample, it)));
            let known = self.encodings.len();
            if found.into_iter().filter(|&it| self.add(it, &hints)).count() > 0 {
                chosen = spans::choose(&self.readings, &self.settings);
            }
            failures += i32::from(chosen.iter().all(|&number| number < known));
            sought.push(sample);
        }
        // The commonest of all, which a contest on a sign or a name may miss.
        let western = Encoding::WINDOWS_1252;
        if (main, current) == (Some(Encoding::UTF_8), Encoding::UTF_8)
            && failures > 0
            && options.allows(western)
            && self.add(western, &hints)
        {
            chosen = spans::choose(&self.readings, &self.settings);
        }
        (chosen, failures)
    }

    /// Whether the text is in Latin letters, of which `encoding` lacks many.
    fn lacks_alphabet(&self, encoding: Encoding) -> bool {
        let letters = || self.text.iter().copied().filter(|char| char.is_alphabetic());
        let accented = Vec::from_iter(letters().filter(|char| !char.is_ascii()));
        let has = |letter: &&char| {
            SingleByte::of(encoding)
                .is_some_and(|table| (0x80..=0xFF).any(|it| table.char(it) == Some(**letter)))
        };
        accented.len() * 2 < letters().count()
            && accented.iter().filter(has).count() * 4 < accented.len() * 3
    }

    /// Tries `encoding` too, unless it has been. Returns whether it is new.
    fn add(&mut self, encoding: Encoding, hints: &Hints) -> bool {
        if self.encodings.iter().any(|tried| tried.decodes_like(encoding)) {
            return false;
        }
        let (prior, languages) = hints.prior(encoding);
        let mut pricer = WordPricer::new(encoding, languages);
        let before = Some(Weight::default()).filter(|_| encoding == self.context.current);
        let words = (0..self.parts.len()).map(|number| self.weigh(number, encoding, &mut pricer));
        let words = [before].into_iter().chain(words).collect();
        let prices = self.prices_of(encoding, prior);
        let may_be_odd = encoding == self.context.main.encoding;
        self.readings.push(SpanReading { prices, may_be_odd, words });
        self.encodings.push(encoding);
        true
    }

    /// The weight of a word in `encoding`, if it may be read so.
    fn weigh(&self, number: usize, encoding: Encoding, pricer: &mut WordPricer) -> Option<Weight> {
        let (main, current) = (self.context.main.encoding, self.context.current);
        let Part { range, pieces, .. } = &self.parts[number];
        let (word, is_utf8) = (&self.bytes[range.clone()], encoding == Encoding::UTF_8);
        let stays_utf8 = main == Encoding::UTF_8 && self.stays_utf8(number);
        if !is_utf8
            && (stays_utf8 || (encoding != main && self.swallows_backslash(range, encoding)))
        {
            return Some(Weight::default().plus(FORBIDDEN)).filter(|_| encoding == current);
        }
        let mut weight = pricer.weigh_all(pieces);
        // A name or a sign need not be a word that the model knows, where the other choice is an error.
        let is_name = (current, encoding) == (Encoding::UTF_8, Encoding::WINDOWS_1252)
            && word.len() > 1
            && non_ascii(word) <= MOST_IN_A_NAME;
        if stays_utf8 || is_name {
            weight.oddity = weight.oddity.min(0);
        }
        if let Some(least) = self.least_cost(number, encoding) {
            weight.cost = weight.cost.max(least);
        }
        let company = self.company(number);
        let may_be_damaged = encoding == main
            || if is_utf8 { company.touches_utf8 } else { self.is_known(encoding) };
        let damaged = may_be_damaged.then(|| pricer.weigh_damaged(word, company));
        Some(damaged.flatten().filter(|damaged| damaged.cost < weight.cost).unwrap_or(weight))
    }

    /// The least that a word of one character may cost in a new legacy `encoding`.
    fn least_cost(&self, number: usize, encoding: Encoding) -> Option<Cost> {
        let (main, current) = (self.context.main.encoding, self.context.current);
        let word = &self.bytes[self.parts[number].range.clone()];
        let usual = if current == Encoding::UTF_8 { main } else { current };
        let usual_reading = self.encodings.iter().position(|&tried| tried == usual)?;
        let own = self.readings[usual_reading].words[number + 1]?.cost;
        match (usual, encoding) {
            (_, Encoding::UTF_8) => None,
            (Encoding::UTF_8, _) => {
                (non_ascii(word) == 1 && self.lacks_alphabet(encoding)).then_some(own - STRAY_BYTE)
            }
            // In a table of characters, each is a likelier word in some other encoding.
            _ => (word.len() <= 2
                && matches!(chars_of(word, usual)[..], [char] if char != UNDECODABLE)
                && is_whole(word, usual))
            .then_some(own),
        }
    }

    fn is_known(&self, encoding: Encoding) -> bool {
        encoding == self.context.main.encoding
            || self.context.tally.recent().any(|it| it == encoding)
    }

    /// `prior` is that of `encoding`, given the language of the text.
    fn prices_of(&self, encoding: Encoding, prior: Cost) -> Prices {
        let Context { options, main, current, tally, .. } = self.context;
        let read_so_far = match current == main.encoding {
            // The contest weighs its own near relatives, unless a line end cut it short.
            true => options.line_buffered.then(|| main.opening.set() | tally.bytes_in(current)),
            false => Some(tally.bytes_in(current)),
        };
        let is_relative = |bytes| !Differences::of(current).from(encoding).meets(bytes);
        let own_prior = encoding.contestant().prior_cost();
        let prices = match (current, encoding) {
            _ if encoding == current => return Prices::default(),
            (_, Encoding::UTF_8) => UTF8_IN_LEGACY,
            (Encoding::UTF_8, _) => {
                let extra =
                    own_prior + if self.lacks_alphabet(encoding) { WRONG_ALPHABET } else { 0 };
                Prices { entry: LEGACY_IN_UTF8.entry + extra, ..LEGACY_IN_UTF8 }
            }
            _ if read_so_far.is_some_and(is_relative) => {
                Prices { entry: RELATIVE.entry + own_prior, ..RELATIVE }
            }
            _ => Prices { entry: LEGACY_IN_LEGACY.entry + prior, ..LEGACY_IN_LEGACY },
        };
        let divisor = if self.is_known(encoding) { KNOWN_DIVISOR } else { 1 };
        Prices { entry: prices.entry / divisor, ..prices }
    }

    /// Whether a word of an input in UTF-8 is not to be read again. It is valid, and that is no chance
    /// unless it is short and among invalid words.
    fn stays_utf8(&self, number: usize) -> bool {
        let Part { range, is_utf8, .. } = &self.parts[number];
        let goes_on =
            |number: &usize| self.settings.get(number + 1).is_some_and(|it| !it.starts_line);
        let before = (1..=number).rev().take_while(goes_on).map(|number| number - 1);
        let after = (number + 1..).take_while(goes_on);
        let mut near = before.take(NEAR_WORDS).chain(after.take(NEAR_WORDS));
        let is_short = non_ascii(&self.bytes[range.clone()]) < BEYOND_CHANCE;
        *is_utf8 && !(is_short && near.any(|number| !self.parts[number].is_utf8))
    }

    fn company(&self, number: usize) -> Company {
        let range = &self.parts[number].range;
        let touches =
            |it: &Part| it.is_utf8 && (it.range.end == range.start || it.range.start == range.end);
        // A line end or a colour code may have come between the bytes of a character.
        let is_completed = |before: &Part| {
            let (before, word) = (&self.bytes[before.range.clone()], &self.bytes[range.clone()]);
            let cut = &before[utf8_len(before)..];
            let rest = &word[ascii_len(word)..];
            matches!(*cut, [lead, ..] if self.leads.contains(lead))
                && str::from_utf8(&[cut, &rest[..cut_char_len(rest)]].concat()).is_ok()
        };
        Company {
            leads: self.leads,
            touches_utf8: self.parts[number.saturating_sub(1)..].iter().take(3).any(touches),
            follows_cut: self.parts[..number].last().is_some_and(is_completed),
        }
    }

    /// Whether `encoding` would make a character of a backslash that escapes a quote.
    fn swallows_backslash(&self, word: &Range<usize>, encoding: Encoding) -> bool {
        let bytes = &self.bytes[word.clone()];
        bytes.ends_with(b"\\") && matches!(self.bytes.get(word.end), Some(b'"' | b'\'')) && {
            let chars = chars_of(bytes, encoding);
            let kept = chars.iter().rev().take_while(|&&char| char == '\\').count();
            kept != bytes.iter().rev().take_while(|&&byte| byte == b'\\').count()
        }
    }

    fn weight(&self, chosen: &[usize], word: usize) -> Weight {
        self.readings[chosen[word]].words[word].unwrap_or_default()
    }

    /// The words that are still odd, to hold a contest on: all together, and then each stretch, each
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
            let parts = words.into_iter().filter_map(|word| self.parts.get(word.checked_sub(1)?));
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
                let is_rival = self.encodings[chosen[word]] != Encoding::UTF_8;
                let weight = weights[word].filter(|weight| is_rival && weight.oddity <= 0);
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
        let unreadable = words().filter(|&it| self.weight(chosen, it).oddity >= UNREADABLE).count();
        unreadable >= FEWEST_UNREADABLE && unreadable * 2 >= words().count()
    }
}

/// The opening, and those `parts` that are UTF-8. That is told by its form, while a legacy encoding
/// reads another's words as noise.
fn own_text(main: &Main, parts: &[Part]) -> Vec<char> {
    let in_utf8 = parts.iter().filter(|part| part.is_utf8).flat_map(|part| &part.pieces);
    let mut text = Vec::new();
    for word in main.opening.words().iter().chain(in_utf8.take(Round::MOST_WORDS)) {
        let is_utf8 = main.encoding == Encoding::UTF_8 || is_plain_utf8(word);
        let chars = chars_of(word.bytes(), if is_utf8 { Encoding::UTF_8 } else { main.encoding });
        if !chars.contains(&UNDECODABLE) {
            text.extend(chars.into_iter().chain([' ']));
        }
    }
    text
}

/// The likeliest legacy encoding of `sample`.
fn legacy_encoding(sample: &[u8], options: &Options) -> Option<Encoding> {
    let standing = standing_on(sample, options)?;
    let others = standing.alternatives.iter().map(|alternative| alternative.encoding);
    let mut found = [standing.encoding].into_iter().chain(others);
    found.find(|&encoding| encoding != Encoding::UTF_8 && extends_ascii(encoding))
}

/// The words with a non-ASCII byte at or after `from`.
fn words(bytes: &[u8], from: usize) -> impl Iterator<Item = Range<usize>> {
    let next = move |from: usize| {
        let at = from + ascii_len(&bytes[from..]);
        let before =
            bytes[..at].iter().rev().take_while(|&&it| in_word(it) && it.is_ascii()).count();
        let after = bytes[at..].iter().take_while(|&&byte| in_word(byte)).count();
        (after > 0).then_some(at - before..at + after)
    };
    std::iter::successors(next(from), move |word| next(word.end))
}

/// Cuts a word that is not all UTF-8 around each stretch that plainly is.
fn parts_of(bytes: &[u8], word: Range<usize>, current: Encoding) -> Vec<Part> {
    /// So many bytes of the characters that take two.
    const LONG_STRETCH: usize = 12;
    let is_sound_legacy =
        || SingleByte::of(current).is_none() && is_whole(&bytes[word.clone()], current);
    let part = |range: Range<usize>| {
        let word = &bytes[range.clone()];
        Part { range, pieces: pieces_of(word), is_utf8: str::from_utf8(word).is_ok() }
    };
    let (mut ranges, mut done, mut at) = (Vec::new(), word.start, word.start);
    for chunk in bytes[word.clone()].utf8_chunks() {
        let (text, valid) = (chunk.valid(), at..at + chunk.valid().len());
        at = valid.end + chunk.invalid().len();
        let high = non_ascii(text.as_bytes());
        let is_long =
            high >= LONG_STRETCH || text.chars().filter(|it| it.len_utf8() > 2).count() >= 3;
        // A long run of ideographs has a few valid bytes in a row somewhere. A Latin word has not.
        let is_latin =
            high > 0 && is_latin_word(text) && non_ascii(&bytes[word.clone()]) * 2 < word.len();
        let is_plain = || {
            let pieces = pieces_of(text.as_bytes());
            pieces.iter().filter(|piece| is_plain_utf8(piece)).count() * 2 > pieces.len()
        };
        if valid != word && (is_long || is_latin) && !is_sound_legacy() && is_plain() {
            ranges.extend([done..valid.start, valid.clone()]);
            done = valid.end;
        }
    }
    ranges.push(done..word.end);
    ranges.into_iter().filter(|range| !bytes[range.clone()].is_ascii()).map(part).collect()
}

fn non_ascii(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| !byte.is_ascii()).count()
}

/// The rows of words that are odd on the whole.
fn odd_stretches(oddities: impl Iterator<Item = Cost>) -> Vec<Range<usize>> {
    let mut stretches = Vec::<Range<usize>>::new();
    let (mut start, mut sum) = (0, 0);
    for (word, oddity) in oddities.enumerate() {
        sum = (sum + oddity).min(ODD_STRETCH);
        if sum <= 0 {
            (start, sum) = (word + 1, 0);
        } else if sum == ODD_STRETCH {
            stretches.pop_if(|stretch| stretch.start == start);
            stretches.push(start..word + 1);
        }
    }
    stretches
}
