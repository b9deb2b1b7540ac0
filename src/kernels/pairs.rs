//! Decodes East Asian text: ASCII, and pairs of bytes whose characters take three bytes of UTF-8.
//!
//! A branch on each character would be guessed wrong at the end of every word. So each turn looks
//! up eight pairs and copies the ASCII after them, whatever is there, and a map of the non-ASCII
//! bytes says how much of that to keep.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::arch;
use super::search::{Find, Nul};
use super::simd::{BLOCK, Kernel, Simd, bytes_at, store};

/// By a pair as a big-endian number: its three bytes of UTF-8, or a low byte of zero.
pub(crate) type PairTable = [AtomicU32; 1 << 16];

/// The input is mapped, and the output checked, this many bytes at a time.
const STRETCH: usize = 1024;
const PAIRS: usize = 8;
/// How far a turn goes at most: the bits that one load from the map is sure to give.
const TURN: usize = 56;
const COPIED: usize = TURN.next_multiple_of(BLOCK);
/// What a turn may read and write.
const WINDOW: usize = 2 * PAIRS + COPIED;
const ROOM: usize = 3 * PAIRS + COPIED;

/// Decodes up to a NUL, or a pair that `table` lacks, or to near the end of `input` or `output`.
/// Returns the bytes read and written.
pub(crate) fn decode_pairs(table: &PairTable, input: &[u8], output: &mut [u8]) -> (usize, usize) {
    arch::run(DecodePairs { table, input, output })
}

pub(super) struct DecodePairs<'a> {
    pub(super) table: &'a PairTable,
    pub(super) input: &'a [u8],
    pub(super) output: &'a mut [u8],
}

impl Kernel for DecodePairs<'_> {
    type Output = (usize, usize);

    fn plain(self) -> (usize, usize) {
        let Self { table, input, output } = self;
        let (mut read, mut written) = (0, 0);
        while let (Some(&pair), Some(room)) =
            (input[read..].first_chunk::<2>(), output[written..].first_chunk_mut())
        {
            *room = match pair {
                [ascii @ ..0x80, _] => [ascii; 4],
                _ => entry(table, u16::from_be_bytes(pair)),
            };
            (read, written) = match room[0] {
                0 => break,
                1..0x80 => (read + 1, written + 1),
                _ => (read + 2, written + 3),
            };
        }
        (read, written)
    }

    #[inline(always)]
    fn vector(self, simd: impl Simd) -> (usize, usize) {
        let Self { table, input, output } = self;
        let mut map = [[0; BLOCK / 8]; STRETCH / BLOCK + 2];
        let (mut read, mut written) = (0, 0);
        loop {
            let (input, output) = (&input[read..], &mut output[written..]);
            for (bits, block) in map.iter_mut().zip(input.as_chunks().0) {
                *bits = simd.top_bits(simd.load(block)).to_le_bytes();
            }
            let (taken, length) = decode_stretch(table, map.as_flattened(), input, output);
            // One search for the zero that a missing pair leaves is cheaper than a test of each.
            if let Some(sound) = Find(Nul, &output[..length]).vector(simd) {
                let pairs = output[..sound].iter().filter(|&&byte| byte >= 0xE0).count();
                return (read + sound - pairs, written + sound);
            }
            (read, written) = (read + taken, written + length);
            if taken < STRETCH {
                return (read, written);
            }
        }
    }
}

#[inline(always)]
fn entry(table: &PairTable, pair: u16) -> [u8; 4] {
    table[usize::from(pair)].load(Relaxed).to_le_bytes()
}

/// `map` has a bit for each byte of `input`, set if it is not ASCII.
#[inline(always)]
fn decode_stretch(
    table: &PairTable,
    map: &[u8],
    input: &[u8],
    output: &mut [u8],
) -> (usize, usize) {
    const LEADS: u64 = 0x5555_5555_5555_5555 >> (64 - 2 * PAIRS);
    // The map ends with the last whole block, and a turn must not look past it.
    let end = (input.len() / BLOCK * BLOCK).saturating_sub(WINDOW).min(STRETCH);
    let (mut read, mut written) = (0, 0);
    while read < end {
        let (Some(&bits), Some(window), Some(room)) = (
            map[read / 8..].first_chunk(),
            input[read..].first_chunk::<WINDOW>(),
            output.get_mut(written..written + ROOM),
        ) else {
            break;
        };
        let high = u64::from_le_bytes(bits) >> (read % 8);
        if high << (64 - TURN) == 0 {
            store::<COPIED>(room, 0, bytes_at(window, 0));
            (read, written) = (read + TURN, written + TURN);
            continue;
        }
        for index in 0..PAIRS / 2 {
            // Two pairs share a load. Setting their top bits keeps the needless look-ups within the
            // half of the table that is in use.
            let two = u32::from_be_bytes(bytes_at(window, 4 * index)) | 0x8000_8000;
            store(room, 6 * index, entry(table, (two >> 16) as u16));
            store(room, 6 * index + 3, entry(table, two as u16));
        }
        let no_leads = !high & LEADS;
        if no_leads == 0 {
            (read, written) = (read + 2 * PAIRS, written + 3 * PAIRS);
            continue;
        }
        let pairs = no_leads.trailing_zeros() as usize / 2 % PAIRS;
        store::<COPIED>(room, 3 * pairs, bytes_at(window, 2 * pairs));
        let after_pairs = !(no_leads ^ (no_leads - 1));
        let taken = ((high | 1 << TURN) & after_pairs).trailing_zeros() as usize;
        (read, written) = (read + taken, written + taken + pairs);
    }
    (read, written)
}
