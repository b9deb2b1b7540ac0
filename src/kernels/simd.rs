//! The few vector operations that the kernels are written in.

#![allow(dead_code, unused_imports, unused_macros, reason = "each processor uses its own part")]

use pulp::bytemuck::Pod;
use pulp::cast;

/// The bytes that a kernel handles at once.
pub(super) const BLOCK: usize = 32;
/// The bytes in half a block, within which a shuffle moves them.
pub(super) const LANE: usize = 16;
/// In a shuffle's pattern, this bit asks for a zero.
pub(super) const ZERO: u8 = 0x80;

/// Stores `bytes` at `start`, which the caller keeps within `room`. Unlike `copy_from_slice`, this is
/// never left as a call.
#[inline(always)]
pub(super) fn store<const N: usize>(room: &mut [u8], start: usize, bytes: [u8; N]) {
    *room[start..].first_chunk_mut().expect("a kernel checks its room") = bytes;
}

/// The `N` bytes at `start`, which the caller keeps within `bytes`.
#[inline(always)]
pub(super) fn bytes_at<const N: usize>(bytes: &[u8], start: usize) -> [u8; N] {
    *bytes[start..].first_chunk().expect("a kernel checks its input")
}

/// A job that has the same result with and without vector instructions.
pub(super) trait Kernel {
    type Output;

    fn plain(self) -> Self::Output;

    /// The vectors of `simd` hold a block.
    fn vector(self, simd: impl Simd) -> Self::Output;
}

/// Proof that the processor has some vector instructions, and the way to call them.
///
/// Whatever uses them must be `#[inline(always)]`, or it is compiled without them.
pub(super) trait Simd: Copy {
    type Vector: Pod;

    fn splat(self, byte: u8) -> Self::Vector;
    fn and(self, one: Self::Vector, other: Self::Vector) -> Self::Vector;
    fn or(self, one: Self::Vector, other: Self::Vector) -> Self::Vector;
    fn xor(self, one: Self::Vector, other: Self::Vector) -> Self::Vector;
    /// Subtracts signed bytes, and stops at -128.
    fn saturating_sub(self, one: Self::Vector, other: Self::Vector) -> Self::Vector;
    /// 0xFF where the two agree, and 0 elsewhere.
    fn equal(self, one: Self::Vector, other: Self::Vector) -> Self::Vector;
    /// For each byte of `pattern`, the byte of the same lane that its low nibble names, or [`ZERO`].
    fn shuffle(self, vector: Self::Vector, pattern: Self::Vector) -> Self::Vector;
    fn high_nibbles(self, vector: Self::Vector) -> Self::Vector;
    /// The top bit of each byte, the first byte's in bit 0.
    fn top_bits(self, vector: Self::Vector) -> u32;

    #[inline(always)]
    fn has_top_bit(self, vector: Self::Vector) -> bool {
        self.top_bits(vector) != 0
    }

    /// The bytes of `one` that `pattern` names, and where it asks for a zero, those of `other`.
    #[inline(always)]
    fn shuffle_two(
        self,
        one: Self::Vector,
        other: Self::Vector,
        pattern: Self::Vector,
    ) -> Self::Vector {
        let flipped = self.xor(pattern, self.splat(ZERO));
        self.or(self.shuffle(one, pattern), self.shuffle(other, flipped))
    }

    #[inline(always)]
    fn load(self, block: &[u8; BLOCK]) -> Self::Vector {
        cast(*block)
    }

    #[inline(always)]
    fn join(self, low: &[u8; LANE], high: &[u8; LANE]) -> Self::Vector {
        cast([*low, *high])
    }

    #[inline(always)]
    fn lanes(self, vector: Self::Vector) -> [[u8; LANE]; 2] {
        cast(vector)
    }
}

/// Makes a block of two vectors that each hold a lane.
#[derive(Clone, Copy)]
pub(super) struct Twice<S>(pub(super) S);

macro_rules! lane_by_lane {
    ($($name:ident),*) => {$(
        #[inline(always)]
        fn $name(self, one: Self::Vector, other: Self::Vector) -> Self::Vector {
            [self.0.$name(one[0], other[0]), self.0.$name(one[1], other[1])]
        }
    )*};
}

impl<S: Simd> Simd for Twice<S> {
    type Vector = [S::Vector; 2];

    lane_by_lane!(and, or, xor, saturating_sub, equal, shuffle);

    #[inline(always)]
    fn splat(self, byte: u8) -> Self::Vector {
        [self.0.splat(byte); 2]
    }

    #[inline(always)]
    fn high_nibbles(self, [low, high]: Self::Vector) -> Self::Vector {
        [self.0.high_nibbles(low), self.0.high_nibbles(high)]
    }

    #[inline(always)]
    fn top_bits(self, [low, high]: Self::Vector) -> u32 {
        self.0.top_bits(low) | self.0.top_bits(high) << LANE
    }

    #[inline(always)]
    fn has_top_bit(self, [low, high]: Self::Vector) -> bool {
        self.0.has_top_bit(self.0.or(low, high))
    }
}

/// Defines methods of [`Simd`] in a line each.
macro_rules! operations {
    ($(fn $name:ident($this:ident $(, $argument:ident: $type:ty)*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($this $(, $argument: $type)*) -> $result {
            $body
        }
    )*};
}

pub(super) use operations;
