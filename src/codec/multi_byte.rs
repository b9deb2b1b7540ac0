//! Encodings that mix sequences of several lengths, and a memory of what their pairs of bytes mean.
//!
//! The memory fills as pairs are met. A page pays only for the few hundred characters that it has,
//! and a long stream soon runs from the table alone.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use encoding_rs as rs;

use super::row::MultiByte;
use super::step::{Meaning, Step, pack};
use super::{euc, johab, shift_jis_2004, standard};

/// An entry for each pair that starts with a non-ASCII byte. Threads that race to fill one store
/// the same value.
type Pairs = [AtomicU32; 1 << 15];

/// An entry is a packed character that takes both bytes, but for these flags.
const ONE_BYTE: u32 = 1 << 31;
const MALFORMED: u32 = 1 << 30;
/// The entry of a pair that has not been met.
const UNKNOWN: u32 = 0;
/// The entry of a pair that starts a longer sequence, or whose text is too long to pack.
const UNPACKABLE: u32 = 1 << 29;

impl MultiByte {
    /// The first sequence, unless it is unfinished.
    #[inline]
    pub(super) fn step(self, bytes: &[u8]) -> Option<Step> {
        match *bytes {
            [] => None,
            [byte @ ..0x80, ..] if self != Self::ShiftJis2004 => Some(Step::char(1, byte.into())),
            [lead @ 0x80..=0xFF, trail, ..] => match self.entry(lead, trail) {
                UNPACKABLE => self.work_out(bytes),
                entry => Some(unpack(entry)),
            },
            _ => self.work_out(bytes),
        }
    }

    fn work_out(self, bytes: &[u8]) -> Option<Step> {
        match self {
            Self::Big5 => standard::step(rs::BIG5, bytes),
            Self::EucJp => standard::step(rs::EUC_JP, bytes),
            Self::EucKr => standard::step(rs::EUC_KR, bytes),
            Self::Gb18030 => standard::step(rs::GB18030, bytes),
            Self::ShiftJis => standard::step(rs::SHIFT_JIS, bytes),
            Self::EucJis2004 => euc::jis_2004(bytes),
            Self::EucJpMs => euc::jp_ms(bytes),
            Self::EucTw => euc::tw(bytes),
            Self::Johab => johab::step(bytes),
            Self::ShiftJis2004 => shift_jis_2004::step(bytes),
        }
    }

    #[inline]
    fn pairs(self) -> &'static Pairs {
        // All zeros, so it takes no room in the binary, and no memory until it is used.
        static PAIRS: [Pairs; MultiByte::COUNT] =
            [const { [const { AtomicU32::new(UNKNOWN) }; 1 << 15] }; MultiByte::COUNT];
        &PAIRS[self as usize]
    }

    #[inline]
    fn entry(self, lead: u8, trail: u8) -> u32 {
        match self.pairs()[index(lead, trail)].load(Relaxed) {
            UNKNOWN => self.learn(lead, trail),
            entry => entry,
        }
    }

    #[cold]
    fn learn(self, lead: u8, trail: u8) -> u32 {
        let entry = self.work_out(&[lead, trail]).and_then(|step| {
            let meaning = match step.meaning {
                Meaning::Char(char) => pack(char)?,
                Meaning::Malformed => MALFORMED,
                Meaning::TwoChars(..) | Meaning::Shift => return None,
            };
            Some(if step.length == 1 { meaning | ONE_BYTE } else { meaning })
        });
        let entry = entry.unwrap_or(UNPACKABLE);
        self.pairs()[index(lead, trail)].store(entry, Relaxed);
        entry
    }

    /// Decodes up to a pair that is no packed character, or to near the end of the input. Returns
    /// the bytes read and written.
    pub(super) fn decode_pairs(self, input: &[u8], output: &mut [u8]) -> (usize, usize) {
        let (mut read, mut written) = (0, 0);
        while let (Some(group), Some(room)) =
            (input[read..].first_chunk::<16>(), output[written..].first_chunk_mut::<16>())
        {
            *room = *group;
            let high = u128::from_le_bytes(*group) & u128::from_le_bytes([0x80; 16]);
            let ascii = high.trailing_zeros() as usize / 8;
            read += ascii;
            written += ascii;
            loop {
                let (Some(&[lead, trail]), Some(room)) =
                    (input.get(read..read + 2), output.get_mut(written..written + 4))
                else {
                    return (read, written);
                };
                if lead < 0x80 {
                    break;
                }
                let entry = self.entry(lead, trail);
                if entry & (MALFORMED | UNPACKABLE) != 0 {
                    return (read, written);
                }
                room.copy_from_slice(&entry.to_le_bytes());
                written += (entry >> 24) as usize & 3;
                read += if entry & ONE_BYTE == 0 { 2 } else { 1 };
            }
        }
        (read, written)
    }
}

#[inline]
fn index(lead: u8, trail: u8) -> usize {
    usize::from(lead & 0x7F) << 8 | usize::from(trail)
}

#[inline]
fn unpack(entry: u32) -> Step {
    let [first, second, third, flags] = entry.to_le_bytes().map(u32::from);
    let char = match flags & 3 {
        3 => char::from_u32((first & 0x0F) << 12 | (second & 0x3F) << 6 | third & 0x3F),
        2 => char::from_u32((first & 0x1F) << 6 | second & 0x3F),
        1 => char::from_u32(first),
        _ => None,
    };
    Step { length: if entry & ONE_BYTE == 0 { 2 } else { 1 }, meaning: char.into() }
}
