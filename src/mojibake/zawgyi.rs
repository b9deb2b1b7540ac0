//! Burmese in Zawgyi, a font that gives Unicode's codes other meanings and another order.

use std::ops::Range;

use memchr::memmem;

use super::words;

/// The first two bytes of the commonest Burmese letters.
const BLOCK: [u8; 2] = [0xE1, 0x80];

/// The words of `text` that are spelt in an order which only Zawgyi has.
pub(super) fn words_in(text: &str) -> impl Iterator<Item = Range<usize>> {
    let start = memmem::find(text.as_bytes(), &BLOCK);
    let first = start.map(|at| words::around(text.as_bytes(), 0, at));
    std::iter::successors(first, |word| words::next(text.as_bytes(), word.end))
        .filter(|word| is_zawgyi(&text[word.clone()]))
}

fn is_zawgyi(word: &str) -> bool {
    let is_burmese = |char| ('\u{1000}'..='\u{109F}').contains(&char);
    let is_consonant = |char| ('\u{1000}'..='\u{1021}').contains(&char);
    let mut window = [' '; 3];
    // A table of characters has its signs in any order, but in no longer word.
    word.chars().filter(|&char| is_consonant(char)).nth(1).is_some()
        && word.chars().chain([' ']).any(|char| {
            window = [window[1], window[2], char];
            match window {
                // Zawgyi stores the vowel E and the medial RA where they are drawn, before their consonant.
                [before, '\u{1031}' | '\u{103B}', after] => before == ' ' && is_burmese(after),
                // Its sign for a final consonant is Unicode's for stacking the next one.
                [before, '\u{1039}', after] => {
                    is_consonant(before)
                        && matches!(after, ' ' | '\u{1031}' | '\u{1037}' | '\u{1038}')
                }
                _ => false,
            }
        })
}
