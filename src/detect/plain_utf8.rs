//! Whether a single word is UTF-8 beyond doubt.

use super::reading::FAIR_PERCENT;
use super::word::Word;
use crate::model::{Cost, UNDECODABLE, cost_of, nats};
use crate::prices::PRICES;

/// The most that an accent adds to the cost of a word that is valid UTF-8 by no chance.
const RARE_ACCENT: Cost = nats(9.0);
/// Chance seldom makes this many different characters from one block of Unicode.
const FROM_ONE_BLOCK: usize = 4;

/// What the model alone asks for `word` as UTF-8, if it is valid and makes sense so. Legacy words are
/// often valid by chance, but they then make a stray Greek letter, Braille, or a jumble of scripts.
pub(super) fn cost_as_plain_utf8(word: &Word) -> Option<Cost> {
    word.utf8_sequences.filter(|&sequences| sequences > 0)?;
    match *word.bytes() {
        // Words of three letters in Thai, and in IBM866, which has its small letters there.
        [0xE0 | 0xE1, _, _] | [0xE2 | 0xE3, 0xA0..=0xBF, 0xA0..=0xBF] => return None,
        [0xE4..=0xEF, 0xA0..=0xAF, 0xA0..=0xAF] => return None,
        // Two characters from far apart.
        [first @ 0xC0..0xE0, _, second @ 0xC0..0xE0, _] if first.abs_diff(second) > 2 => {
            return None;
        }
        _ => {}
    }
    let text = word.aligned_as_utf8().utf8_chunks().next()?.valid();
    let (cost, fair) = (cost_of(text.chars()), word.unknown_cost * FAIR_PERCENT / 100);
    // The model knows neither every script nor every emoji.
    let is_coherent = || {
        let mut codes = Vec::from_iter(text.chars().filter(|char| !char.is_ascii()).map(u32::from));
        codes.sort_unstable();
        codes.dedup();
        let blocks = Vec::from_iter(codes.chunk_by(|one, next| one >> 7 == next >> 7));
        matches!(blocks[..], [block] if block.len() >= FROM_ONE_BLOCK)
            || codes.iter().any(|code| code >> 12 == 0x1F)
    };
    let is_rare_in_ascii =
        || oddity_beyond_ascii(text, cost, RARE_ACCENT).is_some_and(|it| it <= 0);
    (cost <= fair || is_coherent() || is_rare_in_ascii()).then_some(cost)
}

/// Whether `word` is mostly ASCII letters, and has only Latin ones and punctuation besides.
pub(super) fn is_latin_word(word: &str) -> bool {
    let others = || word.chars().filter(|char| !char.is_ascii());
    others().all(|char| matches!(char, '\u{A0}'..='\u{24F}' | '\u{1E00}'..='\u{1EFF}' | '\u{2010}'..='\u{2122}'))
        && !word.contains(UNDECODABLE)
        && word.bytes().filter(u8::is_ascii_alphabetic).count() >= others().count()
}

/// How odd a word that has this `cost` is, apart from its ASCII letters. That a name or a compound is
/// rare says nothing of its encoding, nor does a Latin word that touches ideographs. An accent may
/// add its `allowance`.
pub(super) fn oddity_beyond_ascii(word: &str, cost: Cost, allowance: Cost) -> Option<Cost> {
    let others = || word.chars().filter(|char| !char.is_ascii());
    let count = others().count() as Cost;
    if is_latin_word(word) {
        let bare = word.chars().map(|char| if char.is_ascii() { char } else { 'e' });
        return Some(cost - cost_of(bare) - count * allowance);
    }
    let is_unspaced =
        count > 1 && others().all(|char| char >= '\u{3000}') && !word.contains(UNDECODABLE);
    let fair = (PRICES.unknown_word + 2 * count * PRICES.unknown_high_byte) * FAIR_PERCENT / 100;
    (is_unspaced && word.bytes().any(|byte| byte.is_ascii())).then(|| cost_of(others()) - fair)
}

pub(super) fn is_plain_utf8(word: &Word) -> bool {
    cost_as_plain_utf8(word).is_some()
}
