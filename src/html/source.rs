//! Takes a page's type and its chunks from a reader.

use std::io::{self, BufRead, Read};

use crate::{EncodingReader, InputType};

/// Waits for the first output, by when the type is known.
pub(super) fn input_type<R: Read>(reader: &mut EncodingReader<R>) -> io::Result<InputType> {
    reader.fill_buf()?;
    Ok(reader.machine().input_type().unwrap_or(InputType::Html))
}

/// Passes on each stretch of the reader's output as it arrives.
pub(super) fn for_each_chunk(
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
