//! Finds the bytes at which an input may have changed its encoding.

use super::arch;
use super::search::{ByteSearch, Find, Needle};
use super::simd::{BLOCK, LANE, Simd, bytes_at};

/// The controls that UTF-16 is full of, and that neither text nor a terminal's codes have: NUL, and
/// the high bytes of the alphabets up to Arabic.
pub(super) const CONTROLS: u8 = 7;

/// Whether `byte` is one of the controls that hint at UTF-16.
#[inline(always)]
pub(crate) const fn is_wide_control(byte: u8) -> bool {
    byte < CONTROLS
}

/// How many bytes precede the first [control](is_wide_control).
#[inline]
pub(crate) fn distance_to_wide_control(bytes: &[u8]) -> usize {
    arch::run(Find(WideControl, bytes)).unwrap_or(bytes.len())
}

#[derive(Clone, Copy)]
pub(super) struct WideControl;

impl Needle for WideControl {
    #[inline(always)]
    fn opens(self, bytes: &[u8]) -> bool {
        is_wide_control(bytes[0])
    }

    #[inline(always)]
    fn candidates<S: Simd>(self, simd: S, bytes: &[u8]) -> S::Vector {
        let block = simd.load(&bytes_at(bytes, 0));
        // Only for a control is the difference negative and the byte not.
        simd.xor(simd.saturating_sub(block, simd.splat(CONTROLS)), block)
    }
}

const PLACES: usize = 5;

/// For the byte before the one that is sought, that one, and the three after it: a bit for each high nibble that
/// it may have.
pub(crate) type NibblePattern = [u16; PLACES];

/// A search for [controls](is_wide_control), for a set of non-ASCII bytes, and for non-ASCII bytes
/// with certain neighbours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TriggerSearch {
    bytes: ByteSearch,
    /// For each place of a pattern and each nibble, a bit for each pattern that allows it there.
    patterns: [[u8; LANE]; PLACES],
}

impl TriggerSearch {
    /// Bit 0 of `high` stands for 0x80. There is room for seven patterns.
    pub(crate) const fn new(high: u128, mut patterns: &[NibblePattern]) -> Self {
        let mut tables = [[0; LANE]; PLACES];
        while let [pattern, others @ ..] = patterns {
            let mut cell = 0;
            while cell < PLACES * LANE {
                let (place, nibble) = (cell / LANE, cell % LANE);
                tables[place][nibble] =
                    tables[place][nibble] << 1 | (pattern[place] >> nibble & 1) as u8;
                cell += 1;
            }
            patterns = others;
        }
        Self { bytes: ByteSearch::new((1 << CONTROLS) - 1, high), patterns: tables }
    }

    /// The same patterns, with another set of bytes.
    pub(crate) fn with_bytes(self, high: u128) -> Self {
        Self { bytes: ByteSearch::new((1 << CONTROLS) - 1, high), ..self }
    }

    /// The first such byte at or after `from`. Beyond the ends of `bytes` stand spaces.
    #[inline]
    pub(crate) fn find(&self, bytes: &[u8], from: usize) -> Option<usize> {
        let is_match = |&at: &usize| {
            let byte = |offset: usize| *bytes.get((at + offset).wrapping_sub(1)).unwrap_or(&b' ');
            self.opens(&[0, 1, 2, 3, 4].map(byte))
        };
        let inner = from.max(1).min(bytes.len());
        (from..inner).find(is_match).or_else(|| {
            let found = arch::run(Find(self, &bytes[inner.saturating_sub(1)..]));
            let mut last_three = inner.max(bytes.len().saturating_sub(3))..bytes.len();
            found.map(|at| inner + at).or_else(|| last_three.find(is_match))
        })
    }
}

/// A match starts with the byte before the one that is sought.
impl Needle for &TriggerSearch {
    const REACH: usize = PLACES - 1;

    #[inline(always)]
    fn opens(self, bytes: &[u8]) -> bool {
        let allowing = |place: usize| self.patterns[place][usize::from(bytes[place] >> 4)];
        self.bytes.contains(bytes[1])
            || (0..PLACES).fold(u8::MAX, |all, place| all & allowing(place)) != 0
    }

    #[inline(always)]
    fn passes_over(self, simd: impl Simd, stretch: &[u8]) -> bool {
        let mut any = simd.splat(0);
        for block in 0..stretch.len() / BLOCK {
            let block = simd.load(&bytes_at(stretch, block * BLOCK + 1));
            any = simd.or(any, simd.saturating_sub(block, simd.splat(CONTROLS)));
        }
        !simd.has_top_bit(any)
    }

    #[inline(always)]
    fn candidates<S: Simd>(self, simd: S, bytes: &[u8]) -> S::Vector {
        let mut matching = simd.splat(0x7F);
        // The last place seldom matters, so it is left to `opens`.
        for (place, table) in self.patterns[..PLACES - 1].iter().enumerate() {
            let nibbles = simd.high_nibbles(simd.load(&bytes_at(bytes, place)));
            matching = simd.and(matching, simd.shuffle(simd.join(table, table), nibbles));
        }
        // Zero less any pattern's bit is negative.
        let matching = simd.saturating_sub(simd.splat(0), matching);
        simd.or(matching, (&self.bytes).candidates(simd, &bytes[1..]))
    }
}
