//! What a decoder meets in its input.

use crate::chunk::Buffer;

/// One sequence of bytes, decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// How many bytes it takes.
    pub(crate) length: usize,
    pub(crate) meaning: Meaning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Char(char),
    /// A letter and its mark, which Big5 and JIS X 0213 have as one character.
    TwoChars(char, char),
    /// An escape, which only changes how later bytes are read.
    Shift,
    Malformed,
}

impl Step {
    pub(super) const fn char(length: usize, char: char) -> Self {
        Self { length, meaning: Meaning::Char(char) }
    }

    pub(super) const fn shift(length: usize) -> Self {
        Self { length, meaning: Meaning::Shift }
    }

    pub(super) const fn malformed(length: usize) -> Self {
        Self { length, meaning: Meaning::Malformed }
    }

    /// The step for a `sequence` of several bytes. If it has no meaning, an ASCII byte at its end is
    /// left to be read again, so that a stray lead byte cannot swallow a quote or a `<`.
    pub(super) fn sparing_ascii(sequence: &[u8], meaning: Meaning) -> Self {
        let spared = meaning == Meaning::Malformed && sequence.last().is_some_and(u8::is_ascii);
        Self { length: sequence.len() - usize::from(spared), meaning }
    }
}

impl From<Option<char>> for Meaning {
    fn from(char: Option<char>) -> Self {
        char.map_or(Self::Malformed, Self::Char)
    }
}

/// Bytes that make no text, with their offset in the input.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fault {
    Malformed(u64),
    /// An escape between two ASCII characters. It is harmless to drop, unless they then join into markup.
    IdleShift(u64),
}

/// Deals with a fault: writes what stands for it, or refuses it.
pub(crate) type OnMalformed<'a> = dyn FnMut(Fault, &mut Buffer) -> Result<(), Refused> + 'a;

/// Decoding stopped at malformed bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Refused {
    pub(crate) offset: u64,
}
