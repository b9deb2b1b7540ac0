//! A piece of the input as evidence, with what all who read it need to know.

use super::byte_set::{ByteSet, SO};
use super::letter_list::is_list_of_letters;
use super::words::{Piece, WordKind};
use crate::chunk::cut_char_len;
use crate::prices::{Cost, PRICES};

#[derive(Clone, Copy, Debug)]
pub(super) struct Word {
    text: [u8; Piece::LONGEST],
    len: u8,
    /// A bit for each byte of `text` that is not ASCII.
    high: u32,
    opens: bool,
    pub(super) closes: bool,
    pub(super) kind: WordKind,
    /// How many of its bytes are not ASCII, or are shifted out of it.
    pub(super) non_ascii: u8,
    /// It is no word: a list of letters or part of one, or what may be half of a character.
    pub(super) is_listed: bool,
    /// How often it came again.
    pub(super) repeats: u8,
    /// In how many earlier words of its batch the least seen of its bytes stands, up to three.
    pub(super) seen_before: u8,
    /// How many non-ASCII characters it has as UTF-8, if it is valid as that.
    pub(super) utf8_sequences: Option<u8>,
    /// What it costs in an encoding that is none of the candidates.
    pub(super) unknown_cost: Cost,
    pub(super) set: ByteSet,
}

impl Word {
    pub(super) fn new(piece: Piece<'_>) -> Self {
        let Piece { bytes, kind, opens, closes, .. } = piece;
        let mut text = [0; Piece::LONGEST];
        text[..bytes.len()].copy_from_slice(bytes);
        let len = bytes.len() as u8;
        let high = top_bits(&text);
        let non_ascii = match kind {
            WordKind::Text => high.count_ones() as u8,
            WordKind::Shifted => len / 2,
            WordKind::Sign => 0,
        };
        let letters = Cost::from(len - non_ascii) * PRICES.unknown_ascii_byte
            + Cost::from(non_ascii) * PRICES.unknown_high_byte;
        let unknown_cost = if kind == WordKind::Sign { 0 } else { PRICES.unknown_word + letters };
        let set = ByteSet::of(bytes);
        let word = Self {
            text,
            len,
            high,
            opens,
            closes,
            kind,
            non_ascii,
            is_listed: is_list_of_letters(bytes, non_ascii)
                || (kind == WordKind::Text && len == 1 && !closes),
            repeats: 0,
            seen_before: 0,
            utf8_sequences: None,
            unknown_cost,
            set,
        };
        Self { utf8_sequences: word.count_utf8_sequences(), ..word }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.text[..self.len.into()]
    }

    /// Its bytes, with zeros after them.
    pub(super) fn padded(&self) -> &[u8; Piece::LONGEST] {
        &self.text
    }

    /// Where its non-ASCII bytes are.
    pub(super) fn high_places(&self) -> impl Iterator<Item = usize> {
        let rests =
            std::iter::successors(Some(self.high), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
    }

    /// The word, with nothing said of whether it is valid UTF-8.
    pub(super) fn without_utf8(self) -> Self {
        Self { utf8_sequences: None, ..self }
    }

    pub(super) fn is(&self, bytes: &[u8]) -> bool {
        // Most words differ in these, which spares the call that compares the rest.
        usize::from(self.len) == bytes.len()
            && bytes.get(1).is_none_or(|&second| second == self.text[1])
            && self.bytes() == bytes
    }

    /// Whether it starts with a shift that text in ASCII has no use for. Terminals send `ESC ( B`.
    pub(super) fn starts_with_odd_shift(&self) -> bool {
        matches!(self.bytes(), [SO, ..] | [_, b'$', ..] | [_, b'(', b'I' | b'J', ..])
    }

    /// Its bytes, less the end of a sequence of UTF-8 that the piece before it began.
    pub(super) fn aligned_as_utf8(&self) -> &[u8] {
        &self.bytes()[if self.opens { 0 } else { cut_char_len(self.bytes()) }..]
    }

    fn count_utf8_sequences(&self) -> Option<u8> {
        // Most legacy words fail at once on a lead byte that no continuation follows.
        let start = self.high_places().next().unwrap_or(0);
        match self.bytes()[start..] {
            [0xC0..=0xFF, 0..0x80 | 0xC0..=0xFF, ..] => return None,
            [0x80..0xC0, ..] if self.opens => return None,
            [0xC0..=0xFF] if self.closes => return None,
            _ => {}
        }
        let is_cut = |error: std::str::Utf8Error| !self.closes && error.error_len().is_none();
        let is_valid = str::from_utf8(self.aligned_as_utf8()).err().is_none_or(is_cut);
        let leads = || self.text.iter().map(|&byte| u8::from(byte >= 0xC0)).sum();
        (is_valid && self.kind != WordKind::Shifted).then(leads)
    }
}

/// The top bit of each byte, the first byte's in bit 0.
fn top_bits(bytes: &[u8; Piece::LONGEST]) -> u32 {
    // The product has the eight bits side by side in its top byte.
    let of_eight = |&eight: &[u8; 8]| {
        (u64::from_le_bytes(eight) & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081)
            >> 56
    };
    bytes.as_chunks().0.iter().rfold(0, |bits, eight| bits << 8 | of_eight(eight) as u32)
}
