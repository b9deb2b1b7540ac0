//! Searches in bytes that `memchr` does not offer.

use super::Chunk;

/// Unlike the slice method, this compiles to a few vector operations and one branch.
#[inline(always)]
pub(crate) fn is_ascii<const N: usize>(block: &[u8; N]) -> bool {
    block.iter().fold(0, |bits, byte| bits | byte).is_ascii()
}

/// How many bytes at the start are ASCII.
pub(crate) fn ascii_len(bytes: &[u8]) -> usize {
    const HIGH_BITS: u128 = u128::from_le_bytes([0x80; 16]);
    let mut length =
        bytes.as_chunks::<128>().0.iter().take_while(|block| is_ascii(block)).count() * 128;
    while let Some(&group) = bytes[length..].first_chunk() {
        let high = u128::from_le_bytes(group) & HIGH_BITS;
        if high != 0 {
            return length + high.trailing_zeros() as usize / 8;
        }
        length += group.len();
    }
    length + bytes[length..].iter().take_while(|byte| byte.is_ascii()).count()
}

/// How many bytes precede the first `needle`: all of them, if there is none. For a needle that is
/// usually near, this spares the call to `memchr`.
#[inline(always)]
pub(crate) fn distance_to(needle: u8, bytes: &[u8]) -> usize {
    const ONES: u128 = u128::from_le_bytes([1; 16]);
    if let Some(&group) = bytes.first_chunk() {
        // Subtracting one from each byte borrows first where the needle made a zero.
        let differences = u128::from_le_bytes(group) ^ u128::from_le_bytes([needle; 16]);
        let zeros = differences.wrapping_sub(ONES) & !differences & ONES << 7;
        if zeros != 0 {
            return zeros.trailing_zeros() as usize / 8;
        }
    }
    memchr::memchr(needle, bytes).unwrap_or(bytes.len())
}

/// Whether the chunk starts with `prefix` in any letter case, or `None` if it is too short to say.
pub(crate) fn starts_with(chunk: Chunk<'_>, prefix: &[u8]) -> Option<bool> {
    let shared = prefix.len().min(chunk.bytes.len());
    let agrees = chunk.bytes[..shared].eq_ignore_ascii_case(&prefix[..shared]);
    let whole = shared == prefix.len();
    (!agrees || whole || chunk.last).then_some(agrees && whole)
}

/// Where `word`, which is in lower case and has no `@` to `_`, first stands in any letter case.
pub(crate) fn find_ignoring_case<const N: usize>(bytes: &[u8], word: &[u8; N]) -> Option<usize> {
    const BLOCK: usize = 64;
    let find = |bytes: &[u8]| bytes.windows(N).position(|window| window.eq_ignore_ascii_case(word));
    let mut start = 0;
    while let Some(block) = bytes.get(start..start + BLOCK + N) {
        // Written without branches, so that the compiler tests a whole block with a few vectors.
        let differs = |at: usize, letter: usize| (block[at + letter] | 0x20) ^ word[letter];
        let closest = (0..BLOCK)
            .map(|at| differs(at, 0) | differs(at, N / 2) | differs(at, N - 1))
            .fold(u8::MAX, u8::min);
        if let Some(at) = (closest == 0).then(|| find(block)).flatten() {
            return Some(start + at);
        }
        start += BLOCK;
    }
    find(&bytes[start..]).map(|at| start + at)
}
