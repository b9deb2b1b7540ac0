//! The cost of a run of letters in each language of their script.

use std::array;

use super::glyph::Glyph;
use super::lexicon::Key;
use super::script::{CJK, CLOSED, EDGE, GREEK, LATIN, Lanes, NARROW, WIDE, cjk_character};
use super::tables::SCRIPTS;
use super::{Cost, nats};

/// A longer run is cut, so that its cost fits a lane.
const LONGEST_RUN: usize = 64;
/// The lexicon holds no ASCII word and, outside the Latin script, no longer one than this.
const LONGEST_IN_LEXICON: usize = 6;

/// About half of all words and CJK pairs are in the lexicon, which leaves half for the rest.
const OUTSIDE_LEXICON: Cost = nats(0.7);
/// A run of CJK characters is about five long.
const CJK_END: Cost = nats(1.5);
/// Half-width katakana are rare, but once they start the next is one of 58.
const NEXT_HALF_WIDTH: Cost = nats(4.0);
const JAPANESE: usize = 0;

/// Words are mostly in lower case, capitalised, or all in capitals; `aB` and `ABc` are what swapped
/// code pages look like.
const FIRST_CAPITAL: Cost = nats(0.7);
const SECOND_CAPITAL: Cost = nats(2.0);
const CAPITAL_AFTER_LOWER: Cost = nats(6.0);
const LOWER_AFTER_CAPITALS: Cost = nats(4.5);
/// The cost of a letter's case, by a bit for it and for each of the two before it, set for capitals.
const CASES: [Cost; 8] =
    [0, CAPITAL_AFTER_LOWER, 0, SECOND_CAPITAL, 0, CAPITAL_AFTER_LOWER, LOWER_AFTER_CAPITALS, 0];

/// A vowel point or loose accent. A word that has one is likely to have one on every letter.
const FIRST_MARK: Cost = nats(4.5);
const MARK_ON_ANOTHER_LETTER: Cost = nats(3.0);

/// A run may be no word but a list: of a language's own letters, as `äöüß` is, or of an alphabet in
/// its order.
const LIST: Cost = nats(8.0);
const FEWEST_OWN_LETTERS: usize = 3;
const FEWEST_IN_ORDER: usize = 5;
const LETTER_IN_ORDER: Cost = nats(1.5);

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
    /// The run that opens `text`, whose first character is a letter of `script`.
    #[inline]
    pub(super) fn opening(text: &[char], script: usize) -> Self {
        let text = &text[..text.len().min(LONGEST_RUN)];
        match script {
            LATIN => alphabetic::<WIDE>(LATIN, text),
            CJK => cjk(text),
            _ => alphabetic::<NARROW>(script, text),
        }
    }
}

#[inline]
fn alphabetic<const N: usize>(script: usize, text: &[char]) -> Run {
    let table = &SCRIPTS[script];
    let mut sums = [0; N];
    let (mut len, mut marks, mut non_ascii, mut in_order) = (0, 0, 0, 0);
    let (mut last, mut key, mut capitals) = (Glyph::SPACE, Key::new(script), 0);
    let mut shape = OUTSIDE_LEXICON;
    for &char in text {
        let glyph = Glyph::of(char);
        if glyph.is_letter_of(script) {
            sums = add(sums, table.pair(last.number(), glyph.number()));
            key = key.then(glyph.number());
            capitals = capitals << 1 | u64::from(glyph.is_capital());
            shape += CASES[capitals as usize % CASES.len()];
            in_order += usize::from(glyph.number() == last.number() + 1);
            last = glyph;
        } else if glyph.class == table.marks || (script <= GREEK && char == '\u{301}') {
            let is_on_letter = Glyph::of(text[len - 1]).is_letter_of(script);
            shape += if marks > 0 && is_on_letter { MARK_ON_ANOTHER_LETTER } else { FIRST_MARK };
            marks += 1;
        } else {
            break;
        }
        non_ascii += usize::from(!char.is_ascii());
        len += 1;
    }
    let letters = len - marks;
    if capitals >> (letters - 1) == 1 {
        shape += FIRST_CAPITAL - CAPITAL_AFTER_LOWER;
    }
    let mut sums = add(sums, table.pair(last.number(), EDGE)).map(|sum| sum + shape as i16);
    if non_ascii > 0 {
        if script == LATIN || letters <= LONGEST_IN_LEXICON {
            key.discount(table.first, &mut sums);
        }
        or_as_alphabet(letters, in_order, &mut sums);
        if script == LATIN && marks == 0 && non_ascii >= FEWEST_OWN_LETTERS.max(len / 3) {
            or_as_list(&text[..len], &mut sums);
        }
    }
    let mut costs = [CLOSED; WIDE];
    costs[..N].copy_from_slice(&array::from_fn::<_, N, _>(|lane| sums[lane] + table.unused[lane]));
    Run { script, len, is_ascii: non_ascii == 0, last, costs }
}

/// Lowers the costs to that of a stretch of the alphabet, if nearly all letters follow in its order.
#[inline]
fn or_as_alphabet<const N: usize>(letters: usize, in_order: usize, costs: &mut [i16; N]) {
    if letters >= FEWEST_IN_ORDER && in_order + 1 + letters / 6 >= letters {
        let listed = (LIST + LETTER_IN_ORDER * letters as Cost) as i16;
        *costs = costs.map(|cost| cost.min(listed));
    }
}

/// Lowers each language's cost to that of a list of its Latin letters. A list holds none twice, and
/// has one case after the other, either for all its letters or for each.
fn or_as_list<const N: usize>(letters: &[char], costs: &mut [i16; N]) {
    let own =
        || letters.iter().filter(|letter| !letter.is_ascii()).map(|&letter| Glyph::of(letter));
    let neighbours = || own().zip(own().skip(1));
    let is_tidy = neighbours().filter(|(one, next)| one.class != next.class).nth(1).is_none()
        || neighbours().step_by(2).all(|(one, next)| one.number() == next.number());
    if !is_tidy || (1..letters.len()).any(|at| letters[..at].contains(&letters[at])) {
        return;
    }
    let listed = letters.iter().fold([LIST as i16; N], |sums, &letter| {
        add(sums, SCRIPTS[LATIN].listed(Glyph::of(letter).number()))
    });
    *costs = array::from_fn(|lane| costs[lane].min(listed[lane]));
}

/// By value, so that the sums stay in vector registers.
#[inline(always)]
fn add<const N: usize>(mut sums: [i16; N], costs: &[u8; N]) -> [i16; N] {
    for lane in 0..N {
        sums[lane] += i16::from(costs[lane]);
    }
    sums
}

#[inline]
fn cjk(text: &[char]) -> Run {
    let is_half_width = |char| matches!(char, 'ｦ'..='ﾟ');
    let mut sums = cjk_character(text[0]).map(i16::from);
    let (mut len, mut in_order) = (1, 0);
    for (&before, &char) in text.iter().zip(&text[1..]) {
        if !Glyph::of(char).is_letter_of(CJK) {
            break;
        }
        let mut costs = cjk_character(char).map(i16::from);
        let pair = Key::new(CJK).then((before as usize) << 16 ^ char as usize);
        pair.discount(SCRIPTS[CJK].first, &mut costs);
        if is_half_width(char) && is_half_width(before) {
            costs[JAPANESE] = costs[JAPANESE].min(NEXT_HALF_WIDTH as i16);
        }
        sums = array::from_fn(|lane| sums[lane] + costs[lane]);
        // Small and voiced kana lie between the plain ones.
        let step = u32::from(char).wrapping_sub(before.into());
        in_order += usize::from(step == 1 || (step == 2 && char <= 'ヶ'));
        len += 1;
    }
    let shape = CJK_END + OUTSIDE_LEXICON * (len as Cost - 1);
    let mut sums = sums.map(|sum| sum + shape as i16);
    if !('㐀'..'ｦ').contains(&text[0]) {
        or_as_alphabet(len, in_order, &mut sums);
    }
    let mut costs = [CLOSED; WIDE];
    costs[..4].copy_from_slice(&sums);
    Run { script: CJK, len, is_ascii: false, last: Glyph::symbol(2 * CJK as u8, 0), costs }
}
