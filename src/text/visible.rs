//! Walks a document's tokens, and passes on the text that a reader would see.

use super::layout::Layout;
use super::place::{Content, Place};
use crate::InputType;
use crate::markup::{Purpose, Scanner, Token};
use crate::references::References;

/// Turns a document of any type into its visible text.
#[derive(Debug)]
pub(crate) struct VisibleText {
    /// `None` if the document is not markup.
    extractor: Option<Extractor>,
    layout: Layout,
}

impl VisibleText {
    pub(crate) fn new(input_type: InputType) -> Self {
        Self {
            extractor: input_type.is_markup().then(|| Extractor::new(input_type, true)),
            layout: Layout::default(),
        }
    }

    pub(crate) fn feed<'a>(&'a mut self, input: &'a [u8], last: bool) -> &'a [u8] {
        let Some(extractor) = &mut self.extractor else { return input };
        self.layout.text.clear();
        self.layout.text.reserve(input.len());
        extractor.feed(input, last, &mut self.layout);
        if last {
            self.layout.finish();
        }
        &self.layout.text
    }
}

#[derive(Debug)]
struct Extractor {
    scanner: Scanner,
    references: References,
    /// Where the latest text ended. A reference does not reach across a comment.
    text_end: u64,
    /// Whether this is the document itself, and not HTML within a feed.
    outermost: bool,
    target: Target,
}

/// Where decoded text goes.
#[derive(Debug, Default)]
struct Target {
    place: Place,
    /// In a feed's description, the text is itself HTML.
    embedded: Option<Box<Extractor>>,
}

impl Extractor {
    fn new(input_type: InputType, outermost: bool) -> Self {
        Self {
            scanner: Scanner::new(input_type, Purpose::Text),
            references: References::default(),
            text_end: 0,
            outermost,
            target: Target::default(),
        }
    }

    fn feed(&mut self, input: &[u8], last: bool, layout: &mut Layout) {
        let Self { scanner, references, text_end, outermost, target } = self;
        // Inlined, each place that emits a token gets only its own arm.
        scanner.feed(
            input,
            last,
            #[inline(always)]
            |token, context| {
                if !matches!(&token, Token::Text { text, .. } if text.offset == *text_end) {
                    references.end_run(|text| target.write(text, layout));
                }
                match token {
                    Token::Text { .. } if target.place.is_hidden() => {}
                    Token::Text { text, literal } => {
                        *text_end = text.offset_of(text.bytes.len());
                        // The text before may have ended within a reference.
                        if literal && references.is_idle() {
                            target.write(text.bytes, layout);
                        } else {
                            references.feed(text.bytes, |text| target.write(text, layout));
                        }
                    }
                    Token::Tag(tag) => {
                        target.end_embedded(layout);
                        if target.place.pass(&tag, context, layout) == Content::Html && *outermost {
                            target.embedded = Some(Box::new(Self::new(InputType::Html, false)));
                        }
                    }
                    // What is left of an internal subset follows, up to the root.
                    Token::Doctype(_) if context.is_xml_prolog() => {
                        target.place.hide_until_next_tag()
                    }
                    _ => {}
                }
            },
        );
        if last {
            references.end_run(|text| target.write(text, layout));
            target.end_embedded(layout);
            target.place.leave(layout);
        }
    }
}

impl Target {
    #[inline(always)]
    fn write(&mut self, text: &[u8], layout: &mut Layout) {
        match &mut self.embedded {
            Some(embedded) => embedded.feed(text, false, layout),
            None => self.place.write(text, layout),
        }
    }

    #[inline(always)]
    fn end_embedded(&mut self, layout: &mut Layout) {
        if let Some(mut embedded) = self.embedded.take() {
            embedded.feed(&[], true, layout);
        }
    }
}
