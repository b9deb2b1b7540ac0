//! Searches in bytes that `memchr` does not offer.

use super::Chunk;

/// How many bytes at the start are ASCII.
pub(crate) fn ascii_len(bytes: &[u8]) -> usize {
    encoding_rs::Encoding::ascii_valid_up_to(bytes)
}

/// Whether the chunk starts with `prefix` in any letter case, or `None` if it is too short to say.
pub(crate) fn starts_with(chunk: Chunk<'_>, prefix: &[u8]) -> Option<bool> {
    let shared = prefix.len().min(chunk.bytes.len());
    let agrees = chunk.bytes[..shared].eq_ignore_ascii_case(&prefix[..shared]);
    let whole = shared == prefix.len();
    (!agrees || whole || chunk.last).then_some(agrees && whole)
}

/// Where `word`, which is three or more lower-case letters, first stands in any letter case.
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
