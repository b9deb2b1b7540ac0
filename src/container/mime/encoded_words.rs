//! Text in a field, as RFC 2047 writes it: `=?koi8-r?B?8NLJ18XU?=`.
//!
//! Mail crates decode each word by its label. Here the bytes are wanted, since a label may be false
//! and a character may span two words.

use memchr::memmem;

use super::transfer::Transfer;

/// As many bytes as keep a word within its 75 characters, after a field's name.
const WORD_SIZE: usize = 39;

/// A stretch of a field.
pub(super) struct Run<'a> {
    /// As it is written.
    pub(super) source: &'a [u8],
    /// The label and the joined bytes, if the stretch is of encoded words.
    pub(super) encoded: Option<(&'a str, Vec<u8>)>,
}

/// Cuts a field into plain text, and runs of words that have one label. White space between two
/// encoded words is no part of the text, and counts to the second (RFC 2047, section 6.2).
pub(super) fn runs(field: &[u8]) -> Vec<Run<'_>> {
    let (mut runs, mut run_start, mut end) = (Vec::<Run>::new(), 0, 0);
    for start in memmem::find_iter(field, b"=?") {
        let Some((label, bytes, length)) = word(&field[start..]).filter(|_| start >= end) else {
            continue;
        };
        let follows_word = end > 0 && field[end..start].trim_ascii().is_empty();
        match runs.last_mut() {
            Some(Run { source, encoded: Some((same, joined)) })
                if follows_word && same.eq_ignore_ascii_case(label) =>
            {
                join(joined, &bytes);
                *source = &field[run_start..start + length];
            }
            _ => {
                run_start = if follows_word { end } else { start };
                runs.push(Run { source: &field[end..run_start], encoded: None });
                let source = &field[run_start..start + length];
                runs.push(Run { source, encoded: Some((label, bytes)) });
            }
        }
        end = start + length;
    }
    runs.push(Run { source: &field[end..], encoded: None });
    runs
}

fn join(joined: &mut Vec<u8>, next: &[u8]) {
    // Each word of UTF-16 may have a BOM.
    let bom = [b"\xFF\xFE", b"\xFE\xFF"].into_iter().find(|bom| joined.starts_with(*bom));
    joined.extend_from_slice(bom.and_then(|bom| next.strip_prefix(bom)).unwrap_or(next));
}

/// The label, the bytes and the length of the word that `field` starts with.
fn word(field: &[u8]) -> Option<(&str, Vec<u8>, usize)> {
    let mut pieces = field["=?".len()..].splitn(4, |&byte| byte == b'?');
    let (label, letter, text) = (pieces.next()?, pieces.next()?, pieces.next()?);
    let is_label = !label.is_empty() && label.iter().all(u8::is_ascii_graphic);
    pieces.next().filter(|rest| is_label && rest.starts_with(b"="))?;
    let length = label.len() + text.len() + "=??B??=".len();
    let bytes = match letter {
        b"B" | b"b" => Some(Transfer::Base64.decode(text)).filter(|it| it.is_whole)?.bytes.into(),
        b"Q" | b"q" => {
            let pieces = Vec::from_iter(text.split(|byte| b"_ ".contains(byte)));
            Transfer::QuotedPrintable.decode(&pieces.join(&b"=20"[..])).bytes.into_owned()
        }
        _ => return None,
    };
    // A language may follow, as in `utf-8*en` (RFC 2231, section 5).
    Some((str::from_utf8(label).ok()?.split('*').next()?, bytes, length))
}

/// `text` as words in UTF-8, on as many lines as it takes.
pub(super) fn encode(mut text: &str, line_end: &str) -> String {
    let mut words = Vec::new();
    while !text.is_empty() {
        let end = (1..=WORD_SIZE).rfind(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
        words
            .push(format!("=?utf-8?B?{}?=", data_encoding::BASE64.encode(&text.as_bytes()[..end])));
        text = &text[end..];
    }
    words.join(&format!("{line_end} "))
}
