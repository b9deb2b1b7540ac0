//! Common words, and pairs of CJK characters, with how much likelier each is than its letters say.
//!
//! The table has 2^14 buckets of eight entries. A bucket holds eight 16-bit tags, each 12 bits of
//! the key's hash and 4 bits of gain, and then their eight languages. `corpora/model/tables.py`
//! makes it.

use super::tables::LEXICON;
use super::{Language, nats};

const SLOTS: usize = 8;
const GAIN_STEP: i16 = nats(0.75) as i16;

/// The hash of a script's number and then of letters.
#[derive(Clone, Copy, Debug)]
pub(super) struct Key(u64);

impl Key {
    pub(super) const fn new(script: usize) -> Self {
        Self(1).then(script)
    }

    pub(super) const fn then(self, letter: usize) -> Self {
        Self((self.0.rotate_left(26) ^ letter as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }

    /// Takes the key's gain off the cost of each language that knows it. `costs` starts at `first`.
    #[inline]
    pub(super) fn discount(self, first: Language, costs: &mut [i16]) {
        let bucket = &LEXICON.as_chunks::<{ 3 * SLOTS }>().0[(self.0 >> 50) as usize];
        let (tags, languages) = bucket.split_at(2 * SLOTS);
        let fingerprint = (self.0 >> 38) as u16 & 0xFFF;
        let tags = || tags.as_chunks().0.iter().map(|&tag| u16::from_le_bytes(tag));
        // Most keys are absent, and this finds that out without a branch for each entry.
        if tags().fold(false, |found, tag| found | (tag >> 4 == fingerprint)) {
            for (tag, language) in tags().zip(languages).filter(|(tag, _)| tag >> 4 == fingerprint)
            {
                if let Some(cost) = costs.get_mut(usize::from(language.wrapping_sub(first as u8))) {
                    *cost -= (tag & 15) as i16 * GAIN_STEP;
                }
            }
        }
    }
}
