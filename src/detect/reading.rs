//! How likely the evidence is as one encoding reads it.

use encoding_rs::DecoderResult;

use super::byte_set::ByteSet;
use super::words::{LONGEST_PIECE, Piece};
use crate::Encoding;
use crate::decoder::SingleByte;
use crate::model::{Cost, LanguagePrior, Reader, UNDECODABLE, nats};

/// Bytes in another encoding seldom form a UTF-8 sequence by chance, so each one is evidence.
const UTF8_SEQUENCE_BONUS: Cost = nats(2.0);
/// UTF-8 can hold any text, even scripts that the model never saw and the garbling of earlier
/// tools. So a word in it never costs more than this much, plus this much for each character.
const ANY_UTF8_WORD: Cost = nats(6.0);
const ANY_UTF8_SEQUENCE: Cost = nats(6.5);
const ANY_ASCII: Cost = nats(2.5);
const ANY_ERROR: Cost = nats(24.0);

/// Pages in UTF-8 often take in a snippet in another encoding, so an error is less of a surprise
/// once this many words have been sound.
const SOUND_WORDS: u8 = 2;
const STRAY_DISCOUNT: Cost = nats(5.0);

/// Room for a piece's characters, and for those that the piece before it left unfinished.
type Chars = [char; LONGEST_PIECE + 8];

pub(super) struct Reading {
    decoding: Decoding,
    reader: Reader,
    digest: u64,
    sound_utf8_words: u8,
}

enum Decoding {
    SingleByte(&'static SingleByte),
    MultiByte(encoding_rs::Decoder),
}

impl Reading {
    pub(super) fn new(encoding: &'static encoding_rs::Encoding) -> Self {
        let decoding = SingleByte::of(Encoding::standard(encoding)).map_or_else(
            || Decoding::MultiByte(encoding.new_decoder_without_bom_handling()),
            Decoding::SingleByte,
        );
        Self { decoding, reader: Reader::new(), digest: 0, sound_utf8_words: 0 }
    }

    /// A hash of the text so far, which readings share as long as they agree.
    pub(super) fn digest(&self) -> u64 {
        self.digest
    }

    /// The bytes that the two encodings may decode differently.
    pub(super) fn differences(&self, other: &Self) -> ByteSet {
        match (&self.decoding, &other.decoding) {
            (Decoding::SingleByte(one), Decoding::SingleByte(other)) => {
                ByteSet { high: one.differences(other), shifts: false }
            }
            _ if std::ptr::eq(self, other) => ByteSet::NONE,
            _ => ByteSet {
                shifts: self.is(encoding_rs::ISO_2022_JP) || other.is(encoding_rs::ISO_2022_JP),
                ..ByteSet::ALL
            },
        }
    }

    /// The cost of the next piece.
    pub(super) fn read(&mut self, piece: Piece<'_>, languages: &LanguagePrior) -> Cost {
        let mut chars = ['\0'; _];
        let text = self.decoding.decode(piece, &mut chars);
        self.digest = (text.iter()).fold(self.digest, |digest, &char| mix(digest, char.into()));
        let cost = self.reader.read(text, languages);
        if !self.is(encoding_rs::UTF_8) {
            return cost;
        }
        let count = |is: fn(&char) -> bool| text.iter().filter(|char| is(char)).count() as Cost;
        let (ascii, errors) = (count(char::is_ascii), count(|&char| char == UNDECODABLE));
        let sequences = text.len() as Cost - ascii;
        let ceiling =
            ANY_UTF8_WORD + sequences * ANY_UTF8_SEQUENCE + ascii * ANY_ASCII + errors * ANY_ERROR;
        let cost = cost - sequences * UTF8_SEQUENCE_BONUS;
        let discount =
            if self.sound_utf8_words >= SOUND_WORDS { errors.min(2) * STRAY_DISCOUNT } else { 0 };
        self.sound_utf8_words =
            self.sound_utf8_words.saturating_add(u8::from(sequences > 0 && errors == 0));
        (if sequences > 0 { cost.min(ceiling) } else { cost }) - discount
    }

    fn is(&self, encoding: &'static encoding_rs::Encoding) -> bool {
        matches!(&self.decoding, Decoding::MultiByte(decoder) if decoder.encoding() == encoding)
    }
}

impl Decoding {
    fn decode<'a>(&mut self, piece: Piece<'_>, chars: &'a mut Chars) -> &'a [char] {
        let mut count = 0;
        let mut push = |char: Option<char>| {
            if let Some(slot) = chars.get_mut(count) {
                *slot = char.unwrap_or(UNDECODABLE);
                count += 1;
            }
        };
        match self {
            Self::SingleByte(table) => piece.bytes.iter().for_each(|&byte| push(table.char(byte))),
            Self::MultiByte(decoder) => {
                if piece.opens {
                    *decoder = decoder.encoding().new_decoder_without_bom_handling();
                }
                let (mut rest, mut units) = (piece.bytes, [0; 2 * LONGEST_PIECE]);
                loop {
                    let (result, read, written) =
                        decoder.decode_to_utf16_without_replacement(rest, &mut units, piece.closes);
                    char::decode_utf16(units[..written].iter().copied())
                        .for_each(|char| push(char.ok()));
                    rest = &rest[read..];
                    match result {
                        DecoderResult::Malformed(..) => push(None),
                        DecoderResult::OutputFull => {}
                        DecoderResult::InputEmpty => break,
                    }
                }
            }
        }
        &chars[..count]
    }
}

/// One step of a quick hash.
pub(super) fn mix(digest: u64, value: u32) -> u64 {
    (digest.rotate_left(23) ^ u64::from(value)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
