//! Samples from all over the input, which show what the opening cannot.
//!
//! They are taken at fixed offsets, ever further apart, so a stream of any length has only a few
//! hundred. Each stands for the text up to the next.

use std::ops::Range;

use super::word::Word;
use super::words::{Words, in_word};
use crate::chunk::{Carry, Chunk, distance};

/// The length of a sample, and the least distance between two.
const LENGTH: usize = 256;
/// The distance grows by one byte for this many of the offset.
const BYTES_FOR_A_STEP: u64 = 10;
/// Room for the samples of a page of common size.
const ROOM: usize = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Samples {
    /// In wide text, even bytes that look like ASCII are of interest.
    is_wide: bool,
    carry: Carry,
    /// Where the next sample starts.
    next: u64,
    bytes: Vec<u8>,
    entries: Vec<SampleEntry>,
}

#[derive(Clone, Debug)]
struct SampleEntry {
    range: Range<usize>,
    stride: u64,
    /// How many of its bytes are within the opening.
    known: usize,
    has_nul: bool,
}

/// A stretch of the input that is wide, or has a NUL, or a non-ASCII byte after the opening.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample<'a> {
    /// They start at a multiple of four, so wide text is aligned.
    pub(super) bytes: &'a [u8],
    entry: &'a SampleEntry,
}

impl Samples {
    pub(super) fn new(is_wide: bool) -> Self {
        Self { is_wide, ..Self::default() }
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = Sample<'_>> + Clone {
        self.entries.iter().map(|entry| Sample { bytes: &self.bytes[entry.range.clone()], entry })
    }

    /// The words before `opening_end` are known already. It is `None` until the input gets there.
    pub(super) fn feed(&mut self, input: &[u8], last: bool, opening_end: Option<u64>) {
        let Self { is_wide, carry, next, bytes, entries } = self;
        carry.feed(input, last, |chunk| {
            loop {
                let start = distance(chunk.offset, *next, chunk.bytes.len());
                let Chunk { bytes: sample, offset, last } = chunk.skip(start).take(LENGTH);
                if sample.is_empty() || (sample.len() < LENGTH && !last) {
                    return start;
                }
                let stride = (LENGTH as u64 + offset / BYTES_FOR_A_STEP) / 4 * 4;
                let known = distance(offset, opening_end.unwrap_or(u64::MAX), sample.len());
                let has_nul = sample.iter().fold(u8::MAX, |least, &byte| least.min(byte)) == 0;
                if *is_wide || has_nul || !sample[known..].is_ascii() {
                    if entries.is_empty() {
                        entries.reserve(ROOM);
                        bytes.reserve(ROOM * LENGTH);
                    }
                    let range = bytes.len()..bytes.len() + sample.len();
                    entries.push(SampleEntry { range, stride, known, has_nul });
                    bytes.extend_from_slice(sample);
                }
                *next = offset.saturating_add(stride);
            }
        });
    }
}

impl<'a> Sample<'a> {
    /// How many bytes of the input each of its bytes stands for.
    pub(super) fn scale(self) -> f64 {
        self.entry.stride as f64 / LENGTH as f64
    }

    pub(super) fn has_nul(self) -> bool {
        self.entry.has_nul
    }

    /// What is not known from the opening. It may start and end within a character.
    pub(super) fn fresh(self) -> &'a [u8] {
        &self.bytes[self.entry.known..]
    }

    /// The words of what is [fresh](Self::fresh), from about `index` on.
    pub(super) fn words_from(self, index: usize) -> impl Iterator<Item = Word> + 'a {
        // Only after a byte that ends a word is it known where characters start.
        let bytes = self.fresh();
        let ends_word = |&byte: &u8| !in_word(byte);
        let earlier = bytes[..index].iter().rposition(ends_word);
        let start = earlier.or_else(|| bytes.iter().position(ends_word)).unwrap_or(bytes.len());
        let last = self.bytes.len() < LENGTH;
        Words::of(Chunk { bytes: &bytes[start..], offset: 0, last }).map(Word::new)
    }
}
