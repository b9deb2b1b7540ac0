//! AVX2, and SSSE3 for older processors.

#[cfg(target_arch = "x86")]
use std::arch::x86::{__m128i as Lane, __m256i as Block};
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m128i as Lane, __m256i as Block};

use pulp::cast;
use pulp::x86::{V2, V3};

use super::simd::{Kernel, LANE, Simd, Twice, operations};

/// Runs `kernel` in the fastest way that this processor has.
#[inline]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    match V3::try_new() {
        Some(simd) => simd.vectorize(
            #[inline(always)]
            move || kernel.vector(simd),
        ),
        None => run_without_avx2(kernel),
    }
}

#[inline(never)]
pub(super) fn run_without_avx2<K: Kernel>(kernel: K) -> K::Output {
    match V2::try_new() {
        Some(simd) => simd.vectorize(
            #[inline(always)]
            move || kernel.vector(Twice(simd)),
        ),
        None => kernel.plain(),
    }
}

impl Simd for V3 {
    type Vector = Block;

    operations! {
        fn splat(self, byte: u8) -> Block = self.avx._mm256_set1_epi8(byte.cast_signed());
        fn and(self, a: Block, b: Block) -> Block = self.avx2._mm256_and_si256(a, b);
        fn or(self, a: Block, b: Block) -> Block = self.avx2._mm256_or_si256(a, b);
        fn xor(self, a: Block, b: Block) -> Block = self.avx2._mm256_xor_si256(a, b);
        fn saturating_sub(self, a: Block, b: Block) -> Block = self.avx2._mm256_subs_epi8(a, b);
        fn equal(self, a: Block, b: Block) -> Block = self.avx2._mm256_cmpeq_epi8(a, b);
        fn shuffle(self, a: Block, pattern: Block) -> Block =
            self.avx2._mm256_shuffle_epi8(a, pattern);
        fn high_nibbles(self, a: Block) -> Block =
            self.and(self.avx2._mm256_srli_epi16::<4>(a), self.splat(0x0F));
        fn top_bits(self, a: Block) -> u32 = self.avx2._mm256_movemask_epi8(a).cast_unsigned();
        fn join(self, low: &[u8; LANE], high: &[u8; LANE]) -> Block =
            self.avx._mm256_set_m128i(cast(*high), cast(*low));
    }
}

impl Simd for V2 {
    type Vector = Lane;

    operations! {
        fn splat(self, byte: u8) -> Lane = self.sse2._mm_set1_epi8(byte.cast_signed());
        fn and(self, a: Lane, b: Lane) -> Lane = self.sse2._mm_and_si128(a, b);
        fn or(self, a: Lane, b: Lane) -> Lane = self.sse2._mm_or_si128(a, b);
        fn xor(self, a: Lane, b: Lane) -> Lane = self.sse2._mm_xor_si128(a, b);
        fn saturating_sub(self, a: Lane, b: Lane) -> Lane = self.sse2._mm_subs_epi8(a, b);
        fn equal(self, a: Lane, b: Lane) -> Lane = self.sse2._mm_cmpeq_epi8(a, b);
        fn shuffle(self, a: Lane, pattern: Lane) -> Lane = self.ssse3._mm_shuffle_epi8(a, pattern);
        fn high_nibbles(self, a: Lane) -> Lane =
            self.and(self.sse2._mm_srli_epi16::<4>(a), self.splat(0x0F));
        fn top_bits(self, a: Lane) -> u32 = self.sse2._mm_movemask_epi8(a).cast_unsigned();
    }
}
