//! What the model takes a character for. `corpora/model/glyphs.py` makes the table.

use super::script::CJK;
use super::{Cost, nats, paged, tables};

/// Stands for undecodable bytes in the text given to the model. It costs what a control code does.
pub(crate) const UNDECODABLE: char = '\u{1}';

const OTHER_LETTER: u16 = 7;
const MARK: u16 = 8;
const SYMBOL: u16 = 9;

/// A value in the low byte, then a script's number or one of the kinds above, then flags.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glyph(u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A letter of the script with this number.
    Letter(usize),
    /// A letter of a script that the model does not know.
    OtherLetter,
    /// An accent or vowel point for the script with this number.
    Mark(usize),
    Symbol(Cost),
}

impl Glyph {
    pub(super) fn of(char: char) -> Self {
        Self(match (paged(tables::GLYPHS, char), u32::from(char)) {
            (Some(&cell), _) => u16::from_le_bytes(cell),
            (None, 0x1_F000..=0x1_FAFF) => SYMBOL << 8 | nats(9.0) as u16, // emoji
            (None, 0x1_0000..=0x1_FFFF) => OTHER_LETTER << 8,
            (None, 0x2_0000..=0x3_FFFF) => (CJK as u16) << 8,
            (None, _) => SYMBOL << 8 | nats(20.0) as u16, // unassigned or private
        })
    }

    pub(super) fn kind(self) -> Kind {
        match self.0 >> 8 & 15 {
            OTHER_LETTER => Kind::OtherLetter,
            MARK => Kind::Mark(self.number()),
            SYMBOL => Kind::Symbol(Cost::from(self.0 & 255)),
            script => Kind::Letter(script.into()),
        }
    }

    pub(super) fn is_letter_of(self, script: usize) -> bool {
        usize::from(self.0 >> 8 & 15) == script
    }

    /// A letter's number in its alphabet, which both cases share.
    pub(super) fn number(self) -> usize {
        usize::from(self.0 & 255)
    }

    pub(super) fn is_capital(self) -> bool {
        self.0 & 1 << 12 != 0
    }

    /// For a symbol: whether it seldom follows a letter, like `¿`.
    pub(super) fn is_odd_after_letter(self) -> bool {
        self.0 & 1 << 12 != 0
    }

    /// For a symbol: whether a letter seldom follows it, like `®`.
    pub(super) fn is_odd_before_letter(self) -> bool {
        self.0 & 1 << 13 != 0
    }
}

/// Whether `char` is part of a word in any script.
pub(crate) fn is_letter(char: char) -> bool {
    !matches!(Glyph::of(char).kind(), Kind::Symbol(_))
}
