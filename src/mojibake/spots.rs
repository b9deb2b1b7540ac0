//! Finds the few non-ASCII bytes that deserve a closer look, at the speed of vectors.

use crate::chunk::is_ascii;
use crate::kernels::with_wide_vectors;

const BLOCK: usize = 32;

/// Calls `visit` with the place of each non-ASCII byte that passes `test`, which is given the byte
/// with its two neighbours. Beyond the ends of `bytes` stand spaces.
///
/// `test` must have no branches, so that the compiler tries a whole block at once.
#[inline(always)]
pub(super) fn for_each_spot(
    bytes: &[u8],
    test: impl Fn(u8, u8, u8) -> bool,
    visit: impl FnMut(usize),
) {
    with_wide_vectors(
        #[inline(always)]
        || by_blocks(bytes, test, visit),
    );
}

#[inline(always)]
fn by_blocks(bytes: &[u8], test: impl Fn(u8, u8, u8) -> bool, mut visit: impl FnMut(usize)) {
    for start in (0..bytes.len()).step_by(BLOCK) {
        let padded;
        let window = match bytes.get(start.wrapping_sub(1)..).and_then(<[u8]>::first_chunk) {
            Some(window) => window,
            None => {
                padded = window_at_edge(bytes, start);
                &padded
            }
        };
        if window[1..].first_chunk::<BLOCK>().is_some_and(is_ascii) {
            continue;
        }
        let mut passed = [0_u8; BLOCK];
        for at in 0..BLOCK {
            passed[at] = u8::from(test(window[at], window[at + 1], window[at + 2]));
        }
        if passed.iter().fold(0, |any, flag| any | flag) == 0 {
            continue;
        }
        for (number, &flags) in passed.as_chunks::<8>().0.iter().enumerate() {
            let mut flags = u64::from_le_bytes(flags);
            while flags != 0 {
                visit(start + number * 8 + flags.trailing_zeros() as usize / 8);
                flags &= flags - 1;
            }
        }
    }
}

fn window_at_edge(bytes: &[u8], start: usize) -> [u8; BLOCK + 2] {
    let mut window = [b' '; BLOCK + 2];
    let known = &bytes[start.saturating_sub(1)..bytes.len().min(start + BLOCK + 1)];
    window[usize::from(start == 0)..][..known.len()].copy_from_slice(known);
    window
}

/// At how many places each of the `tests` passes. They are given a byte and the two after it, and
/// must have no branches either.
#[inline(always)]
pub(super) fn count_each<const N: usize>(
    bytes: &[u8],
    tests: impl Fn([u8; 3]) -> [bool; N],
) -> [u64; N] {
    /// Few enough for a byte to hold each sum.
    const RUN: usize = 7 * BLOCK;
    with_wide_vectors(
        #[inline(always)]
        || {
            let mut counts = [0; N];
            for start in (0..bytes.len()).step_by(RUN) {
                let (rest, mut padded) = (&bytes[start..], None);
                let run: &[u8; RUN + 2] = rest.first_chunk().unwrap_or_else(|| {
                    let padded = padded.insert([b' '; RUN + 2]);
                    padded[..rest.len()].copy_from_slice(rest);
                    padded
                });
                let mut sums = [0_u8; N];
                for at in 0..RUN {
                    let passed = tests([run[at], run[at + 1], run[at + 2]]);
                    for test in 0..N {
                        sums[test] += u8::from(passed[test]);
                    }
                }
                for test in 0..N {
                    counts[test] += u64::from(sums[test]);
                }
            }
            counts
        },
    )
}

/// Whether `byte` is in `first..=last`, without a branch.
#[inline(always)]
pub(super) fn within(byte: u8, first: u8, last: u8) -> bool {
    byte.wrapping_sub(first) <= last - first
}
