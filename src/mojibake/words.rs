//! The words of a passage. Only those that are not plain ASCII count.

use std::ops::Range;

use super::code_pages::PageSet;
use super::losses;
use super::recode::is_trail;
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

fn end_of(bytes: &[u8], mut at: usize) -> usize {
    // Text without spaces makes long words.
    const TOP_BITS: u64 = u64::from_ne_bytes([0x80; 8]);
    while bytes[at..].first_chunk().is_some_and(|&it| !u64::from_ne_bytes(it) & TOP_BITS == 0) {
        at += 8;
    }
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

/// The part of a word that is weighed in passing: `chars` characters from the one at `at`. In an
/// alphabet, where the start of a word tells much, they start earlier and are twice as many.
pub(super) fn part_around(bytes: &[u8], at: usize, chars: usize) -> Range<usize> {
    let is_unspaced = matches!(
        bytes[at.saturating_sub(3)..],
        [0xE3..=0xED, 0x80..0xC0, 0x80..0xC0, 0xE3..=0xED, ..]
    );
    let (mut start, mut room) = (at, if is_unspaced { 0 } else { chars - 2 });
    while room > 0 && start > 0 && in_word(bytes[start - 1]) {
        start -= 1;
        room -= usize::from(!is_trail(bytes[start]));
    }
    let after = |mut end: usize| {
        for _ in 0..chars {
            match bytes.get(end) {
                Some(0xF0..) => end += 4,
                Some(0xE0..) => end += 3,
                Some(0x80..) => end += 2,
                Some(&byte) if in_word(byte) => end += 1,
                _ => break,
            }
        }
        end
    };
    let end = after(start);
    start..if end - start > 2 * chars { end } else { after(end) }
}
