//! A test for two pairs of letters at once, which tells cheaply that a text lacks two words.

use super::arch;
use super::simd::{BLOCK, Kernel, Simd};

/// For each pair of lower-case letters, whether `bytes` hold it in any case.
#[inline(always)]
pub(crate) fn has_letter_pairs(bytes: &[u8], pairs: &[[u8; 2]; 2]) -> [bool; 2] {
    arch::run(LetterPairs(bytes, pairs))
}

#[derive(Clone, Copy)]
pub(super) struct LetterPairs<'a>(pub(super) &'a [u8], pub(super) &'a [[u8; 2]; 2]);

impl Kernel for LetterPairs<'_> {
    type Output = [bool; 2];

    fn plain(self) -> [bool; 2] {
        self.1.map(|pair| self.0.windows(2).any(|found| found.eq_ignore_ascii_case(&pair)))
    }

    #[inline(always)]
    fn vector(self, simd: impl Simd) -> [bool; 2] {
        let Self(mut rest, pairs) = self;
        let mut last = [0; BLOCK];
        match rest.last_chunk() {
            Some(block) => last = *block,
            None => last[..rest.len()].copy_from_slice(rest),
        }
        let mut found = [0; 2];
        loop {
            let block = rest.first_chunk().unwrap_or(&last);
            let letters = simd.or(simd.load(block), simd.splat(0x20));
            for (found, &[first, second]) in found.iter_mut().zip(pairs) {
                *found |= simd.top_bits(simd.equal(letters, simd.splat(first)))
                    & simd.top_bits(simd.equal(letters, simd.splat(second))) >> 1;
            }
            if rest.len() <= BLOCK {
                return [found[0] != 0, found[1] != 0];
            }
            // Blocks overlap, so that no pair falls between two.
            rest = &rest[BLOCK - 1..];
        }
    }
}
