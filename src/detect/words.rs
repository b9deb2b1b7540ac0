//! Cuts the evidence out of the input: the words that hold a byte of interest.

use super::byte_set::{ByteSet, ESC, SI, SO};
use crate::chunk::Chunk;
use crate::kernels::ByteSearch;

/// A long word is cut at this many non-ASCII bytes, so that text without spaces has as many votes
/// as any.
const MOST_NON_ASCII: usize = 12;
/// How far a word reaches back from its first byte of interest.
const LOOK_BACK: usize = 16;

/// A word, or a piece of a long one. Where it is cut depends on the input alone.
///
/// Each piece can be read by itself, as no cut parts a pair of bytes. A cut can part a sequence of
/// UTF-8, but there the ends are plain to see.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) offset: u64,
    pub(super) kind: WordKind,
    /// Whether it starts where its word does.
    pub(super) opens: bool,
    /// Whether it ends where its word does.
    pub(super) closes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WordKind {
    /// Text with a non-ASCII byte.
    Text,
    /// The shift by which a seven-bit encoding leaves ASCII, and the text after it.
    Shifted,
    /// ASCII that some encoding reads in its own way: a lone byte, or shifts with no text between.
    Sign,
}

impl Piece<'_> {
    pub(super) const LONGEST: usize = 32;

    pub(super) fn end(&self) -> u64 {
        self.offset + self.bytes.len() as u64
    }

    /// Whether it is what terminals send to set colours and to reset them.
    pub(super) fn is_terminal_code(&self) -> bool {
        matches!(self.bytes, [ESC | SI] | [ESC, b'(', b'B' | b'0'])
    }
}

/// At first it yields every word that is not plain ASCII.
#[derive(Clone, Debug)]
pub(super) struct Words {
    watched: ByteSet,
    search: ByteSearch,
    /// Where the latest piece ended, if its word goes on.
    cut: Option<u64>,
    /// Where the latest lone ESC ended.
    after_escape: Option<u64>,
}

impl Words {
    pub(super) fn new() -> Self {
        let search = const { ByteSet::NOT_PLAIN.search() };
        Self { watched: ByteSet::NOT_PLAIN, search, cut: None, after_escape: None }
    }

    /// The pieces of a stretch that stands alone.
    pub(super) fn of(mut chunk: Chunk<'_>) -> impl Iterator<Item = Piece<'_>> {
        let mut words = Self::new();
        std::iter::from_fn(move || words.next(&mut chunk))
    }

    /// From now on, yields only the words that hold a byte of `set`.
    pub(super) fn watch(&mut self, set: ByteSet) {
        if set != self.watched && set != ByteSet::NONE {
            self.search = set.search();
        }
        self.watched = set;
    }

    pub(super) fn watched(&self) -> ByteSet {
        self.watched
    }

    /// Takes the next piece off `rest`. If there is none, `rest` is left with the few bytes that a
    /// later piece may start with, and the one before them.
    pub(super) fn next<'a>(&mut self, rest: &mut Chunk<'a>) -> Option<Piece<'a>> {
        if self.watched == ByteSet::NONE {
            *rest = rest.skip(rest.bytes.len());
            return None;
        }
        let found = self.search.find(rest.bytes);
        let piece = found.and_then(|found| match rest.bytes[found] {
            0x80.. => self.text(rest.skip(self.word_start(*rest, found))),
            _ => seven_bit(rest.skip(found)),
        });
        let Some(piece) = piece else {
            *rest = rest.skip(found.unwrap_or(rest.bytes.len()).saturating_sub(LOOK_BACK + 1));
            return None;
        };
        self.cut = (piece.kind == WordKind::Text && !piece.closes).then_some(piece.end());
        self.after_escape = (piece.bytes == [ESC]).then_some(piece.end());
        *rest = rest.skip((piece.end() - rest.offset) as usize);
        Some(piece)
    }

    /// Where the word starts that has a byte at `found`. A terminal's colour code is no part of it.
    fn word_start(&self, chunk: Chunk<'_>, found: usize) -> usize {
        let before = chunk.bytes[..found].iter().rev().take(LOOK_BACK);
        let start = found - before.take_while(|&&byte| in_word(byte)).count();
        let digits = |bytes: &[u8]| bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let previous = chunk.bytes[..start].last().copied();
        let is_escaped = previous == Some(ESC) || self.after_escape == Some(chunk.offset_of(start));
        let code = match &chunk.bytes[start..found] {
            [b'[', rest @ ..] if is_escaped => rest.len().min(digits(rest) + 1) + 1,
            rest @ [b'0'..=b'9', ..]
                if previous == Some(b';')
                    && matches!(rest.get(digits(rest)), Some(b'm' | b'H')) =>
            {
                digits(rest) + 1
            }
            _ => 0,
        };
        start + code
    }

    /// The piece of text that opens `chunk`, unless more must be seen.
    fn text<'a>(&self, chunk: Chunk<'a>) -> Option<Piece<'a>> {
        let opens = self.cut != Some(chunk.offset);
        let piece = |length: usize, closes: bool| {
            let bytes = &chunk.bytes[..length];
            Piece { bytes, offset: chunk.offset, kind: WordKind::Text, opens, closes }
        };
        // A colour code may part the two bytes of a character.
        let whole = |length, next| piece(length, length != 1 || next != ESC);
        // Most words end before there is any need to count.
        let short = chunk.bytes.iter().take(MOST_NON_ASCII + 1).position(|&byte| !in_word(byte));
        if let Some(length) = short {
            return Some(whole(length, chunk.bytes[length]));
        }
        let (mut non_ascii, mut is_trail) = (0, false);
        for (length, &byte) in chunk.bytes.iter().enumerate() {
            if !in_word(byte) {
                return Some(whole(length, byte));
            }
            if !is_trail && (non_ascii >= MOST_NON_ASCII || length + 1 >= Piece::LONGEST) {
                return Some(piece(length, false));
            }
            non_ascii += usize::from(!byte.is_ascii());
            is_trail = !is_trail && !byte.is_ascii();
        }
        chunk.last.then(|| piece(chunk.bytes.len(), true))
    }
}

/// The piece at the ASCII byte of interest that opens `chunk`, unless more must be seen.
fn seven_bit(chunk: Chunk<'_>) -> Option<Piece<'_>> {
    let ahead = chunk.take(Piece::LONGEST);
    let piece = |kind, length: usize, closes| Piece {
        bytes: &ahead.bytes[..length],
        offset: ahead.offset,
        kind,
        opens: true,
        closes,
    };
    let shift = match ahead.bytes {
        [ESC | b'~'] | [ESC, b'('] if !ahead.last => return None,
        [ESC, b'(', b'B' | b'J' | b'0', ..] => return Some(piece(WordKind::Sign, 3, true)),
        [ESC, b'$' | b'(', _, ..] => 3,
        [ESC, b'$', ..] | [b'~', b'{', ..] => 2,
        [SO, ..] => 1,
        // What follows a `~` in HZ cannot be read without what came before it.
        bytes => return Some(piece(WordKind::Sign, 1, bytes.first() != Some(&b'~'))),
    };
    // The way back to ASCII is part of the piece, so that it does not count by itself.
    let way_back = |at: usize| match (ahead.bytes[0], &ahead.bytes[at..]) {
        (ESC, [ESC, b'(', b'B' | b'J', ..]) => Some(3),
        (b'~', [b'~', b'}', ..]) => Some(2),
        (SO, [SI, ..]) => Some(1),
        _ => None,
    };
    let in_piece = |byte: &&u8| byte.is_ascii_graphic() || matches!(**byte, ESC | SO | SI);
    let length = shift + ahead.bytes[shift..].iter().take_while(in_piece).count();
    if let Some((at, back)) = (shift..length).find_map(|at| Some((at, way_back(at)?))) {
        // Only real text between the shifts speaks for an encoding that has them.
        let kind = if at == shift { WordKind::Sign } else { WordKind::Shifted };
        return Some(piece(kind, at + back, true));
    }
    let is_cut = length == Piece::LONGEST;
    (is_cut || length < ahead.bytes.len() || ahead.last)
        .then(|| piece(WordKind::Shifted, length, !is_cut))
}

/// Letters and all that can be a trail byte, digits (GB18030) and `\` (Shift_JIS) among them.
pub(super) fn in_word(byte: u8) -> bool {
    static IN_WORD: [bool; 256] = {
        let (mut table, mut byte) = ([true; 256], 0_u8);
        while byte < b'@' {
            table[byte as usize] = byte.is_ascii_digit();
            byte += 1;
        }
        table
    };
    IN_WORD[usize::from(byte)]
}
