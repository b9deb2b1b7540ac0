//! Pages: html5ever's tokens and trees, and visible text from a reader.
//!
//! The functions here read an [`EncodingReader`](crate::EncodingReader) to its end, so its source
//! should block. Tokens and text flow while input is still arriving, and the reader's report is
//! there afterwards.

#[cfg(feature = "rcdom")]
mod dom;
mod limits;
mod parse;
mod source;
mod text;
mod tokenize;

#[cfg(feature = "rcdom")]
pub use dom::parse_dom;
/// The parser, at version 0.40, which this module stays on.
pub use html5ever;
/// The tree that [`parse_dom`] builds.
#[cfg(feature = "rcdom")]
pub use markup5ever_rcdom as rcdom;
pub use parse::parse;
pub use text::{check, text};
pub use tokenize::tokenize;
