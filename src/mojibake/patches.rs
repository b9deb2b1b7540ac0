//! Finds the spans of a passage of bytes that are in another encoding than the rest.

use std::ops::Range;

use super::recode::{self, utf8_sequence};
use super::scales::{Scales, Weight};
use super::screen::{Attention, screen};
use super::search::{HintedDetector, Patience};
use super::spans::{self, Prices, SpanReading};
use super::spots::{for_each_spot, within};
use super::words;
use crate::chunk::{Buffer, as_text};
use crate::codec::Decoder;
use crate::model::{Cost, nats};
use crate::{Encoding, Options};

/// The prices of a second encoding. Pages in UTF-8 often take in a few bytes of windows-1252; and
/// few words are valid UTF-8 by chance.
const WESTERN_IN_UTF8: Prices = Prices::in_nats(2.0, 2.0, 3.0);
const LEGACY_IN_UTF8: Prices = Prices::in_nats(6.0, 3.0, 4.5);
const UTF8_IN_LEGACY: Prices = Prices::in_nats(10.0, 3.0, 4.5);
const LEGACY_IN_LEGACY: Prices = Prices::in_nats(24.0, 5.0, 14.0);
/// The prices of the encoding that the detector would have named, had it not seen the patches.
const CORRECTION: Prices = Prices::in_nats(3.0, 0.5, 5.0);
/// The price of a malformed sequence, and of one that looks like a clipped character of UTF-8.
const ERROR: Cost = nats(21.0);
const CLIPPED: Cost = nats(9.0);
/// A sequence of three or four bytes is seldom valid UTF-8 by chance, however rare its character.
const VALID_BYTE: Cost = nats(4.0);
/// Words in a row that are this odd together may be in another encoding.
const ODD_STRETCH: Cost = nats(12.0);
/// A word that is less odd than this is ordinary text.
const ORDINARY: Cost = nats(3.0);
/// Western text has no more non-ASCII letters than this in most words.
const MOST_STRAYS: usize = 3;
/// How many legacy encodings are sought in one passage.
const MOST_SEARCHES: usize = 3;
/// The most bytes of words that the detector is given.
const SAMPLE: usize = 2048;

/// A span in another encoding.
#[derive(Clone, Debug)]
pub(super) struct Patch {
    pub(super) range: Range<usize>,
    pub(super) encoding: Encoding,
    /// The length of its words.
    pub(super) bytes: usize,
    /// How many of its characters are not ASCII.
    pub(super) chars: usize,
}

/// Goes through the passages of one input.
pub(super) struct Patcher {
    hints: HintedDetector,
    patience: Patience,
    /// The length of the earlier passages.
    seen: usize,
    /// The other encodings in the passage before. They are likelier to be in this one too.
    earlier: Vec<Encoding>,
    /// The first words that were read in each legacy encoding, with `None` for the usual one.
    samples: Vec<(Option<Encoding>, Vec<u8>)>,
}

impl Patcher {
    pub(super) fn new(options: &Options) -> Self {
        let (hints, patience) = (HintedDetector::of(options), Patience::default());
        Self { hints, patience, seen: 0, earlier: Vec::new(), samples: Vec::new() }
    }

    /// If `bytes` are plainly all in the `usual` encoding, adds their text to `out`. Otherwise
    /// returns the spans that are not, which may be none.
    pub(super) fn decode_or_patch(
        &mut self,
        usual: Encoding,
        bytes: &[u8],
        out: &mut Buffer,
    ) -> Option<Vec<Patch>> {
        let start = out.len();
        let leads = self.decode_and_screen(usual, bytes, out);
        self.seen = self.seen.saturating_add(bytes.len());
        let Some(leads) = leads else {
            self.earlier.clear();
            if usual != Encoding::UTF_8 {
                self.keep_sample(None, words::all(bytes).map(|word| &bytes[word]));
            }
            return None;
        };
        out.remove(start, out.len() - start);
        let patches = self.patch(usual, bytes, leads);
        match patches.is_empty() {
            true => self.patience.searched(),
            false => self.patience = Patience::default(),
        }
        Some(patches)
    }

    /// The chance that the words which were read in `encoding` are right.
    pub(super) fn chance_of(&self, encoding: Encoding, usual: Encoding) -> f64 {
        let key = Some(encoding).filter(|&encoding| encoding != usual);
        let Some((_, sample)) = self.samples.iter().find(|(known, _)| *known == key) else {
            return 1.0;
        };
        let text_in = |encoding| {
            let mut text = Vec::new();
            recode::decode(encoding, sample, &mut text);
            text
        };
        let (detection, text) = (self.hints.detect(sample), text_in(encoding));
        let others = detection.alternatives().iter().map(|it| (it.encoding(), it.confidence()));
        let mut guesses =
            [(detection.encoding(), detection.confidence())].into_iter().chain(others);
        guesses.find(|&(guess, _)| text_in(guess) == text).map_or(0.0, |(_, chance)| chance)
    }

    /// Adds the text in the `usual` encoding to `out`. If it is in doubt, returns the encodings that
    /// are suspected so far.
    fn decode_and_screen(
        &mut self,
        usual: Encoding,
        bytes: &[u8],
        out: &mut Buffer,
    ) -> Option<Vec<Encoding>> {
        let (start, mut has_errors) = (out.len(), false);
        let decoded = Decoder::new(usual, 0).decode_into(bytes, true, out, &mut |_, _| {
            has_errors = true;
            Ok(())
        });
        if usual == Encoding::UTF_8 || decoded.is_err() {
            return has_errors.then(Vec::new);
        }
        let signs = screen(
            as_text(&out[start..]),
            Attention { density: 24, is_hurried: false, seen: self.seen },
        );
        let relatives =
            signs.suspects.iter().filter(|it| !it.was_utf8() && it.assumed.encoding() != it.actual);
        let leads = Vec::from_iter(relatives.map(|suspect| suspect.actual));
        let is_odd = !(leads.is_empty() && signs.odd_words.is_empty());
        let is_doubtful = has_errors
            || !self.earlier.is_empty()
            || has_utf8_word(usual, bytes)
            || (is_odd && self.patience.allows_search());
        is_doubtful.then_some(leads)
    }

    fn patch(&mut self, usual: Encoding, bytes: &[u8], leads: Vec<Encoding>) -> Vec<Patch> {
        let ranges = Vec::from_iter(words::all(bytes).flat_map(|word| parts(usual, bytes, word)));
        let settings = words::settings(bytes, &ranges);
        let mut trial = Trial { usual, bytes, ranges, encodings: Vec::new(), readings: Vec::new() };
        for &encoding in [usual, Encoding::UTF_8].iter().chain(&self.earlier) {
            let mut prices = trial.prices_of(encoding);
            prices.entry /= if self.earlier.contains(&encoding) { 4 } else { 1 };
            trial.add(encoding, prices);
        }
        let mut chosen = spans::choose(&trial.readings, &settings);
        let mut leads = leads;
        leads.extend((usual == Encoding::UTF_8).then_some(Encoding::WINDOWS_1252));
        for _ in 0..MOST_SEARCHES {
            let found = trial.seek(&chosen, &self.hints);
            let new = found
                .into_iter()
                .chain(leads.drain(..))
                .filter(|&it| trial.add(it, trial.prices_of(it)));
            if new.count() == 0 {
                break;
            }
            chosen = spans::choose(&trial.readings, &settings);
        }
        // The patches may have misled the detector between two near relatives.
        if usual != Encoding::UTF_8 && chosen.iter().any(|&number| number != 0) {
            let mut sample = Vec::new();
            fill(&mut sample, trial.words_in(&chosen, 0));
            if self.hints.legacy_encoding(&sample).is_some_and(|found| trial.add(found, CORRECTION))
            {
                chosen = spans::choose(&trial.readings, &settings);
            }
        }

        for (number, &encoding) in trial.encodings.iter().enumerate() {
            if encoding != Encoding::UTF_8 {
                self.keep_sample((number > 0).then_some(encoding), trial.words_in(&chosen, number));
            }
        }
        let others = (1..trial.encodings.len()).filter(|number| chosen.contains(number));
        self.earlier = others.map(|number| trial.encodings[number]).collect();
        trial.patches(&chosen)
    }

    fn keep_sample<'a>(&mut self, key: Option<Encoding>, words: impl Iterator<Item = &'a [u8]>) {
        let mut words = words.peekable();
        if words.peek().is_some() && self.samples.iter().all(|(known, _)| *known != key) {
            self.samples.push((key, Vec::new()));
        }
        if let Some((_, sample)) = self.samples.iter_mut().find(|(known, _)| *known == key) {
            fill(sample, words);
        }
    }
}

/// The words of one passage, as each encoding that is tried reads them.
struct Trial<'a> {
    usual: Encoding,
    bytes: &'a [u8],
    ranges: Vec<Range<usize>>,
    encodings: Vec<Encoding>,
    readings: Vec<SpanReading>,
}

impl<'a> Trial<'a> {
    fn prices_of(&self, encoding: Encoding) -> Prices {
        match (encoding, self.usual) {
            _ if encoding == self.usual => Prices::default(),
            (Encoding::UTF_8, _) => UTF8_IN_LEGACY,
            (Encoding::WINDOWS_1252, Encoding::UTF_8) => WESTERN_IN_UTF8,
            (_, Encoding::UTF_8) => LEGACY_IN_UTF8,
            _ => LEGACY_IN_LEGACY,
        }
    }

    /// Tries `encoding` too, unless it has been. Returns whether it is new.
    fn add(&mut self, encoding: Encoding, prices: Prices) -> bool {
        if self.encodings.iter().any(|tried| tried.decodes_like(encoding)) {
            return false;
        }
        let (mut scales, mut text) = (Scales::new(), Vec::new());
        let words = self.ranges.iter().map(|word| {
            text.clear();
            let errors = recode::decode(encoding, &self.bytes[word.clone()], &mut text) as Cost;
            let is_utf8 = encoding == Encoding::UTF_8;
            let error = if is_utf8 && errors == 1 && is_clipped(self.bytes, word) {
                CLIPPED
            } else {
                ERROR
            };
            let mut weight = scales.weigh_chars(&text).plus(error * errors);
            if is_utf8 && errors == 0 {
                weight.cost -= VALID_BYTE
                    * text.iter().map(|char| char.len_utf8().saturating_sub(2)).sum::<usize>()
                        as Cost;
            }
            // A few stray bytes are windows-1252 even where they make no word.
            let is_stray = (encoding, self.usual) == (Encoding::WINDOWS_1252, Encoding::UTF_8)
                && text.iter().filter(|char| !char.is_ascii()).count() <= MOST_STRAYS
                && !text.iter().any(|char| char.is_control());
            if is_stray {
                weight.oddity = weight.oddity.min(0);
            }
            // UTF-8 can hold any text, so only its errors are odd.
            Some(if is_utf8 {
                Weight { oddity: (error * errors - 1).max(-1), ..weight }
            } else {
                weight
            })
        });
        self.readings.push(SpanReading { prices, may_be_odd: false, words: words.collect() });
        self.encodings.push(encoding);
        true
    }

    /// The encoding of the odd stretches that are left when the words are read as `chosen`: of all
    /// together, or if that has been tried, of the longest.
    fn seek(&self, chosen: &[usize], hints: &HintedDetector) -> Option<Encoding> {
        let oddity =
            |word: usize| self.readings[chosen[word]].words[word].map_or(0, |it| it.oddity);
        let word = |number: usize| &self.bytes[self.ranges[number].clone()];
        let mut stretches = odd_stretches((0..chosen.len()).map(oddity));
        stretches.first()?;
        // The detector goes by the first words, and a short stretch may be odd but sound.
        stretches.sort_by_key(|stretch| std::cmp::Reverse(stretch.len()));

        let mut in_utf8 = Vec::new();
        let is_utf8 = |&number: &usize| {
            self.encodings[chosen[number]] == Encoding::UTF_8 && oddity(number) < 0
        };
        fill(&mut in_utf8, (0..chosen.len()).filter(is_utf8).map(word));
        let hints = hints.or_language(hints.detect(&in_utf8).language());

        let encoding_of = |stretches: &[Range<usize>]| {
            let mut sample = Vec::new();
            fill(
                &mut sample,
                stretches.iter().cloned().flatten().filter(|it| !is_utf8(it)).map(word),
            );
            let is_new =
                |found: &Encoding| !self.encodings.iter().any(|it| it.decodes_like(*found));
            hints.legacy_encoding(&sample).filter(is_new)
        };
        encoding_of(&stretches)
            .or_else(|| encoding_of(stretches.get(..1).filter(|_| stretches.len() > 1)?))
    }

    fn words_in(&self, chosen: &[usize], number: usize) -> impl Iterator<Item = &'a [u8]> {
        let (bytes, words) = (self.bytes, self.ranges.iter().zip(chosen));
        words.filter(move |&(_, &it)| it == number).map(move |(word, _)| &bytes[word.clone()])
    }

    fn patches(&self, chosen: &[usize]) -> Vec<Patch> {
        let (mut patches, mut text, mut before) = (Vec::<Patch>::new(), Vec::new(), 0);
        for (word, &number) in self.ranges.iter().zip(chosen) {
            let encoding = self.encodings[number];
            if number != 0 && number != before {
                patches.push(Patch { range: word.clone(), encoding, bytes: 0, chars: 0 });
            }
            if let Some(patch) = patches.last_mut().filter(|_| number != 0) {
                text.clear();
                recode::decode(encoding, &self.bytes[word.clone()], &mut text);
                patch.range.end = word.end;
                patch.bytes += word.len();
                patch.chars += text.iter().filter(|char| !char.is_ascii()).count();
            }
            before = number;
        }
        patches
    }
}

/// Adds `words` to `sample` until it is full.
fn fill<'a>(sample: &mut Vec<u8>, mut words: impl Iterator<Item = &'a [u8]>) {
    while let Some(word) = (sample.len() < SAMPLE).then(|| words.next()).flatten() {
        sample.push(b' ');
        sample.extend(word.iter().take(SAMPLE));
    }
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

/// Cuts a word that is not all UTF-8 around each stretch that plainly is.
fn parts(usual: Encoding, bytes: &[u8], word: Range<usize>) -> Vec<Range<usize>> {
    /// Fewer non-ASCII bytes than this are often valid by chance.
    const TELLING: usize = 8;
    let reads_badly = || {
        let mut text = Vec::new();
        let errors = recode::decode(usual, &bytes[word.clone()], &mut text);
        errors > 0 || Scales::new().weigh_chars(&text).oddity > ODD_STRETCH
    };
    let reads_badly = std::cell::LazyCell::new(reads_badly);
    let (mut parts, mut done, mut at) = (Vec::new(), word.start, word.start);
    for chunk in bytes[word.clone()].utf8_chunks() {
        let (text, valid) = (chunk.valid(), at..at + chunk.valid().len());
        at = valid.end + chunk.invalid().len();
        let letters = text.bytes().filter(u8::is_ascii_alphabetic).count();
        let high = text.bytes().filter(|byte| !byte.is_ascii()).count();
        let is_telling = high >= TELLING || (usual == Encoding::UTF_8 && high > 0 && letters >= 2);
        if valid != word
            && is_telling
            && *reads_badly
            && Scales::new().weigh(text).oddity < ORDINARY
        {
            parts.extend([done..valid.start, valid.clone()]);
            done = valid.end;
        }
    }
    parts.push(done..word.end);
    parts.retain(|part| !bytes[part.clone()].is_ascii());
    parts
}

/// Whether `word` ends in the start of a character of UTF-8, as text that was cut to a length does.
/// A lone byte counts only after a character of its own kind, since `é` is one too.
fn is_clipped(bytes: &[u8], word: &Range<usize>) -> bool {
    let is_lead = |&at: &usize| bytes[at] >= 0xC0;
    let Some(last) = word.clone().rev().take(3).find(is_lead) else { return false };
    let rest = &bytes[last..word.end];
    let is_akin = |at: usize| {
        bytes[at].abs_diff(rest[0]) <= 6
            && utf8_sequence(&bytes[at..]).is_some_and(|(_, length)| at + length == last)
    };
    str::from_utf8(rest).is_err_and(|error| error.valid_up_to() == 0 && error.error_len().is_none())
        && (rest.len() > 1 || (0..last).rev().take(4).find(is_lead).is_some_and(is_akin))
}

/// Whether a word of `bytes` is valid UTF-8, and reads better so.
fn has_utf8_word(usual: Encoding, bytes: &[u8]) -> bool {
    const LEAST_GAIN: Cost = nats(6.0);
    let opens = |before: u8, lead: u8, second: u8| {
        before.is_ascii() & within(lead, 0xC2, 0xF4) & within(second, 0x80, 0xBF)
    };
    let (mut found, mut done) = (false, 0);
    for_each_spot(bytes, opens, |at| {
        // Most chance openings fail within a few bytes.
        let opening = &bytes[at..bytes.len().min(at + 8)];
        if found || at < done || str::from_utf8(opening).is_err_and(|it| it.error_len().is_some()) {
            return;
        }
        let word = words::around(bytes, done, at);
        done = word.end;
        let Ok(text) = str::from_utf8(&bytes[word]) else { return };
        let mut as_usual = Vec::new();
        recode::decode(usual, text.as_bytes(), &mut as_usual);
        found =
            Scales::new().weigh(text).cost + LEAST_GAIN < Scales::new().weigh_chars(&as_usual).cost;
    });
    found
}
