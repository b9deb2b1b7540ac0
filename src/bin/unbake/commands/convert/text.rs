//! `unbake text`: a conversion whose output is the page's visible text.

use std::io::{self, Read, Write};

use unbake::EncodingReader;

/// The BOM is written here, since one from the reader would go into the tokenizer.
pub fn write(
    reader: &mut EncodingReader<impl Read>,
    mut output: impl Write,
    bom: bool,
) -> io::Result<()> {
    if bom {
        output.write_all("\u{FEFF}".as_bytes())?;
    }
    unbake::html::text(reader, output)
}
