//! Short searches, for which a call to a kernel or to `memchr` would cost more than it saves.

use super::Chunk;

/// Unlike the slice method, this compiles to a few vector operations and one branch.
#[inline(always)]
pub(crate) fn is_ascii<const N: usize>(block: &[u8; N]) -> bool {
    block.iter().fold(0, |bits, byte| bits | byte).is_ascii()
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

/// Whether `bytes` start with `prefix`, in any ASCII letter case.
#[inline]
pub(crate) fn has_prefix(bytes: &[u8], prefix: impl AsRef<[u8]>) -> bool {
    let prefix = prefix.as_ref();
    bytes.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}
