//! What each word of a passage costs in each encoding that is tried, and what it costs to use one.

use std::cell::OnceCell;
use std::ops::Range;

use super::Main;
use super::parts::{Part, non_ascii};
use super::pricing::{Neighbours, WordPricer, is_whole};
use super::reach::BEYOND_CHANCE;
use super::tally::Tally;
use crate::chunk::{ascii_len, cut_char_len};
use crate::codec::{SingleByte, Tier};
use crate::detect::batch::Batch;
use crate::detect::byte_set::{ByteSet, Differences};
use crate::detect::head::chars_of;
use crate::detect::hints::Hints;
use crate::detect::plain_utf8::is_plain_utf8;
use crate::kernels::utf8_len;
use crate::model::{Cost, UNDECODABLE};
use crate::prices::PRICES;
use crate::spans::{self, Prices, Setting, SpanReading, Weight};
use crate::{Encoding, Options};

/// An encoding that the input has used already costs this fraction of its entry.
const KNOWN_DIVISOR: Cost = 4;
/// Odd text counts this many times as much against a code page amid UTF-8, and against a foreign encoding.
const ODDITY_IN_UTF8: Cost = 3;
/// More than any other reading of a word costs.
pub(super) const FORBIDDEN: Cost = crate::prices::nats(1000.0);

/// A name or a sign has no more non-ASCII bytes than this.
const MOST_IN_A_NAME: usize = 3;
/// How many words on either side may show that a short one is valid UTF-8 by chance.
const NEAR_WORDS: usize = 3;

/// What a passage is read with.
pub(super) struct Context<'a> {
    pub(super) options: &'a Options,
    pub(super) main: &'a Main,
    /// The encoding of the text before it.
    pub(super) current: Encoding,
    pub(super) tally: &'a Tally,
    /// Whether there is effort left for guesses.
    pub(super) may_search: bool,
}

pub(super) struct PricedWords<'a> {
    pub(super) context: Context<'a>,
    pub(super) bytes: &'a [u8],
    pub(super) parts: Vec<Part>,
    /// These and the readings start with a word that stands for the text before the passage.
    pub(super) settings: Vec<Setting>,
    pub(super) readings: Vec<SpanReading>,
    pub(super) encodings: Vec<Encoding>,
    /// The bytes that the text's characters of UTF-8 start with.
    leads: ByteSet,
    /// Words that are known to be right, which show the language.
    pub(super) text: Vec<char>,
    letters: OnceCell<Vec<char>>,
}

impl<'a> PricedWords<'a> {
    pub(super) fn new(context: Context<'a>, bytes: &'a [u8], parts: Vec<Part>) -> Self {
        let ranges = std::iter::once(0..0).chain(parts.iter().map(|part| part.range.clone()));
        let settings = spans::settings(bytes, &Vec::from_iter(ranges));
        let in_utf8 =
            parts.iter().flat_map(|part| &part.pieces).chain(context.main.opening.words());
        let leads = in_utf8
            .filter(|piece| piece.utf8_sequences.is_some())
            .fold(ByteSet::NONE, |set, piece| set | piece.set);
        let (text, readings, encodings) = (own_text(context.main, &parts), Vec::new(), Vec::new());
        Self {
            context,
            bytes,
            parts,
            settings,
            readings,
            encodings,
            leads,
            text,
            letters: OnceCell::new(),
        }
    }

    /// Tries `encoding` too, unless it has been. Returns whether it is new.
    pub(super) fn add(&mut self, encoding: Encoding, hints: &Hints) -> bool {
        if self.encodings.iter().any(|tried| tried.decodes_like(encoding)) {
            return false;
        }
        let (prior, languages) = hints.prior(encoding);
        let mut pricer = WordPricer::new(encoding, languages);
        let is_foreign = (self.context.main.encoding, self.context.current)
            == (Encoding::UTF_8, Encoding::UTF_8)
            && encoding != Encoding::UTF_8
            && self.is_foreign(encoding, prior < encoding.canonical().prior_cost());
        let before = Some(Weight::default()).filter(|_| encoding == self.context.current);
        let words = (0..self.parts.len())
            .map(|number| self.weigh(number, encoding, is_foreign, &mut pricer));
        let words = [before].into_iter().chain(words).collect();
        let prices = self.prices_of(encoding, prior, is_foreign);
        let may_be_odd = self.is_known(encoding);
        self.readings.push(SpanReading { prices, may_be_odd, words });
        self.encodings.push(encoding);
        true
    }

    /// The weight of a word in `encoding`, if it may be read so.
    fn weigh(
        &self,
        number: usize,
        encoding: Encoding,
        is_foreign: bool,
        pricer: &mut WordPricer,
    ) -> Option<Weight> {
        let (main, current) = (self.context.main.encoding, self.context.current);
        let Part { range, pieces, .. } = &self.parts[number];
        let (word, is_utf8) = (&self.bytes[range.clone()], encoding == Encoding::UTF_8);
        let stays_utf8 = self.stays_utf8(number);
        if !is_utf8
            && (stays_utf8 || (encoding != main && self.swallows_backslash(range, encoding)))
        {
            return Some(Weight::default().plus(FORBIDDEN)).filter(|_| encoding == current);
        }
        let neighbours = || self.neighbours(number);
        // These need no pricing: no other encoding may have the one, and this may not have the other.
        if stays_utf8 {
            return Some(Weight::default());
        } else if is_utf8
            && !self.parts[number].is_utf8
            && ![main, current].contains(&encoding)
            && !neighbours().touches_utf8
        {
            return None;
        }
        let mut weight = pricer.weigh_all(pieces);
        let has_errors = if is_utf8 {
            !self.parts[number].is_utf8
        } else {
            SingleByte::of(encoding).is_none() && !is_whole(word, encoding)
        };
        if encoding == main && !is_utf8 && has_errors {
            // It is in another encoding or in none, however many errors that makes.
            weight.cost =
                weight.cost.min(pieces.iter().map(|it| it.unknown_cost + PRICES.stray_byte).sum());
        }
        // A name or a sign need not be a word that the model knows, where the other choice is an error.
        let is_name = (current, encoding) == (Encoding::UTF_8, Encoding::WINDOWS_1252)
            && word.len() > 1
            && non_ascii(word) <= MOST_IN_A_NAME;
        if is_name {
            weight.oddity = weight.oddity.min(0);
        } else if is_foreign
            || (current == Encoding::UTF_8
                && encoding != main
                && SingleByte::of(encoding).is_some())
        {
            // Any reading gains much on a word of errors, so this must be plain text to count.
            weight.oddity = weight.oddity.max(weight.oddity * ODDITY_IN_UTF8);
        }
        if let Some(least) = self.least_cost(number, encoding, is_foreign) {
            weight.cost = weight.cost.max(least);
        }
        let may_be_damaged = has_errors
            && (encoding == main
                || if is_utf8 { neighbours().touches_utf8 } else { self.is_known(encoding) });
        let damaged = may_be_damaged.then(|| pricer.weigh_damaged(word, neighbours()));
        Some(damaged.flatten().filter(|damaged| damaged.cost < weight.cost).unwrap_or(weight))
    }

    /// The least that a word of one character may cost in another `encoding` than the usual one.
    fn least_cost(&self, number: usize, encoding: Encoding, is_foreign: bool) -> Option<Cost> {
        let (main, current) = (self.context.main.encoding, self.context.current);
        let word = &self.bytes[self.parts[number].range.clone()];
        let usual = if current == Encoding::UTF_8 { main } else { current };
        let usual_reading = self.encodings.iter().position(|&tried| tried == usual)?;
        let own = self.readings[usual_reading].words[number + 1]?.cost;
        let is_one_character =
            word.len() <= 2 && is_whole(word, usual) && chars_of(word, usual).len() == 1;
        let holds = match (usual, encoding) {
            (Encoding::UTF_8, _) => {
                return (is_foreign && non_ascii(word) == 1).then_some(own - PRICES.stray_byte);
            }
            (_, Encoding::UTF_8) => is_one_character && !self.may_be_sign(number),
            // One byte may be a stray, however much better another code page reads it.
            _ if !is_one_character && non_ascii(word) == 1 => {
                return Some(own - PRICES.lone_byte_gain);
            }
            // In a table of characters, each is a likelier word in some other encoding.
            _ => is_one_character,
        };
        // So slight a gain only shows where a span starts.
        holds.then_some(own - PRICES.utf8_span_edge / 2)
    }

    fn is_known(&self, encoding: Encoding) -> bool {
        encoding == self.context.main.encoding
            || self.context.tally.recent().any(|it| it == encoding)
    }

    /// `prior` is that of `encoding`, given the language of the text.
    fn prices_of(&self, encoding: Encoding, prior: Cost, is_foreign: bool) -> Prices {
        let Context { options, main, current, tally, .. } = self.context;
        let read_so_far = match current == main.encoding {
            // The guesser weighs its own near relatives, unless a line end cut it short.
            true => options.line_buffered.then(|| main.opening.set() | tally.bytes_in(current)),
            false => Some(tally.bytes_in(current)),
        };
        let is_relative = |bytes| !Differences::of(current).from(encoding).meets(bytes);
        let own_prior = encoding.canonical().prior_cost();
        let prices = match (current, encoding) {
            _ if encoding == current => return Prices::default(),
            (_, Encoding::UTF_8) => Prices {
                entry: PRICES.utf8_span,
                edge: PRICES.utf8_span_edge,
                inner_edge: PRICES.utf8_span_inner_edge,
            },
            (Encoding::UTF_8, _) => {
                // A stray byte is likelier a letter of the text's own language than a word of another.
                let extra = own_prior + if is_foreign { PRICES.stray_byte } else { 0 };
                Prices {
                    entry: PRICES.span_in_utf8 + extra,
                    edge: PRICES.span_in_utf8_edge,
                    inner_edge: PRICES.span_in_utf8_inner_edge,
                }
            }
            _ if read_so_far.is_some_and(is_relative) => Prices {
                entry: PRICES.relative_span + own_prior,
                edge: PRICES.relative_span_edge,
                inner_edge: PRICES.relative_span_inner_edge,
            },
            _ => Prices {
                entry: PRICES.legacy_span + prior,
                edge: PRICES.legacy_span_edge,
                inner_edge: PRICES.legacy_span_inner_edge,
            },
        };
        let divisor = if self.is_known(encoding) { KNOWN_DIVISOR } else { 1 };
        Prices { entry: prices.entry / divisor, ..prices }
    }

    /// Whether a word of an input in UTF-8 is not to be read again. It is valid, and that is no chance
    /// unless it is short and among invalid words.
    pub(super) fn stays_utf8(&self, number: usize) -> bool {
        let Part { range, is_utf8, .. } = &self.parts[number];
        let is_short = || non_ascii(&self.bytes[range.clone()]) < BEYOND_CHANCE;
        self.context.main.encoding == Encoding::UTF_8
            && *is_utf8
            && !(is_short() && self.is_near_legacy(number))
    }

    /// Whether a word of two bytes may be a sign or a Western letter in UTF-8, on a line of ASCII.
    /// Alone or amid its fellows, it is likelier a rare ideograph or syllable.
    fn may_be_sign(&self, number: usize) -> bool {
        let range = &self.parts[number].range;
        let near = [range.start.wrapping_sub(1), range.end].map(|at| self.bytes.get(at));
        self.bytes[range.start] <= 0xC3
            && near.contains(&Some(&b' '))
            && !self.is_near_legacy(number)
    }

    /// Whether one of the nearest words on its line is not valid UTF-8.
    fn is_near_legacy(&self, number: usize) -> bool {
        let goes_on =
            |number: &usize| self.settings.get(number + 1).is_some_and(|it| !it.starts_line);
        let before = (1..=number).rev().take_while(goes_on).map(|number| number - 1);
        let after = (number + 1..).take_while(goes_on);
        before.take(NEAR_WORDS).chain(after.take(NEAR_WORDS)).any(|it| !self.parts[it].is_utf8)
    }

    fn neighbours(&self, number: usize) -> Neighbours {
        let range = &self.parts[number].range;
        let touches =
            |it: &Part| it.is_utf8 && (it.range.end == range.start || it.range.start == range.end);
        // A line end or a colour code may have come between the bytes of a character.
        let is_one_character = |pair: &[Part]| {
            let [before, word] = [0, 1].map(|index| &self.bytes[pair[index].range.clone()]);
            let cut = &before[utf8_len(before)..];
            let rest = &word[ascii_len(word)..];
            matches!(*cut, [lead, ..] if self.leads.contains(lead))
                && str::from_utf8(&[cut, &rest[..cut_char_len(rest)]].concat()).is_ok()
        };
        let is_split_at =
            |end: usize| self.parts.get(end.wrapping_sub(1)..end + 1).is_some_and(is_one_character);
        let follows_cut = is_split_at(number);
        let touches_utf8 = self.parts[number.saturating_sub(1)..].iter().take(3).any(touches);
        // Amid legacy words, a byte that stands alone is a word of one letter.
        let is_letter = range.len() == 1
            && !(touches_utf8 || is_split_at(number + 1))
            && self.is_near_legacy(number);
        Neighbours {
            leads: if is_letter { ByteSet::NONE } else { self.leads },
            touches_utf8,
            follows_cut,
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

    /// Whether `encoding` is no likely earlier form of the text, so that a stray byte does not point to
    /// it. `serves_language` says that it is made for the text's language.
    fn is_foreign(&self, encoding: Encoding, serves_language: bool) -> bool {
        if encoding.tier() != Tier::Common {
            return true;
        }
        let letters = self.letters.get_or_init(|| {
            // The test for a letter is slow, and so most are told by their block.
            let is_letter = |char: &char| {
                matches!(char, 'Ā'..='ɏ' | 'А'..='я' | 'Ḁ'..='ỿ' | '一'..='鿿')
                    || char.is_alphabetic()
            };
            self.text.iter().copied().filter(is_letter).collect()
        });
        let beyond_ascii = Vec::from_iter(letters.iter().copied().filter(|char| !char.is_ascii()));
        let table = SingleByte::of(encoding);
        let has = |letter: &&char| table.is_some_and(|table| table.has_beyond_ascii(**letter));
        let has_alphabet = beyond_ascii.iter().filter(has).count() * 4 > beyond_ascii.len() * 3;
        let is_latin = beyond_ascii.len() * 2 < letters.len();
        // Text in any other script takes its names and signs from windows-1252.
        !has_alphabet && (is_latin || !(serves_language || encoding == Encoding::WINDOWS_1252))
    }
}

/// The opening, and those `parts` that are UTF-8. That is told by its form, while a legacy encoding
/// reads another's words as noise.
fn own_text(main: &Main, parts: &[Part]) -> Vec<char> {
    let in_utf8 = parts.iter().filter(|part| part.is_utf8).flat_map(|part| &part.pieces);
    let mut text = Vec::new();
    for word in main.opening.words().iter().chain(in_utf8.take(Batch::MOST_WORDS)) {
        let is_utf8 = main.encoding == Encoding::UTF_8 || is_plain_utf8(word);
        let chars = chars_of(word.bytes(), if is_utf8 { Encoding::UTF_8 } else { main.encoding });
        if !chars.contains(&UNDECODABLE) {
            text.extend(chars.into_iter().chain([' ']));
        }
    }
    text
}
