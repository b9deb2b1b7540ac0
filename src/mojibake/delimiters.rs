//! The test that mending a word leaves JSON, CSV, SQL and markup in the same shape.
//!
//! Most delimiters part words, and so are never touched. But a backslash can be the second byte of
//! a character, and a misread character can hold any byte.

use std::ops::Range;

use super::escaped::escapes_of;

/// How far to look for the ends of a word's line.
const REACH: usize = 512;

fn is_delimiter(byte: &u8) -> bool {
    matches!(byte, ..b' ' | 0x7F | b'"' | b'\'' | b',' | b';' | b'<' | b'>' | b'&')
}

/// Whether `mended` can take the place of the `word` of `passage`.
pub(super) fn survive(passage: &str, word: Range<usize>, mended: &str, in_markup: bool) -> bool {
    let (before, garbled, after) =
        (&passage[..word.start], &passage[word.clone()], &passage[word.end..]);
    // Every delimiter is below `?`, but for DEL.
    let matters = |byte: u8| (byte < b'?') | (byte == b'\\') | (byte == 0x7F);
    if ![garbled, mended].iter().any(|it| it.bytes().fold(false, |any, byte| any | matters(byte))) {
        return true;
    }
    let count = |is: fn(&u8) -> bool| [garbled, mended].map(|it| it.bytes().filter(is).count());
    let has_fields = || has_delimiter(before.bytes().rev()) || has_delimiter(after.bytes());

    let [old, new] = count(is_delimiter);
    if new > old && (in_markup || has_fields()) {
        return false;
    }
    let [old, new] = count(|&byte| byte == b'\\');
    if new < old && !in_markup {
        return !(garbled.ends_with('\\') && after.starts_with(['"', '\'']))
            && escapes_of(mended).is_some()
            || !has_fields();
    }
    new <= old || escapes_of(mended).is_some() || !has_fields()
}

/// Whether there may be a delimiter before the line ends.
fn has_delimiter(bytes: impl Iterator<Item = u8>) -> bool {
    let mut line = bytes.take_while(|byte| !b"\r\n".contains(byte)).enumerate();
    line.any(|(distance, byte)| distance == REACH || is_delimiter(&byte))
}
