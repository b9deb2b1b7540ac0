//! Tests eight bytes at once, in a register. Within a tag, what is sought is too near for a call
//! to `memchr` to pay.

const ONES: u64 = u64::from_le_bytes([1; Group::SIZE]);
const HIGH_BITS: u64 = ONES << 7;

/// Each test marks bytes by their high bit. Only the first mark can be relied on.
#[derive(Clone, Copy)]
pub(super) struct Group(u64);

impl Group {
    pub(super) const SIZE: usize = 8;

    #[inline(always)]
    pub(super) fn at(bytes: &[u8], index: usize) -> Option<Self> {
        Some(Self(u64::from_le_bytes(*bytes.get(index..)?.first_chunk()?)))
    }

    /// `limit` must be ASCII.
    #[inline(always)]
    pub(super) fn below(self, limit: u8) -> u64 {
        self.0.wrapping_sub(ONES * u64::from(limit)) & !self.0 & HIGH_BITS
    }

    #[inline(always)]
    pub(super) fn equal(self, byte: u8) -> u64 {
        Self(self.0 ^ (ONES * u64::from(byte))).below(1)
    }

    #[inline(always)]
    pub(super) fn to_lowercase(self) -> [u8; Self::SIZE] {
        let from = |first: u8| (self.0 & !HIGH_BITS) + ONES * u64::from(0x80 - first);
        let capitals = from(b'A') & !from(b'Z' + 1) & !self.0 & HIGH_BITS;
        (self.0 | capitals >> 2).to_le_bytes()
    }
}

/// How many bytes precede the first mark: all of them, if there is none.
#[inline(always)]
pub(super) fn first_mark(marks: u64) -> usize {
    marks.trailing_zeros() as usize / 8
}
