//! The search for declarations within the scan limit.

use std::borrow::Cow;

use super::ascii_view::AsciiView;
use super::label::Label;
use crate::chunk::distance;
use crate::markup::Finder;
use crate::{Encoding, InputType, Options, Policy};

/// What the search of the input spares the one that rewrites the text's labels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Searched {
    /// No tag that ends after this offset of the text is a declaration.
    pub(crate) tags_end: u64,
    /// If the text is the input's very bytes, no label in it is false.
    pub(crate) has_nothing_to_rewrite: bool,
}

impl Searched {
    pub(crate) const NOTHING: Self = Self { tags_end: u64::MAX, has_nothing_to_rewrite: false };
}

#[derive(Clone, Debug)]
pub(super) struct Scan {
    finder: Finder,
    view: AsciiView,
    unlike_ascii: Option<Encoding>,
    fed: u64,
    /// Whether the finder has been shown the input's very bytes.
    is_verbatim: bool,
}

impl Scan {
    /// `unlike_ascii` is the input's encoding, if that is wide or EBCDIC.
    pub(super) fn new(
        input_type: InputType,
        unlike_ascii: Option<Encoding>,
        options: &Options,
    ) -> Self {
        // A browser's scan can end early, so it must keep up with the input.
        let finder = if options.policy == Policy::Browser {
            Finder::new(input_type, options)
        } else {
            Finder::skimming(input_type, options)
        };
        Self { finder, view: AsciiView::new(unlike_ascii), unlike_ascii, fed: 0, is_verbatim: true }
    }

    pub(super) fn feed(
        &mut self,
        input: &[u8],
        last: bool,
        options: &Options,
        labels: &mut Vec<Label>,
    ) {
        if self.finder.is_done() && self.unlike_ascii.is_some() {
            return;
        }
        let limit = options.window as u64;
        let within = &input[..distance(self.fed, limit, input.len())];
        self.fed += within.len() as u64;
        let emit = |found| labels.push(Label::of_document(found, self.unlike_ascii, options));
        let view = self.view.show(within);
        if !self.finder.is_done() {
            self.is_verbatim &= matches!(view, Cow::Borrowed(_));
            self.finder.feed(&view, last || self.fed == limit, emit);
        }
    }

    /// The ISO 2022 encoding that a part of the input is in, if any. No span is read in one, since
    /// its escapes could hide or make markup.
    pub(super) fn shifted_text(&self) -> Option<Encoding> {
        self.view.shifted_text()
    }

    /// What a search of the text would find, if that is in an encoding that extends ASCII.
    pub(super) fn searched(&self) -> Searched {
        let tags_end = self.finder.tags_end().filter(|_| self.is_verbatim);
        Searched {
            // No byte of input makes more than three of text.
            tags_end: tags_end.map_or(u64::MAX, |end| 3 * end),
            has_nothing_to_rewrite: self.is_verbatim && self.finder.has_nothing_to_rewrite(),
        }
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
