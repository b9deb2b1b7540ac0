//! A script's letter-pair costs, for all its languages at once.

use super::{Language, paged};

pub(super) const LATIN: usize = 0;
pub(super) const CJK: usize = 6;

/// A cost for each language of a script. Latin has the most languages.
pub(super) type Lanes = [i16; WIDE];
pub(super) const WIDE: usize = 40;
/// Enough lanes for any other script.
pub(super) const NARROW: usize = 8;

/// The letter number that stands for the start or end of a word.
pub(super) const EDGE: usize = 0;

pub(super) struct Script {
    /// The language in lane 0. The others follow it in the order of the enum.
    pub(super) first: Language,
    pub(super) languages: usize,
    pub(super) letters: usize,
    /// For each pair of letters, the 16-bit number of a row.
    pub(super) index: &'static [u8],
    /// Rows of one byte for each language.
    pub(super) rows: &'static [u8],
}

impl Script {
    /// The cost of `second` after `first`. Lanes past the script's languages mean nothing.
    pub(super) fn pair<const N: usize>(&self, first: usize, second: usize) -> &[u8; N] {
        let row = u16::from_le_bytes(self.index.as_chunks().0[first * self.letters + second]);
        self.rows[usize::from(row) * self.languages..]
            .first_chunk()
            .unwrap_or(const { &[u8::MAX; N] })
    }

    /// The cost of a CJK character by itself.
    pub(super) fn character(&self, char: char) -> [u8; 4] {
        /// About 17 nats: a character outside the BMP is as rare as any.
        const RAREST: u8 = 136;
        paged(self.rows, char).copied().unwrap_or([RAREST; 4])
    }
}
