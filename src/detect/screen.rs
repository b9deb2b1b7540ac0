//! A first look at a batch, for all guessed encodings at once and without the model.
//!
//! Most wrong encodings make words of a shape that no language has. Each byte has a mask of
//! encodings for each class of character, so a few operations on a byte find them all.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::batch::Batch;
use super::word::Word;
use crate::Encoding;
use crate::codec::SingleByte;

/// Fewer misshapen words rule nothing out.
const FEWEST_MISSHAPEN: usize = 3;
/// An encoding is unlikely, or hopeless, if it makes this share of the words misshapen.
const UNLIKELY_PERCENT: usize = 34;
const HOPELESS_PERCENT: usize = 75;

/// A syllable in VNI has at most this many bytes beyond ASCII, with a quotation mark.
const MOST_IN_VNI: u8 = 5;

const SHIFT_JIS: Encoding = Encoding::named("Shift_JIS");

type Ranges = &'static [RangeInclusive<u8>];

/// The bytes that start an everyday character in each two-byte encoding, and those that end one.
const EVERYDAY_PAIRS: [(Encoding, Ranges, Ranges); 6] = [
    (SHIFT_JIS, &[0x81..=0x98], &[0x40..=0xFC]),
    (Encoding::named("GBK"), &[0xA1..=0xA9, 0xB0..=0xD7], &[0xA1..=0xFE]),
    (Encoding::named("EUC-KR"), &[0xA1..=0xAC, 0xB0..=0xC8], &[0xA1..=0xFE]),
    (Encoding::named("EUC-JP"), &[0x8E..=0x8E, 0xA1..=0xCF], &[0xA1..=0xFE]),
    (Encoding::named("Big5"), &[0xA1..=0xC6, 0xF9..=0xF9], &[0x40..=0x7E, 0xA1..=0xFE]),
    (Encoding::named("Johab"), &[0x88..=0xD3, 0xD9..=0xDA], &[0x31..=0x7E, 0x81..=0xFE]),
];

/// A set of encodings from the first rows of the table, which are those that are guessed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct EncodingSet(u64);

impl EncodingSet {
    pub(super) fn has(self, encoding: Encoding) -> bool {
        self.0 & bit(encoding) != 0
    }

    pub(super) fn with(self, encoding: Encoding) -> Self {
        Self(self.0 | bit(encoding))
    }
}

fn bit(encoding: Encoding) -> u64 {
    1_u64.checked_shl(encoding.index() as u32).unwrap_or(0)
}

/// The encodings in which a byte is of each class.
#[derive(Clone, Copy, Default)]
struct Classes {
    latin: u64,
    other_letter: u64,
    capital: u64,
    small: u64,
    /// A symbol that does not touch letters.
    sign: u64,
    broken: u64,
    /// It starts no everyday pair, or ends none.
    odd_lead: u64,
    odd_trail: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Case {
    Small,
    Capital,
    None,
}

impl Case {
    fn of(char: char) -> Self {
        match char {
            _ if char.is_lowercase() => Self::Small,
            _ if char.is_uppercase() => Self::Capital,
            _ => Self::None,
        }
    }
}

static CLASSES: LazyLock<[Classes; 256]> = LazyLock::new(|| {
    let mut all = [Classes::default(); 256];
    // Every run builds this, so the encodings that agree on plain ASCII are added together, and a
    // letter's case is looked up once.
    let mut cases = [None; 0x590];
    let mut case_of = |char: Option<char>| match char {
        // From Hebrew to Thai, and among frames, there is no letter case.
        None | Some('\u{590}'..='\u{E7F}' | '\u{2000}'..='\u{25FF}') => Case::None,
        Some(char) => match cases.get_mut(char as usize) {
            Some(known) => *known.get_or_insert_with(|| Case::of(char)),
            None => Case::of(char),
        },
    };
    let mut keeping_ascii = 0;
    for encoding in Encoding::all().filter(|&encoding| bit(encoding) != 0) {
        let Some(table) = SingleByte::of(encoding) else { continue };
        let first = if encoding.altered_ascii() == 0 { 0x80 } else { 0 };
        keeping_ascii |= if first > 0 { bit(encoding) } else { 0 };
        for (classes, byte) in all[usize::from(first)..].iter_mut().zip(first..=u8::MAX) {
            classes.add(table.char(byte), case_of(table.char(byte)), bit(encoding));
        }
    }
    for (classes, byte) in all.iter_mut().zip(0..0x80) {
        classes.add(Some(byte.into()), Case::of(byte.into()), keeping_ascii);
    }
    for (encoding, leads, trails) in EVERYDAY_PAIRS {
        for (classes, byte) in all.iter_mut().zip(0..=u8::MAX) {
            let unless_in = |ranges: Ranges| {
                if ranges.iter().any(|range| range.contains(&byte)) { 0 } else { bit(encoding) }
            };
            classes.odd_lead |= unless_in(leads);
            classes.odd_trail |= unless_in(trails);
        }
    }
    // Bytes beyond ASCII are errors in it.
    all[0x80..].iter_mut().for_each(|classes| classes.broken |= bit(Encoding::ISO_2022_JP));
    all
});

impl Classes {
    fn add(&mut self, char: Option<char>, case: Case, encoding: u64) {
        let class = match char {
            None | Some('\u{80}'..='\u{9F}' | '\u{E000}'..='\u{F7FF}') => &mut self.broken,
            Some('A'..='Z' | 'a'..='z' | 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ɏ' | 'Ḁ'..='ỿ') => {
                &mut self.latin
            }
            // From Greek to Thai, with their marks, and the joined forms of Arabic.
            Some('\u{370}'..='\u{E7F}' | '\u{FB50}'..='\u{FEFC}') => &mut self.other_letter,
            // Punctuation, accents, and the signs that follow a name or a unit.
            Some('\0'..='\u{A1}' | '\u{300}'..='\u{36F}' | '\u{2000}'..='\u{2026}') => return,
            Some(
                '«' | '»' | '¿' | '´' | '¨' | '·' | '\u{AD}' | '®' | '™' | '°' | 'º' | 'ª' | '²',
            ) => {
                return;
            }
            Some(_) => &mut self.sign,
        };
        *class |= encoding;
        self.small |= if case == Case::Small { encoding } else { 0 };
        self.capital |= if case == Case::Capital { encoding } else { 0 };
    }

    /// The encodings in which `next` does not follow this.
    fn clash(&self, next: &Self) -> u64 {
        (self.latin & (next.other_letter | next.sign))
            | (self.other_letter & (next.latin | next.sign))
            | (self.sign & (next.latin | next.other_letter))
            | (self.small & next.capital)
            | next.broken
    }
}

/// How many of a batch's words each encoding makes misshapen. The default finds fault with none.
#[derive(Default)]
pub(super) struct ShapeScreen {
    /// Each mask has the encodings with more such words than its index.
    beyond: [u64; Batch::MOST_WORDS],
    /// For each word, the encodings that make it so.
    by_word: [EncodingSet; Batch::MOST_WORDS],
    /// The encodings in which all the words have one fault or more, two or more, and three or more.
    faults: [u64; 3],
    words: usize,
}

impl ShapeScreen {
    pub(super) fn of(batch: &Batch) -> Self {
        let mut screen = Self { words: batch.words().len(), ..Self::default() };
        for (word, found) in batch.words().iter().zip(&mut screen.by_word) {
            *found = misshapen(word, &mut screen.faults);
            let (before, beyond) = (screen.beyond, &mut screen.beyond);
            beyond[0] |= found.0;
            (1..beyond.len()).for_each(|count| beyond[count] |= before[count - 1] & found.0);
        }
        screen
    }

    /// Whether the word at `place` is well-shaped in `encoding`.
    pub(super) fn passes(&self, place: usize, encoding: Encoding) -> bool {
        place < self.words && !self.faults(place, encoding)
    }

    /// Whether the word at `place` was found to be misshapen in `encoding`.
    pub(super) fn faults(&self, place: usize, encoding: Encoding) -> bool {
        self.by_word[place].has(encoding.canonical())
    }

    /// The encodings that make a third of the words misshapen. They need not be read if another
    /// reads well.
    pub(super) fn unlikely(&self) -> EncodingSet {
        self.failing(self.words * UNLIKELY_PERCENT / 100)
    }

    /// The same, but on few words: those that make a third of them misshapen, with several faults.
    pub(super) fn unlikely_on_few_words(&self) -> EncodingSet {
        let in_a_third = self.beyond[(self.words * UNLIKELY_PERCENT / 100).max(1) - 1];
        EncodingSet(self.unlikely().0 | (in_a_third & self.faults[2]))
    }

    /// The single-byte encodings that make most of the words misshapen. A multi-byte one may only
    /// have rare characters.
    pub(super) fn hopeless(&self) -> EncodingSet {
        let pairs = EVERYDAY_PAIRS.iter().fold(0, |all, &(encoding, ..)| all | bit(encoding));
        EncodingSet(self.failing(self.words * HOPELESS_PERCENT / 100).0 & !pairs)
    }

    fn failing(&self, words: usize) -> EncodingSet {
        EncodingSet(self.beyond[words.max(FEWEST_MISSHAPEN) - 1])
    }
}

/// The encodings that make `word` misshapen.
fn misshapen(word: &Word, faults: &mut [u64; 3]) -> EncodingSet {
    if word.is_listed {
        return EncodingSet::default();
    }
    let (classes, high) = (&*CLASSES, word.set.high());
    // Accented letters in no order, and none of them twice.
    let may_be_list = high as u64 == 0 && high.count_ones() == u32::from(word.non_ascii);
    let (mut found, mut previous, mut is_trail) = (0, b' ', false);
    // The encodings in which the last byte, and the last two, are accented Latin letters.
    let (mut accented, mut two_accented) = (0, 0);
    for &byte in word.bytes() {
        if !(previous | byte).is_ascii() {
            let next = &classes[usize::from(byte)];
            let if_high = |encodings| if byte.is_ascii() { 0 } else { encodings };
            let third_accent = two_accented & if_high(next.latin);
            let here = classes[usize::from(previous)].clash(next)
                | if is_trail { next.odd_trail } else { if_high(next.odd_lead) };
            found |= here | third_accent;
            let here = here | if may_be_list { 0 } else { third_accent };
            *faults =
                [faults[0] | here, faults[1] | faults[0] & here, faults[2] | faults[1] & here];
            (accented, two_accented) = (if_high(next.latin), accented & if_high(next.latin));
            is_trail = !is_trail && !byte.is_ascii();
        }
        previous = byte;
    }
    let unfinished = if is_trail { classes[usize::from(b' ')].odd_trail } else { 0 };
    let not_utf8 = word.non_ascii > 0 && word.utf8_sequences.is_none();
    let not_vni =
        word.non_ascii > MOST_IN_VNI || word.utf8_sequences.is_some_and(|count| count > 0);
    let found = found | if not_vni { bit(Encoding::VNI) } else { 0 };
    let found = found | unfinished | if not_utf8 { bit(Encoding::UTF_8) } else { 0 };
    EncodingSet(if is_half_width_kana(word.bytes()) { found & !bit(SHIFT_JIS) } else { found })
}

/// Whether Shift_JIS reads `bytes` as half-width katakana, with voicing marks only where they belong.
fn is_half_width_kana(bytes: &[u8]) -> bool {
    let follows = |pair: &[u8]| match pair[1] {
        0xDE => matches!(pair[0], 0xB3 | 0xB6..=0xC4 | 0xCA..=0xCE),
        0xDF => matches!(pair[0], 0xCA..=0xCE),
        _ => true,
    };
    bytes.iter().all(|byte| matches!(byte, ..0x80 | 0xA1..=0xDF)) && bytes.windows(2).all(follows)
}
