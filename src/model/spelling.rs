//! The cost of a word: its runs of letters in each language, and what joins them.

use super::glyph::{Glyph, Kind};
use super::lexicon::Key;
use super::script::{CJK, EDGE, LATIN, Lanes, NARROW, WIDE};
use super::tables::SCRIPTS;
use super::{Cost, nats};

/// A longer run is cut, so that its cost fits a lane.
const LONGEST_RUN: usize = 64;
/// The lexicon holds no ASCII word and, outside the Latin script, no longer one than this.
const LONGEST_LISTED: usize = 6;

/// About half of all words and CJK pairs are in the lexicon, which leaves half for the rest.
const UNLISTED: Cost = nats(0.7);
/// A run of CJK characters is about five long.
const CJK_END: Cost = nats(1.5);
/// Half-width katakana are rare, but once they start the next is one of 58.
const NEXT_HALF_WIDTH: Cost = nats(4.0);
/// ASCII letters may take whichever language suits them, which would make it pay to split a word
/// at a symbol. This evens that out.
const ASCII_RUN: Cost = nats(1.5);
/// The cost of a letter's case, by the case of the two before it. Words are mostly in lower case,
/// capitalised, or all in capitals; `aB` and `ABc` are what swapped code pages look like.
const FIRST_CAPITAL: Cost = nats(0.7);
const SECOND_CAPITAL: Cost = nats(2.0);
const CAPITAL_AFTER_LOWER: Cost = nats(6.0);
const LOWER_AFTER_CAPITALS: Cost = nats(4.5);
/// A vowel point or loose accent on a letter of its script, and on anything else.
const MARK: Cost = nats(4.5);
const STRAY_MARK: Cost = nats(15.0);
/// A letter of an unknown script: one of about 60 after another from its block, else one of all.
const OTHER_LETTER: Cost = nats(4.5);
const FIRST_OTHER_LETTER: Cost = nats(13.0);
/// Two alphabets in one word are a typing slip at best.
const MIXED_ALPHABETS: Cost = nats(8.0);
/// CJK text and Thai take in Latin words without spaces, but mostly names, which have capitals.
const CAPITAL_BESIDE_UNSPACED: Cost = nats(2.5);
const LOWER_BESIDE_UNSPACED: Cost = nats(4.5);
/// A symbol on the side of a letter where it does not belong, as in `by³a`.
const MISPLACED_SYMBOL: Cost = nats(4.0);
/// A symbol just where it belongs: `m²`, `20°`, `5€`.
const UNIT_SYMBOL: Cost = nats(3.0);
/// Rules and ornaments repeat a symbol, or draw on one block such as box drawing.
const REPEATED_SYMBOL: Cost = nats(1.5);
const RELATED_SYMBOL: Cost = nats(5.0);
/// Costs from here up are for control codes and private use, which repeating does not excuse.
const INEXCUSABLE: Cost = nats(15.0);

const THAI: usize = 5;
const JAPANESE: usize = 0;

/// A run of letters in one script, with a non-ASCII letter among them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub(super) script: usize,
    pub(super) len: usize,
    pub(super) costs: Lanes,
}

/// Passes on each run that tells of the language, and returns the cost of all else in `text`.
pub(super) fn spell(text: &[char], mut on_run: impl FnMut(&Run)) -> Cost {
    let mut cost = 0;
    let mut before = None;
    let mut rest = text;
    while let Some(&char) = rest.first() {
        let glyph = Glyph::of(char);
        cost += before.map_or(0, |before| joint(Glyph::of(before), glyph));
        let mut len = 1;
        match glyph.kind() {
            Kind::Letter(script) => {
                let letters = &rest[..rest.len().min(LONGEST_RUN)];
                let (run, shape) = match script {
                    LATIN => alphabetic_run::<WIDE>(script, letters),
                    CJK => cjk_run(letters),
                    _ => alphabetic_run::<NARROW>(script, letters),
                };
                len = run.len;
                cost += shape;
                if letters[..len].iter().all(char::is_ascii) {
                    // Any page can hold an ASCII word, so it has its best cost and tells nothing.
                    cost += ASCII_RUN + Cost::from(run.costs.into_iter().fold(i16::MAX, i16::min));
                } else {
                    on_run(&run);
                }
            }
            Kind::OtherLetter if before.is_some_and(|before| are_near(before, char)) => {
                cost += OTHER_LETTER
            }
            Kind::OtherLetter => cost += FIRST_OTHER_LETTER,
            Kind::Mark(_) => cost += STRAY_MARK,
            // An apostrophe seldom starts a word, outside English. In Greek it is a misread `Ά`.
            Kind::Symbol(price)
                if before.is_none()
                    && matches!(rest, ['’' | '”' | '´', '\u{80}'..=char::MAX, ..]) =>
            {
                cost += price + 2 * MISPLACED_SYMBOL;
            }
            Kind::Symbol(price) => cost += symbol(price, before, char),
        }
        before = Some(rest[len - 1]);
        rest = &rest[len..];
    }
    cost
}

/// The run that opens `text`, and the cost of its capitals and marks.
fn alphabetic_run<const N: usize>(script: usize, text: &[char]) -> (Run, Cost) {
    let table = &SCRIPTS[script];
    let mut sums = [UNLISTED as i16; N];
    let (mut len, mut letters, mut capitals, mut shape) = (0, 0, 0, 0);
    let (mut previous, mut key) = (EDGE, Key::new(script));
    for &char in text {
        let glyph = Glyph::of(char);
        if glyph.is_letter_of(script) {
            sums = add(sums, table.pair(previous, glyph.number()));
            previous = glyph.number();
            key = key.then(previous);
            shape += case(glyph.is_capital(), capitals, letters);
            capitals = if glyph.is_capital() { capitals + 1 } else { 0 };
            letters += 1;
        } else if glyph.kind() == Kind::Mark(script) {
            shape += MARK;
        } else {
            break;
        }
        len += 1;
    }
    sums = add(sums, table.pair(previous, EDGE));
    let is_ascii = text[..len].iter().all(char::is_ascii);
    if !is_ascii && (script == LATIN || letters <= LONGEST_LISTED) {
        key.discount(&mut sums);
    }
    let mut costs = [0; WIDE];
    costs[..N].copy_from_slice(&sums);
    (Run { script, len, costs }, shape)
}

/// By value, so that the sums stay in vector registers.
#[inline(always)]
fn add<const N: usize>(mut sums: [i16; N], costs: &[u8; N]) -> [i16; N] {
    for lane in 0..N {
        sums[lane] += i16::from(costs[lane]);
    }
    sums
}

fn case(capital: bool, capitals_before: usize, letters_before: usize) -> Cost {
    match (capital, capitals_before) {
        (true, 0) if letters_before == 0 => FIRST_CAPITAL,
        (true, 0) => CAPITAL_AFTER_LOWER,
        (true, 1) => SECOND_CAPITAL,
        (false, 2..) => LOWER_AFTER_CAPITALS,
        _ => 0,
    }
}

fn cjk_run(text: &[char]) -> (Run, Cost) {
    let mut sums = [0; 4];
    let mut len = 0;
    for &char in text.iter().take_while(|&&char| Glyph::of(char).is_letter_of(CJK)) {
        let mut costs = SCRIPTS[CJK].character(char).map(i16::from);
        if let Some(&before) = text[..len].last() {
            Key::new(CJK).then(before as usize).then(char as usize).discount(&mut costs);
            if is_half_width(before) && is_half_width(char) {
                costs[JAPANESE] = costs[JAPANESE].min(NEXT_HALF_WIDTH as i16);
            }
        }
        for (sum, cost) in sums.iter_mut().zip(costs) {
            *sum += cost;
        }
        len += 1;
    }
    let mut costs = [0; WIDE];
    costs[..4].copy_from_slice(&sums);
    (Run { script: CJK, len, costs }, CJK_END + UNLISTED * (len as Cost - 1))
}

fn is_half_width(char: char) -> bool {
    matches!(char, 'ｦ'..='ﾟ')
}

/// The cost of two characters touching, where they are not of one run.
#[inline]
fn joint(first: Glyph, second: Glyph) -> Cost {
    let beside_unspaced = |latin: Glyph| {
        if latin.is_capital() { CAPITAL_BESIDE_UNSPACED } else { LOWER_BESIDE_UNSPACED }
    };
    match (first.kind(), second.kind()) {
        (one, other) if one == other => 0,
        (Kind::Letter(LATIN), Kind::Letter(CJK | THAI)) => beside_unspaced(first),
        (Kind::Letter(CJK | THAI), Kind::Letter(LATIN)) => beside_unspaced(second),
        (Kind::Letter(_) | Kind::OtherLetter, Kind::Letter(_) | Kind::OtherLetter) => {
            MIXED_ALPHABETS
        }
        (Kind::Letter(script), Kind::Symbol(_))
            if script != CJK && second.is_odd_after_letter() =>
        {
            MISPLACED_SYMBOL
        }
        (Kind::Symbol(_), Kind::Letter(script))
            if script != CJK && first.is_odd_before_letter() =>
        {
            MISPLACED_SYMBOL
        }
        _ => 0,
    }
}

fn symbol(price: Cost, before: Option<char>, char: char) -> Cost {
    match before {
        _ if price >= INEXCUSABLE => price,
        Some('m') if matches!(char, '²' | '³') => UNIT_SYMBOL,
        Some('0'..='9') if matches!(char, '°' | 'º' | 'ª' | '€' | '½' | '¼' | '¾' | '×') => {
            UNIT_SYMBOL
        }
        Some(before) if before == char => price.min(REPEATED_SYMBOL),
        Some(before) if char >= '\u{2100}' && are_near(before, char) => price.min(RELATED_SYMBOL),
        _ => price,
    }
}

/// Whether both are likely to be from one block of Unicode.
fn are_near(one: char, other: char) -> bool {
    u32::from(one).abs_diff(other.into()) < 256
}
