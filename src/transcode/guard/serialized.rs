//! Checks PHP's serialized strings, such as `s:5:"title";`, which state their length in bytes.

use memchr::memmem;

use crate::Error;
use crate::chunk::Chunk;
use crate::error::Breakage;

pub(super) struct Serialized {
    opening: memmem::Finder<'static>,
    place: Place,
    /// The last two bytes of the text so far.
    before: [u8; 2],
    /// Where the open string's first character stands that may have changed its length.
    doubt: Option<u64>,
    /// A longer string is not held to see whether its length has come right.
    longest: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Outside,
    /// After `s:`, with the length so far.
    Length(Option<u64>),
    /// After the second colon, and perhaps a backslash.
    BeforeQuote(u64, Escapes),
    /// Straight after the quote, where a second one shows a table's cell.
    AfterQuote(u64, Escapes),
    /// With this many bytes to come.
    Inside(u64, Escapes),
    /// Before the byte that an escape stands for.
    Escaped(u64, Escapes),
    /// Where the closing quote should be, and whether it has been.
    Closing(bool),
}

/// How the file that holds the string writes a quote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Escapes {
    None,
    Backslash,
    Doubled,
}

impl Serialized {
    pub(super) fn new(longest: u64) -> Self {
        let opening = memmem::Finder::new(b"s:");
        Self { opening, place: Place::Outside, before: [b' '; 2], doubt: None, longest }
    }

    pub(super) fn doubt(&self) -> Option<u64> {
        self.doubt
    }

    pub(super) fn check(
        &mut self,
        text: Chunk<'_>,
        is_changed: bool,
        in_dump: bool,
    ) -> Result<(), Error> {
        let (bytes, mut read) = (text.bytes, 0);
        while read < bytes.len() {
            if self.place == Place::Outside {
                let Some(end) = self.next_opening(bytes, read) else { break };
                (self.place, read) = (Place::Length(None), end);
                continue;
            }
            let byte = bytes[read];
            if let Place::Inside(left, _) | Place::Escaped(left, _) = self.place
                && is_changed
                && byte >= 0xC0
            {
                self.doubt.get_or_insert(text.offset_of(read));
                self.object_if(left > self.longest)?;
            }
            read += usize::from(self.step(byte, in_dump)?);
        }
        self.before = match *bytes {
            [.., one, other] => [one, other],
            [only] => [self.before[1], only],
            [] => self.before,
        };
        self.object_if(text.last && self.place != Place::Closing(true))
    }

    /// The end of the next `s:` that is not the end of a word, as in `errors:2:"…"`, nor an example
    /// between backticks.
    fn next_opening(&self, bytes: &[u8], from: usize) -> Option<usize> {
        let before = |index: usize, back: usize| match index.checked_sub(back) {
            Some(index) => bytes[index],
            None => self.before[index + 2 - back],
        };
        let at_seam = (from == 0 && bytes[0] == b':' && self.before[1] == b's').then_some(0);
        let colons = self.opening.find_iter(&bytes[from..]).map(|index| from + index + 1);
        let is_word =
            |byte: u8| byte.is_ascii_alphanumeric() || byte > 0x7F || b"._`".contains(&byte);
        Some(at_seam.into_iter().chain(colons).find(|&colon| !is_word(before(colon, 2)))? + 1)
    }

    /// Says whether `byte` is consumed.
    fn step(&mut self, byte: u8, in_dump: bool) -> Result<bool, Error> {
        let (next, is_consumed) = match (self.place, byte) {
            (Place::Length(length), b'0'..=b'9') => {
                let tens = length.unwrap_or(0).saturating_mul(10);
                (Place::Length(Some(tens.saturating_add((byte - b'0').into()))), true)
            }
            (Place::Length(Some(length)), b':') => {
                let escapes = if in_dump { Escapes::Backslash } else { Escapes::None };
                (Place::BeforeQuote(length, escapes), true)
            }
            (Place::BeforeQuote(length, _), b'\\') => {
                (Place::BeforeQuote(length, Escapes::Backslash), true)
            }
            (Place::BeforeQuote(length, escapes), b'"') => {
                (Place::AfterQuote(length, escapes), true)
            }
            (Place::AfterQuote(length @ 1.., Escapes::None), b'"') => {
                (Place::Inside(length, Escapes::Doubled), true)
            }
            (Place::AfterQuote(length, escapes), _) => (Place::Inside(length, escapes), false),
            (Place::Inside(0, _), _) => (Place::Closing(false), false),
            (Place::Inside(left, escapes @ Escapes::Backslash), b'\\')
            | (Place::Inside(left, escapes @ Escapes::Doubled), b'"') => {
                (Place::Escaped(left, escapes), true)
            }
            (Place::Inside(left, escapes) | Place::Escaped(left, escapes), _) => {
                (Place::Inside(left - 1, escapes), true)
            }
            (Place::Closing(false), b'\\') => (Place::Closing(false), true),
            (Place::Closing(_), b'"') => (Place::Closing(true), true),
            (Place::Closing(has_quote), _) => {
                self.object_if(!has_quote || byte != b';')?;
                self.doubt = None;
                (Place::Outside, false)
            }
            (Place::Outside | Place::Length(_) | Place::BeforeQuote(..), _) => {
                (Place::Outside, false)
            }
        };
        self.place = next;
        Ok(is_consumed)
    }

    fn object_if(&self, is_broken: bool) -> Result<(), Error> {
        let doubt = self.doubt.filter(|_| is_broken);
        doubt.map_or(Ok(()), |offset| Err(Error::refused(offset, Breakage::Serialized)))
    }
}
