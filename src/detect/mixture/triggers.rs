//! The cheap signs that text in a legacy encoding may have gone on in another: a byte that it has
//! not used so far, a word shaped like UTF-8, or a run of bytes that its own words seldom have.

use std::ops::Range;

use super::is_latin;
use super::pricing::WordPricer;
use super::reach::{self, BEYOND_CHANCE, LONGEST_REACH, WORD_REACH};
use crate::Encoding;
use crate::chunk::Chunk;
use crate::codec::SingleByte;
use crate::detect::byte_set::{ByteSet, Differences};
use crate::detect::reading::mix;
use crate::detect::word::Word;
use crate::detect::words::{WordKind, Words, in_word};
use crate::kernels::{NibblePattern, TriggerSearch};
use crate::model::{Cost, LanguagePrior};
use crate::prices::PRICES;

const ANY: u16 = u16::MAX;
const ASCII: u16 = 0x00FF;
const NEVER: NibblePattern = [0; 5];
const HIGH: u16 = !ASCII;
/// Bytes from 0x80 to 0xBF, from 0xC0 to 0xDF, and from 0xE0 on.
const TRAIL: u16 = 0x0F00;
const C_TO_D: u16 = 0x3000;
const E_TO_F: u16 = 0xC000;

/// The start of a word in UTF-8: two bytes and ASCII, two and two more, or three.
const UTF8_OPENINGS: [NibblePattern; 3] = [
    [ASCII, C_TO_D, TRAIL, ASCII, ANY],
    [ASCII, C_TO_D, TRAIL, C_TO_D | E_TO_F, TRAIL],
    [ASCII, E_TO_F, TRAIL, TRAIL, ANY],
];
/// The bytes from 0x80 to 0xA0 and 0xFF, which are rare or errors in the EUC encodings and Big5.
const OUTSIDE_EUC: u128 = ((1 << 0x21) - 1) | 1 << 0x7F;
/// How many of the words that were looked at are remembered.
const MEMORY: usize = 256;

/// The code page that has `encoding`'s letters but for a few, which may each pass for another letter.
pub(super) fn twin_of(encoding: Encoding) -> Option<Encoding> {
    const TWINS: [[Encoding; 2]; 3] = [
        [Encoding::named("windows-1250"), Encoding::named("ISO-8859-2")],
        [Encoding::named("windows-1251"), Encoding::named("x-mac-cyrillic")],
        [Encoding::named("windows-1253"), Encoding::named("ISO-8859-7")],
    ];
    TWINS
        .into_iter()
        .find(|twins| twins.contains(&encoding))?
        .into_iter()
        .find(|&it| it != encoding)
}

/// What a look at a word shows.
pub(super) enum Sign {
    /// Nothing, and it took no pricing.
    None,
    /// It costs this much more than a word of the encoding does. Zero means that it is ordinary.
    Odd(Cost),
    /// It reads better as UTF-8.
    Utf8,
}

/// The triggers for text in one legacy encoding.
pub(super) struct Triggers {
    encoding: Encoding,
    pricer: WordPricer,
    /// The non-ASCII bytes that the text has not used in an ordinary word. Bit 0 stands for 0x80.
    unfamiliar: u128,
    search: TriggerSearch,
    /// Hashes of words that have been looked at. One that comes again is no new evidence.
    seen: [u16; MEMORY],
    /// The slot and the hash of the latest word that read better as UTF-8.
    as_utf8: Option<(usize, u16)>,
}

impl Triggers {
    /// `familiar` has the bytes of the words that `encoding` has read well.
    pub(super) fn new(encoding: Encoding, pricer: WordPricer, familiar: ByteSet) -> Self {
        let (unfamiliar, search) = habits(encoding);
        let mut triggers =
            Self { encoding, pricer, unfamiliar, search, seen: [0; MEMORY], as_utf8: None };
        triggers.learn(familiar);
        triggers
    }

    /// The first byte in `range` that deserves a look. With `only_utf8`, few but those of UTF-8.
    pub(super) fn find(&self, bytes: &[u8], range: Range<usize>, only_utf8: bool) -> Option<usize> {
        let search = if only_utf8 { &const { with_runs(NEVER, NEVER) } } else { &self.search };
        let (near, mut from) = (&bytes[..bytes.len().min(range.end + 3)], range.start);
        loop {
            let at = search.find(near, from).filter(|&at| at < range.end)?;
            if !self.is_false_opening(bytes, at) {
                return Some(at);
            }
            from = at + 1;
        }
    }

    /// Looks at the word that has the non-ASCII byte at `at`, and says where it ends.
    pub(super) fn look(&mut self, bytes: &[u8], at: usize) -> (Sign, usize) {
        let ahead = &bytes[at..bytes.len().min(at + WORD_REACH)];
        let end = at + ahead.iter().take_while(|&&byte| in_word(byte)).count();
        // Only from the start of a word is it known where its characters start.
        let Some(start) = reach::word_start(&bytes[..at], LONGEST_REACH) else {
            return (Sign::None, end);
        };
        let word = Chunk { bytes: &bytes[start..end], offset: start as u64, last: true };
        let Some(piece) = Words::of(word).find(|piece| piece.end() > at as u64) else {
            return (Sign::None, end);
        };
        let hash = piece.bytes.iter().fold(0, |hash, &byte| mix(hash, byte.into()));
        let (slot, mark) = ((hash >> 56) as usize % MEMORY, (hash >> 40) as u16);
        let end = piece.end() as usize;
        if self.seen[slot] == mark || piece.kind != WordKind::Text {
            return (Sign::None, end);
        }
        let word = Word::new(piece);
        let own = self.pricer.weigh(&word);
        let as_utf8 = || WordPricer::new(Encoding::UTF_8, LanguagePrior::ANY).weigh(&word);
        if word.utf8_sequences.is_some() && as_utf8().cost + PRICES.utf8_span_edge * 2 < own.cost {
            self.as_utf8 = Some((slot, mark));
            return (Sign::Utf8, end);
        }
        self.seen[slot] = mark;
        let twin = twin_of(self.encoding)
            .filter(|&it| Differences::of(self.encoding).from(it).meets(word.set));
        let in_twin = twin.map(|twin| WordPricer::new(twin, *twin.languages()).weigh(&word).cost);
        let oddity = own.oddity.max(in_twin.map_or(0, |cost| own.cost - cost));
        if oddity <= 0 {
            self.learn(word.set);
        }
        (Sign::Odd(oddity.min(PRICES.odd_stretch)), end)
    }

    /// Notes the end of a passage. If a word opened it by looking like UTF-8, this says whether that word
    /// may open another.
    pub(super) fn end_passage(&mut self, may_open_again: bool) {
        if let Some((slot, mark)) = self.as_utf8.take().filter(|_| !may_open_again) {
            self.seen[slot] = mark;
        }
    }

    /// Whether the byte at `at` was found only as the start of UTF-8, which goes no further.
    fn is_false_opening(&self, bytes: &[u8], at: usize) -> bool {
        let (before, word) = bytes.split_at(at);
        let is_opening = before.last().is_none_or(u8::is_ascii)
            && matches!(*word, [lead @ 0xC0..=0xFF, 0x80..0xC0, ..] if self.unfamiliar >> (lead % 128) & 1 == 0);
        is_opening
            && match (before, word) {
                // A word of one character, which follows another of the text's own.
                ([.., 0x80..=0xFF, b' '], [_, _, 0..b'0', ..]) => {
                    SingleByte::of(self.encoding).is_none()
                }
                _ => {
                    let length =
                        word.iter().take(BEYOND_CHANCE).take_while(|&&it| in_word(it)).count();
                    str::from_utf8(&word[..length]).is_err_and(|error| error.error_len().is_some())
                }
            }
    }

    /// Makes `bytes` familiar, and the same letters in the other case.
    fn learn(&mut self, bytes: ByteSet) {
        let mut high = bytes.high();
        if has_cases_in_halves(self.encoding).is_some() {
            let letters = (high >> 64) as u64;
            high |= u128::from(letters.rotate_left(32)) << 64;
        }
        self.unfamiliar &= !high;
        self.search = self.search.with_bytes(self.unfamiliar);
    }
}

const fn with_runs(one: NibblePattern, other: NibblePattern) -> TriggerSearch {
    TriggerSearch::new(0, &[UTF8_OPENINGS[0], UTF8_OPENINGS[1], UTF8_OPENINGS[2], one, other])
}

/// The bytes that are unfamiliar at first; and a search for UTF-8, and for runs of bytes that text in
/// `encoding` seldom has but text in its usual companions does.
fn habits(encoding: Encoding) -> (u128, TriggerSearch) {
    const SHIFT_JIS: Encoding = Encoding::named("Shift_JIS");
    const FROM_A0: u16 = 0xFC00;
    const BELOW_40: u16 = 0x000F;
    // windows-1251 and KOI8 have the cases the other way round, so each shows a capital after a small
    // letter in the other's text. Both show their letters after Latin ones in a Western name.
    const CAPITALS_FIRST: NibblePattern = [E_TO_F, C_TO_D, ANY, ANY, ANY];
    const CAPITALS_LAST: NibblePattern = [C_TO_D, E_TO_F, ANY, ANY, ANY];
    const AFTER_LATIN: NibblePattern = [0x00F0, C_TO_D | E_TO_F, ASCII, ANY, ANY];
    // What EUC's pairs look like in Shift_JIS: half-width katakana.
    const KATAKANA: NibblePattern = [FROM_A0, FROM_A0 & !E_TO_F, FROM_A0, FROM_A0, ANY];
    // No character of the other multi-byte encodings is a byte that stands alone.
    const ALONE: NibblePattern = [ASCII, HIGH, BELOW_40, ANY, ANY];
    match (SingleByte::of(encoding), has_cases_in_halves(encoding)) {
        (Some(_), _) if is_latin(encoding) => {
            (u128::MAX, const { with_runs(CAPITALS_FIRST, NEVER) })
        }
        // Greek has small letters at the end of its capitals.
        (Some(table), Some(true)) if table.char(0xDC).is_some_and(char::is_lowercase) => {
            (u128::MAX, const { with_runs([E_TO_F, 1 << 0xC, ANY, ANY, ANY], AFTER_LATIN) })
        }
        (_, Some(true)) => (u128::MAX, const { with_runs(CAPITALS_FIRST, AFTER_LATIN) }),
        (_, Some(false)) => (u128::MAX, const { with_runs(CAPITALS_LAST, AFTER_LATIN) }),
        (Some(_), None) => (u128::MAX, const { with_runs(NEVER, AFTER_LATIN) }),
        (None, _) if encoding == SHIFT_JIS => (0, const { with_runs(KATAKANA, NEVER) }),
        (None, _) => (OUTSIDE_EUC, const { with_runs(ALONE, NEVER) }),
    }
}

/// Whether the capitals come first, if `encoding` has the two cases of its letters 32 bytes apart.
fn has_cases_in_halves(encoding: Encoding) -> Option<bool> {
    let table = SingleByte::of(encoding)?;
    let comes_first = |byte: u8| {
        let (first, second) = (table.char(byte)?, table.char(byte + 32)?);
        // So far apart are the cases in Latin-1, Greek and Cyrillic, and in the later Latin letters.
        let are_cases = matches!(u32::from(first).abs_diff(second.into()), 32 | 1);
        (are_cases && first.max(second) < '\u{500}').then_some(first < second)
    };
    comes_first(0xC1).filter(|&order| comes_first(0xD4) == Some(order))
}
