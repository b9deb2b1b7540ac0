//! Cuts a passage into the parts that each have one encoding: words, mostly.

use std::ops::Range;

use super::pricing::{is_whole, pieces_of};
use crate::Encoding;
use crate::chunk::ascii_len;
use crate::codec::SingleByte;
use crate::detect::plain_utf8::{is_latin_word, is_plain_utf8};
use crate::detect::word::Word;
use crate::detect::words::in_word;

/// A word of the passage, or a part of one that is in UTF-8 or beside UTF-8.
pub(super) struct Part {
    pub(super) range: Range<usize>,
    pub(super) pieces: Vec<Word>,
    pub(super) is_utf8: bool,
}

/// The parts of `bytes` from `from` on, where the text is in the encoding `current`.
pub(super) fn parts(bytes: &[u8], from: usize, current: Encoding) -> impl Iterator<Item = Part> {
    let parts = words(bytes, from).flat_map(move |word| parts_of(bytes, word, current));
    parts.filter(move |part| part.range.end > from)
}

/// The words with a non-ASCII byte at or after `from`.
fn words(bytes: &[u8], from: usize) -> impl Iterator<Item = Range<usize>> {
    let next = move |from: usize| {
        let at = from + ascii_len(&bytes[from..]);
        let before =
            bytes[..at].iter().rev().take_while(|&&it| in_word(it) && it.is_ascii()).count();
        let after = bytes[at..].iter().take_while(|&&byte| in_word(byte)).count();
        (after > 0).then_some(at - before..at + after)
    };
    std::iter::successors(next(from), move |word| next(word.end))
}

/// Cuts a word that is not all UTF-8 around each stretch that plainly is.
fn parts_of(bytes: &[u8], word: Range<usize>, current: Encoding) -> Vec<Part> {
    /// So many bytes of the characters that take two.
    const LONG_STRETCH: usize = 12;
    let is_sound_legacy =
        || SingleByte::of(current).is_none() && is_whole(&bytes[word.clone()], current);
    let part = |range: Range<usize>| {
        let word = &bytes[range.clone()];
        Part { range, pieces: pieces_of(word), is_utf8: str::from_utf8(word).is_ok() }
    };
    let (mut parts, mut done, mut at) = (Vec::new(), word.start, word.start);
    let mut add = |range: Range<usize>| {
        parts.extend((!bytes[range.clone()].is_ascii()).then(|| part(range)));
    };
    for chunk in bytes[word.clone()].utf8_chunks() {
        let (text, valid) = (chunk.valid(), at..at + chunk.valid().len());
        at = valid.end + chunk.invalid().len();
        // A single character shows nothing.
        if text.len() <= 2 || valid == word {
            continue;
        }
        let high = non_ascii(text.as_bytes());
        let is_long =
            high >= LONG_STRETCH || text.chars().filter(|it| it.len_utf8() > 2).count() >= 3;
        // A long run of ideographs has a few valid bytes in a row somewhere. A Latin word has not.
        let is_latin =
            high > 0 && is_latin_word(text) && non_ascii(&bytes[word.clone()]) * 2 < word.len();
        let is_plain = || {
            let pieces = pieces_of(text.as_bytes());
            pieces.iter().filter(|piece| is_plain_utf8(piece)).count() * 2 > pieces.len()
        };
        if (is_long || is_latin) && !is_sound_legacy() && is_plain() {
            add(done..valid.start);
            add(valid.clone());
            done = valid.end;
        }
    }
    add(done..word.end);
    parts
}

pub(super) fn non_ascii(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| !byte.is_ascii()).count()
}
