//! Weighs words with the model: what each costs, and how far that is beyond ordinary text.

use std::borrow::Cow;

use crate::model::{Cost, LanguagePrior, Reader, nats};
pub(super) use crate::spans::Weight;

/// Most sound words cost less than this much, plus so much for each character.
const ORDINARY_WORD: Cost = nats(5.0);
const ORDINARY_LETTER: Cost = nats(2.9);
const ORDINARY_SYMBOL: Cost = nats(3.5);
const ORDINARY_IDEOGRAPH: Cost = nats(7.5);
/// The model prices a script that it does not know between a letter and an ideograph.
const ORDINARY_UNKNOWN_LETTER: Cost = nats(7.0);

/// Weighs the words of one text, and remembers which languages have suited them.
#[derive(Clone, Debug)]
pub(super) struct Scales(Reader);

impl Scales {
    pub(super) const fn new() -> Self {
        Self(Reader::new())
    }

    /// The weight of the next word.
    pub(super) fn weigh(&mut self, word: &str) -> Weight {
        let mut short = ['\0'; 32];
        let mut chars = word.chars();
        let length = short.iter_mut().zip(&mut chars).map(|(slot, char)| *slot = char).count();
        match chars.as_str() {
            "" => self.weigh_chars(&short[..length]),
            _ => self.weigh_chars(&Vec::from_iter(word.chars())),
        }
    }

    pub(super) fn weigh_chars(&mut self, word: &[char]) -> Weight {
        let word = without_echoes(word);
        let cost = self.0.read_chars(&word, &LanguagePrior::ANY);
        let ordinary = ORDINARY_WORD + word.iter().copied().map(ordinary_cost).sum::<Cost>();
        Weight { cost, oddity: cost - ordinary }
    }
}

/// `word` less the characters that go on repeating one or two before them, as in a rule or in
/// `süüüüß`. They are no further evidence, and would multiply any error of the model.
fn without_echoes(word: &[char]) -> Cow<'_, [char]> {
    let is_echo = |at: usize| at >= 3 && word[at] == word[at - 2] && word[at - 1] == word[at - 3];
    if !(3..word.len()).any(is_echo) {
        return word.into();
    }
    (0..word.len()).filter(|&at| !is_echo(at)).map(|at| word[at]).collect()
}

fn ordinary_cost(char: char) -> Cost {
    match char {
        '\u{530}'..='\u{58F}' | '\u{700}'..='\u{DFF}' | '\u{E80}'..='\u{1CFF}' => {
            ORDINARY_UNKNOWN_LETTER
        }
        ..'\u{2000}' | 'ｦ'..='ﾟ' => ORDINARY_LETTER,
        ..'\u{2E80}' => ORDINARY_SYMBOL,
        _ => ORDINARY_IDEOGRAPH,
    }
}
