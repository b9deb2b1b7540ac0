//! Common words, and pairs of CJK characters, with how much likelier each is than its letters say.
//!
//! The table has 2^14 buckets of eight entries. An entry is 21 bits of the key's hash, 6 bits of
//! lane and 5 bits of gain, in half nats. `corpora/model/tables.py` makes it.

use super::tables::LEXICON;

/// The hash of a script's number and then of letters.
#[derive(Clone, Copy, Debug)]
pub(super) struct Key(u64);

impl Key {
    pub(super) fn new(script: usize) -> Self {
        Self(0).then(script)
    }

    pub(super) fn then(self, letter: usize) -> Self {
        Self(
            (self.0 ^ self.0 >> 32)
                .wrapping_add(letter as u64 + 1)
                .wrapping_mul(0x9E37_79B9_7F4A_7C15),
        )
    }

    /// Takes the key's gain off the cost of each language that knows it.
    pub(super) fn discount(self, costs: &mut [i16]) {
        let bucket = &LEXICON.as_chunks::<32>().0[(self.0 >> 50) as usize];
        let fingerprint = (self.0 >> 29) as u32 & 0x1F_FFFF;
        let entries = || bucket.as_chunks().0.iter().map(|&entry| u32::from_le_bytes(entry));
        // Most keys are absent, and this finds that out without a branch for each entry.
        if entries().fold(false, |found, entry| found | (entry >> 11 == fingerprint)) {
            for entry in entries().filter(|entry| entry >> 11 == fingerprint) {
                if let Some(cost) = costs.get_mut(entry as usize >> 5 & 63) {
                    *cost -= (entry & 31) as i16 * 4;
                }
            }
        }
    }
}
