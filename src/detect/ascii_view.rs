//! Shows the scanner the ASCII in encodings that do not keep it as bytes of its own.

use std::borrow::Cow;

use super::byte_set::ESC;
use crate::Encoding;
use crate::chunk::{Carry, distance_to};
use crate::codec::SingleByte;

/// Stands for any character that is not ASCII.
const OTHER: u8 = 0x80;
/// The last byte of an escape, and two characters after it.
const SHORTEST_SHIFTED: usize = 5;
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
    Narrow(Shifts),
}

/// Follows the escapes of ISO 2022.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shifts {
    state: Shift,
    /// How many bytes have come in that state.
    length: usize,
    /// The encoding of the first real text between escapes.
    used: Option<Encoding>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Shift {
    #[default]
    Ascii,
    Escape,
    EscapeParenthesis,
    EscapeDollar,
    Japanese,
}

impl AsciiView {
    /// A view of the encoding that is `unlike_ascii`, or else of any other.
    pub(super) fn new(unlike_ascii: Option<Encoding>) -> Self {
        let Some(encoding) = unlike_ascii else { return Self::Narrow(Shifts::default()) };
        SingleByte::of(encoding).map_or(Self::Wide(encoding, Carry::default()), Self::Ebcdic)
    }

    /// The ISO 2022 encoding that a part of what was shown is in, if any.
    pub(super) fn shifted_text(&self) -> Option<Encoding> {
        if let Self::Narrow(shifts) = self { shifts.used } else { None }
    }

    pub(super) fn show<'a>(&mut self, input: &'a [u8]) -> Cow<'a, [u8]> {
        match self {
            Self::Narrow(Shifts { state: Shift::Ascii, .. })
                if memchr::memchr(ESC, input).is_none() =>
            {
                Cow::Borrowed(input)
            }
            Self::Narrow(shifts) => Cow::Owned(shifts.mask(input)),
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

impl Shifts {
    fn mask(&mut self, input: &[u8]) -> Vec<u8> {
        use Shift::*;
        let mut view = input.to_vec();
        let mut rest = &mut view[..];
        while let Some(&byte) = rest.first() {
            let (state, used) = match (self.state, byte) {
                (Japanese, ESC) if self.length >= SHORTEST_SHIFTED => {
                    (Escape, Some(Encoding::ISO_2022_JP))
                }
                (_, ESC) => (Escape, None),
                (Escape, b'(') => (EscapeParenthesis, None),
                (Escape, b'$') => (EscapeDollar, None),
                // It announces itself so, and goes on in ASCII (RFC 1557).
                (EscapeDollar, b')') => (Ascii, Some(Encoding::ISO_2022_KR)),
                (EscapeParenthesis, b'I') | (EscapeDollar | Japanese, b'!'..) => (Japanese, None),
                _ => (Ascii, None),
            };
            let length = match state {
                Ascii => distance_to(ESC, rest),
                Japanese => rest.iter().take_while(|&&byte| byte > b' ').count(),
                Escape | EscapeParenthesis | EscapeDollar => 1,
            };
            let before = if state == self.state { self.length } else { 0 };
            *self = Self { state, length: before + length, used: self.used.or(used) };
            let (run, later) = rest.split_at_mut(length);
            if state == Japanese {
                run.fill(OTHER);
            }
            rest = later;
        }
        view
    }
}
