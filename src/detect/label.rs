//! The labels that an input comes with, and what each policy makes of them.

use super::ascii_view::is_unlike_ascii;
use super::byte_set::ByteSet;
use crate::markup::Found;
use crate::options::HEAD;
use crate::{Declaration, Encoding, InputType, Options, Policy, Source};

/// A declaration, and whether the policy counts it.
#[derive(Clone, Debug)]
pub(super) struct Label {
    pub(super) declaration: Declaration,
    /// Whether the policy counts it, and `only` allows its encoding.
    usable: bool,
}

impl Label {
    pub(super) fn of_header(options: &Options) -> Option<Self> {
        let label = options.content_type.label.clone()?;
        let (encoding, counts) = match options.policy {
            Policy::Verify => (Encoding::for_label(&label), true),
            Policy::Declared => (Encoding::for_label(&label), false),
            Policy::Browser => {
                (Encoding::for_standard_label(label.as_bytes()), options.content_type.well_formed)
            }
        };
        Some(Self::new(
            Declaration {
                source: Source::Header,
                label: label.into(),
                encoding,
                span: None,
                overruled: false,
            },
            counts,
            options,
        ))
    }

    /// `unlike_ascii` is the input's encoding, if that is wide or EBCDIC.
    pub(super) fn of_document(
        found: Found,
        unlike_ascii: Option<Encoding>,
        options: &Options,
    ) -> Self {
        let browser = options.policy == Policy::Browser;
        let width = unlike_ascii.map_or(1, Encoding::unit_width);
        let encoding = found.encoding(!browser).map(|named| match unlike_ascii {
            Some(wide) if width > 1 && named.unit_width() == width => wide,
            // It could be read as ASCII, so it is neither wide nor EBCDIC, whatever it says. This and
            // the next rule are those of the HTML Standard's "prescan a byte stream".
            None if is_unlike_ascii(named) => Encoding::UTF_8,
            _ if named == Encoding::X_USER_DEFINED && found.source == Source::Meta => {
                Encoding::WINDOWS_1252
            }
            _ => named,
        });
        let span = Some(found.span.start * width as u64..found.span.end * width as u64);
        let counts = if browser {
            let in_xml = options.stated_type() == Some(InputType::Xml);
            found.browser_counts && !(in_xml && found.source == Source::Meta)
        } else {
            // After the head plain ASCII has flowed, so it can be given no other meaning.
            let keeps_ascii = |named| !ByteSet::altered_by(named).meets(ByteSet::PLAIN_ASCII);
            found.span.end <= HEAD as u64
                || unlike_ascii.is_some()
                || encoding.is_some_and(keeps_ascii)
        };
        let declaration = Declaration {
            source: found.source,
            label: found.label.into(),
            encoding,
            span,
            overruled: false,
        };
        Self::new(declaration, counts, options)
    }

    fn new(declaration: Declaration, counts: bool, options: &Options) -> Self {
        let usable = |encoding: Encoding| {
            counts
                && options.allows(encoding)
                && (encoding != Encoding::REPLACEMENT || options.policy == Policy::Browser)
        };
        Self { usable: declaration.encoding.is_some_and(usable), declaration }
    }

    /// The encoding that it claims under the policy.
    pub(super) fn claims(&self) -> Option<Encoding> {
        self.declaration.encoding.filter(|_| self.usable)
    }

    /// The offset of its end; 0 for the header.
    pub(super) fn end(&self) -> u64 {
        self.declaration.span.as_ref().map_or(0, |span| span.end)
    }

    /// Its place in browser order: the header, the metas as they come, then the XML declaration.
    pub(super) fn rank(&self) -> u64 {
        if self.declaration.source == Source::Xml { u64::MAX } else { self.end() }
    }
}
