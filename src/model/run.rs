//! The cost of a run of letters in each language of their script.

use std::array;

use super::glyph::Glyph;
use super::lexicon::Key;
use super::script::{CJK, CLOSED, EDGE, GREEK, LATIN, Lanes, NARROW, WIDE, cjk_character};
use super::tables::SCRIPTS;
use crate::kernels::with_wide_vectors;
use crate::prices::{Cost, PRICES};

/// A longer run is cut, so that its cost fits a lane and its cases fit 64 bits.
const LONGEST_RUN: usize = 63;
/// The lexicon holds no ASCII word and, outside the Latin script, no longer one than this.
const LONGEST_IN_LEXICON: u32 = 6;

/// The lane of Japanese.
const JAPANESE: usize = 0;

/// A run may be no word but a list: of a language's own letters, as `äöüß` is, of an alphabet in its
/// order, or of letters in both cases. It takes this many letters to tell.
const FEWEST_OWN_LETTERS: usize = 3;
const FEWEST_IN_ORDER: usize = 5;
const FEWEST_IN_BOTH_CASES: usize = 4;

/// A run of letters in one script.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub(super) script: usize,
    pub(super) len: usize,
    pub(super) is_ascii: bool,
    pub(super) last: Glyph,
    pub(super) costs: Lanes,
}

impl Run {
    pub(super) const EMPTY: Self =
        Self { script: 0, len: 0, is_ascii: false, last: Glyph::SPACE, costs: [0; WIDE] };

    /// Becomes the run that opens `text`, whose first character is a letter of `script`. Only Latin
    /// has a meaning in the lanes past [`NARROW`].
    #[inline]
    pub(super) fn read(&mut self, text: &[char], script: usize) {
        let text = &text[..text.len().min(LONGEST_RUN)];
        self.script = script;
        match script {
            LATIN => with_wide_vectors(
                #[inline(always)]
                || self.read_alphabetic::<WIDE>(text),
            ),
            CJK => self.read_cjk(text),
            _ => with_wide_vectors(
                #[inline(always)]
                || self.read_alphabetic::<NARROW>(text),
            ),
        }
    }

    #[inline(always)]
    fn read_alphabetic<const N: usize>(&mut self, text: &[char]) {
        let script = if N == WIDE { LATIN } else { self.script };
        let table = &SCRIPTS[script];
        let mut sums = array::from_fn(|lane| table.unused[lane]);
        let (mut previous, mut key) = (EDGE, Key::new(script));
        // `capitals` has a bit for each letter, after a leading one that counts them.
        let (mut len, mut capitals, mut all_bits, mut marks) = (0, 1_u64, 0, 0);
        while let Some(&char) = text.get(len) {
            let glyph = Glyph::of(char);
            if glyph.is_letter_of(script) {
                sums = add(sums, table.pair(previous, glyph.number()));
                previous = glyph.number();
                key = key.then(previous);
                capitals = capitals * 2 + u64::from(glyph.is_capital());
            } else if glyph.class == table.marks || is_stress(char, script) {
                let is_on_letter = marks > 0 && Glyph::of(text[len - 1]).is_letter_of(script);
                marks +=
                    if is_on_letter { PRICES.mark_on_another_letter } else { PRICES.first_mark };
            } else {
                break;
            }
            all_bits |= u32::from(char);
            len += 1;
        }
        let letters = capitals.ilog2();
        let shape = PRICES.outside_lexicon + marks + cases(capitals - (1 << letters), letters);
        let sums: [i16; N] = add(sums, table.pair(previous, EDGE));
        self.len = len;
        self.is_ascii = all_bits < 0x80;
        self.last = Glyph::letter(script, capitals % 2 == 1);
        let costs = &mut self.costs[..N];
        costs.iter_mut().zip(sums).for_each(|(cost, sum)| *cost = sum + shape as i16);
        if !self.is_ascii {
            if script == LATIN || letters <= LONGEST_IN_LEXICON {
                key.discount(table.first, costs);
            }
            or_as_alphabet(&text[..len], 1, &mut costs[..table.languages]);
            if len >= FEWEST_IN_BOTH_CASES && capitals.count_ones() as usize == len / 2 + 1 {
                or_as_both_cases(&text[..len], &mut costs[..table.languages]);
            }
            if script == LATIN && marks == 0 && len >= FEWEST_OWN_LETTERS {
                or_as_list(&text[..len], &mut self.costs);
            }
        }
    }

    #[inline(never)]
    fn read_cjk(&mut self, text: &[char]) {
        let is_half_width = |char| matches!(char, 'ｦ'..='ﾟ');
        let mut first = cjk_character(text[0]).map(i16::from);
        if is_half_width(text[0]) && text.get(1).copied().is_some_and(is_half_width) {
            first[JAPANESE] = first[JAPANESE].min(PRICES.first_half_width_kana as i16);
        }
        let mut sums = first.map(|cost| cost + PRICES.cjk_run_end as i16);
        let mut len = 1;
        while let [before, char, ..] = text[len - 1..]
            && Glyph::of(char).is_letter_of(CJK)
        {
            let mut costs = cjk_character(char).map(i16::from);
            let pair = Key::new(CJK).then((before as usize) << 16 ^ char as usize);
            pair.discount(SCRIPTS[CJK].first, &mut costs);
            if is_half_width(char) && is_half_width(before) {
                costs[JAPANESE] = costs[JAPANESE].min(PRICES.next_half_width_kana as i16);
            }
            sums = array::from_fn(|lane| sums[lane] + costs[lane] + PRICES.outside_lexicon as i16);
            len += 1;
        }
        if !('㐀'..'ｦ').contains(&text[0]) {
            // In full width, small and voiced kana lie between the plain ones.
            or_as_alphabet(&text[..len], if is_half_width(text[0]) { 1 } else { 2 }, &mut sums);
        }
        self.costs[..NARROW].fill(CLOSED);
        self.costs[..sums.len()].copy_from_slice(&sums);
        (self.len, self.is_ascii, self.last) = (len, false, Glyph::letter(CJK, false));
    }
}

/// By value, so that the sums stay in vector registers.
#[inline(always)]
fn add<const N: usize>(mut sums: [i16; N], costs: &[u8; N]) -> [i16; N] {
    for lane in 0..N {
        sums[lane] += i16::from(costs[lane]);
    }
    sums
}

/// The acute accent is a letter to Vietnamese, and marks the stress in Cyrillic and Greek.
fn is_stress(char: char, script: usize) -> bool {
    char == '\u{301}' && script <= GREEK
}

/// The cost of a word's cases. Each capital has a bit set, and the last letter has the lowest.
#[inline]
fn cases(capitals: u64, letters: u32) -> Cost {
    let first = 1 << (letters - 1);
    let start = if capitals >= first { PRICES.first_capital } else { 0 };
    if capitals & !first == 0 {
        return start;
    }
    let (after_one, after_two) = (capitals >> 1, capitals >> 1 & capitals >> 2);
    let count = |bits: u64| bits.count_ones() as Cost;
    start
        + PRICES.capital_after_lower * count(capitals & !after_one & !first)
        + PRICES.second_capital * count(capitals & after_one & !after_two)
        + PRICES.lower_after_capitals * count(!capitals & after_two)
}

/// Lowers the costs to that of a stretch of the alphabet, if nearly every letter's code is at most
/// `step` past the last one's.
#[inline]
fn or_as_alphabet(letters: &[char], step: u32, costs: &mut [i16]) {
    let is_leap = |pair: &&[char]| (pair[1] as u32).wrapping_sub(pair[0] as u32 + 1) >= step;
    if letters.len() >= FEWEST_IN_ORDER
        && letters.windows(2).filter(is_leap).nth(letters.len() / 6).is_none()
    {
        let listed =
            (PRICES.list_of_letters + PRICES.letter_in_order * letters.len() as Cost) as i16;
        costs.iter_mut().for_each(|cost| *cost = listed.min(*cost));
    }
}

/// Lowers the costs to that of a list, if each letter stands beside itself in the other case.
#[inline(never)]
fn or_as_both_cases(letters: &[char], costs: &mut [i16]) {
    let is_pair = |pair: &[char; 2]| {
        let [one, other] = pair.map(Glyph::of);
        one.number() == other.number() && one.class != other.class
    };
    let (pairs, _) = letters.as_chunks();
    if pairs.iter().all(is_pair) {
        let listed = PRICES.list_of_letters + PRICES.letter_in_both_cases * pairs.len() as Cost;
        costs.iter_mut().for_each(|cost| *cost = (listed as i16).min(*cost));
    }
}

/// Lowers each language's cost to that of a list of its Latin letters. A list holds none twice, and
/// has one case after the other, either for all its letters or for each.
#[inline(never)]
fn or_as_list(letters: &[char], costs: &mut Lanes) {
    let own = || letters.iter().filter(|letter| !letter.is_ascii());
    let glyphs = || own().map(|&letter| Glyph::of(letter));
    let neighbours = || glyphs().zip(glyphs().skip(1));
    let is_list = own().count() >= FEWEST_OWN_LETTERS.max(letters.len() / 3)
        && !(1..letters.len()).any(|at| letters[..at].contains(&letters[at]))
        && (neighbours().filter(|(one, next)| one.class != next.class).nth(1).is_none()
            || neighbours().step_by(2).all(|(one, next)| one.number() == next.number()));
    if is_list {
        let listed = letters.iter().fold([PRICES.list_of_letters as i16; WIDE], |sums, &letter| {
            add(sums, SCRIPTS[LATIN].listed(Glyph::of(letter).number()))
        });
        let unused = &SCRIPTS[LATIN].unused;
        let is_variant =
            |pair: &&[char]| vowel(pair[0]).is_some_and(|it| vowel(pair[1]) == Some(it));
        let variants = letters.windows(2).filter(is_variant).count() as Cost;
        let of_any = PRICES.list_of_letters
            + PRICES.letter_in_any_list * (letters.len() as Cost - variants)
            + PRICES.letter_with_another_accent * variants;
        *costs =
            array::from_fn(|lane| costs[lane].min(listed[lane].min(of_any as i16) + unused[lane]));
    }
}

/// The vowel under the accent, for the letters of Latin-1.
fn vowel(letter: char) -> Option<char> {
    match u8::try_from(letter).ok()? | 0x20 {
        0xE0..=0xE5 => Some('a'),
        0xE8..=0xEB => Some('e'),
        0xEC..=0xEF => Some('i'),
        0xF2..=0xF6 | 0xF8 => Some('o'),
        0xF9..=0xFC => Some('u'),
        _ => None,
    }
}
