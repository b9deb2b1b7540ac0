//! What the model takes a character for, and what it costs for two to touch.
//! `corpora/model/glyphs.py` and `symbols.py` make the tables.

use super::Cost;
use super::tables::{GLYPH_INDEX, GLYPHS, JOINTS, SCRIPTS, class};

/// Stands for undecodable bytes in the text given to the model. It costs what a control code does.
pub(crate) const UNDECODABLE: char = '\u{1}';

/// Characters are looked up in pages of this many, and equal pages are stored once.
pub(super) const PAGE: usize = 256;
/// No two pages below this code are equal, so the alphabets are found without the index.
const UNPAGED: usize = 0xF00;
const _: () = assert!(GLYPH_INDEX[UNPAGED / PAGE] as usize == UNPAGED / PAGE);
/// The table of joints has this many rows and columns.
const CLASSES: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Glyph {
    /// A letter's number in its alphabet, which both cases share, or else the character's price.
    value: u8,
    /// Each script has two classes, for lower case and capitals. The rest are named in [`class`].
    pub(super) class: u8,
}

impl Glyph {
    /// What lies before and after a text.
    pub(super) const SPACE: Self = Self::symbol(class::EDGE, 0);

    #[inline]
    pub(super) fn of(char: char) -> Self {
        let code = char as usize;
        let cell = if code < UNPAGED {
            code
        } else {
            usize::from(GLYPH_INDEX[code / PAGE]) * PAGE + code % PAGE
        };
        let [value, class] = GLYPHS.as_chunks().0[cell];
        Self { value, class }
    }

    pub(super) const fn symbol(class: u8, price: Cost) -> Self {
        Self { value: price as u8, class }
    }

    /// Any letter of the script, as far as its neighbours can tell.
    pub(super) fn letter(script: usize, is_capital: bool) -> Self {
        Self { value: 0, class: 2 * script as u8 + u8::from(is_capital) }
    }

    /// The number of a letter's script, if the model knows languages that are written in it.
    pub(super) fn script(self) -> Option<usize> {
        Some(usize::from(self.class / 2)).filter(|&script| script < SCRIPTS.len())
    }

    pub(super) fn is_letter_of(self, script: usize) -> bool {
        usize::from(self.class / 2) == script
    }

    /// Whether it is a letter of a script that the model knows no language of.
    pub(super) fn is_foreign(self) -> bool {
        (class::FOREIGN_LETTER..=class::OBSCURE_LETTER).contains(&self.class)
    }

    pub(super) fn number(self) -> usize {
        self.value.into()
    }

    pub(super) fn is_capital(self) -> bool {
        self.class % 2 == 1
    }

    /// What a symbol or a foreign letter costs where nothing leads one to expect it.
    pub(super) fn price(self) -> Cost {
        self.value.into()
    }

    /// How its cost changes after a character of the class `before`.
    #[inline]
    pub(super) fn after(self, before: u8) -> Joint {
        let cell = usize::from(before) % CLASSES * CLASSES + usize::from(self.class) % CLASSES;
        let [ceiling, surcharge] = JOINTS.as_chunks().0[cell];
        Joint { ceiling: ceiling.into(), surcharge: surcharge.into() }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Joint {
    /// The most that is paid of the price: a rule is to be expected after the corner of a frame.
    pub(super) ceiling: Cost,
    /// What is paid on top of it: a corner has no place after a letter.
    pub(super) surcharge: Cost,
}
