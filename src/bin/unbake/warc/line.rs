//! The line of JSON for one record.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::{CompactFormatter, Formatter};
use unbake::warc::Page;

/// Room for all of a line but its text.
const HEAD_SIZE: usize = 1024;

pub fn of(value: &impl Serialize) -> Vec<u8> {
    write(value, CompactFormatter, HEAD_SIZE)
}

/// The same as [`of`], but serde_json escapes a string a byte at a time, and would take longer over
/// the text than decoding it did.
pub fn of_page(mut page: Page) -> Vec<u8> {
    let text = &*page.take_text();
    write(&PageLine { page, text }, TextWriter(text), HEAD_SIZE + text.len() + text.len() / 8)
}

#[derive(Serialize)]
struct PageLine<'a> {
    #[serde(flatten)]
    page: Page,
    #[serde(serialize_with = "as_bytes")]
    text: &'a str,
}

/// Bytes are the one kind of value that serde_json leaves wholly to its formatter.
fn as_bytes<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(text.as_bytes())
}

/// Writes a line's only bytes as a string, escaped by vector code. It has them as text, so that
/// they need not be checked again.
struct TextWriter<'a>(&'a str);

impl Formatter for TextWriter<'_> {
    fn write_byte_array<W: ?Sized + Write>(&mut self, line: &mut W, _: &[u8]) -> io::Result<()> {
        line.write_all(json_escape_simd::escape(self.0).as_bytes())
    }
}

fn write(value: &impl Serialize, formatter: impl Formatter, size: usize) -> Vec<u8> {
    let mut line = Vec::with_capacity(size);
    let mut serializer = serde_json::Serializer::with_formatter(&mut line, formatter);
    value.serialize(&mut serializer).expect("these types can always be written to memory");
    line.push(b'\n');
    line
}
