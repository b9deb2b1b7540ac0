//! The directives that open a JSP or ASP page, and tell the server which encoding it is in.

use std::ops::Range;

use memchr::memmem;

use super::attributes::attribute;
use super::declaration::{Edit, Found, charset_parameter, is_blank};
use super::finder::Sighting;
use crate::Encoding;
use crate::chunk::{Carry, Chunk, has_prefix, starts_with};

/// A longer directive is passed on as it is.
const LONGEST_DIRECTIVE: usize = 4096;

/// What may stand among the directives, by how it opens and closes.
const PASSED_OVER: [(&[u8], &[u8]); 5] =
    [(b"<%--", b"--%>"), (b"<%", b"%>"), (b"<?", b"?>"), (b"<!--", b"-->"), (b"<!", b">")];

/// The attributes that hold a label, and what it becomes.
const LABELS: [(&str, &str); 3] =
    [("pageEncoding", "UTF-8"), ("ResponseEncoding", "UTF-8"), ("CodePage", "65001")];

/// Finds the labels in the directives before a page's first tag or text.
#[derive(Clone, Debug, Default)]
pub(super) struct Directives {
    carry: Carry,
    preamble: Preamble,
}

#[derive(Clone, Debug, Default)]
struct Preamble {
    place: InPreamble,
    /// Where a directive ends that sends something other than a page, in a legacy encoding. That may
    /// be on purpose, as in CSV for a spreadsheet, so it stays, and the source's is named beside it.
    download: Option<u64>,
    names_source: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum InPreamble {
    #[default]
    Between,
    /// Within something that ends with these bytes.
    Until(&'static [u8]),
    Page,
}

/// Whether a server page that starts so is sent in a legacy encoding, whatever its source is in.
pub(crate) fn is_legacy_download(start: &[u8]) -> bool {
    let mut directives = Directives::default();
    directives.feed(start, true, &mut |_| {});
    directives.download().is_some()
}

impl Directives {
    /// Whether the page itself has begun.
    pub(super) fn is_done(&self) -> bool {
        self.preamble.place == InPreamble::Page
    }

    /// The offset after which the text is a download in a legacy encoding, whose labels are true.
    pub(super) fn download(&self) -> Option<u64> {
        self.preamble.download
    }

    /// Where the first edit that has not been emitted could start.
    pub(super) fn undecided_from(&self) -> u64 {
        match self.preamble {
            Preamble { place: InPreamble::Page, .. } => u64::MAX,
            Preamble { download: Some(end), names_source: false, .. } => end,
            Preamble { place: InPreamble::Until(_), .. } => self.carry.fed(),
            _ => self.carry.consumed(),
        }
    }

    pub(super) fn feed(&mut self, input: &[u8], last: bool, emit: &mut dyn FnMut(Sighting)) {
        if self.is_done() {
            return;
        }
        let preamble = &mut self.preamble;
        self.carry.feed(input, last, |chunk| {
            let mut read = 0;
            while read < chunk.bytes.len() {
                let Some(count) = preamble.step(chunk.skip(read), emit) else { break };
                read += count;
            }
            read
        });
        if last {
            preamble.place = InPreamble::Page;
        }
        if let Preamble { place: InPreamble::Page, download: Some(end), names_source: false } =
            *preamble
        {
            emit(Sighting::Edit(Edit::new(end..end, " pageEncoding=\"UTF-8\"")));
        }
    }
}

impl Preamble {
    /// Says how many bytes it consumed, or returns `None` because it must see more.
    fn step(&mut self, chunk: Chunk<'_>, emit: &mut dyn FnMut(Sighting)) -> Option<usize> {
        let bytes = chunk.bytes;
        match self.place {
            InPreamble::Page => Some(bytes.len()),
            InPreamble::Until(closing) => match memmem::find(bytes, closing) {
                Some(index) => {
                    self.place = InPreamble::Between;
                    Some(index + closing.len())
                }
                None if chunk.last => Some(bytes.len()),
                None => bytes.len().checked_sub(closing.len() - 1).filter(|&count| count > 0),
            },
            InPreamble::Between if is_blank(bytes[0]) => Some(1),
            InPreamble::Between => match whole_directive(chunk)? {
                Some(length) => {
                    self.read(chunk.take(length), emit);
                    Some(length)
                }
                None => self.enter(chunk),
            },
        }
    }

    fn enter(&mut self, chunk: Chunk<'_>) -> Option<usize> {
        for (opening, closing) in PASSED_OVER {
            if starts_with(chunk, opening)? {
                self.place = InPreamble::Until(closing);
                return Some(opening.len());
            }
        }
        self.place = InPreamble::Page;
        Some(0)
    }

    fn read(&mut self, directive: Chunk<'_>, emit: &mut dyn FnMut(Sighting)) {
        // Shaped as a tag, with every value where it was. `<%@CodePage=932%>` needs no spaces.
        let mut tag = directive.bytes.to_vec();
        let (length, at_sign) = (tag.len(), memchr::memchr(b'@', &tag).unwrap_or_default());
        (tag[at_sign], tag[length - 2]) = (b' ', b' ');

        let found = |(range, with): (Range<usize>, _)| {
            let in_name = |it: char| it.is_ascii_alphanumeric() || "_-".contains(it);
            let label =
                str::from_utf8(&tag[range.clone()]).ok().filter(|it| it.chars().all(in_name))?;
            let named = Encoding::for_label(label)?;
            let range = directive.offset_of(range.start)..directive.offset_of(range.end);
            let edit = (named != Encoding::UTF_8).then_some(Edit::new(range, with));
            let span = directive.offset..directive.offset_of(length);
            Some(Found::in_format(span, label, Some(named), edit))
        };
        let labels = LABELS.iter().filter_map(|&(name, with)| Some((attribute(&tag, name)?, with)));
        labels.filter_map(found).map(Sighting::Declaration).for_each(&mut *emit);
        self.names_source |= attribute(&tag, "pageEncoding").is_some();

        let Some(media_type) = attribute(&tag, "contentType") else { return };
        let in_type = charset_parameter(&tag[media_type.clone()]).and_then(|label| {
            found((media_type.start + label.start..media_type.start + label.end, "UTF-8"))
        });
        let Some(in_type) = in_type else { return };
        if has_prefix(&tag[media_type], "text/html") {
            emit(Sighting::Declaration(in_type));
        } else if !in_type.stale.is_empty() {
            let end = directive.bytes[..length - "%>".len()].trim_ascii_end().len();
            self.download.get_or_insert(directive.offset_of(end));
            // ASP.NET writes `Page`, and has no such attribute.
            self.names_source |= !tag[at_sign..].trim_ascii_start().starts_with(b"page");
        }
    }
}

/// The length of the directive that opens the chunk, if one does; or `None` if that takes more bytes
/// to say.
fn whole_directive(chunk: Chunk<'_>) -> Option<Option<usize>> {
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
        Some(length) => Some(Some(length + "<%%>".len())),
        None => is_all.then_some(None),
    }
}
