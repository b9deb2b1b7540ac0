//! Adapters that add nothing to the state machine but I/O.

mod read_buffer;
mod reader;
mod sniff;
#[cfg(feature = "stream")]
mod stream;

use std::io::{self, BufRead, Read};

pub use reader::EncodingReader;
pub use sniff::{Rewound, Utf8Reader, sniff};
#[cfg(feature = "stream")]
pub use stream::EncodingStream;

/// `Read::read` in terms of `BufRead`. An empty `buffer` does not touch the source.
fn read_buffered(reader: &mut impl BufRead, buffer: &mut [u8]) -> io::Result<usize> {
    if buffer.is_empty() {
        return Ok(0);
    }
    let count = reader.fill_buf()?.read(buffer)?;
    reader.consume(count);
    Ok(count)
}
