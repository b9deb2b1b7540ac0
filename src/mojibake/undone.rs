//! A word with a misreading undone.

use super::code_pages::CodePage;
use crate::model::Cost;

#[derive(Clone, Debug, Default)]
pub(super) struct Undone {
    /// The word to write. What is in doubt stays as it was.
    pub(super) text: String,
    /// The word to weigh, with a guess for what is in doubt.
    pub(super) likeliest: Vec<char>,
    /// For the losses and the sound characters that it assumes.
    pub(super) price: Cost,
    /// How many of the word's characters were misread.
    pub(super) misread: usize,
    /// How many characters of `text` were restored.
    pub(super) restored: usize,
    /// How many characters had lost a byte.
    pub(super) losses: usize,
    /// How many sequences are as misread UTF-8 often is, and sound text hardly ever.
    pub(super) typical_sequences: i32,
    /// Whether some characters were sound.
    pub(super) is_partial: bool,
}

impl Undone {
    /// `word` as the UTF-8 that was misread through `page`, if all of it is that. The result is for
    /// writing, and cannot be weighed.
    pub(super) fn flawless(word: &str, page: CodePage) -> Option<Self> {
        let (mut bytes, mut undone) = (Vec::with_capacity(word.len()), Self::default());
        for char in word.chars() {
            let byte = page.byte(char)?;
            undone.misread += usize::from(!byte.is_ascii());
            undone.restored += usize::from(byte >= 0xC0);
            bytes.push(byte);
        }
        Some(Self { text: String::from_utf8(bytes).ok()?, ..undone })
    }

    /// Adds a character that stays as it is, at `price`.
    pub(super) fn keep(&mut self, char: char, price: Cost) {
        self.is_partial |= !char.is_ascii();
        self.price += price;
        self.push(char);
    }

    pub(super) fn push(&mut self, char: char) {
        self.likeliest.push(char);
        self.text.push(char);
    }
}

/// What a broken sequence may have been.
#[derive(Clone, Copy, Debug)]
pub(super) struct Completion {
    pub(super) char: char,
    /// How many bytes of the text it takes the place of.
    pub(super) length: usize,
    pub(super) price: Cost,
    /// Whether no other comes close.
    pub(super) is_sure: bool,
}
