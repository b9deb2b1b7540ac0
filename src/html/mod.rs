//! Pages: html5ever's tokens and trees, plain text, and the gate.
//!
//! The functions here read an [`EncodingReader`] to its end, so its source should block. Tokens
//! and text flow while input is still arriving, and the reader's report is there afterwards.

#[cfg(feature = "rcdom")]
mod dom;
mod limits;
mod parse;
mod text;
mod tokenize;

use std::io::{self, BufRead, Read};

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

#[doc(no_inline)]
pub use crate::Gate;
use crate::{EncodingReader, InputType};

/// Waits for the first output, by when the type is known.
fn input_type<R: Read>(reader: &mut EncodingReader<R>) -> io::Result<InputType> {
    reader.fill_buf()?;
    Ok(reader.machine().input_type().unwrap_or(InputType::Html))
}

/// Passes on each stretch of the reader's output as it arrives.
fn for_each_chunk(
    reader: &mut impl BufRead,
    mut take: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    loop {
        let chunk = reader.fill_buf()?;
        let length = chunk.len();
        if length == 0 {
            return Ok(());
        }
        take(chunk)?;
        reader.consume(length);
    }
}
