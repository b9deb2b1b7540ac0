//! A search that notes what it passes on the way.

use super::arch;
use super::simd::{BLOCK, Kernel, Simd};

/// The bytes before a needle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span<const N: usize> {
    pub(crate) length: usize,
    /// For each mark, how many bytes reach up to and over its last place. It is 0 if the
    /// mark is not there.
    pub(crate) after_last: [usize; N],
}

/// The span up to the first `needle`, if there is one.
#[inline(always)]
pub(crate) fn span_to<const N: usize>(needle: u8, marks: [u8; N], bytes: &[u8]) -> Option<Span<N>> {
    arch::run(SpanTo { needle, marks, bytes })
}

#[derive(Clone, Copy)]
pub(super) struct SpanTo<'a, const N: usize> {
    pub(super) needle: u8,
    pub(super) marks: [u8; N],
    pub(super) bytes: &'a [u8],
}

impl<const N: usize> SpanTo<'_, N> {
    fn go_on(self, mut span: Span<N>) -> Option<Span<N>> {
        while *self.bytes.get(span.length)? != self.needle {
            if let Some(mark) = self.marks.iter().position(|&it| it == self.bytes[span.length]) {
                span.after_last[mark] = span.length + 1;
            }
            span.length += 1;
        }
        Some(span)
    }
}

impl<const N: usize> Kernel for SpanTo<'_, N> {
    type Output = Option<Span<N>>;

    fn plain(self) -> Option<Span<N>> {
        self.go_on(Span { length: 0, after_last: [0; N] })
    }

    #[inline(always)]
    fn vector(self, simd: impl Simd) -> Option<Span<N>> {
        let (mut start, mut after_last) = (0, [0; N]);
        for block in self.bytes.as_chunks().0 {
            let block = simd.load(block);
            let needles = simd.top_bits(simd.equal(block, simd.splat(self.needle)));
            let before = needles.wrapping_sub(1) & !needles;
            for (after, mark) in after_last.iter_mut().zip(self.marks) {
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
