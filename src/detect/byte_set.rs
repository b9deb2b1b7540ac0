//! Sets of the bytes that encodings can disagree on.

use std::ops::{BitAnd, BitOr};

pub(super) const ESC: u8 = 0x1B;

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
        bytes.iter().fold(Self::NONE, |set, &byte| Self {
            high: set.high | u128::from(byte >> 7) << (byte & 0x7F),
            shifts: set.shifts | is_shift(byte),
        })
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
    (byte == ESC) | (byte | 1 == 0x0F)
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
        const BLOCK: usize = 32;
        if self.set.is_empty() {
            return None;
        }
        let watched = |byte: &u8| self.table[usize::from(*byte)];
        // Neither test branches within a block. The first compiles to vectors, and skips plain ASCII.
        let holds_one = |block: &[u8; BLOCK]| {
            block.iter().fold(0, |bits, &byte| bits | byte | u8::from(is_shift(byte)) << 7) >= 0x80
                && block.iter().fold(false, |found, byte| found | watched(byte))
        };
        let blocks = bytes.as_chunks().0;
        let start = blocks.iter().position(holds_one).unwrap_or(blocks.len()) * BLOCK;
        bytes[start..].iter().position(watched).map(|index| start + index)
    }
}
