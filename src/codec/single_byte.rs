//! Encodings that give each byte a character.

use std::array;
use std::sync::OnceLock;

use encoding_rs as rs;

use super::{BLOCK, Malformed, OnMalformed, pack};
use crate::chunk::{Buffer, Chunk, is_ascii};
use crate::{Encoding, Error};

#[rustfmt::skip]
static ENCODINGS: [&rs::Encoding; 29] = [
    &rs::WINDOWS_1252_INIT, &rs::WINDOWS_1251_INIT, &rs::WINDOWS_1250_INIT, &rs::WINDOWS_1253_INIT,
    &rs::WINDOWS_1254_INIT, &rs::WINDOWS_1255_INIT, &rs::WINDOWS_1256_INIT, &rs::WINDOWS_1257_INIT,
    &rs::WINDOWS_1258_INIT, &rs::WINDOWS_874_INIT, &rs::ISO_8859_2_INIT, &rs::ISO_8859_3_INIT,
    &rs::ISO_8859_4_INIT, &rs::ISO_8859_5_INIT, &rs::ISO_8859_6_INIT, &rs::ISO_8859_7_INIT,
    &rs::ISO_8859_8_INIT, &rs::ISO_8859_8_I_INIT, &rs::ISO_8859_10_INIT, &rs::ISO_8859_13_INIT,
    &rs::ISO_8859_14_INIT, &rs::ISO_8859_15_INIT, &rs::ISO_8859_16_INIT, &rs::KOI8_R_INIT,
    &rs::KOI8_U_INIT, &rs::IBM866_INIT, &rs::MACINTOSH_INIT, &rs::X_MAC_CYRILLIC_INIT,
    &rs::X_USER_DEFINED_INIT,
];

/// Bytes are decoded in groups of this many, each copied at once if it is ASCII.
const GROUP: usize = 16;
/// Four groups are tried at once first, for text that is nearly all ASCII.
const STRETCH: usize = 4 * GROUP;
/// In place of a packed character: a count of zero, and a flag.
const UNDEFINED: u32 = 1 << 31;

/// What `encoding_rs` makes of each byte in a single-byte encoding.
#[derive(Debug)]
pub(crate) struct SingleByte {
    number: usize,
    chars: [Option<char>; 256],
    packed: [u32; 256],
    differences: [OnceLock<u128>; ENCODINGS.len()],
}

impl SingleByte {
    pub(crate) fn of(encoding: Encoding) -> Option<&'static Self> {
        static TABLES: [OnceLock<Box<SingleByte>>; ENCODINGS.len()] =
            [const { OnceLock::new() }; ENCODINGS.len()];
        let encoding = encoding.as_standard()?;
        let number = ENCODINGS.iter().position(|known| *known == encoding)?;
        Some(TABLES[number].get_or_init(|| Box::new(Self::new(number))))
    }

    fn new(number: usize) -> Self {
        let bytes: [u8; 256] = array::from_fn(|byte| byte as u8);
        let (text, _) = ENCODINGS[number].decode_without_bom_handling(&bytes);
        let mut text = text.chars();
        let chars =
            array::from_fn(|_| text.next().filter(|&char| char != char::REPLACEMENT_CHARACTER));
        let packed = chars.map(|char| char.and_then(pack).unwrap_or(UNDEFINED));
        Self { number, chars, packed, differences: [const { OnceLock::new() }; ENCODINGS.len()] }
    }

    pub(crate) fn char(&self, byte: u8) -> Option<char> {
        self.chars[usize::from(byte)]
    }

    /// The bytes that `other` decodes otherwise. Bit 0 stands for 0x80.
    pub(crate) fn differences(&self, other: &Self) -> u128 {
        *self.differences[other.number].get_or_init(|| {
            (0..128).fold(0, |set, bit| {
                set | u128::from(self.chars[128 + bit] != other.chars[128 + bit]) << bit
            })
        })
    }

    pub(super) fn decode(
        &self,
        chunk: Chunk<'_>,
        out: &mut Buffer,
        on_malformed: &mut OnMalformed<'_>,
    ) -> Result<usize, Error> {
        let mut read = 0;
        while read < chunk.bytes.len() {
            let block = chunk.skip(read).take(BLOCK).bytes;
            let (taken, written) =
                self.decode_stretches(block, out.room(block.len() * 3 + STRETCH));
            out.advance(written);
            read += taken;
            if taken < block.len() {
                for &byte in chunk.skip(read).take(STRETCH).bytes {
                    match self.char(byte) {
                        Some(char) => out.push_char(char),
                        None => on_malformed(
                            Malformed { offset: chunk.offset_of(read), bytes: &[byte] },
                            out,
                        )?,
                    }
                    read += 1;
                }
            }
        }
        Ok(read)
    }

    /// Decodes whole stretches, up to a group with an undefined byte. Returns the bytes read and
    /// written.
    fn decode_stretches(&self, input: &[u8], output: &mut [u8]) -> (usize, usize) {
        let (mut read, mut written) = (0, 0);
        for stretch in input.as_chunks::<STRETCH>().0 {
            if is_ascii(stretch) {
                output[written..written + STRETCH].copy_from_slice(stretch);
                (read, written) = (read + STRETCH, written + STRETCH);
                continue;
            }
            for group in stretch.as_chunks().0 {
                let room = output[written..].first_chunk_mut();
                let Some(count) = room.and_then(|room| self.decode_group(group, room)) else {
                    return (read, written);
                };
                (read, written) = (read + GROUP, written + count);
            }
        }
        (read, written)
    }

    #[inline(always)]
    fn decode_group(&self, group: &[u8; GROUP], room: &mut [u8; STRETCH]) -> Option<usize> {
        if is_ascii(group) {
            room[..GROUP].copy_from_slice(group);
            return Some(GROUP);
        }
        let (mut filled, mut flags) = (0, 0);
        for &byte in group {
            let packed = self.packed[usize::from(byte)];
            room[filled..filled + 4].copy_from_slice(&packed.to_le_bytes());
            // The mask shows the compiler that `filled` stays within `room`.
            filled += (packed >> 24) as usize & 3;
            flags |= packed;
        }
        (flags & UNDEFINED == 0).then_some(filled)
    }
}
