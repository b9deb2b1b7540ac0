//! Copies a reader to an output.

use std::io::{self, BufRead, Write};

/// Writes each chunk straight from the reader's own buffer.
pub fn pump(reader: &mut impl BufRead, writer: &mut impl Write) -> io::Result<()> {
    loop {
        let chunk = reader.fill_buf()?;
        if chunk.is_empty() {
            return Ok(());
        }
        writer.write_all(chunk)?;
        let count = chunk.len();
        reader.consume(count);
    }
}
