//! The loops that run on vector instructions: AVX2, SSSE3, NEON, or WebAssembly's simd128.
//!
//! Each kernel is written once, against `Simd`, beside the plain loop that defines its result. The
//! plain loop also serves processors that have none of these.

mod simd;

#[cfg_attr(any(target_arch = "x86", target_arch = "x86_64"), path = "arch/x86.rs")]
#[cfg_attr(all(target_arch = "aarch64", target_endian = "little"), path = "arch/neon.rs")]
#[cfg_attr(all(target_arch = "wasm32", target_feature = "simd128"), path = "arch/simd128.rs")]
mod arch;

mod letter_pairs;
mod pairs;
mod search;
mod single_byte;
mod span;
mod triggers;
mod utf8;

#[cfg(test)]
mod tests;

pub(crate) use letter_pairs::has_letter_pairs;
pub(crate) use pairs::{PairTable, decode_pairs};
pub(crate) use search::{ByteSearch, ascii_len, find_ignoring_case};
pub(crate) use single_byte::ByteTable;
pub(crate) use span::{Span, span_to};
pub(crate) use triggers::{
    NibblePattern, TriggerSearch, distance_to_wide_control, is_wide_control,
};
pub(crate) use utf8::{narrow_utf8_len, utf8_len};

/// Runs plain loops that the compiler turns into vector operations, with the widest vectors that
/// this processor has. `job`, and all that it calls, must be `#[inline(always)]` to gain by it.
#[inline(always)]
pub(crate) fn with_wide_vectors<T>(job: impl FnOnce() -> T) -> T {
    struct Loops<F>(F);

    impl<T, F: FnOnce() -> T> simd::Kernel for Loops<F> {
        type Output = T;

        fn plain(self) -> T {
            self.0()
        }

        #[inline(always)]
        fn vector(self, _: impl simd::Simd) -> T {
            self.0()
        }
    }

    arch::run(Loops(job))
}
