//! The line of JSON for one record.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;
use unbake::warc::Page;

/// Room for all of a line but its text.
const HEAD_SIZE: usize = 1024;

pub fn of(value: &impl Serialize) -> Vec<u8> {
    write(value, HEAD_SIZE)
}

/// The same as [`of`], but serde_json escapes a string a byte at a time, and would take longer over
/// the text than decoding it did.
pub fn of_page(mut page: Page) -> Vec<u8> {
    let text = page.take_text();
    let size = HEAD_SIZE + text.len() + text.len() / 8;
    write(&PageLine { page, text }, size)
}

#[derive(Serialize)]
struct PageLine {
    #[serde(flatten)]
    page: Page,
    #[serde(serialize_with = "as_bytes")]
    text: String,
}

/// Bytes are the one kind of value that serde_json hands to its formatter whole.
fn as_bytes<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(text.as_bytes())
}

/// Compact JSON in which bytes are a string, escaped by vector code.
struct BytesAsText;

impl Formatter for BytesAsText {
    fn write_byte_array<W: ?Sized + Write>(&mut self, line: &mut W, text: &[u8]) -> io::Result<()> {
        let text = simdutf8::basic::from_utf8(text).map_err(io::Error::other)?;
        line.write_all(json_escape_simd::escape(text).as_bytes())
    }
}

fn write(value: &impl Serialize, size: usize) -> Vec<u8> {
    let mut line = Vec::with_capacity(size);
    let mut serializer = serde_json::Serializer::with_formatter(&mut line, BytesAsText);
    value.serialize(&mut serializer).expect("these types can always be written to memory");
    line.push(b'\n');
    line
}
