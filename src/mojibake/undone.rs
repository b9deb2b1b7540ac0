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
        let mut bytes = Vec::with_capacity(word.len());
        for char in word.chars() {
            bytes.push(page.byte(char)?);
        }
        let [misread, restored] =
            [0x80, 0xC0].map(|least| bytes.iter().filter(|&&it| it >= least).count());
        Some(Self { text: String::from_utf8(bytes).ok()?, misread, restored, ..Self::default() })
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
