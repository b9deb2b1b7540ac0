//! How likely the evidence is as one encoding reads it.

use super::byte_set::ByteSet;
use super::piece_decoder::{NO_CHARS, PieceDecoder};
use super::words::Piece;
use crate::model::{Cost, LanguagePrior, Reader, Spellings, UNDECODABLE, nats};

/// Bytes in another encoding seldom form a UTF-8 sequence by chance, so each one is evidence.
const UTF8_SEQUENCE_BONUS: Cost = nats(2.0);
/// UTF-8 can hold any text, even scripts that the model never saw and the garbling of earlier
/// tools. So a word in it never costs more than this much, plus this much for each character.
const ANY_UTF8_WORD: Cost = nats(6.0);
const ANY_UTF8_SEQUENCE: Cost = nats(6.5);
/// One odd character on a page in UTF-8 is far commoner than one ideograph on a legacy page.
const ANY_WORD_OF_ONE_SEQUENCE: Cost = nats(2.0);
const ANY_ASCII: Cost = nats(2.5);
const ANY_ERROR: Cost = nats(24.0);

/// Pages in UTF-8 often take in a snippet in another encoding, so an error is less of a surprise
/// once this many words have been sound.
const SOUND_WORDS: u8 = 2;
const STRAY_DISCOUNT: Cost = nats(5.0);

/// A piece with this many errors or control codes is not worth the model's time. Its other
/// characters have a flat cost.
const TOO_BROKEN: Cost = 2;
const BESIDE_ERRORS: Cost = nats(4.0);

pub(super) struct Reading {
    decoder: PieceDecoder,
    reader: Reader,
    languages: LanguagePrior,
    digest: u64,
    sound_utf8_words: u8,
}

impl Reading {
    pub(super) fn new(encoding: &'static encoding_rs::Encoding, languages: LanguagePrior) -> Self {
        Self {
            decoder: PieceDecoder::new(encoding),
            reader: Reader::new(),
            languages,
            digest: 0,
            sound_utf8_words: 0,
        }
    }

    /// A hash of the text so far, which readings share as long as they agree.
    pub(super) fn digest(&self) -> u64 {
        self.digest
    }

    /// The bytes that the two encodings may decode differently.
    pub(super) fn differences(&self, other: &Self) -> ByteSet {
        let shifts = |decoder: &PieceDecoder| decoder.is(encoding_rs::ISO_2022_JP);
        match (&self.decoder, &other.decoder) {
            (PieceDecoder::SingleByte(one), PieceDecoder::SingleByte(other)) => {
                ByteSet { high: one.differences(other), shifts: false }
            }
            (one, other) => ByteSet { shifts: shifts(one) || shifts(other), ..ByteSet::ALL },
        }
    }

    pub(super) fn skip(&mut self) {
        self.decoder.skip();
    }

    /// The cost of the next piece, unless it goes on from one that was skipped. Without
    /// `spellings` the piece is not taken for language, and only its errors count.
    pub(super) fn read(
        &mut self,
        piece: Piece<'_>,
        spellings: Option<&mut Spellings>,
    ) -> Option<Cost> {
        let mut chars = NO_CHARS;
        let text = self.decoder.decode(piece, &mut chars)?;
        let (mut word, mut broken) = (1, 0);
        for &char in text {
            word = mix(word, char.into());
            broken += Cost::from((char == UNDECODABLE) | ('\u{80}'..='\u{9F}').contains(&char));
        }
        self.digest = mix(self.digest, word);
        let cost = match spellings {
            None => return Some(broken * ANY_ERROR + piece.bytes.len() as Cost * ANY_ASCII),
            Some(_) if broken >= TOO_BROKEN => {
                broken * ANY_ERROR + (text.len() as Cost - broken) * BESIDE_ERRORS
            }
            Some(spellings) => self.reader.read(spellings.of(text, word), &self.languages),
        };
        Some(if self.decoder.is(encoding_rs::UTF_8) { self.as_utf8(cost, text) } else { cost })
    }

    /// Adds what the form of UTF-8 says to what the model says.
    fn as_utf8(&mut self, cost: Cost, text: &[char]) -> Cost {
        let count = |is: fn(&char) -> bool| text.iter().filter(|char| is(char)).count() as Cost;
        let (ascii, errors) = (count(char::is_ascii), count(|&char| char == UNDECODABLE));
        let sequences = text.len() as Cost - ascii;
        let word =
            if sequences == 1 && errors == 0 { ANY_WORD_OF_ONE_SEQUENCE } else { ANY_UTF8_WORD };
        let ceiling = word + sequences * ANY_UTF8_SEQUENCE + ascii * ANY_ASCII + errors * ANY_ERROR;
        let cost =
            if sequences > 0 { ceiling.min(cost - sequences * UTF8_SEQUENCE_BONUS) } else { cost };
        let strays = if self.sound_utf8_words >= SOUND_WORDS { errors.min(2) } else { 0 };
        self.sound_utf8_words =
            self.sound_utf8_words.saturating_add(u8::from(sequences > 0 && errors == 0));
        cost - strays * STRAY_DISCOUNT
    }
}

/// One step of a quick hash.
pub(super) fn mix(digest: u64, value: u64) -> u64 {
    (digest.rotate_left(23) ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
