//! Mojibake that was written with escapes: `\u00c3\u00a9` in JSON, or `&Atilde;&copy;` in markup.

use std::fmt::Write;
use std::ops::Range;

use memchr::{memchr, memchr_iter, memrchr};

use super::code_pages::{CodePage, Roles};
use crate::references;

/// An escape's place, and the character that takes it.
type Escape = (Range<usize>, char);

/// Takes the place of an escape for ASCII, such as `\"`, so that no word can take in a part of it.
const BARRIER: char = '\n';

/// A passage with its escapes decoded.
pub(super) struct Unescaped {
    pub(super) text: String,
    /// Where each escape ends: in `text`, and in the passage.
    ends: Vec<(usize, usize)>,
}

impl Unescaped {
    /// `passage` with its backslash escapes decoded, if it has any.
    pub(super) fn of_backslashes(passage: &str, in_markup: bool) -> Option<Self> {
        let escapes = backslashes_in(passage, in_markup);
        (!escapes.is_empty()).then(|| Self::new(passage, escapes))
    }

    /// `passage` with its references to non-ASCII characters decoded, if one of them may be a part
    /// of a misread word.
    pub(super) fn of_references(passage: &str) -> Option<Self> {
        references_in(passage)
            .find(|(range, char)| may_be_misread(*char, &passage[range.end..]))?;
        Some(Self::new(passage, references_in(passage)))
    }

    fn new(passage: &str, escapes: impl IntoIterator<Item = Escape>) -> Self {
        let (mut text, mut ends, mut done) = (String::new(), Vec::new(), 0);
        for (range, char) in escapes {
            text.push_str(&passage[done..range.start]);
            text.push(char);
            ends.push((text.len(), range.end));
            done = range.end;
        }
        Self { text: text + &passage[done..], ends }
    }

    /// Where a `range` of the text is in the passage.
    pub(super) fn source_of(&self, range: &Range<usize>) -> Range<usize> {
        let [start, end] = [range.start, range.end].map(|at| {
            let earlier = self.ends.partition_point(|&(end, _)| end <= at);
            self.ends[..earlier].last().map_or(at, |(end, source)| source + (at - end))
        });
        start..end
    }
}

/// `mended` with backslash escapes, as `source` had them. What was all ASCII stays so.
pub(super) fn escaped_like(mended: &str, source: &str) -> String {
    let (mut escaped, is_ascii) = (String::with_capacity(source.len()), source.is_ascii());
    for char in mended.chars() {
        match char {
            '\\' => escaped.push_str(r"\\"),
            _ if char.is_control() || (is_ascii && !char.is_ascii()) => {
                char.encode_utf16(&mut [0; 2])
                    .iter()
                    .for_each(|it| _ = write!(escaped, "\\u{it:04x}"));
            }
            _ => escaped.push(char),
        }
    }
    escaped
}

/// The escapes of each line in which every backslash opens one. In markup, where most lines are no
/// string, one of them must be for a non-ASCII character.
fn backslashes_in(passage: &str, in_markup: bool) -> Vec<Escape> {
    let (bytes, mut all, mut done) = (passage.as_bytes(), Vec::new(), 0);
    while let Some(at) = memchr(b'\\', &bytes[done..]).map(|at| done + at) {
        let start = memrchr(b'\n', &bytes[done..at]).map_or(done, |end| done + end + 1);
        done = memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |end| at + end);
        let escapes = escapes_of(&passage[start..done]).unwrap_or_default();
        if !in_markup || escapes.iter().any(|(_, char)| !char.is_ascii()) {
            all.extend(
                escapes.into_iter().map(|(it, char)| (start + it.start..start + it.end, char)),
            );
        }
    }
    all
}

/// The escapes of JSON and SQL in `line`, unless it has some other backslash.
pub(super) fn escapes_of(line: &str) -> Option<Vec<Escape>> {
    let unit = |at: usize| {
        let digits = line.get(at..at + 6)?.strip_prefix("\\u").filter(|it| !it.starts_with('+'))?;
        u16::from_str_radix(digits, 16).ok()
    };
    let (mut escapes, mut done) = (Vec::new(), 0);
    while let Some(at) = memchr(b'\\', &line.as_bytes()[done..]).map(|at| done + at) {
        let (length, char) = match line.as_bytes().get(at + 1)? {
            b'\\' => (2, '\\'),
            b'"' | b'\'' | b'/' | b'0' | b'b' | b'f' | b'n' | b'r' | b't' => (2, BARRIER),
            _ => match char::decode_utf16([unit(at)?].into_iter().chain(unit(at + 6))).next()? {
                Ok(char) if !char.is_ascii() => (6 * char.len_utf16(), char),
                _ => (6, BARRIER),
            },
        };
        done = at + length;
        escapes.push((at..done, char));
    }
    Some(escapes)
}

fn references_in(passage: &str) -> impl Iterator<Item = Escape> {
    memchr_iter(b'&', passage.as_bytes()).filter_map(|at| {
        let (length, char) = references::at_start(&passage.as_bytes()[at..])?;
        (!char.is_ascii()).then_some((at..at + length, char))
    })
}

/// Whether `char`, which was a reference, may open a misread word together with what is `after` it.
fn may_be_misread(char: char, after: &str) -> bool {
    let is_western_lead = Roles::of(char).lead() & CodePage::WESTERN.alone() != 0;
    let next = || references::at_start(after.as_bytes()).map_or(' ', |(_, next)| next);
    matches!(char, 'Â' | 'Ã')
        || (is_western_lead && after.starts_with(|next: char| !next.is_ascii() || next == '&'))
        || (char != '\u{A0}' && Roles::of(char).lead() & Roles::of(next()).trail != 0)
}
