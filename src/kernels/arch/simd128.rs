//! WebAssembly's simd128. A module cannot ask for it at run time, so the build decides, with
//! `-C target-feature=+simd128`.

use std::arch::wasm32::{self as wasm, v128 as Lane};

use super::simd::{Kernel, Simd, Twice, ZERO, operations};

/// Runs `kernel` in the fastest way that this processor has.
#[inline]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.vector(Twice(Simd128))
}

#[derive(Clone, Copy)]
struct Simd128;

impl Simd for Simd128 {
    type Vector = Lane;

    operations! {
        fn splat(self, byte: u8) -> Lane = wasm::u8x16_splat(byte);
        fn and(self, a: Lane, b: Lane) -> Lane = wasm::v128_and(a, b);
        fn or(self, a: Lane, b: Lane) -> Lane = wasm::v128_or(a, b);
        fn xor(self, a: Lane, b: Lane) -> Lane = wasm::v128_xor(a, b);
        fn saturating_sub(self, a: Lane, b: Lane) -> Lane = wasm::i8x16_sub_sat(a, b);
        fn equal(self, a: Lane, b: Lane) -> Lane = wasm::u8x16_eq(a, b);
        // It gives a zero for every index past the lane.
        fn shuffle(self, a: Lane, pattern: Lane) -> Lane =
            wasm::u8x16_swizzle(a, self.and(pattern, self.splat(ZERO | 0x0F)));
        fn high_nibbles(self, a: Lane) -> Lane = wasm::u8x16_shr(a, 4);
        fn top_bits(self, a: Lane) -> u32 = wasm::u8x16_bitmask(a).into();
    }
}
