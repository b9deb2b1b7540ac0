//! The loops that run on vector instructions: AVX2, SSSE3, NEON, or WebAssembly's simd128.
//!
//! Each kernel is written once, against `Simd`, beside the plain loop that defines its result. The
//! plain loop also serves processors that have none of these.

mod simd;

#[cfg_attr(any(target_arch = "x86", target_arch = "x86_64"), path = "arch/x86.rs")]
#[cfg_attr(all(target_arch = "aarch64", target_endian = "little"), path = "arch/neon.rs")]
#[cfg_attr(all(target_arch = "wasm32", target_feature = "simd128"), path = "arch/simd128.rs")]
mod arch;

mod pairs;
mod search;
mod single_byte;

#[cfg(test)]
mod tests;

pub(crate) use pairs::{PairTable, decode_pairs};
pub(crate) use search::{ByteSearch, ascii_len, find_ignoring_case};
pub(crate) use single_byte::ByteTable;
