//! The labels that an input comes with, and what each policy makes of them.

use super::ascii_view::AsciiView;
use crate::chunk::distance;
use crate::markup::{Finder, Found};
use crate::{Declaration, Encoding, InputType, Options, Policy, Source};

/// A declaration, and its standing under the policy.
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

    /// `wide` is the input's encoding, if that is UTF-16 or UTF-32.
    fn of_document(found: Found, wide: Option<Encoding>, options: &Options) -> Self {
        let browser = options.policy == Policy::Browser;
        let encoding = found.encoding(!browser).map(|named| match wide {
            Some(wide) if named.unit_width() == wide.unit_width() => wide,
            // It could be read as ASCII, so it is not wide, whatever it says.
            None if named.unit_width() > 1 => Encoding::UTF_8,
            _ if named == Encoding::X_USER_DEFINED && found.source == Source::Meta => {
                Encoding::WINDOWS_1252
            }
            _ => named,
        });
        let width = wide.map_or(1, Encoding::unit_width) as u64;
        let span = Some(found.span.start * width..found.span.end * width);
        let declaration = Declaration {
            source: found.source,
            label: found.label.into(),
            encoding,
            span,
            overruled: false,
        };
        Self::new(declaration, !browser || found.browser_counts, options)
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

/// The search for declarations within the scan limit.
#[derive(Clone, Debug)]
pub(super) struct Scan {
    finder: Finder,
    view: AsciiView,
    wide: Option<Encoding>,
    fed: u64,
}

impl Scan {
    pub(super) fn new(input_type: InputType, wide: Option<Encoding>, policy: Policy) -> Self {
        // A browser's scan can end early, so it must keep up with the input.
        let finder = if policy == Policy::Browser {
            Finder::new(input_type)
        } else {
            Finder::skimming(input_type)
        };
        Self { finder, view: AsciiView::new(wide), wide, fed: 0 }
    }

    pub(super) fn feed(
        &mut self,
        input: &[u8],
        last: bool,
        options: &Options,
        labels: &mut Vec<Label>,
    ) {
        if self.finder.is_done() {
            return;
        }
        let limit = options.window as u64;
        let within = &input[..distance(self.fed, limit, input.len())];
        self.fed += within.len() as u64;
        let emit = |found| labels.push(Label::of_document(found, self.wide, options));
        self.finder.feed(&self.view.show(within), last || self.fed == limit, emit);
    }

    /// Whether a declaration could still come that the policy would believe without a test.
    pub(super) fn is_awaited(&self, policy: Policy) -> bool {
        match policy {
            Policy::Verify => false,
            Policy::Declared => !self.finder.is_done(),
            Policy::Browser => self.finder.browser_is_looking(),
        }
    }
}
