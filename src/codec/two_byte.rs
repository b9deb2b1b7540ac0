//! Shift_JIS, EUC-JP, EUC-KR, GBK and Big5: a table for the common characters, and `encoding_rs`
//! for errors, longer sequences and chunk edges.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use encoding_rs as rs;

use super::{BLOCK, OnMalformed, general, pack};
use crate::Error;
use crate::chunk::{Buffer, Chunk};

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
/// After a miss `encoding_rs` gets this many bytes, which hold the longest sequence.
const DETOUR: usize = 8;
/// A flag on a packed character that takes only the first byte of its pair.
const SINGLE: u32 = 1 << 31;

/// The packed character for each pair that starts with a non-ASCII byte, or 0.
type Pairs = [u32; 1 << 15];

struct Shared {
    decoded: AtomicUsize,
    pairs: OnceLock<Option<Box<Pairs>>>,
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
            let (taken, written) = decode_by_table(pairs, block, out.room(block.len() * 3 + 64));
            out.advance(written);
            read += taken;
            let detoured = general::decode_stateless(
                self.encoding,
                chunk.skip(read).take(DETOUR),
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
        pairs.get_or_init(|| fill(self.encoding)).as_deref()
    }
}

fn fill(encoding: &'static rs::Encoding) -> Option<Box<Pairs>> {
    let packed = |bytes: &[u8]| {
        let mut text = [0; 8];
        let mut decoder = encoding.new_decoder_without_bom_handling();
        match decoder.decode_to_utf16_without_replacement(bytes, &mut text, true) {
            (rs::DecoderResult::InputEmpty, _, 1) => char::from_u32(text[0].into()).and_then(pack),
            _ => None,
        }
    };
    let mut pairs = Vec::with_capacity(1 << 15);
    for lead in 0x80..=0xFF {
        match packed(&[lead]) {
            Some(alone) => pairs.extend([alone | SINGLE; 256]),
            None => pairs.extend((0..=0xFF).map(|trail| packed(&[lead, trail]).unwrap_or(0))),
        }
    }
    pairs.into_boxed_slice().try_into().ok()
}

/// Decodes up to a miss, or to near the end of the input. Returns the bytes read and written.
fn decode_by_table(pairs: &Pairs, input: &[u8], output: &mut [u8]) -> (usize, usize) {
    let (mut read, mut written) = (0, 0);
    while let (Some(group), Some(room)) =
        (input[read..].first_chunk::<16>(), output[written..].first_chunk_mut::<16>())
    {
        *room = *group;
        let high = u128::from_le_bytes(*group) & u128::from_le_bytes([0x80; 16]);
        if high == 0 {
            read += 16;
            written += 16;
            continue;
        }
        let ascii = high.trailing_zeros() as usize / 8;
        read += ascii;
        written += ascii;
        while let (Some(&[lead, trail]), Some(room)) =
            (input.get(read..read + 2), output.get_mut(written..written + 4))
        {
            if lead < 0x80 {
                break;
            }
            let packed = pairs[usize::from(lead & 0x7F) << 8 | usize::from(trail)];
            room.copy_from_slice(&packed.to_le_bytes());
            written += (packed >> 24) as usize & 3;
            if packed.cast_signed() > 0 {
                read += 2;
            } else if packed == 0 {
                return (read, written);
            } else {
                read += 1;
            }
        }
    }
    (read, written)
}
