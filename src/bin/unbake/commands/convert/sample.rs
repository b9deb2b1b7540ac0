//! A few words of a file, to show why it is in doubt.

use unbake::Encoding;

use super::original::Original;
use crate::content::as_plain_text;

/// How many characters are shown before and after the place.
const BEFORE: usize = 12;
const AFTER: usize = 24;
/// How many bytes are decoded on each side of an offset. A decoder finds its step within far
/// fewer, and it is a whole number of UTF-32's units.
const REACH: u64 = 1024;

/// The text around a byte of the input, as in `"Grüße aus Köln"`.
pub fn at(original: &Original, encoding: Encoding, offset: u64) -> Option<String> {
    let lead = offset.min(REACH);
    let bytes = original.bytes_at(offset - lead, lead + REACH).ok()?;
    let place = decode(bytes.get(..lead as usize)?, encoding).chars().count();
    Some(around(&decode(&bytes, encoding), place))
}

/// The first text that is not plain ASCII.
pub fn first_unusual(original: &Original, encoding: Encoding) -> Option<String> {
    let text = decode(&original.start, encoding);
    let is_plain = |it: char| it.is_ascii_graphic() || it.is_ascii_whitespace();
    Some(around(&text, text.chars().position(|it| !is_plain(it))?))
}

/// The first place where two encodings disagree, as each reads it.
pub fn both_ways(original: &Original, encodings: [Encoding; 2]) -> Option<[String; 2]> {
    let [one, other] = encodings.map(|encoding| decode(&original.start, encoding));
    let place = one.chars().zip(other.chars()).position(|(one, other)| one != other)?;
    Some([around(&one, place), around(&other, place)])
}

fn decode(bytes: &[u8], encoding: Encoding) -> String {
    let options = as_plain_text().force(encoding);
    options.decode(bytes).map(|decoded| decoded.into_string()).unwrap_or_default()
}

/// `place` counts characters. The sample keeps to its line, and within tags to its text.
fn around(text: &str, place: usize) -> String {
    let index = text.char_indices().nth(place).map_or(text.len(), |(index, _)| index);
    let (before, after) = text.split_at(index);
    let before = before.chars().rev().take(BEFORE).take_while(|it| !"\r\n>".contains(*it));
    let after = after.chars().take(AFTER).enumerate();
    let after = after.take_while(|&(count, it)| count == 0 || !"\r\n<".contains(it));
    let sample = Vec::from_iter(before).into_iter().rev().chain(after.map(|(_, it)| it));
    format!("\"{}\"", String::from_iter(sample).trim())
}
