//! What a word costs in one encoding, if that has it whole and if it is damaged.
//!
//! The costs are the guesser's, less the allowances that suit only a choice for a whole input.

use crate::Encoding;
use crate::chunk::{Chunk, ascii_len};
use crate::codec::CharDecoder;
use crate::detect::byte_set::ByteSet;
use crate::detect::head::chars_of;
use crate::detect::plain_utf8::{cost_as_plain_utf8, oddity_beyond_ascii};
use crate::detect::reading::{FAIR_PERCENT, Reading};
use crate::detect::word::Word;
use crate::detect::words::{Piece, WordKind, Words};
use crate::model::{Cost, LanguagePrior, cost_of};
use crate::prices::PRICES;
use crate::spans::Weight;

/// A long word is priced by this many pieces. Text without spaces has whole paragraphs in one.
const MOST_PIECES: usize = 4;
/// A word with more errors than this is not a sound one that was damaged.
const MOST_CUTS: Cost = 2;
/// How many characters of a piece count against it if it makes no sense as UTF-8.
const MOST_SENSELESS: Cost = 3;

/// The first pieces of a word. A pair of bytes that is repeated in a row, as in a rule or a cry, counts
/// twice at most, since each time would add the same error of the model.
pub(super) fn pieces_of(word: &[u8]) -> Vec<Word> {
    let (mut kept, mut len) = ([0; 2 * MOST_PIECES * Piece::LONGEST], 0);
    for &byte in &word[ascii_len(word).saturating_sub(Piece::LONGEST)..] {
        let Some(slot) = kept.get_mut(len) else { break };
        *slot = byte;
        len += 1;
        if matches!(kept[..len], [.., a, b, c, d, e, f] if [a, b, c, d] == [c, d, e, f]) {
            len -= 2;
        }
    }
    let pieces = Words::of(Chunk { bytes: &kept[..len], offset: 0, last: true });
    pieces.filter(|piece| piece.kind == WordKind::Text).take(MOST_PIECES).map(Word::new).collect()
}

/// What the text around a word says of its errors as UTF-8.
#[derive(Clone, Copy)]
pub(super) struct Neighbours {
    /// The bytes of the text's characters.
    pub(super) leads: ByteSet,
    /// There is valid UTF-8 right next to it.
    pub(super) touches_utf8: bool,
    /// It starts with the rest of a character that the word before it ends within.
    pub(super) follows_cut: bool,
}

/// Prices the words of one text in one encoding.
pub(super) struct WordPricer {
    encoding: Encoding,
    reading: Reading,
}

impl WordPricer {
    pub(super) fn new(encoding: Encoding, languages: LanguagePrior) -> Self {
        Self { encoding, reading: Reading::new(encoding, languages) }
    }

    fn read(&mut self, piece: &Word) -> Weight {
        let outcome = self.reading.read_alone(piece);
        Weight { cost: outcome.cost, oddity: outcome.beyond(FAIR_PERCENT) }
    }

    pub(super) fn weigh(&mut self, piece: &Word) -> Weight {
        if self.encoding != Encoding::UTF_8 {
            // That it may be UTF-8 is for the reading in UTF-8 to show.
            let Weight { cost, oddity } = self.read(&piece.without_utf8());
            let has_ascii = usize::from(piece.non_ascii) < piece.bytes().len();
            let text = (oddity > 0 && has_ascii)
                .then(|| String::from_iter(chars_of(piece.bytes(), self.encoding)));
            let own =
                text.and_then(|text| oddity_beyond_ascii(&text, cost, PRICES.ordinary_accent));
            return Weight { cost, oddity: own.map_or(oddity, |it| it.min(oddity)) };
        }
        let weight = self.read(piece);
        match (piece.utf8_sequences, cost_as_plain_utf8(piece)) {
            (None | Some(0), _) => weight,
            // One character alone is valid by chance too often for that to count.
            (Some(1), Some(cost)) if piece.bytes().len() == 2 => Weight { cost, oddity: 0 },
            // The guesser's ceiling would forgive rare ASCII in UTF-8 alone.
            (Some(sequences), Some(cost)) if usize::from(piece.non_ascii) < piece.bytes().len() => {
                Weight { cost: cost - PRICES.utf8_sequence_gain * Cost::from(sequences), oddity: 0 }
            }
            (_, Some(_)) => Weight { oddity: weight.oddity.min(0), ..weight },
            (Some(sequences), None) => {
                let price = PRICES.senseless_utf8 * Cost::from(sequences).min(MOST_SENSELESS);
                // Only ideographs are valid by chance seldom enough to make a span of odd text.
                let is_ideographic = piece.bytes().iter().all(|byte| !(0xC0..0xE3).contains(byte));
                Weight { cost: weight.cost + price, oddity: if is_ideographic { 0 } else { price } }
            }
        }
    }

    pub(super) fn weigh_all(&mut self, pieces: &[Word]) -> Weight {
        pieces.iter().map(|piece| self.weigh(piece)).sum()
    }

    /// The weight of `word`, which has errors, if it is in this encoding and lost a byte or two.
    pub(super) fn weigh_damaged(&mut self, word: &[u8], neighbours: Neighbours) -> Option<Weight> {
        if self.encoding == Encoding::UTF_8 {
            let (rest, price) = without_errors(word, neighbours)?;
            let cost = self.cost_of_rest(&rest) + price;
            // A stray byte may yet be a letter in another encoding.
            return Some(Weight {
                cost,
                oddity: if price == PRICES.stray_byte { price } else { 0 },
            });
        }
        // Half a character at the end, or the other half at the start.
        let first = ascii_len(word);
        let rests =
            [word[..word.len() - 1].to_vec(), [&word[..first], word.get(first + 1..)?].concat()];
        let whole = Vec::from_iter(rests.iter().filter(|rest| is_whole(rest, self.encoding)));
        let cost = whole.into_iter().map(|rest| self.cost_of_rest(rest)).min()?;
        Some(Weight { cost: cost + PRICES.cut_character, oddity: 0 })
    }

    fn cost_of_rest(&mut self, rest: &[u8]) -> Cost {
        match rest.is_ascii() {
            true => cost_of(rest.iter().map(|&byte| char::from(byte))),
            false => self.weigh_all(&pieces_of(rest)).cost,
        }
    }
}

pub(super) fn is_whole(word: &[u8], encoding: Encoding) -> bool {
    let mut is_whole = true;
    CharDecoder::new(encoding).decode(word, true, |char| is_whole &= char.is_some());
    is_whole
}

/// `word` less its errors as UTF-8, and their price, if they are cut characters or one stray byte.
fn without_errors(word: &[u8], neighbours: Neighbours) -> Option<(Vec<u8>, Cost)> {
    let (mut rest, mut cuts, mut strays, mut is_in_cut) = (Vec::new(), 0, 0, false);
    for chunk in word.utf8_chunks() {
        rest.extend(chunk.valid().bytes());
        is_in_cut &= chunk.valid().is_empty();
        let is_near_utf8 =
            neighbours.touches_utf8 || neighbours.follows_cut || !chunk.valid().is_ascii();
        match *chunk.invalid() {
            [] => {}
            // The end of a character can be two bytes, which are two errors.
            [..0xC0] if std::mem::take(&mut is_in_cut) => {}
            [..0xC0] if is_near_utf8 => (cuts, is_in_cut) = (cuts + 1, true),
            // A line that was cut at its start: the end of a character that the text uses, then letters.
            [end @ ..0xC0]
                if neighbours.leads.contains(end)
                    && matches!(*word, [0x80..0xC0, b'a'..=b'z', ..]) =>
            {
                cuts += 1
            }
            [lead @ 0xC0..=0xFF, ..] if neighbours.leads.contains(lead) => cuts += 1,
            [0xE0..=0xFF, _, ..] if is_near_utf8 => cuts += 1,
            _ => strays += chunk.invalid().len(),
        }
    }
    // Two bytes of a legacy character are often two lead bytes.
    let is_cut = cuts == 1 || (cuts <= MOST_CUTS && !rest.is_ascii());
    match (cuts, strays) {
        // That cut has been paid for.
        (1.., 0) if is_cut => {
            Some((rest, PRICES.cut_character * (cuts - Cost::from(neighbours.follows_cut))))
        }
        (0, 1) => Some((rest, PRICES.stray_byte)),
        _ => None,
    }
}
