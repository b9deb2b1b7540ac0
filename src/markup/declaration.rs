//! The syntax of the three declarations: meta, XML and `@charset`.

use std::ops::Range;

use super::Markup;
use super::attributes::attribute;
use super::literal::{is_plain_tag, literal};
use crate::chunk::find_ignoring_case;
use crate::{Encoding, Source};

/// A label is reported up to this many bytes. The longest real one has 19.
const LONGEST_LABEL: usize = 128;

/// A declaration in a document.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(crate) source: Source,
    pub(crate) span: Range<u64>,
    pub(crate) label: String,
    /// What a format's own label names. Other labels are looked up as the policy says.
    named: Option<Encoding>,
    /// What makes it say UTF-8. A meta can hold two labels.
    pub(crate) stale: Vec<Edit>,
    /// What to cut so that it says nothing, unless a program or a template has a part in it.
    pub(crate) removable: Option<Range<u64>>,
    /// Whether a browser would count it.
    pub(crate) browser_counts: bool,
}

/// Text to take the place of a range of the document.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub(crate) range: Range<u64>,
    pub(crate) with: &'static str,
    /// It is not made if the whole text is ASCII, of which the old label is true.
    pub(crate) spares_ascii: bool,
}

impl Edit {
    pub(crate) fn new(range: Range<u64>, with: &'static str) -> Self {
        Self { range, with, spares_ascii: false }
    }
}

impl Found {
    /// A label in a format's own syntax, which is known once `span` has gone by.
    pub(super) fn in_format(
        span: Range<u64>,
        label: &str,
        named: Option<Encoding>,
        stale: Option<Edit>,
    ) -> Self {
        Self {
            source: Source::Format,
            span,
            label: label.chars().take(LONGEST_LABEL).collect(),
            named,
            stale: stale.into_iter().collect(),
            removable: None,
            browser_counts: false,
        }
    }

    /// `labels` are places in the markup's source, the one that counts first.
    fn new(
        source: Source,
        markup: &Markup<'_>,
        labels: &[Range<usize>],
        removable: Range<usize>,
    ) -> Option<Self> {
        let place = |range: &Range<usize>| {
            markup.span.start + range.start as u64..markup.span.start + range.end as u64
        };
        let text = |range: &Range<usize>| &markup.source[range.clone()];
        let first = labels.first()?;
        let label = text(first);
        let is_removable = literal(markup.source, first.clone()).is_some()
            && (source != Source::Meta || is_plain_tag(markup.source));
        let stale = labels.iter().filter_map(|range| literal(markup.source, range.clone()));
        let stale = stale
            .filter(|range| !text(range).eq_ignore_ascii_case(b"utf-8"))
            .map(|range| Edit::new(place(&range), "utf-8"))
            .collect();
        Some(Self {
            source,
            span: markup.span.clone(),
            label: String::from_utf8_lossy(&label[..label.len().min(LONGEST_LABEL)]).into_owned(),
            named: None,
            stale,
            removable: is_removable.then(|| place(&removable)),
            browser_counts: true,
        })
    }

    /// What the label names, with what people type if `informal`.
    pub(crate) fn encoding(&self, informal: bool) -> Option<Encoding> {
        let label = self.label.as_bytes();
        if self.source == Source::Format {
            return self.named;
        }
        if !informal {
            return Encoding::for_standard_label(label);
        }
        // Some pages put a whole Content-Type value in the `charset` attribute.
        Encoding::for_label(charset_parameter(label).map_or(label, |inner| &label[inner]))
    }
}

/// The declaration in a `meta` tag, in either form. The `charset` attribute comes first.
pub(crate) fn meta_declaration(markup: &Markup<'_>) -> Option<Found> {
    let tag = markup.source;
    find_ignoring_case(tag, b"charset")?;
    let in_content = attribute(tag, "http-equiv")
        .filter(|pragma| tag[pragma.clone()].eq_ignore_ascii_case(b"content-type"))
        .and_then(|_| attribute(tag, "content"))
        .and_then(|content| {
            charset_parameter(&tag[content.clone()]).map(|label| shifted(label, content.start))
        });
    let labels: Vec<_> = [attribute(tag, "charset"), in_content]
        .into_iter()
        .flatten()
        .filter(|label| !label.is_empty())
        .collect();
    let found = Found::new(Source::Meta, markup, &labels, 0..tag.len())?;
    Some(Found { label: decode_numeric_references(&found.label), ..found })
}

/// The HTML Standard's "extracting a character encoding from a meta element".
pub(super) fn charset_parameter(content: &[u8]) -> Option<Range<usize>> {
    let mut rest = content;
    let value = loop {
        rest = rest[find_ignoring_case(rest, b"charset")? + "charset".len()..].trim_ascii_start();
        if let Some(value) = rest.strip_prefix(b"=") {
            break value.trim_ascii_start();
        }
    };
    let label = match value.first()? {
        b'"' | b'\'' => quoted(value)?,
        _ => 0..(0..value.len()).find(|&index| ends_label(value, index)).unwrap_or(value.len()),
    };
    Some(shifted(label, content.len() - value.len()))
}

/// Whether an unquoted label ends at `index`. The semicolon of a numeric reference is part of it.
fn ends_label(value: &[u8], index: usize) -> bool {
    let closes_reference = || {
        let number = value[..index].iter().rev().take_while(|byte| byte.is_ascii_alphanumeric());
        value[..index - number.count()].ends_with(b"&#")
    };
    value[index].is_ascii_whitespace() || (value[index] == b';' && !closes_reference())
}

/// The HTML Standard's "get an XML encoding", for an instruction that opens the document.
pub(super) fn xml_declaration(markup: &Markup<'_>) -> Option<Found> {
    let source = markup.source;
    let skip_blanks =
        |from: usize| from + source[from..].iter().take_while(|&&byte| byte <= b' ').count();
    if !source.get(..5)?.eq_ignore_ascii_case(b"<?xml") || source.get(5) == Some(&b'-') {
        return None;
    }
    let name = find_ignoring_case(source, b"encoding")?;
    let equals = skip_blanks(name + "encoding".len());
    let value = (source.get(equals) == Some(&b'=')).then(|| skip_blanks(equals + 1))?;
    let label = shifted(quoted(&source[value..]).filter(|label| !label.is_empty())?, value);
    let browser_counts = markup.span.start == 0
        && source.starts_with(b"<?xml")
        && source[name..].starts_with(b"encoding")
        && source[label.clone()].iter().all(|&byte| byte > b' ');
    let removable = source[..name].trim_ascii_end().len()..label.end + 1;
    Some(Found { browser_counts, ..Found::new(Source::Xml, markup, &[label], removable)? })
}

/// The `@charset` rule that `markup`, which ends at a style sheet's first semicolon, may be.
pub(super) fn css_declaration(markup: &Markup<'_>) -> Option<Found> {
    let source = markup.source;
    let (keyword, rest) = source.split_at_checked("@charset".len())?;
    let value = rest.trim_ascii_start();
    let label = quoted(value)
        .filter(|label| !label.is_empty() && keyword.eq_ignore_ascii_case(b"@charset"))?;
    let label = shifted(label, source.len() - value.len());
    let browser_counts = markup.span.start == 0
        && source.starts_with(b"@charset \"")
        && label.end + 2 == source.len();
    Some(Found { browser_counts, ..Found::new(Source::Css, markup, &[label], 0..source.len())? })
}

/// White space, or a byte of a UTF-8 BOM.
pub(super) fn is_blank(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, 0xEF | 0xBB | 0xBF)
}

/// The inside of the quotes that open `bytes`.
fn quoted(bytes: &[u8]) -> Option<Range<usize>> {
    let (&quote, rest) = bytes.split_first().filter(|(quote, _)| matches!(quote, b'"' | b'\''))?;
    Some(1..1 + memchr::memchr(quote, rest)?)
}

fn shifted(range: Range<usize>, by: usize) -> Range<usize> {
    range.start + by..range.end + by
}

fn decode_numeric_references(label: &str) -> String {
    let mut parts = label.split("&#");
    let mut decoded = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (radix, number) = part.strip_prefix(['x', 'X']).map_or((10, part), |hex| (16, hex));
        let (digits, rest) = number
            .split_at(number.find(|char: char| !char.is_digit(radix)).unwrap_or(number.len()));
        match u32::from_str_radix(digits, radix).ok().and_then(char::from_u32) {
            Some(char) => decoded
                .extend([char].into_iter().chain(rest.strip_prefix(';').unwrap_or(rest).chars())),
            None => decoded.extend(["&#", part]),
        }
    }
    decoded
}
