//! The visible text of a page, and the gate on it.
//!
//! It runs on this crate's own scanner and not on html5ever's tokenizer, which holds each comment
//! and tag whole: a 30 MB `data:` URL would break the bound on memory.

mod element;
mod formula;
mod gate;
mod layout;
mod place;
mod script;
mod style;
mod visible;

pub use gate::{Gate, check};
pub(crate) use visible::VisibleText;
