//! Searches that `memchr` does not offer.

use super::arch;
use super::simd::{BLOCK, Kernel, LANE, Simd, bytes_at};

/// A search tests this many bytes before it branches.
const STRETCH: usize = 4 * BLOCK;

/// What a search looks for. It may start at one byte and reach beyond it.
pub(super) trait Needle: Copy {
    /// How many bytes after its first a match takes.
    const REACH: usize = 0;

    /// Whether a match opens `bytes`, which has room for one.
    fn opens(self, bytes: &[u8]) -> bool;

    /// Whether a quick test shows that no match starts in a stretch.
    #[inline(always)]
    fn passes_over(self, _: impl Simd, _stretch: &[u8]) -> bool {
        false
    }

    /// Sets the top bit of each of the first [`BLOCK`] bytes at which a match may start.
    fn candidates<S: Simd>(self, simd: S, bytes: &[u8]) -> S::Vector;
}

/// Finds the first match.
#[derive(Clone, Copy)]
pub(super) struct Find<'a, N>(pub(super) N, pub(super) &'a [u8]);

impl<N: Needle> Kernel for Find<'_, N> {
    type Output = Option<usize>;

    fn plain(self) -> Option<usize> {
        let Self(needle, bytes) = self;
        bytes.windows(N::REACH + 1).position(|window| needle.opens(window))
    }

    #[inline(always)]
    fn vector(self, simd: impl Simd) -> Option<usize> {
        let Self(needle, bytes) = self;
        let Some(last) = bytes.len().checked_sub(BLOCK + N::REACH) else { return self.plain() };
        // A match is often near, so the first block goes by itself.
        let first = simd.top_bits(needle.candidates(simd, bytes));
        if let Some(place) = self.first_match(0, first.into()) {
            return Some(place);
        }
        let mut start = BLOCK;
        while let Some(stretch) = bytes.get(start..start + STRETCH + N::REACH) {
            if !needle.passes_over(simd, stretch) {
                let (mut blocks, mut any) = ([simd.splat(0); STRETCH / BLOCK], simd.splat(0));
                for (index, block) in blocks.iter_mut().enumerate() {
                    *block = needle.candidates(simd, &stretch[index * BLOCK..]);
                    any = simd.or(any, *block);
                }
                if simd.has_top_bit(any) {
                    let mut candidates = 0;
                    for &block in blocks.iter().rev() {
                        candidates = candidates << BLOCK | u128::from(simd.top_bits(block));
                    }
                    if let Some(place) = self.first_match(start, candidates) {
                        return Some(place);
                    }
                }
            }
            start += STRETCH;
        }
        // The last block overlaps the one before it.
        while start < last + BLOCK {
            let at = start.min(last);
            let candidates = simd.top_bits(needle.candidates(simd, &bytes[at..]));
            if let Some(place) = self.first_match(at, candidates.into()) {
                return Some(place);
            }
            start += BLOCK;
        }
        None
    }
}

impl<N: Needle> Find<'_, N> {
    /// `candidates` has a bit for each byte from `start` on.
    #[inline(always)]
    fn first_match(self, start: usize, mut candidates: u128) -> Option<usize> {
        while candidates != 0 {
            let place = start + candidates.trailing_zeros() as usize;
            if self.0.opens(&self.1[place..]) {
                return Some(place);
            }
            candidates &= candidates - 1;
        }
        None
    }
}

#[inline(always)]
fn has_candidate(simd: impl Simd, needle: impl Needle, stretch: &[u8]) -> bool {
    let mut candidates = simd.splat(0);
    for block in 0..STRETCH / BLOCK {
        candidates = simd.or(candidates, needle.candidates(simd, &stretch[block * BLOCK..]));
    }
    simd.has_top_bit(candidates)
}

#[derive(Clone, Copy)]
pub(super) struct NonAscii;

impl Needle for NonAscii {
    #[inline(always)]
    fn opens(self, bytes: &[u8]) -> bool {
        !bytes[0].is_ascii()
    }

    #[inline(always)]
    fn candidates<S: Simd>(self, simd: S, bytes: &[u8]) -> S::Vector {
        simd.load(&bytes_at(bytes, 0))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Nul;

impl Needle for Nul {
    #[inline(always)]
    fn opens(self, bytes: &[u8]) -> bool {
        bytes[0] == 0
    }

    #[inline(always)]
    fn candidates<S: Simd>(self, simd: S, bytes: &[u8]) -> S::Vector {
        simd.equal(simd.load(&bytes_at(bytes, 0)), simd.splat(0))
    }
}

/// How many bytes at the start are ASCII.
#[inline]
pub(crate) fn ascii_len(bytes: &[u8]) -> usize {
    // The end is often near, and then this spares a call.
    match bytes
        .first_chunk()
        .map(|&lane| u128::from_le_bytes(lane) & u128::from_le_bytes([0x80; LANE]))
    {
        Some(high @ 1..) => high.trailing_zeros() as usize / 8,
        _ => arch::run(Find(NonAscii, bytes)).unwrap_or(bytes.len()),
    }
}

/// A set of bytes, laid out for searching.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ByteSearch {
    /// For ASCII and for the rest: by a byte's low nibble, a bit for each value of its next three.
    columns: [[u8; LANE]; 2],
}

impl ByteSearch {
    /// Bit 0 of `ascii` stands for 0x00, and bit 0 of `high` for 0x80.
    pub(crate) const fn new(ascii: u128, high: u128) -> Self {
        const fn columns(set: u128) -> [u8; LANE] {
            let (mut columns, mut row) = (0, 0);
            while row < 8 {
                let [low, high, ..] = (set >> (row * LANE)).to_le_bytes();
                columns |= (spread(low) | spread(high) << 64) << row;
                row += 1;
            }
            columns.to_le_bytes()
        }
        /// A byte of 0 or 1 for each bit.
        const fn spread(bits: u8) -> u128 {
            (((bits as u64 & 0x7F) * 0x0408_1020_4081) & 0x0001_0101_0101_0101) as u128
                | (bits as u128 >> 7) << 56
        }
        Self { columns: [columns(ascii), columns(high)] }
    }

    #[inline(always)]
    pub(crate) const fn contains(&self, byte: u8) -> bool {
        self.columns[byte as usize / 128][byte as usize % LANE] >> (byte >> 4 & 7) & 1 != 0
    }

    /// Where the first byte of the set is.
    #[inline]
    pub(crate) fn find(&self, bytes: &[u8]) -> Option<usize> {
        arch::run(Find(self, bytes))
    }
}

impl Needle for &ByteSearch {
    #[inline(always)]
    fn opens(self, bytes: &[u8]) -> bool {
        self.contains(bytes[0])
    }

    #[inline(always)]
    fn passes_over(self, simd: impl Simd, stretch: &[u8]) -> bool {
        self.columns[0] == [0; LANE] && !has_candidate(simd, NonAscii, stretch)
    }

    #[inline(always)]
    fn candidates<S: Simd>(self, simd: S, bytes: &[u8]) -> S::Vector {
        const BITS: [u8; LANE] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
        let (block, [ascii, high]) = (simd.load(&bytes_at(bytes, 0)), &self.columns);
        let columns = simd.shuffle_two(simd.join(ascii, ascii), simd.join(high, high), block);
        let bits = simd.shuffle(simd.join(&BITS, &BITS), simd.high_nibbles(block));
        simd.equal(simd.and(columns, bits), bits)
    }
}

/// A word in lower case, which matches in any letter case.
#[derive(Clone, Copy)]
pub(super) struct Caseless<'a, const N: usize>(pub(super) &'a [u8; N]);

impl<const N: usize> Needle for Caseless<'_, N> {
    const REACH: usize = N - 1;

    #[inline(always)]
    fn opens(self, bytes: &[u8]) -> bool {
        bytes[..N].eq_ignore_ascii_case(self.0)
    }

    #[inline(always)]
    fn candidates<S: Simd>(self, simd: S, bytes: &[u8]) -> S::Vector {
        const LOWER_CASE: u8 = 0x20;
        let mut candidates = simd.splat(0xFF);
        for at in [0, 1] {
            let lowered = simd.or(simd.load(&bytes_at(bytes, at)), simd.splat(LOWER_CASE));
            candidates =
                simd.and(candidates, simd.equal(lowered, simd.splat(self.0[at] | LOWER_CASE)));
        }
        candidates
    }
}

/// Where `word` first stands in any letter case.
#[inline]
pub(crate) fn find_ignoring_case<const N: usize>(bytes: &[u8], word: &[u8; N]) -> Option<usize> {
    arch::run(Find(Caseless(word), bytes))
}
