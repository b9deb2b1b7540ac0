//! A processor with no vector instructions that the kernels know. `../mod.rs` picks this file or
//! one beside it.

use super::simd::Kernel;

/// Runs `kernel` in the fastest way that this processor has.
#[inline]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.plain()
}
