//! The words of a passage. Only those that are not plain ASCII count.

use std::ops::Range;

use super::code_pages::PageSet;
use super::losses;
use crate::chunk::ascii_len;

/// Letters, digits and all that can be a trail byte; and `?`, which may stand for a lost one.
pub(super) fn in_word(byte: u8) -> bool {
    (byte >= b'?') | byte.is_ascii_digit()
}

/// The word around the byte at `at`, which reaches back no further than `floor`.
pub(super) fn around(bytes: &[u8], floor: usize, at: usize) -> Range<usize> {
    let before = bytes[floor..at].iter().rev().take_while(|&&byte| in_word(byte)).count();
    at - before..end_of(bytes, at)
}

fn end_of(bytes: &[u8], at: usize) -> usize {
    at + bytes[at..].iter().take_while(|&&byte| in_word(byte)).count()
}

/// The first word at or after `from`.
pub(super) fn next(bytes: &[u8], from: usize) -> Option<Range<usize>> {
    let at = from + ascii_len(&bytes[from..]);
    (at < bytes.len()).then(|| around(bytes, from, at))
}

pub(super) fn all(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    std::iter::successors(next(bytes, 0), |word| next(bytes, word.end))
}

/// `word`, carried on over each space or quote that may stand for a byte of UTF-8 misread through
/// one of `pages`.
pub(super) fn rejoined(text: &str, mut word: Range<usize>, pages: PageSet) -> Range<usize> {
    while let Some(length) = losses::stand_in_between(&text[word.clone()], &text[word.end..], pages)
    {
        word.end = end_of(text.as_bytes(), word.end + length);
    }
    word
}

/// [`in_word`] for a character.
pub(super) fn has(char: char) -> bool {
    u8::try_from(char).is_err() || in_word(char as u8)
}
