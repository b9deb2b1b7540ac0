//! Encodings that give each byte a character.

use std::array;
use std::sync::OnceLock;

use super::Encoding;
use super::row::Family;
use super::step::Step;
use crate::kernels::ByteTable;

/// The character of each byte in a single-byte encoding.
#[derive(Debug)]
pub(crate) struct SingleByte {
    chars: [Option<char>; 256],
    /// Detection reads many encodings, and only the chosen one needs this.
    utf8: OnceLock<Box<ByteTable>>,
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
        Self { chars, utf8: OnceLock::new() }
    }

    #[inline]
    pub(crate) fn char(&self, byte: u8) -> Option<char> {
        self.chars[usize::from(byte)]
    }

    #[inline]
    pub(super) fn step(&self, bytes: &[u8]) -> Option<Step> {
        Some(Step { length: 1, meaning: self.char(*bytes.first()?).into() })
    }

    /// Whether a non-ASCII byte stands for `char`.
    pub(crate) fn has_beyond_ascii(&self, char: char) -> bool {
        // With no early end, this compiles to vector operations.
        self.chars[128..].iter().fold(false, |has, &own| has | (own == Some(char)))
    }

    /// The non-ASCII bytes that `other` decodes otherwise. Bit 0 stands for 0x80.
    pub(crate) fn differences(&self, other: &Self) -> u128 {
        let [ours, theirs] = [self, other].map(|table| table.chars[128..].as_chunks::<32>().0);
        ours.iter().zip(theirs).rfold(0, |set, (ours, theirs)| {
            let quarter =
                (0..32).fold(0, |set, bit| set | u32::from(ours[bit] != theirs[bit]) << bit);
            set << 32 | u128::from(quarter)
        })
    }

    pub(super) fn utf8(&self) -> &ByteTable {
        self.utf8.get_or_init(|| Box::new(ByteTable::new(&self.chars)))
    }
}
