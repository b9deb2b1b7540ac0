//! Shows the scanner the ASCII in encodings that do not keep it as bytes of its own.

use std::borrow::Cow;

use super::byte_set::ESC;
use crate::Encoding;
use crate::chunk::{Carry, distance_to};
use crate::codec::SingleByte;

/// Stands for any character that is not ASCII.
const OTHER: u8 = 0x80;
/// What ends a line in EBCDIC.
pub(super) const NEXT_LINE: char = '\u{85}';

/// Whether even markup cannot be read as ASCII in `encoding`, because it is wide or EBCDIC.
pub(super) fn is_unlike_ascii(encoding: Encoding) -> bool {
    encoding != Encoding::REPLACEMENT && encoding.altered_ascii() >> b'<' & 1 != 0
}

/// Gives one byte for each code unit, so an offset in the view times the width is one in the input.
#[derive(Clone, Debug)]
pub(super) enum AsciiView {
    Wide(Encoding, Carry),
    Ebcdic(&'static SingleByte),
    /// Bytes as they are, but for ISO-2022-JP text, which can hold a `<`.
    Narrow(Shift),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shift {
    Ascii,
    Escape,
    EscapeParenthesis,
    EscapeDollar,
    Japanese,
}

impl AsciiView {
    /// A view of the encoding that is `unlike_ascii`, or else of any other.
    pub(super) fn new(unlike_ascii: Option<Encoding>) -> Self {
        let Some(encoding) = unlike_ascii else { return Self::Narrow(Shift::Ascii) };
        SingleByte::of(encoding).map_or(Self::Wide(encoding, Carry::default()), Self::Ebcdic)
    }

    pub(super) fn show<'a>(&mut self, input: &'a [u8]) -> Cow<'a, [u8]> {
        match self {
            Self::Narrow(Shift::Ascii) if memchr::memchr(ESC, input).is_none() => {
                Cow::Borrowed(input)
            }
            Self::Narrow(shift) => Cow::Owned(shift.mask(input)),
            Self::Ebcdic(table) => {
                Cow::from_iter(input.iter().map(|&byte| match table.char(byte) {
                    Some(NEXT_LINE) => b'\n',
                    Some(char) if char.is_ascii() => char as u8,
                    _ => OTHER,
                }))
            }
            Self::Wide(encoding, carry) => {
                let mut view = Vec::new();
                carry.feed(input, false, |chunk| {
                    let units = chunk.bytes.chunks_exact(encoding.unit_width());
                    let whole = chunk.bytes.len() - units.remainder().len();
                    view.extend(units.map(|unit| match encoding.unit(unit) {
                        0xFEFF => b' ',
                        unit => unit.min(OTHER.into()) as u8,
                    }));
                    whole
                });
                Cow::Owned(view)
            }
        }
    }
}

impl Shift {
    fn mask(&mut self, input: &[u8]) -> Vec<u8> {
        let mut view = input.to_vec();
        let mut rest = &mut view[..];
        while let Some(&byte) = rest.first() {
            *self = match (*self, byte) {
                (_, ESC) => Self::Escape,
                (Self::Escape, b'(') => Self::EscapeParenthesis,
                (Self::Escape, b'$') => Self::EscapeDollar,
                // ISO-2022-KR announces itself so, and goes on in ASCII.
                (Self::EscapeDollar, b')') => Self::Ascii,
                (Self::EscapeParenthesis, b'I') | (Self::EscapeDollar | Self::Japanese, b'!'..) => {
                    Self::Japanese
                }
                _ => Self::Ascii,
            };
            let length = match self {
                Self::Ascii => distance_to(ESC, rest),
                Self::Japanese => rest.iter().take_while(|&&byte| byte > b' ').count(),
                Self::Escape | Self::EscapeParenthesis | Self::EscapeDollar => 1,
            };
            let (run, later) = rest.split_at_mut(length);
            if *self == Self::Japanese {
                run.fill(OTHER);
            }
            rest = later;
        }
        view
    }
}
