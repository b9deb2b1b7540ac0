//! A script's letter-pair costs, for all its languages at once.

use super::Language;
use super::glyph::PAGE;
use super::tables::{CJK_INDEX, CJK_ROWS};

pub(super) const LATIN: usize = 0;
pub(super) const GREEK: usize = 2;
pub(super) const CJK: usize = 6;

/// A cost for each language of a script. Latin has the most languages.
pub(super) type Lanes = [i16; WIDE];
pub(super) const WIDE: usize = 48;
/// Enough lanes for any other script.
pub(super) const NARROW: usize = 16;
/// The cost in a lane that cannot be taken. It leaves room to add a run's cost.
pub(super) const CLOSED: i16 = 16_000;

/// The letter number that stands for the start or end of a word.
pub(super) const EDGE: usize = 0;

pub(super) struct Script {
    /// The language in lane 0. The others follow it in the order of the enum.
    pub(super) first: Language,
    pub(super) languages: usize,
    /// [`CLOSED`] in each lane past the script's languages, and else nothing.
    pub(super) unused: Lanes,
    /// The class of the accents or vowel points that its letters take.
    pub(super) marks: u8,
    pub(super) letters: usize,
    /// For each pair of letters, the 16-bit number of a row. One more line follows, for lists.
    pub(super) index: &'static [u8],
    /// Rows of one byte for each language.
    pub(super) rows: &'static [u8],
}

impl Script {
    /// The cost of `second` after `first`. Lanes past the script's languages mean nothing.
    #[inline]
    pub(super) fn pair<const N: usize>(&self, first: usize, second: usize) -> &[u8; N] {
        let row = u16::from_le_bytes(self.index.as_chunks().0[first * self.letters + second]);
        let start = usize::from(row) * self.languages;
        self.rows[start..start + N].first_chunk().unwrap_or(const { &[u8::MAX; N] })
    }

    /// The cost of `letter` in a list of each language's letters.
    pub(super) fn listed<const N: usize>(&self, letter: usize) -> &[u8; N] {
        self.pair(self.letters, letter)
    }
}

/// The value of [`Script::unused`] for so many languages.
pub(super) const fn lanes_after(mut languages: usize) -> Lanes {
    let mut lanes = [CLOSED; WIDE];
    while languages > 0 {
        languages -= 1;
        lanes[languages] = 0;
    }
    lanes
}

/// The cost of a CJK character by itself, in each of the four languages.
#[inline]
pub(super) fn cjk_character(char: char) -> [u8; 4] {
    /// About 17 nats: a character outside the BMP is as rare as any.
    const RAREST: u8 = 136;
    CJK_INDEX.get(char as usize / PAGE).map_or([RAREST; 4], |&page| {
        CJK_ROWS.as_chunks().0[usize::from(page) * PAGE + char as usize % PAGE]
    })
}
