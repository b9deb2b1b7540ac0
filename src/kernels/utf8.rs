//! Checks long UTF-8, by the look-up method of Keiser and Lemire.
//!
//! On a page, ASCII and other text take turns too often for a branch between them to be guessed. So
//! the lines of a stretch that are not ASCII are listed first, and then only those are checked.

use std::ops::RangeInclusive;

use super::arch;
use super::search::Needle;
use super::simd::{BLOCK, Kernel, LANE, Simd, bytes_at};
use super::triggers::{CONTROLS, WideControl, distance_to_wide_control};

/// A line of the processor's cache.
const LINE: usize = 2 * BLOCK;
const STRETCH: usize = u64::BITS as usize * LINE;
/// How far back the sequence of a byte may start.
const BEHIND: usize = 3;

/// A bit for each value of a nibble.
const fn nibbles(range: RangeInclusive<u8>) -> u16 {
    u16::MAX << *range.start() & u16::MAX >> (15 - *range.end())
}

/// Pairs of bytes that are errors, by the nibbles of the first byte and the high one of the second.
const FAULTS: [[u16; 3]; 8] = {
    const ANY: u16 = u16::MAX;
    const TRAIL: u16 = nibbles(0x8..=0xB);
    [
        [nibbles(0xC..=0xF), ANY, !TRAIL],
        [nibbles(0x0..=0x7), ANY, TRAIL],
        // Longer forms than a character needs, surrogates, and codes past U+10FFFF.
        [1 << 0xC, nibbles(0x0..=0x1), TRAIL],
        [1 << 0xE, 1 << 0x0, nibbles(0x8..=0x9)],
        [1 << 0xE, 1 << 0xD, nibbles(0xA..=0xB)],
        [1 << 0xF, 1 << 0x0 | nibbles(0x5..=0xF), 1 << 0x8],
        [1 << 0xF, nibbles(0x4..=0xF), nibbles(0x9..=0xB)],
        // This one, in the top bit, is right exactly where a long sequence calls for it.
        [TRAIL, ANY, TRAIL],
    ]
};

/// For each of the three nibbles and each value of it, a bit for each fault that it may be part of.
const TABLES: [[u8; LANE]; 3] = {
    let (mut tables, mut cell) = ([[0; LANE]; 3], 0);
    while cell < 3 * LANE * FAULTS.len() {
        let (nibble, value, fault) = (cell % 3, cell / 3 % LANE, cell / 3 / LANE);
        tables[nibble][value] |= ((FAULTS[fault][nibble] >> value & 1) << fault) as u8;
        cell += 1;
    }
    tables
};

/// How many bytes at the start are whole characters of UTF-8.
#[inline]
pub(crate) fn utf8_len(bytes: &[u8]) -> usize {
    arch::run(Utf8Len::<false>(bytes))
}

/// The same, but no further than the first [control of UTF-16](super::is_wide_control).
#[inline]
pub(crate) fn narrow_utf8_len(bytes: &[u8]) -> usize {
    arch::run(Utf8Len::<true>(bytes))
}

#[derive(Clone, Copy)]
pub(super) struct Utf8Len<'a, const ENDS_AT_CONTROL: bool>(pub(super) &'a [u8]);

impl<const ENDS_AT_CONTROL: bool> Kernel for Utf8Len<'_, ENDS_AT_CONTROL> {
    type Output = usize;

    fn plain(self) -> usize {
        // Neither search may run far past where the other ends.
        let mut known = 0;
        loop {
            let part = &self.0[known..self.0.len().min(known + 2 * STRETCH)];
            let text = if ENDS_AT_CONTROL { &part[..distance_to_wide_control(part)] } else { part };
            let valid = encoding_rs::Encoding::utf8_valid_up_to(text);
            known += valid;
            if valid + BEHIND < 2 * STRETCH {
                return known;
            }
        }
    }

    #[inline(always)]
    fn vector(self, simd: impl Simd) -> usize {
        let bytes = self.0;
        // Where errors are many, one comes before the first stretch is spent on looking for it.
        let mut end = bytes.len().min(STRETCH + bytes.as_ptr().align_offset(LINE) % LINE);
        let mut known = Self(&bytes[..end]).plain();
        if end == bytes.len() || known + BEHIND < end {
            return known;
        }
        // The last character may be cut or wrong, so the stretches start before it.
        end -= LINE;
        while bytes[end - BEHIND..]
            .first_chunk()
            .is_some_and(|stretch| is_sound::<ENDS_AT_CONTROL>(simd, stretch))
        {
            end += STRETCH;
            known = (known..end).rfind(|&at| bytes[at] & 0xC0 != 0x80).unwrap_or(known);
        }
        known + Self(&bytes[known..]).plain()
    }
}

/// Whether each byte of a stretch fits the ones before it.
#[inline(always)]
fn is_sound<const ENDS_AT_CONTROL: bool>(simd: impl Simd, bytes: &[u8; BEHIND + STRETCH]) -> bool {
    let mut lines = 0_u64;
    for line in (0..STRETCH / LINE).rev() {
        // A line of ASCII can still be at fault, if the byte before it is not.
        let mut any = simd.splat(0);
        for at in [BEHIND - 1, BEHIND, BEHIND + BLOCK] {
            let block = simd.load(&bytes_at(bytes, line * LINE + at));
            let has_controls = ENDS_AT_CONTROL && at >= BEHIND;
            any = simd.or(
                any,
                if has_controls { simd.saturating_sub(block, simd.splat(CONTROLS)) } else { block },
            );
        }
        lines = 2 * lines + u64::from(simd.has_top_bit(any));
    }
    let (mut faults, mut controls) = (simd.splat(0), simd.splat(0));
    while lines != 0 {
        let start = lines.trailing_zeros() as usize * LINE;
        for block in [&bytes[start..], &bytes[start + BLOCK..]] {
            faults = simd.or(faults, faults_of(simd, block));
            if ENDS_AT_CONTROL {
                controls = simd.or(controls, WideControl.candidates(simd, &block[BEHIND..]));
            }
        }
        lines &= lines - 1;
    }
    simd.top_bits(simd.equal(faults, simd.splat(0))) == u32::MAX && !simd.has_top_bit(controls)
}

/// Marks the errors in the block that follows the first [`BEHIND`] bytes.
#[inline(always)]
fn faults_of<S: Simd>(simd: S, bytes: &[u8]) -> S::Vector {
    let (first, second) = (simd.load(&bytes_at(bytes, 2)), simd.load(&bytes_at(bytes, 3)));
    let nibbles =
        [simd.high_nibbles(first), simd.and(first, simd.splat(0x0F)), simd.high_nibbles(second)];
    let mut faults = simd.splat(0xFF);
    for (table, nibble) in TABLES.iter().zip(nibbles) {
        faults = simd.and(faults, simd.shuffle(simd.join(table, table), nibble));
    }
    let is_third = at_least(simd, 0xE0, simd.load(&bytes_at(bytes, 1)));
    let is_fourth = at_least(simd, 0xF0, simd.load(&bytes_at(bytes, 0)));
    simd.xor(faults, simd.and(simd.or(is_third, is_fourth), simd.splat(0x80)))
}

/// Sets the top bit of the bytes from `least` up, which must not be ASCII.
#[inline(always)]
fn at_least<S: Simd>(simd: S, least: u8, block: S::Vector) -> S::Vector {
    // Flipping the low bits makes the highest bytes the lowest signed ones.
    simd.saturating_sub(simd.xor(block, simd.splat(0x7F)), simd.splat((least - 1) ^ 0x7F))
}
