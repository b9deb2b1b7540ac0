//! The language model, which answers one question: how likely is this text?
//!
//! A text's *cost* is its negative log probability, in eighths of a nat. Within a word the cost
//! comes from letter pairs and a lexicon. From word to word the language may change, at a price.
//! Any other character has a price of its own, which its neighbours raise or lower.

mod fit;
mod glyph;
mod lexicon;
mod reader;
mod run;
mod script;
mod spelling;
mod spellings;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use fit::misfit_of_one_language;
pub(crate) use glyph::UNDECODABLE;
pub(crate) use reader::{LanguagePrior, Reader, cost_of, language_of};
pub(crate) use spellings::Spellings;
pub(crate) use tables::Language;

pub(crate) use crate::prices::{Cost, nats};

/// Each language that has a name, with its BCP 47 tag. Two may share one.
pub(crate) fn named_languages() -> impl Iterator<Item = (Language, &'static str)> {
    tables::LANGUAGES.into_iter().filter(|(_, tag)| !tag.starts_with("und"))
}
