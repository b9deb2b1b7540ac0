//! The line of JSON for one record.

use serde::Serialize;
use unbake::warc::Page;

/// The escaper wants six times the room of its input, so it is given a piece at a time.
const PIECE: usize = 16 << 10;

pub fn of(value: &impl Serialize) -> Vec<u8> {
    // Writing these types to memory cannot fail.
    let mut line = serde_json::to_vec(value).unwrap_or_default();
    line.push(b'\n');
    line
}

/// The same as [`of`], but serde_json escapes a byte at a time, and would take longer over the text
/// than decoding it did.
pub fn of_page(mut page: Page) -> Vec<u8> {
    const END: &[u8] = b"\"}\n";
    let text = page.take_text();
    // The text is the last field, so the line now ends with its empty string.
    let mut line = of(&page);
    line.truncate(line.len().saturating_sub(END.len()));
    line.reserve(text.len() + text.len() / 8 + END.len());
    let (mut rest, mut quoted) = (text.as_str(), Vec::new());
    while let Some((piece, after)) =
        (1..=PIECE.min(rest.len())).rev().find_map(|end| rest.split_at_checked(end))
    {
        quoted.clear();
        json_escape_simd::escape_into(piece, &mut quoted);
        line.extend_from_slice(&quoted[1..quoted.len() - 1]);
        rest = after;
    }
    line.extend_from_slice(END);
    line
}
