//! How well one language accounts for a row of words, those in plain ASCII included.

use super::glyph::Glyph;
use super::run::Run;
use super::script::{LATIN, WIDE};
use super::tables::{LANGUAGES, SCRIPTS};
use super::{Cost, LanguagePrior, nats};

/// A name or a loan word counts only this much against a language.
const MOST_FOR_A_WORD: Cost = nats(8.0);

/// How much more a Latin word of `text` costs, on average, in the one language that suits them all
/// best than in the language that suits it alone. In a language that the model lacks, each word
/// resembles another language, and this is high.
pub(crate) fn misfit_of_one_language(mut text: &[char], prior: &LanguagePrior) -> Cost {
    let languages = &LANGUAGES[SCRIPTS[LATIN].first as usize..][..SCRIPTS[LATIN].languages];
    let (mut behind, mut words, mut run) = ([0; WIDE], 0, Run::EMPTY);
    while let Some(start) = text.iter().position(|&char| Glyph::of(char).is_letter_of(LATIN)) {
        run.read(&text[start..], LATIN);
        text = &text[start + run.len..];
        let costs = &run.costs[..languages.len()];
        let best = costs.iter().copied().fold(i16::MAX, i16::min);
        for (behind, cost) in behind.iter_mut().zip(costs) {
            *behind += Cost::from(cost - best).min(MOST_FOR_A_WORD);
        }
        words += 1;
    }
    let named = languages.iter().zip(behind).filter(|((_, tag), _)| !tag.starts_with("und"));
    let best = named.min_by_key(|&(&(language, _), behind)| behind + prior.cost(language));
    best.map_or(0, |(_, behind)| behind / words.max(1))
}
