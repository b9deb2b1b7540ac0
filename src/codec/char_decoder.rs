//! A word or a line to characters, with no allocation.

use super::step::Meaning;
use super::{Encoding, Stepper};

/// Decodes a short text that is all at hand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CharDecoder(Stepper);

impl CharDecoder {
    #[inline]
    pub(crate) fn new(encoding: Encoding) -> Self {
        Self(Stepper::new(encoding))
    }

    /// Gives `push` each character, and `None` for each malformed sequence. An unfinished one at the
    /// end counts only if the bytes are the `last`.
    #[inline]
    pub(crate) fn decode(
        mut self,
        mut bytes: &[u8],
        last: bool,
        mut push: impl FnMut(Option<char>),
    ) {
        if let Stepper::SingleByte(table) = self.0 {
            return bytes.iter().for_each(|&byte| push(table.char(byte)));
        }
        loop {
            // Unlike a step's length, this branch does not keep the next look-up waiting.
            if let (Stepper::MultiByte(kind), Some((&pair, rest))) =
                (self.0, bytes.split_first_chunk())
                && let Some(char) = kind.remembered_char(pair)
            {
                push(Some(char));
                bytes = rest;
                continue;
            }
            let Some(step) = self.0.next(bytes, last) else { return };
            match step.meaning {
                Meaning::Char(char) => push(Some(char)),
                Meaning::TwoChars(first, second) => {
                    push(Some(first));
                    push(Some(second));
                }
                Meaning::Shift => {}
                Meaning::Malformed => push(None),
            }
            bytes = &bytes[step.length..];
        }
    }
}
