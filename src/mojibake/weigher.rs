//! Weighs words with the model: what each costs, and how far that is beyond ordinary text.

use std::borrow::Cow;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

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
pub(super) struct Weigher(Reader);

impl Weigher {
    pub(super) const fn new() -> Self {
        Self(Reader::new())
    }

    /// The weight of the next word.
    pub(super) fn weigh(&mut self, word: &str) -> Weight {
        let mut short = ['\0'; 32];
        let mut length = 0;
        for char in word.chars() {
            let Some(slot) = short.get_mut(length) else {
                return self.weigh_chars(&Vec::from_iter(word.chars()));
            };
            (*slot, length) = (char, length + 1);
        }
        self.weigh_chars(&short[..length])
    }

    pub(super) fn weigh_chars(&mut self, word: &[char]) -> Weight {
        let word = without_echoes(word);
        let cost = self.0.read_chars(&word, &LanguagePrior::ANY);
        let ordinary = ORDINARY_WORD + word.iter().copied().map(ordinary_cost).sum::<Cost>();
        Weight { cost, oddity: cost - ordinary }
    }
}

/// What `char` costs with no context.
pub(super) fn cost_alone(char: char) -> Cost {
    /// Each is worked out when it is first needed, and is zero until then.
    static KNOWN: [AtomicU8; 1 << 16] = [const { AtomicU8::new(0) }; 1 << 16];
    let weigh = || Weigher::new().weigh_chars(&[char]).cost.clamp(1, u8::MAX.into()) as u8;
    let Some(known) = KNOWN.get(char as usize) else { return weigh().into() };
    if known.load(Relaxed) == 0 {
        known.store(weigh(), Relaxed);
    }
    known.load(Relaxed).into()
}

/// `word` less the characters that go on repeating one or two before them, as in a rule or in
/// `süüüüß`. They are no further evidence, and would multiply any error of the model.
fn without_echoes(word: &[char]) -> Cow<'_, [char]> {
    let is_echo = |at: usize| at >= 3 && word[at] == word[at - 2] && word[at - 1] == word[at - 3];
    if !word.windows(4).any(|it| it[3] == it[1] && it[2] == it[0]) {
        return word.into();
    }
    (0..word.len()).filter(|&at| !is_echo(at)).map(|at| word[at]).collect()
}

fn ordinary_cost(char: char) -> Cost {
    match char {
        ..'\u{530}' => ORDINARY_LETTER,
        '\u{2E80}'..'ｦ' => ORDINARY_IDEOGRAPH,
        '\u{530}'..='\u{58F}' | '\u{700}'..='\u{DFF}' | '\u{E80}'..='\u{1CFF}' => {
            ORDINARY_UNKNOWN_LETTER
        }
        ..'\u{2000}' | 'ｦ'..='ﾟ' => ORDINARY_LETTER,
        ..'\u{2E80}' => ORDINARY_SYMBOL,
        _ => ORDINARY_IDEOGRAPH,
    }
}
