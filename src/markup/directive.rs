//! The directives that open a JSP or ASP page, and tell the server which encoding it is in.

use std::ops::Range;

use memchr::memmem;

use super::attributes::attribute;
use super::declaration::charset_parameter;
use crate::Encoding;
use crate::chunk::{Buffer, Carry, Chunk, starts_with};

/// A longer directive is passed on as it is.
const LONGEST_DIRECTIVE: usize = 4096;

/// What may stand among the directives, by how it opens and closes.
const PASSED_OVER: [(&[u8], &[u8]); 5] =
    [(b"<%--", b"--%>"), (b"<%", b"%>"), (b"<?", b"?>"), (b"<!--", b"-->"), (b"<!", b">")];

/// Makes the directives before a page's first tag or text say UTF-8.
#[derive(Debug, Default)]
pub(crate) struct Directives {
    carry: Carry,
    place: InPreamble,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum InPreamble {
    #[default]
    Between,
    /// Within something that ends with these bytes.
    Until(&'static [u8]),
    Page,
}

impl Directives {
    /// Whether the page itself has begun, so that all later text would pass unchanged.
    pub(crate) fn is_done(&self) -> bool {
        self.place == InPreamble::Page
    }

    pub(crate) fn rewrite(&mut self, text: &[u8], last: bool, out: &mut Buffer) {
        self.carry.feed(text, last, |chunk| {
            let mut read = 0;
            while read < chunk.bytes.len() {
                let Some(count) = self.place.step(chunk.skip(read), out) else { break };
                read += count;
            }
            read
        });
    }
}

impl InPreamble {
    /// Writes some bytes and says how many it consumed, or returns `None` because it must see more.
    fn step(&mut self, chunk: Chunk<'_>, out: &mut Buffer) -> Option<usize> {
        let bytes = chunk.bytes;
        let count = match *self {
            Self::Page => bytes.len(),
            Self::Until(closing) => match memmem::find(bytes, closing) {
                Some(index) => {
                    *self = Self::Between;
                    index + closing.len()
                }
                None if chunk.last => bytes.len(),
                None => bytes.len().checked_sub(closing.len() - 1).filter(|&count| count > 0)?,
            },
            Self::Between if bytes[0].is_ascii_whitespace() => {
                bytes.len() - bytes.trim_ascii_start().len()
            }
            Self::Between => match whole_directive(chunk)? {
                Some(directive) => {
                    write_directive(directive, out);
                    return Some(directive.len());
                }
                None => self.enter(chunk)?,
            },
        };
        out.push(&bytes[..count]);
        Some(count)
    }

    fn enter(&mut self, chunk: Chunk<'_>) -> Option<usize> {
        for (opening, closing) in PASSED_OVER {
            if starts_with(chunk, opening)? {
                *self = Self::Until(closing);
                return Some(opening.len());
            }
        }
        *self = Self::Page;
        Some(0)
    }
}

/// The directive that opens the chunk, if one does; or `None` if that takes more bytes to say.
fn whole_directive(chunk: Chunk<'_>) -> Option<Option<&[u8]>> {
    if !starts_with(chunk, b"<%")? {
        return Some(None);
    }
    let ahead = chunk.take(LONGEST_DIRECTIVE);
    let is_all = ahead.last || ahead.bytes.len() == LONGEST_DIRECTIVE;
    let inside = &ahead.bytes[2..];
    if inside.trim_ascii_start().first().is_some_and(|&byte| byte != b'@') {
        return Some(None);
    }
    match memmem::find(inside, b"%>") {
        Some(length) => Some(Some(&ahead.bytes[..length + "<%%>".len()])),
        None => is_all.then_some(None),
    }
}

fn write_directive(directive: &[u8], out: &mut Buffer) {
    let mut written = 0;
    for (label, with) in stale_labels(directive) {
        out.push(&directive[written..label.start]);
        out.push(with);
        written = label.end;
    }
    out.push(&directive[written..]);
}

/// Each label that names another encoding than UTF-8, in order, with what is to replace it.
fn stale_labels(directive: &[u8]) -> Vec<(Range<usize>, &'static [u8])> {
    // Shaped as a tag, with every value where it was. `<%@CodePage=932%>` needs no spaces.
    let mut tag = directive.to_vec();
    let (length, at_sign) = (tag.len(), memchr::memchr(b'@', directive).unwrap_or_default());
    (tag[at_sign], tag[length - 2]) = (b' ', b' ');

    let is_stale = |label: &[u8]| {
        label.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(byte))
            && Encoding::for_label(label).is_some_and(|named| named != Encoding::UTF_8)
    };
    // A download, such as CSV for a spreadsheet, may be in a legacy encoding on purpose.
    let in_type = attribute(&tag, "contentType")
        .filter(|value| tag[value.clone()].to_ascii_lowercase().starts_with(b"text/html"))
        .and_then(|value| {
            let label = charset_parameter(&tag[value.clone()])?;
            Some(value.start + label.start..value.start + label.end)
        });
    let names = [attribute(&tag, "pageEncoding"), attribute(&tag, "ResponseEncoding"), in_type];
    let names = names.into_iter().flatten().filter(|label| is_stale(&tag[label.clone()]));
    let number = attribute(&tag, "CodePage")
        .filter(|number| is_stale(&[b"cp", &tag[number.clone()]].concat()));

    let mut labels = Vec::from_iter(names.map(|label| (label, &b"UTF-8"[..])));
    labels.extend(number.map(|number| (number, &b"65001"[..])));
    labels.sort_by_key(|(label, _)| label.start);
    labels
}
