//! Shift_JIS, EUC-JP, EUC-KR, GBK and Big5: a table for the common characters, and `encoding_rs`
//! for errors, longer sequences and chunk edges.

use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use encoding_rs as rs;

use super::{BLOCK, OnMalformed, UNDEFINED, general, pack};
use crate::Error;
use crate::chunk::{Buffer, Chunk, is_ascii};

static ENCODINGS: [&rs::Encoding; 6] = [
    &rs::SHIFT_JIS_INIT,
    &rs::EUC_JP_INIT,
    &rs::EUC_KR_INIT,
    &rs::GBK_INIT,
    &rs::GB18030_INIT,
    &rs::BIG5_INIT,
];

/// Filling a table takes about as long as it saves on this many bytes, so a process goes without
/// one until it has decoded as many.
const BYTES_THAT_REPAY_A_TABLE: usize = 512 << 10;
/// Bytes are decoded in groups of this many, one for each bit of a mask.
const GROUP: usize = 64;
/// Room for a group's text. It is a power of two, plus what the last store spills.
const ROOM: usize = 256 + 4;

/// What `encoding_rs` makes of the first character in each pair of bytes.
struct Pairs {
    /// Indexed by the pair as a big-endian number.
    packed: Box<[u32; 1 << 16]>,
    /// The non-ASCII bytes that stand alone, as far as they make one range: half-width katakana.
    alone: RangeInclusive<u8>,
}

struct Shared {
    decoded: AtomicUsize,
    pairs: OnceLock<Option<Pairs>>,
}

pub(super) struct TwoByte {
    encoding: &'static rs::Encoding,
    shared: &'static Shared,
}

impl TwoByte {
    pub(super) fn of(encoding: &'static rs::Encoding) -> Option<Self> {
        static SHARED: [Shared; ENCODINGS.len()] =
            [const { Shared { decoded: AtomicUsize::new(0), pairs: OnceLock::new() } };
                ENCODINGS.len()];
        let number = ENCODINGS.iter().position(|known| *known == encoding)?;
        Some(Self { encoding, shared: &SHARED[number] })
    }

    pub(super) fn decode(
        &self,
        chunk: Chunk<'_>,
        out: &mut Buffer,
        on_malformed: &mut OnMalformed<'_>,
    ) -> Result<usize, Error> {
        let Some(pairs) = self.pairs(chunk.bytes.len()) else {
            return general::decode_stateless(self.encoding, chunk, out, on_malformed);
        };
        let mut read = 0;
        loop {
            let block = chunk.skip(read).take(BLOCK).bytes;
            let (taken, written) = pairs.decode(block, out.room(block.len() * 3 + ROOM));
            out.advance(written);
            read += taken;
            let detoured = general::decode_stateless(
                self.encoding,
                chunk.skip(read).take(GROUP),
                out,
                on_malformed,
            )?;
            if detoured == 0 {
                return Ok(read);
            }
            read += detoured;
        }
    }

    /// The table, if it exists or `coming` more bytes make it worth filling.
    fn pairs(&self, coming: usize) -> Option<&'static Pairs> {
        let Shared { decoded, pairs } = self.shared;
        if pairs.get().is_none()
            && decoded.fetch_add(coming, Ordering::Relaxed).saturating_add(coming)
                < BYTES_THAT_REPAY_A_TABLE
        {
            return None;
        }
        pairs.get_or_init(|| Pairs::new(self.encoding)).as_ref()
    }
}

impl Pairs {
    fn new(encoding: &'static rs::Encoding) -> Option<Self> {
        let decode = |bytes: &[u8]| {
            let mut text = [0; 8];
            let mut decoder = encoding.new_decoder_without_bom_handling();
            match decoder.decode_to_utf16_without_replacement(bytes, &mut text, true) {
                (rs::DecoderResult::InputEmpty, _, 1) => {
                    char::from_u32(text[0].into()).and_then(pack)
                }
                _ => None,
            }
        };
        let last_alone = (0xA1..=0xFF).take_while(|&byte| decode(&[byte]).is_some()).last();
        let alone = 0xA1..=last_alone.unwrap_or(0);
        let mut packed = Vec::with_capacity(1 << 16);
        for first in 0..=0xFF_u8 {
            if first.is_ascii() || alone.contains(&first) {
                packed.extend([decode(&[first]).unwrap_or(UNDEFINED); 256]);
            } else if decode(&[first]).is_some() {
                packed.extend([UNDEFINED; 256]);
            } else {
                packed.extend((0..=0xFF).map(|trail| decode(&[first, trail]).unwrap_or(UNDEFINED)));
            }
        }
        Some(Self { packed: packed.into_boxed_slice().try_into().ok()?, alone })
    }

    /// Decodes whole groups, up to one that the table cannot do. Returns the bytes read and written.
    fn decode(&self, input: &[u8], output: &mut [u8]) -> (usize, usize) {
        let (mut read, mut written) = (0, 0);
        // One more byte, since the last in a group may be a lead.
        while let (Some(bytes @ [group @ .., _]), Some(room)) = (
            input[read..].first_chunk::<{ GROUP + 1 }>(),
            output[written..].first_chunk_mut::<ROOM>(),
        ) {
            if is_ascii(group) {
                room[..GROUP].copy_from_slice(group);
                (read, written) = (read + GROUP, written + GROUP);
                continue;
            }
            // Knowing where all characters start spares a branch on each, which text would foil.
            let leads = self.leads(group);
            let (mut starts, mut filled, mut flags) = (!(leads << 1), 0, 0);
            while starts != 0 {
                let start = starts.trailing_zeros() as usize;
                let packed =
                    self.packed[usize::from(u16::from_be_bytes([bytes[start], bytes[start + 1]]))];
                room[filled % 256..][..4].copy_from_slice(&packed.to_le_bytes());
                filled += (packed >> 24) as usize;
                flags |= packed;
                starts &= starts - 1;
            }
            if flags & UNDEFINED != 0 {
                break;
            }
            (read, written) = (read + GROUP + (leads >> (GROUP - 1)) as usize, written + filled);
        }
        (read, written)
    }

    /// A bit for each byte that starts a pair, given that the group starts with a character.
    fn leads(&self, group: &[u8; GROUP]) -> u64 {
        const ODD: u64 = 0xAAAA_AAAA_AAAA_AAAA;
        /// Multiplying by this gathers the low bits of eight bytes in the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let (low, high) = (*self.alone.start(), *self.alone.end());
        let flags: [u8; GROUP] = std::array::from_fn(|at| {
            u8::from((group[at] >= 0x80) & ((group[at] < low) | (group[at] > high)))
        });
        let eights = flags
            .as_chunks()
            .0
            .iter()
            .map(|&eight| u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56);
        let could_lead = eights.rfold(0, |mask, eight| mask << 8 | eight);
        // In a run of such bytes the first leads, the second trails, and so on. Adding a run's first
        // bit carries through it and clears it, which picks out the runs that start at odd places.
        let odd_starts = could_lead & !(could_lead << 1) & ODD;
        let odd_runs = could_lead & !could_lead.wrapping_add(odd_starts);
        could_lead & !(odd_runs ^ ODD)
    }
}
