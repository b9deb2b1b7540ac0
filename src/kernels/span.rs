//! A search that notes what it passes on the way.

use super::arch;
use super::simd::{BLOCK, Kernel, Simd};

/// The bytes before a needle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) length: usize,
    /// For each mark, how many bytes reach up to and over its last place. It is 0 if the mark is
    /// not there.
    pub(crate) after_last: [usize; 2],
}

/// The span up to the first `NEEDLE`, if there is one, with the marks `ONE` and `OTHER`. Spans are
/// short, so it matters that these are constants.
#[inline(always)]
pub(crate) fn span_to<const NEEDLE: u8, const ONE: u8, const OTHER: u8>(
    bytes: &[u8],
) -> Option<Span> {
    arch::run(SpanTo::<NEEDLE, ONE, OTHER>(bytes))
}

#[derive(Clone, Copy)]
pub(super) struct SpanTo<'a, const NEEDLE: u8, const ONE: u8, const OTHER: u8>(pub(super) &'a [u8]);

impl<const NEEDLE: u8, const ONE: u8, const OTHER: u8> SpanTo<'_, NEEDLE, ONE, OTHER> {
    #[inline(always)]
    fn go_on(self, Span { mut length, mut after_last }: Span) -> Option<Span> {
        while let Some(&byte) = self.0.get(length) {
            if byte == NEEDLE {
                return Some(Span { length, after_last });
            }
            length += 1;
            for (after, mark) in after_last.iter_mut().zip([ONE, OTHER]) {
                *after = if byte == mark { length } else { *after };
            }
        }
        None
    }
}

impl<const NEEDLE: u8, const ONE: u8, const OTHER: u8> Kernel for SpanTo<'_, NEEDLE, ONE, OTHER> {
    type Output = Option<Span>;

    fn plain(self) -> Option<Span> {
        self.go_on(Span { length: 0, after_last: [0; 2] })
    }

    #[inline(always)]
    fn vector(self, simd: impl Simd) -> Option<Span> {
        let (mut start, mut after_last) = (0, [0; 2]);
        for block in self.0.as_chunks().0 {
            let block = simd.load(block);
            let needles = simd.top_bits(simd.equal(block, simd.splat(NEEDLE)));
            let before = needles.wrapping_sub(1) & !needles;
            for (after, mark) in after_last.iter_mut().zip([ONE, OTHER]) {
                let places = simd.top_bits(simd.equal(block, simd.splat(mark))) & before;
                let reach = start + BLOCK - places.leading_zeros() as usize;
                *after = std::hint::select_unpredictable(places == 0, *after, reach);
            }
            if needles != 0 {
                return Some(Span {
                    length: start + needles.trailing_zeros() as usize,
                    after_last,
                });
            }
            start += BLOCK;
        }
        self.go_on(Span { length: start, after_last })
    }
}
