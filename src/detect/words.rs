//! Cuts the evidence out of the input: the words that hold a byte of interest.

use super::byte_set::{ByteSet, ESC, Watch, is_shift};
use crate::chunk::{Chunk, distance};

/// A longer word is weighed in pieces, so that text without spaces is decided early too.
pub(super) const LONGEST_PIECE: usize = 32;
/// It is cut sooner, at this many non-ASCII bytes, so that such text has as many votes as any.
const MOST_NON_ASCII: usize = 12;
/// How far a word reaches back from its first byte of interest.
const LOOK_BACK: usize = 16;

/// A word, or a piece of a long one. Where it is cut depends on the input alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    pub(crate) bytes: &'a [u8],
    pub(super) offset: u64,
    /// Whether it starts between two characters in every encoding.
    pub(super) opens: bool,
    /// Whether it ends so.
    pub(crate) closes: bool,
}

impl Piece<'_> {
    pub(super) fn end(&self) -> u64 {
        self.offset + self.bytes.len() as u64
    }
}

/// At first it yields every word that is not plain ASCII.
#[derive(Clone, Debug)]
pub(crate) struct Words {
    watch: Watch,
    /// The last piece did not close.
    open: bool,
    /// The open word holds an ESC, so its punctuation may be ISO-2022-JP.
    escaped: bool,
}

impl Words {
    pub(crate) fn new() -> Self {
        Self { watch: Watch::ALL, open: false, escaped: false }
    }

    /// From now on, yields only the words that hold a byte of `set`.
    pub(super) fn watch(&mut self, set: ByteSet) {
        if self.watch.set() != set {
            self.watch = Watch::new(set);
        }
    }

    /// Takes the next piece off `rest`. If there is none, `rest` is left with the few bytes that a
    /// later piece may start with.
    pub(crate) fn next<'a>(&mut self, rest: &mut Chunk<'a>) -> Option<Piece<'a>> {
        let found = self.find(*rest);
        *rest = rest.skip(found.map_or_else(
            |unused| unused,
            |piece| distance(rest.offset, piece.end(), rest.bytes.len()),
        ));
        found.ok()
    }

    fn find<'a>(&mut self, chunk: Chunk<'a>) -> Result<Piece<'a>, usize> {
        let watch = &self.watch;
        let bytes = chunk.bytes;
        let word_start = |end: usize| {
            end - bytes[..end]
                .iter()
                .rev()
                .take(LOOK_BACK)
                .take_while(|&&byte| in_word(byte))
                .count()
        };
        // Only multi-byte encodings need the pieces of a word in an unbroken row.
        let opens = !self.open || watch.set().high != ByteSet::ALL.high;
        let start = match opens.then(|| watch.find(bytes)) {
            Some(Some(found)) => word_start(found),
            Some(None) if watch.set().is_empty() => return Err(bytes.len()),
            Some(None) => return Err(word_start(bytes.len())),
            None if bytes.is_empty() && !chunk.last => return Err(0),
            None => 0,
        };
        let ahead = chunk.skip(start).take(LONGEST_PIECE);
        let mut escaped = self.escaped && !opens;
        let mut dense = 0;
        let end = ahead.bytes.iter().position(|&byte| {
            escaped |= byte == ESC;
            dense += usize::from(!byte.is_ascii());
            !(in_word(byte) || escaped && byte > b' ') || dense > MOST_NON_ASCII
        });
        if end.is_none() && ahead.bytes.len() < LONGEST_PIECE && !ahead.last {
            return Err(start);
        }
        let bytes = &ahead.bytes[..end.unwrap_or(ahead.bytes.len())];
        let is_cut = dense > MOST_NON_ASCII || bytes.len() == LONGEST_PIECE;
        let closes = !is_cut || (!escaped && bytes[bytes.len() - 2..].is_ascii());
        (self.open, self.escaped) = (!closes, escaped);
        Ok(Piece { bytes, offset: ahead.offset, opens, closes })
    }
}

/// Letters and all that can be a trail byte, digits (GB18030) and `\` (Shift_JIS) among them.
fn in_word(byte: u8) -> bool {
    byte >= b'@' || byte.is_ascii_digit() || is_shift(byte)
}

/// Whether a word lists letters in the order of their codes, as `[àáâãäå]` in a script does. That
/// is no word in any language, though it looks more like one in an alphabet that has no ASCII.
pub(crate) fn is_list_of_letters(word: &[u8]) -> bool {
    let letters = || word.iter().filter(|byte| !byte.is_ascii());
    let count = letters().count();
    if count < 4 || letters().any(|&byte| byte < 0xC0) {
        return false;
    }
    let steps = || letters().zip(letters().skip(1)).map(|(one, next)| next.wrapping_sub(*one));
    let beyond = |most: u8| steps().filter(|&step| step == 0 || step > most).count();
    // A short word is in order by chance too often, so there only close steps tell.
    beyond(2) <= count / 6 || (count >= 6 && beyond(0x3F) <= count / 7)
}
