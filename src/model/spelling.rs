//! The cost of a text: its runs of letters in each language, its symbols, and what joins them.

use super::Language;
use super::glyph::Glyph;
use super::run::Run;
use super::script::{CJK, GREEK, LATIN};
use super::tables::class;
use crate::prices::{Cost, PRICES};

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
    let choice = PRICES.most_for_foreign_ascii.min(PRICES.foreign_ascii_letter * run.len as Cost);
    PRICES.ascii_run + (best + choice).min(run.costs[Language::En as usize].into())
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
            if is_lone && (is_formula(before) || is_formula(after)) {
                Glyph::symbol(class::SCIENTIFIC, PRICES.scientific_letter)
            } else {
                glyph
            }
        }
        'm' | 'C' | 'H' => match text[at.saturating_sub(1)..] {
            ['0'..='9' | '[', _, '\u{80}'..=char::MAX, ..] => {
                Glyph::symbol(class::EDGE, PRICES.end_of_escape)
            }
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
        ['’', 's' | 't', ..] => PRICES.english_ending,
        ['´' | '‘', 's' | 't', ..] => PRICES.english_ending_with_accent,
        ['¹', 's' | 't', ..] => PRICES.english_ending_from_mac,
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
        [.., 'm'] if matches!(char, '²' | '³') => return PRICES.power_of_metres,
        [.., a, b, c] if follows(c, 1) && follows(b, 2) && follows(a, 3) && !char.is_control() => {
            return PRICES.next_symbol_in_table;
        }
        [] | [.., ' ' | '\n']
            if matches!(text[at..], ['’' | '”' | '´', '\u{80}'..=char::MAX, ..]) =>
        {
            price + PRICES.opening_apostrophe
        }
        _ if is_alphabetic(before) && is_alphabetic(glyph_after(text, at)) => {
            let amid = glyph.after(class::AMID_LETTERS);
            price.min(amid.ceiling) + amid.surcharge
        }
        [.., last] if glyph.is_foreign() && before.is_foreign() && !are_near(last, char) => {
            price + PRICES.two_unknown_scripts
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
