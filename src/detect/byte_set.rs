//! Sets of the bytes that encodings can disagree on.

use std::ops::{BitAnd, BitOr};

use memchr::memchr3;

use crate::chunk::ascii_len;

pub(super) const ESC: u8 = 0x1B;
const SO: u8 = 0x0E;
const SI: u8 = 0x0F;

/// Non-ASCII bytes, and ESC, SO and SI, which only ISO-2022-JP reads in its own way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ByteSet {
    /// Bit 0 stands for 0x80.
    pub(super) high: u128,
    pub(super) shifts: bool,
}

impl ByteSet {
    pub(super) const NONE: Self = Self { high: 0, shifts: false };
    pub(super) const ALL: Self = Self { high: u128::MAX, shifts: true };

    pub(super) fn of(bytes: &[u8]) -> Self {
        let mut quarters = [0_u64; 4];
        for &byte in bytes {
            quarters[usize::from(byte / 64)] |= 1 << (byte % 64);
        }
        let high = u128::from(quarters[3]) << 64 | u128::from(quarters[2]);
        Self { high, shifts: quarters[0] & (1 << ESC | 1 << SO | 1 << SI) != 0 }
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub(super) const fn contains(self, byte: u8) -> bool {
        if byte.is_ascii() {
            self.shifts && is_shift(byte)
        } else {
            self.high >> (byte & 0x7F) & 1 != 0
        }
    }
}

impl BitOr for ByteSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { high: self.high | other.high, shifts: self.shifts | other.shifts }
    }
}

impl BitAnd for ByteSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self { high: self.high & other.high, shifts: self.shifts & other.shifts }
    }
}

pub(super) const fn is_shift(byte: u8) -> bool {
    matches!(byte, ESC | SO | SI)
}

/// A set laid out for searching.
#[derive(Clone, Debug)]
pub(super) struct Watch {
    set: ByteSet,
    table: [bool; 256],
}

impl Watch {
    pub(super) const ALL: Self = Self::new(ByteSet::ALL);

    pub(super) const fn new(set: ByteSet) -> Self {
        let mut table = [false; 256];
        let mut byte = 0;
        while byte < table.len() {
            table[byte] = set.contains(byte as u8);
            byte += 1;
        }
        Self { set, table }
    }

    pub(super) fn set(&self) -> ByteSet {
        self.set
    }

    /// Where the first byte of the set is.
    pub(super) fn find(&self, bytes: &[u8]) -> Option<usize> {
        /// Non-ASCII bytes come in crowds, so after one this many are looked up without a branch.
        const CROWD: usize = 32;
        /// With shifts in the set, the search for non-ASCII must not run far past each of them.
        const STRETCH: usize = 2048;
        let watched = |byte: &u8| self.table[usize::from(*byte)];
        let mut start = 0;
        while start < bytes.len() && !self.set.is_empty() {
            let stretch = if self.set.shifts {
                &bytes[start..bytes.len().min(start + STRETCH)]
            } else {
                &bytes[start..]
            };
            let ascii = &stretch[..ascii_len(stretch)];
            if let Some(shift) = self.set.shifts.then(|| memchr3(ESC, SO, SI, ascii)).flatten() {
                return Some(start + shift);
            }
            start += ascii.len();
            let crowd = &bytes[start..bytes.len().min(start + CROWD)];
            if crowd.first().is_some_and(watched)
                || crowd.iter().fold(false, |found, byte| found | watched(byte))
            {
                return crowd.iter().position(watched).map(|index| start + index);
            }
            start += crowd.len();
        }
        None
    }
}
