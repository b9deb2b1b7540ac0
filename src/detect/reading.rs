//! How likely a word is as one encoding reads it.

use super::word::Word;
use super::words::{Piece, WordKind};
use crate::Encoding;
use crate::codec::{CharDecoder, SingleByte, utf8_variant};
use crate::model::{LanguagePrior, Reader, Spellings, UNDECODABLE};
use crate::prices::{Cost, PRICES};

/// A word with this many sequences is taken for UTF-8 even if a code page reads it fairly.
const BEYOND_CHANCE: Cost = 3;

/// Pages in UTF-8 often take in a snippet in another encoding, so an error is less of a surprise
/// once this many words have been sound.
const SOUND_WORDS: u8 = 2;

/// What a right reading usually costs, as a share of an unknown encoding's, and what it seldom exceeds.
const TYPICAL_PERCENT: Cost = 67;
pub(super) const FAIR_PERCENT: Cost = 80;

/// A word with this many errors or control codes is not worth the model's time. Its other
/// characters have a flat cost.
const TOO_BROKEN: Cost = 2;

/// What an encoding makes of a word.
pub(super) struct Text {
    chars: [char; Piece::LONGEST],
    len: usize,
    /// How many of the characters are errors or control codes.
    broken: Cost,
    /// The last of them that is not plain ASCII.
    last_other: char,
    /// A hash that tells the readings of one word apart.
    digest: u64,
}

impl Text {
    pub(super) fn new() -> Self {
        Self { chars: ['\0'; Piece::LONGEST], len: 0, broken: 0, last_other: '\0', digest: 0 }
    }

    pub(super) fn decode(&mut self, word: &Word, encoding: Encoding) {
        let (mut len, mut broken, mut last_other, mut digest) = (0, 0, '\0', 1);
        let mut note = |char: char| {
            broken += Cost::from((char == UNDECODABLE) | ('\u{80}'..='\u{9F}').contains(&char));
            (last_other, digest) = (char, mix(digest, char.into()));
        };
        let keeps_ascii = |_: &_| word.kind == WordKind::Text && encoding.altered_ascii() == 0;
        if let Some(table) = SingleByte::of(encoding).filter(keeps_ascii) {
            (self.chars, len) = (word.padded().map(char::from), word.bytes().len());
            for at in word.high_places() {
                self.chars[at] = table.char(word.padded()[at]).unwrap_or(UNDECODABLE);
                note(self.chars[at]);
            }
        } else {
            let is_utf8 = encoding == Encoding::UTF_8;
            let bytes = if is_utf8 { word.aligned_as_utf8() } else { word.bytes() };
            CharDecoder::new(encoding).decode(bytes, word.closes, |char| {
                let char = char.unwrap_or(UNDECODABLE);
                // No sequence makes more characters than it has bytes.
                self.chars[len % Piece::LONGEST] = char;
                len += 1;
                if !char.is_ascii() || char == UNDECODABLE {
                    note(char);
                }
            });
        }
        (self.len, self.broken, self.last_other) = (len.min(Piece::LONGEST), broken, last_other);
        self.digest = mix(digest, len as u64);
    }

    /// Whether all beyond ASCII is everyday punctuation in its proper place, as in English.
    fn is_only_punctuated(&self) -> bool {
        // This spares nearly every word the loop.
        if !matches!(self.last_other, '\0' | '©' | '®' | '–'..='™') {
            return false;
        }
        let chars = self.chars();
        let is_letter = |at: usize| chars.get(at).is_some_and(char::is_ascii_alphabetic);
        chars.iter().enumerate().all(|(at, char)| {
            char.is_ascii() || {
                let (after_letter, before_letter) =
                    (is_letter(at.wrapping_sub(1)), is_letter(at + 1));
                match char {
                    '’' => after_letter || !before_letter,
                    '‘' | '“' => !after_letter,
                    '”' | '®' | '™' | '©' => !before_letter,
                    '—' => after_letter == before_letter,
                    '–' => !after_letter && !before_letter,
                    _ => false,
                }
            }
        })
    }

    /// Whether it has one of the signs of Western text.
    pub(super) fn has_sign(&self) -> bool {
        self.chars().iter().any(|char| matches!(char, '\u{A0}'..='¿' | '‐'..='™'))
    }

    /// What is added to the cost of a first word of one byte.
    fn as_lone_word(&self) -> Cost {
        match self.chars[0] {
            letter @ '\u{370}'..'Ḁ' if letter.is_alphabetic() => PRICES.lone_first_letter,
            char if char.is_alphabetic() || self.is_only_punctuated() => 0,
            '…' | '‚' | '„' | '†' | '‡' | '‰' | '¸' | '¨' | '\u{AD}' => {
                PRICES.lone_first_punctuation
            }
            _ => PRICES.lone_first_sign,
        }
    }

    pub(super) fn chars(&self) -> &[char] {
        &self.chars[..self.len]
    }
}

/// How a reading of a word went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct WordOutcome {
    pub(super) cost: Cost,
    /// What an encoding that is none of the candidates would have paid.
    pub(super) unknown: Cost,
    /// A hash of the text.
    pub(super) digest: u64,
    /// The text has an undecodable sequence or a control code.
    pub(super) has_error: bool,
}

impl WordOutcome {
    /// Its cost as evidence of the encoding, in which the oddness of `word` counts for less.
    pub(super) fn as_evidence(self, word: &Word) -> Cost {
        let usual = self.cost.min(PRICES.odd_from_share.of(word.unknown_cost) + PRICES.odd_from);
        let error = if self.has_error { PRICES.word_with_error } else { 0 };
        usual + PRICES.odd_cost.of(self.cost - usual) + error
    }

    /// What it cost beyond this share of an unknown encoding's reading.
    pub(super) fn beyond(self, percent: Cost) -> Cost {
        self.cost - self.unknown * percent / 100
    }
}

/// Reads words in one encoding, and remembers which languages have suited them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    encoding: Encoding,
    reader: Reader,
    languages: LanguagePrior,
    sound_utf8_words: u8,
    has_read: bool,
}

impl Reading {
    pub(super) fn new(encoding: Encoding, languages: LanguagePrior) -> Self {
        Self { encoding, reader: Reader::new(), languages, sound_utf8_words: 0, has_read: false }
    }

    /// Takes over what `other` has learnt of the language.
    pub(super) fn follow(&mut self, other: &Self) {
        self.reader = other.reader;
    }

    pub(super) fn language(&self) -> Option<usize> {
        self.reader.language()
    }

    /// Reads a word that no other encoding is reading.
    pub(super) fn read_alone(&mut self, word: &Word) -> WordOutcome {
        let mut text = Text::new();
        text.decode(word, self.encoding);
        self.read(word, &text, None)
    }

    /// Reads `text`, which is what the encoding makes of `word`. Many encodings read a word alike,
    /// so those that are compared share its `spellings`.
    pub(super) fn read(
        &mut self,
        word: &Word,
        text: &Text,
        spellings: Option<&mut Spellings>,
    ) -> WordOutcome {
        let (chars, broken) = (text.chars(), text.broken);
        let is_unshifted = || word.bytes().first().is_some_and(|&shift| self.keeps(shift));
        let cost = if word.kind == WordKind::Shifted && is_unshifted() {
            word.unknown_cost + if word.starts_with_odd_shift() { PRICES.error } else { 0 }
        } else if word.kind == WordKind::Sign || (word.is_listed && word.non_ascii == 1) {
            // It is no language, so only its errors count.
            word.unknown_cost + broken * PRICES.error
        } else if broken >= TOO_BROKEN && self.encoding == Encoding::UTF_8 && has_surrogates(word) {
            PRICES.any_utf8_word + PRICES.error
        } else if broken >= TOO_BROKEN {
            broken * PRICES.error + (chars.len() as Cost - broken) * PRICES.character_beside_errors
        } else {
            let cost = match spellings {
                Some(known) => self.reader.read(known.of(chars, text.digest), &self.languages),
                None => self.reader.read_chars(chars, &self.languages),
            };
            let as_list = || word.unknown_cost + PRICES.listed_word.of(cost - word.unknown_cost);
            if word.is_listed && broken == 0 { as_list() } else { cost }
        };
        let is_first = !std::mem::replace(&mut self.has_read, true);
        let cost = cost + if is_first && word.bytes().len() == 1 { text.as_lone_word() } else { 0 };
        let is_utf8 = self.encoding == Encoding::UTF_8 && word.kind == WordKind::Text;
        let cost = if is_utf8 { self.as_utf8(cost, chars) } else { cost };
        // What such a word costs is due to its ASCII, for which any encoding pays as much.
        let is_plain = word.kind == WordKind::Text && broken == 0 && text.is_only_punctuated();
        let unknown = if is_plain { cost * 100 / TYPICAL_PERCENT } else { word.unknown_cost };
        let outcome = WordOutcome { cost, unknown, digest: text.digest, has_error: broken > 0 };
        let sequences = Cost::from(word.utf8_sequences.unwrap_or(0));
        let is_misread_utf8 = sequences > 0
            && (sequences >= BEYOND_CHANCE || outcome.beyond(FAIR_PERCENT) > 0)
            && (SingleByte::of(self.encoding).is_some() || self.encoding == Encoding::VNI);
        let misread = unknown + PRICES.misread_utf8_sequence * sequences;
        WordOutcome { cost: if is_misread_utf8 { misread } else { cost }, ..outcome }
    }

    fn keeps(&self, ascii: u8) -> bool {
        self.encoding.altered_ascii() >> (ascii % 128) & 1 == 0
    }

    /// Adds what the form of UTF-8 says to what the model says.
    fn as_utf8(&mut self, cost: Cost, text: &[char]) -> Cost {
        let count = |is: fn(&char) -> bool| text.iter().filter(|char| is(char)).count() as Cost;
        let (ascii, errors) = (count(char::is_ascii), count(|&char| char == UNDECODABLE));
        let sequences = text.len() as Cost - ascii;
        let word = if sequences == 1 && errors == 0 {
            PRICES.any_utf8_word_of_one_sequence
        } else {
            PRICES.any_utf8_word
        };
        let ceiling = word
            + sequences * PRICES.any_utf8_sequence
            + ascii * PRICES.any_utf8_ascii_byte
            + errors * PRICES.error;
        let cost = if sequences > 0 {
            ceiling.min(cost - sequences * PRICES.utf8_sequence_gain)
        } else {
            cost
        };
        let strays = if self.sound_utf8_words >= SOUND_WORDS { errors.min(2) } else { 0 };
        self.sound_utf8_words =
            self.sound_utf8_words.saturating_add(u8::from(sequences > 0 && errors == 0));
        cost - strays * PRICES.error_after_sound_utf8_gain
    }
}

/// Whether `word` has a pair of surrogates as Java and some databases write them into UTF-8. That is
/// one fault and not six, and no other encoding has it by chance.
fn has_surrogates(word: &Word) -> bool {
    word.bytes().windows(6).any(|six| matches!(utf8_variant(six), Some((_, 6))))
}

/// One step of a quick hash.
pub(super) fn mix(digest: u64, value: u64) -> u64 {
    (digest.rotate_left(23) ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
