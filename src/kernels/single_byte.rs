//! Decodes a single-byte encoding that keeps ASCII.
//!
//! Shuffles look up both bytes of each letter's UTF-8, and one more for each group of eight bytes
//! closes the gaps that ASCII leaves. A block with a longer character goes through the plain loop.

use std::array;

use super::arch;
use super::simd::{BLOCK, Kernel, LANE, Simd, ZERO, store};

/// The bytes whose text one shuffle lays out.
const GROUP: usize = LANE / 2;
/// A block's text, and what the last store may write beyond it.
const ROOM: usize = 4 * BLOCK;
/// In place of a packed character: a count of zero, and a flag.
const UNDEFINED: u32 = 1 << 31;
/// In place of a lead byte, which always has its top bit: the character does not take two bytes.
const NO_LEAD: u8 = 0;

/// For each set of non-ASCII bytes in a group, the pattern that puts their leads before them.
static LAYOUTS: [[u8; LANE]; 256] = {
    let (mut layouts, mut set) = ([[0; LANE]; 256], 0);
    while set < layouts.len() {
        let (mut byte, mut written) = (0, 0);
        while byte < GROUP {
            layouts[set][written] = ZERO | byte as u8;
            written += set >> byte & 1;
            layouts[set][written] = byte as u8;
            written += 1;
            byte += 1;
        }
        set += 1;
    }
    layouts
};

/// The UTF-8 of each byte.
#[derive(Debug)]
pub(crate) struct ByteTable {
    /// The UTF-8 in the low three bytes, and their count in the top one. Storing all four and
    /// advancing by the count writes any character without a branch.
    packed: [u32; 256],
    /// For the non-ASCII bytes, in rows of 16 that each hold their difference from the row before:
    /// the lead byte of the UTF-8, and what turns the byte itself into the trail byte.
    leads: [[u8; LANE]; 8],
    trails: [[u8; LANE]; 8],
}

impl ByteTable {
    pub(crate) fn new(chars: &[Option<char>; 256]) -> Self {
        let packed = chars.map(|char| {
            let mut bytes = [0; 4];
            let count = char.map(|char| char.encode_utf8(&mut bytes).len() as u32);
            count
                .filter(|&count| count < 4)
                .map_or(UNDEFINED, |count| u32::from_le_bytes(bytes) | count << 24)
        });
        let of_byte = |byte: usize| match packed[byte].to_le_bytes() {
            [lead, trail, _, 2] if byte >= 0x80 => [lead, trail ^ byte as u8],
            _ => [NO_LEAD, 0],
        };
        let [leads, trails] = [0, 1].map(|half| {
            let difference = |byte| of_byte(byte)[half] ^ of_byte(byte - LANE)[half];
            array::from_fn(|row| array::from_fn(|column| difference(0x80 + row * LANE + column)))
        });
        Self { packed, leads, trails }
    }

    /// Decodes up to a block with an undefined byte, or to near the end of `input` or `output`.
    /// Returns the bytes read and written.
    pub(crate) fn decode(&self, input: &[u8], output: &mut [u8]) -> (usize, usize) {
        arch::run(DecodeBytes { table: self, input, output })
    }

    /// Returns the bytes written, unless a byte is undefined.
    #[inline(always)]
    fn decode_plainly(&self, block: &[u8; BLOCK], room: &mut [u8; ROOM]) -> Option<usize> {
        let (mut written, mut flags) = (0, 0);
        for &byte in block {
            let packed = self.packed[usize::from(byte)];
            store(room, written, packed.to_le_bytes());
            // The mask shows the compiler that `written` stays within `room`.
            written += (packed >> 24) as usize & 3;
            flags |= packed;
        }
        (flags & UNDEFINED == 0).then_some(written)
    }

    /// Returns the bytes written, unless a non-ASCII character does not take two.
    #[inline(always)]
    fn decode_letters<S: Simd>(
        &self,
        simd: S,
        block: S::Vector,
        room: &mut [u8; ROOM],
    ) -> Option<usize> {
        // Each row adds its difference, until the index falls below zero. ASCII starts there.
        let (mut index, mut leads, mut trails) =
            (simd.xor(block, simd.splat(0x80)), simd.splat(0), block);
        for row in 0..8 {
            let (of_leads, of_trails) = (&self.leads[row], &self.trails[row]);
            leads = simd.xor(leads, simd.shuffle(simd.join(of_leads, of_leads), index));
            trails = simd.xor(trails, simd.shuffle(simd.join(of_trails, of_trails), index));
            index = simd.saturating_sub(index, simd.splat(LANE as u8));
        }
        let high = simd.top_bits(block);
        if simd.top_bits(leads) != high {
            return None;
        }
        // A lane holds two groups, so the even ones are laid out together, and then the odd ones.
        let sets = high.to_le_bytes();
        let layout = |group: usize| &LAYOUTS[usize::from(sets[group])];
        let even = simd.join(layout(0), layout(2));
        let odd = simd.or(simd.join(layout(1), layout(3)), simd.splat(GROUP as u8));
        let [first, third] = simd.lanes(simd.shuffle_two(trails, leads, even));
        let [second, fourth] = simd.lanes(simd.shuffle_two(trails, leads, odd));
        let mut written = 0;
        for (text, set) in [first, second, third, fourth].iter().zip(sets) {
            store(room, written, *text);
            written += GROUP + set.count_ones() as usize;
        }
        Some(written)
    }
}

pub(super) struct DecodeBytes<'a> {
    pub(super) table: &'a ByteTable,
    pub(super) input: &'a [u8],
    pub(super) output: &'a mut [u8],
}

impl DecodeBytes<'_> {
    #[inline(always)]
    fn by_blocks(
        self,
        decode: impl Fn(&[u8; BLOCK], &mut [u8; ROOM]) -> Option<usize>,
    ) -> (usize, usize) {
        let (mut read, mut written) = (0, 0);
        for block in self.input.as_chunks().0 {
            let Some(room) = self.output[written..].first_chunk_mut() else { break };
            let Some(count) = decode(block, room) else { break };
            (read, written) = (read + BLOCK, written + count);
        }
        (read, written)
    }
}

impl Kernel for DecodeBytes<'_> {
    type Output = (usize, usize);

    fn plain(self) -> (usize, usize) {
        let table = self.table;
        self.by_blocks(|block, room| {
            store(room, 0, *block);
            if block.is_ascii() { Some(BLOCK) } else { table.decode_plainly(block, room) }
        })
    }

    #[inline(always)]
    fn vector(self, simd: impl Simd) -> (usize, usize) {
        let table = self.table;
        self.by_blocks(
            #[inline(always)]
            |bytes, room| {
                let block = simd.load(bytes);
                if !simd.has_top_bit(block) {
                    store(room, 0, *bytes);
                    return Some(BLOCK);
                }
                table
                    .decode_letters(simd, block, room)
                    .or_else(|| table.decode_plainly(bytes, room))
            },
        )
    }
}
