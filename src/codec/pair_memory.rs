//! Remembers what each pair of bytes means in a multi-byte encoding.
//!
//! The memory fills as pairs are met. A page pays only for the few hundred characters that it has,
//! and a long stream soon runs from the table alone. Threads that race store the same value.
//!
//! The entry of an ordinary pair is its three bytes of UTF-8, as the kernel wants it. Any other has a
//! low byte of zero, then 21 bits for a character, and then the flags below.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::row::MultiByte;
use super::step::{Meaning, Step};
use crate::kernels::PairTable;

const UNKNOWN: u32 = 0;
/// The step takes only the first byte.
const ONE_BYTE: u32 = 1 << 31;
const MALFORMED: u32 = 1 << 30;
/// The pair starts a longer sequence, or means two characters.
const TOO_LONG: u32 = 1 << 29;

impl MultiByte {
    #[inline]
    pub(super) fn pairs(self) -> &'static PairTable {
        // All zeros, so it takes no room in the binary, and no memory until it is used.
        static TABLES: [PairTable; MultiByte::COUNT] =
            [const { [const { AtomicU32::new(UNKNOWN) }; 1 << 16] }; MultiByte::COUNT];
        &TABLES[self as usize]
    }

    /// Three bytes of UTF-8 and a spare one, if the pair is an ordinary one that has been met.
    #[inline]
    pub(super) fn remembered_text(self, pair: [u8; 2]) -> Option<[u8; 4]> {
        let entry = self.pairs()[usize::from(u16::from_be_bytes(pair))].load(Relaxed);
        Some(entry.to_le_bytes()).filter(|text| text[0] != 0)
    }

    /// The character of an ordinary pair that has been met.
    #[inline]
    pub(super) fn remembered_char(self, pair: [u8; 2]) -> Option<char> {
        char_of(self.remembered_text(pair)?)
    }

    /// What `work_out`, which is this encoding's step, makes of `bytes`.
    #[inline]
    pub(super) fn remembering(
        self,
        bytes: &[u8],
        work_out: impl Fn(&[u8]) -> Option<Step>,
    ) -> Option<Step> {
        let Some(&pair) = bytes.first_chunk() else { return work_out(bytes) };
        let slot = &self.pairs()[usize::from(u16::from_be_bytes(pair))];
        let mut entry = slot.load(Relaxed);
        if entry == UNKNOWN {
            entry = learn(slot, work_out(&pair));
        }
        if entry == TOO_LONG { work_out(bytes) } else { Some(unpack(entry)) }
    }
}

#[cold]
fn learn(slot: &AtomicU32, step: Option<Step>) -> u32 {
    let entry = step.and_then(pack).unwrap_or(TOO_LONG);
    slot.store(entry, Relaxed);
    entry
}

fn pack(step: Step) -> Option<u32> {
    let entry = match step.meaning {
        Meaning::Char(char) if step.length == 2 && char.len_utf8() == 3 => {
            let mut utf8 = [0; 4];
            char.encode_utf8(&mut utf8);
            u32::from_le_bytes(utf8)
        }
        Meaning::Char(char) => u32::from(char) << 8,
        Meaning::Malformed => MALFORMED,
        Meaning::TwoChars(..) | Meaning::Shift => return None,
    };
    Some(if step.length == 1 { entry | ONE_BYTE } else { entry })
}

#[inline]
fn char_of(text: [u8; 4]) -> Option<char> {
    let [lead, second, third, _] = text.map(u32::from);
    char::from_u32((lead & 0x0F) << 12 | (second & 0x3F) << 6 | third & 0x3F)
}

#[inline]
fn unpack(entry: u32) -> Step {
    let char = match entry.to_le_bytes() {
        [0, ..] if entry & MALFORMED != 0 => None,
        [0, ..] => char::from_u32((entry & !ONE_BYTE) >> 8),
        text => char_of(text),
    };
    Step { length: if entry & ONE_BYTE == 0 { 2 } else { 1 }, meaning: char.into() }
}
