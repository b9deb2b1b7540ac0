//! Sets of bytes, and the bytes that two encodings disagree on.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign};
use std::sync::OnceLock;

use crate::Encoding;
use crate::codec::SingleByte;
use crate::kernels::ByteSearch;

pub(super) const ESC: u8 = 0x1B;
pub(super) const SO: u8 = 0x0E;
pub(super) const SI: u8 = 0x0F;

/// A bit for each byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ByteSet([u64; 4]);

impl ByteSet {
    pub(super) const NONE: Self = Self([0; 4]);
    pub(super) const NON_ASCII: Self = Self([0, 0, u64::MAX, u64::MAX]);
    /// The controls by which the ISO 2022 encodings change between sets.
    pub(super) const SHIFTS: Self = Self([1 << ESC | 1 << SO | 1 << SI, 0, 0, 0]);
    /// What all the common encodings read alike.
    pub(super) const PLAIN_ASCII: Self = Self([!Self::SHIFTS.0[0], u64::MAX, 0, 0]);
    pub(super) const NOT_PLAIN: Self = Self([Self::SHIFTS.0[0], 0, u64::MAX, u64::MAX]);

    pub(super) fn of(bytes: &[u8]) -> Self {
        let mut quarters = [0; 4];
        for &byte in bytes {
            quarters[usize::from(byte / 64)] |= 1 << (byte % 64);
        }
        Self(quarters)
    }

    fn of_halves(ascii: u128, high: u128) -> Self {
        Self([ascii as u64, (ascii >> 64) as u64, high as u64, (high >> 64) as u64])
    }

    /// The ASCII bytes that do not stand for themselves in `encoding`.
    pub(super) fn altered_by(encoding: Encoding) -> Self {
        Self::of_halves(encoding.altered_ascii(), 0)
    }

    /// The non-ASCII bytes. Bit 0 stands for 0x80.
    pub(super) fn high(self) -> u128 {
        u128::from(self.0[3]) << 64 | u128::from(self.0[2])
    }

    pub(super) fn contains(self, byte: u8) -> bool {
        self.0[usize::from(byte / 64)] >> (byte % 64) & 1 != 0
    }

    /// Whether the two sets have a byte in common.
    pub(super) fn meets(self, other: Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |common, (ours, theirs)| common | ours & theirs) != 0
    }

    /// The set laid out for searching a long stretch.
    pub(super) const fn search(self) -> ByteSearch {
        let [first, second, third, fourth] = self.0;
        ByteSearch::new(
            (second as u128) << 64 | first as u128,
            (fourth as u128) << 64 | third as u128,
        )
    }

    pub(super) fn covers(self, other: Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |rest, (ours, theirs)| rest | theirs & !ours) == 0
    }
}

impl BitAnd for ByteSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|quarter| self.0[quarter] & other.0[quarter]))
    }
}

impl BitOr for ByteSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|quarter| self.0[quarter] | other.0[quarter]))
    }
}

impl BitOrAssign for ByteSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// For one encoding, the bytes that each other may decode differently.
pub(super) struct Differences([ByteSet; Encoding::COUNT]);

impl Differences {
    pub(super) fn of(encoding: Encoding) -> &'static Self {
        static ALL: [OnceLock<Box<Differences>>; Encoding::COUNT] =
            [const { OnceLock::new() }; Encoding::COUNT];
        ALL[encoding.index()].get_or_init(|| {
            Box::new(Self(array::from_fn(|other| between(encoding, Encoding::at(other)))))
        })
    }

    pub(super) fn from(&self, other: Encoding) -> ByteSet {
        self.0[other.index()]
    }
}

fn between(one: Encoding, other: Encoding) -> ByteSet {
    if one.decodes_like(other) {
        return ByteSet::NONE;
    }
    let tables = SingleByte::of(one).and_then(|one| Some((one, SingleByte::of(other)?)));
    let high = tables.map_or(u128::MAX, |(one, other)| one.differences(other));
    ByteSet::of_halves(one.altered_ascii() | other.altered_ascii(), high)
}
