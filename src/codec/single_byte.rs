//! Encodings that give each byte a character.

use std::array;
use std::sync::OnceLock;

use super::Encoding;
use super::row::Family;
use super::step::pack;
use crate::chunk::is_ascii;

/// Bytes are decoded in groups of this many, each copied at once if it is ASCII.
const GROUP: usize = 16;
/// Four groups are tried at once first, for text that is nearly all ASCII.
const STRETCH: usize = 4 * GROUP;
/// In place of a packed character: a count of zero, and a flag.
const UNDEFINED: u32 = 1 << 31;

/// The character of each byte in a single-byte encoding.
#[derive(Debug)]
pub(crate) struct SingleByte {
    chars: [Option<char>; 256],
    packed: [u32; 256],
}

impl SingleByte {
    /// The table of `encoding`, if it is a single-byte one.
    #[inline]
    pub(crate) fn of(encoding: Encoding) -> Option<&'static Self> {
        let Family::SingleByte(generated) = encoding.row().family else { return None };
        Some(Self::with_chars(encoding, generated))
    }

    #[inline]
    pub(super) fn with_chars(encoding: Encoding, generated: &str) -> &'static Self {
        static TABLES: [OnceLock<Box<SingleByte>>; Encoding::COUNT] =
            [const { OnceLock::new() }; Encoding::COUNT];
        TABLES[encoding.index()].get_or_init(|| {
            let high: [u8; 128] = array::from_fn(|byte| 0x80 | byte as u8);
            let standard = encoding.as_standard().map(|it| it.decode_without_bom_handling(&high).0);
            Box::new(Self::new(standard.as_deref().unwrap_or(generated)))
        })
    }

    /// `text` has the characters of the last bytes. Those before them are ASCII.
    fn new(text: &str) -> Self {
        let mut chars = array::from_fn(|byte| Some(char::from(byte as u8)));
        for (slot, char) in chars.iter_mut().rev().zip(text.chars().rev()) {
            *slot = (char != char::REPLACEMENT_CHARACTER).then_some(char);
        }
        Self { chars, packed: chars.map(|char| char.and_then(pack).unwrap_or(UNDEFINED)) }
    }

    #[inline]
    pub(crate) fn char(&self, byte: u8) -> Option<char> {
        self.chars[usize::from(byte)]
    }

    /// The non-ASCII bytes that `other` decodes otherwise. Bit 0 stands for 0x80.
    pub(crate) fn differences(&self, other: &Self) -> u128 {
        let [ours, theirs] = [self, other].map(|table| table.packed[128..].as_chunks::<32>().0);
        ours.iter().zip(theirs).rfold(0, |set, (ours, theirs)| {
            let quarter =
                (0..32).fold(0, |set, bit| set | u32::from(ours[bit] != theirs[bit]) << bit);
            set << 32 | u128::from(quarter)
        })
    }

    /// Decodes whole stretches, up to a group with an undefined byte. Returns the bytes read and
    /// written.
    pub(super) fn decode_stretches(&self, input: &[u8], output: &mut [u8]) -> (usize, usize) {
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
