//! NEON, which every 64-bit ARM processor has.

use std::arch::aarch64::uint8x16_t as Lane;

use pulp::aarch64::Neon;
use pulp::cast;

use super::simd::{Kernel, Simd, Twice, ZERO, operations};

/// Runs `kernel` in the fastest way that this processor has.
#[inline]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    match Neon::try_new() {
        Some(simd) => simd.vectorize(
            #[inline(always)]
            move || kernel.vector(Twice(simd)),
        ),
        None => kernel.plain(),
    }
}

impl Simd for Neon {
    type Vector = Lane;

    operations! {
        fn splat(self, byte: u8) -> Lane = self.neon.vdupq_n_u8(byte);
        fn and(self, a: Lane, b: Lane) -> Lane = self.neon.vandq_u8(a, b);
        fn or(self, a: Lane, b: Lane) -> Lane = self.neon.vorrq_u8(a, b);
        fn xor(self, a: Lane, b: Lane) -> Lane = self.neon.veorq_u8(a, b);
        fn saturating_sub(self, a: Lane, b: Lane) -> Lane =
            cast(self.neon.vqsubq_s8(cast(a), cast(b)));
        fn equal(self, a: Lane, b: Lane) -> Lane = self.neon.vceqq_u8(a, b);
        // It gives a zero for every index past the lane.
        fn shuffle(self, a: Lane, pattern: Lane) -> Lane =
            self.neon.vqtbl1q_u8(a, self.and(pattern, self.splat(ZERO | 0x0F)));
        fn high_nibbles(self, a: Lane) -> Lane = self.neon.vshrq_n_u8::<4>(a);
        fn has_top_bit(self, a: Lane) -> bool = self.neon.vmaxvq_u8(a) >= 0x80;
    }

    /// Each byte gets its own bit, and three rounds of adding neighbours gather eight in one.
    #[inline(always)]
    fn top_bits(self, vector: Lane) -> u32 {
        let weights = cast([[1_u8, 2, 4, 8, 16, 32, 64, 128]; 2]);
        let mut sums = self.and(self.neon.vcltzq_s8(cast(vector)), weights);
        for _ in 0..3 {
            sums = self.neon.vpaddq_u8(sums, sums);
        }
        cast::<_, [u16; 8]>(sums)[0].into()
    }
}
