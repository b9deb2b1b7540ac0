//! `Name: value` lines, as HTTP and WARC share them.
//!
//! A stricter parser would refuse a whole head, and so lose its page, for a NUL in one cookie.

use std::borrow::Cow;

use memchr::{memchr, memchr_iter};

/// Where the first empty line ends. No line end before `searched` is looked at again.
pub(super) fn head_end(bytes: &[u8], searched: usize) -> Option<usize> {
    memchr_iter(b'\n', &bytes[searched..])
        .map(|at| searched + at + 1)
        .find(|&end| matches!(bytes[..end], [.., b'\n', b'\n'] | [.., b'\n', b'\r', b'\n']))
}

/// The first line without its `\n`, and all that follows it.
pub(super) fn split_line(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    memchr(b'\n', bytes).map(|end| (&bytes[..end], &bytes[end + 1..]))
}

/// The name and value of each field, trimmed and unfolded (RFC 9112, section 5.2). A line with no
/// colon is passed over.
pub(super) fn fields(mut lines: &[u8]) -> impl Iterator<Item = (Name<'_>, Cow<'_, [u8]>)> {
    std::iter::from_fn(move || {
        while !lines.is_empty() {
            let end = memchr_iter(b'\n', lines)
                .find(|&at| !matches!(lines.get(at + 1), Some(b' ' | b'\t')))
                .map_or(lines.len(), |at| at + 1);
            let field;
            (field, lines) = lines.split_at(end);
            if let Some(colon) = memchr(b':', field) {
                return Some((Name(field[..colon].trim_ascii()), unfold(&field[colon + 1..])));
            }
        }
        None
    })
}

/// A field's name, whose letter case means nothing.
pub(super) struct Name<'a>(&'a [u8]);

impl Name<'_> {
    pub(super) fn is(&self, name: &str) -> bool {
        self.0.eq_ignore_ascii_case(name.as_bytes())
    }
}

fn unfold(value: &[u8]) -> Cow<'_, [u8]> {
    let value = value.trim_ascii();
    match memchr(b'\n', value) {
        None => value.into(),
        Some(_) => value.iter().copied().filter(|byte| !b"\r\n".contains(byte)).collect(),
    }
}

/// The items of a value such as `gzip, Chunked`, in lower case.
pub(super) fn list(value: &[u8]) -> impl Iterator<Item = String> {
    let items = value.split(|&byte| byte == b',').map(<[u8]>::trim_ascii);
    items
        .filter(|item| !item.is_empty())
        .map(|item| String::from_utf8_lossy(item).to_ascii_lowercase())
}

pub(super) fn number(digits: &[u8]) -> Option<u64> {
    str::from_utf8(digits.trim_ascii()).ok()?.parse().ok()
}
