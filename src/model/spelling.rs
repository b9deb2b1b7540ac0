//! The cost of a text: its runs of letters in each language, its symbols, and what joins them.

use super::glyph::Glyph;
use super::run::Run;
use super::script::{CJK, GREEK, LATIN};
use super::tables::class;
use super::{Cost, Language, nats};

/// ASCII letters may take whichever language suits them, which would make it pay to split a word
/// at a symbol. These even that out: the longer a run, the more it gains by not being English.
const ASCII_RUN: Cost = nats(1.5);
const CHOICE_FOR_A_LETTER: Cost = nats(0.375);
const MOST_FOR_CHOICE: Cost = nats(3.0);
/// An apostrophe seldom starts a word, outside English. In Greek it is a misread `Ά`.
const OPENING_APOSTROPHE: Cost = nats(8.0);
/// The power in `m²` or `m³`.
const POWER_OF_METRES: Cost = nats(3.0);
/// A symbol whose code follows those of the three before it, as in a table of characters.
const NEXT_IN_TABLE: Cost = nats(1.5);
/// Letters of two foreign scripts in one word.
const MIXED_FOREIGN_SCRIPTS: Cost = nats(12.0);

/// A Greek letter that stands for a quantity or a unit, as in `Δt` and `kΩ`.
const SCIENTIFIC: Glyph = Glyph::symbol(class::SCIENTIFIC, nats(9.0));
/// The letter that ends a terminal's escape sequence, as in `[1;33m`. It is no part of a word.
const END_OF_ESCAPE: Glyph = Glyph::symbol(class::EDGE, nats(4.0));

/// Passes on each run that tells of the language, and returns the cost of all else in `text`.
pub(super) fn spell(text: &[char], on_run: &mut dyn FnMut(&Run)) -> Cost {
    let (mut cost, mut at, mut before) = (0, 0, Glyph::SPACE);
    let mut run = Run::EMPTY;
    while at < text.len() {
        let glyph = glyph_in_context(text, at, before);
        if let Some(script) = glyph.script() {
            run.read(&text[at..], script);
            cost += glyph.after(before.class).surcharge;
            if run.is_ascii {
                cost += ascii_cost(&run);
            } else {
                on_run(&run);
            }
            (at, before) = (at + run.len, run.last);
        } else if let Some(price) = english_ending(&text[at..], before) {
            cost += price;
            (at, before) = (at + 2, Glyph::SPACE);
        } else {
            cost += symbol(text, at, before, glyph);
            (at, before) = (at + 1, glyph);
        }
    }
    cost + Glyph::SPACE.after(before.class).surcharge
}

/// Any page can hold an ASCII word, so it has its best cost and tells nothing of the language.
#[inline]
fn ascii_cost(run: &Run) -> Cost {
    let best = Cost::from(run.costs.into_iter().fold(i16::MAX, i16::min));
    let choice = MOST_FOR_CHOICE.min(CHOICE_FOR_A_LETTER * run.len as Cost);
    ASCII_RUN + (best + choice).min(run.costs[Language::En as usize].into())
}

/// The glyph at `at`, where a run may start. A few letters are symbols in some company.
#[inline]
fn glyph_in_context(text: &[char], at: usize, before: Glyph) -> Glyph {
    let glyph = Glyph::of(text[at]);
    match text[at] {
        char if is_scientific(char) => {
            let after = glyph_after(text, at);
            let is_formula = |side: Glyph| {
                side.is_letter_of(LATIN) || side.is_letter_of(CJK) || side.class == class::DIGIT
            };
            let is_lone = !after.is_letter_of(GREEK);
            if is_lone && (is_formula(before) || is_formula(after)) { SCIENTIFIC } else { glyph }
        }
        'm' | 'C' | 'H' => match text[at.saturating_sub(1)..] {
            ['0'..='9' | '[', _, '\u{80}'..=char::MAX, ..] => END_OF_ESCAPE,
            _ => glyph,
        },
        _ => glyph,
    }
}

fn is_scientific(char: char) -> bool {
    matches!(
        char,
        'α'..='ε' | 'Δ' | 'θ' | 'λ' | 'μ' | 'π' | 'ρ' | 'σ' | 'Σ' | 'τ' | 'φ' | 'ω' | 'Ω'
    )
}

/// The cost of the `’s` or `’t` that opens `text`, whatever was typed for the apostrophe.
#[inline]
fn english_ending(text: &[char], before: Glyph) -> Option<Cost> {
    let cost = match text {
        _ if !before.is_letter_of(LATIN) => return None,
        ['’', 's' | 't', ..] => nats(2.5),
        ['´' | '‘', 's' | 't', ..] => nats(4.0),
        // Mail programs on the Macintosh sent this for an apostrophe.
        ['¹', 's' | 't', ..] => nats(9.0),
        _ => return None,
    };
    glyph_after(text, 1).script().is_none().then_some(cost)
}

fn glyph_after(text: &[char], at: usize) -> Glyph {
    text.get(at + 1).map_or(Glyph::SPACE, |&char| Glyph::of(char))
}

/// The cost of the character at `at`, which is not a letter of any language that the model knows.
#[inline]
fn symbol(text: &[char], at: usize, before: Glyph, glyph: Glyph) -> Cost {
    let joint = glyph.after(before.class);
    let (price, char) = (glyph.price().min(joint.ceiling), text[at]);
    let is_alphabetic = |side: Glyph| side.script().is_some_and(|script| script != CJK);
    let follows = |other: char, by: u32| u32::from(other) + by == u32::from(char);
    let price = match text[..at] {
        [.., last] if last == char => price.min(glyph.after(class::SAME).ceiling),
        _ if char.is_ascii() => price,
        [.., 'm'] if matches!(char, '²' | '³') => return POWER_OF_METRES,
        [.., a, b, c] if follows(c, 1) && follows(b, 2) && follows(a, 3) && !char.is_control() => {
            return NEXT_IN_TABLE;
        }
        [] | [.., ' ' | '\n']
            if matches!(text[at..], ['’' | '”' | '´', '\u{80}'..=char::MAX, ..]) =>
        {
            price + OPENING_APOSTROPHE
        }
        _ if is_alphabetic(before) && is_alphabetic(glyph_after(text, at)) => {
            let amid = glyph.after(class::AMID_LETTERS);
            price.min(amid.ceiling) + amid.surcharge
        }
        [.., last] if glyph.is_foreign() && before.is_foreign() && !are_near(last, char) => {
            price + MIXED_FOREIGN_SCRIPTS
        }
        _ => price,
    };
    price + joint.surcharge
}

/// Whether both are likely to be from one script. Ethiopic, the largest, takes 384 codes.
fn are_near(one: char, other: char) -> bool {
    let reach = if matches!(one, '\u{1200}'..='\u{137F}') { 384 } else { 256 };
    u32::from(one).abs_diff(other.into()) < reach
}
