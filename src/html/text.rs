//! The visible text of a page, with no tree.
//!
//! It runs on this crate's own scanner and not on html5ever's tokenizer, which holds each comment
//! and tag whole: a 30 MB `data:` URL would break the bound on memory.

use std::io::{self, Read, Write};

use super::layout::{Gap, Layout};
use super::references::References;
use super::{for_each_chunk, input_type};
use crate::chunk::find_ignoring_case;
use crate::markup::{Context, Purpose, Scanner, Tag, Token, attribute};
use crate::{EncodingReader, InputType};

/// Writes the visible text of a page or a feed, as it streams, in constant memory.
///
/// Tags, comments, scripts, styles and templates are left out, and references are decoded. Blocks
/// and `br` end a line, table cells are parted by a tab, and `pre` keeps its white space. Input
/// that is not markup passes through.
///
/// # Errors
///
/// Those of `reader` and of `output`. The text before a reader's error is written.
///
/// ```
/// let page = b"<title>Caf\xE9</title><script>x()</script><p>Fish &amp; <b>chips</b>";
/// let mut text = Vec::new();
/// unbake::html::text(&mut unbake::EncodingReader::new(&page[..]), &mut text)?;
/// assert_eq!(text, "Café\nFish & chips\n".as_bytes());
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn text<R: Read>(reader: &mut EncodingReader<R>, mut output: impl Write) -> io::Result<()> {
    let mut visible = VisibleText::new(input_type(reader)?);
    let read = for_each_chunk(reader, |chunk| output.write_all(visible.feed(chunk, false)));
    let written = output.write_all(visible.feed(&[], true));
    read.and(written)
}

/// Turns a document of any type into its visible text.
#[derive(Debug)]
pub(super) struct VisibleText {
    /// `None` if the document is not markup.
    extractor: Option<Extractor>,
    layout: Layout,
}

impl VisibleText {
    pub(super) fn new(input_type: InputType) -> Self {
        Self {
            extractor: input_type.is_markup().then(|| Extractor::new(input_type, true)),
            layout: Layout::default(),
        }
    }

    pub(super) fn feed<'a>(&'a mut self, input: &'a [u8], last: bool) -> &'a [u8] {
        let Some(extractor) = &mut self.extractor else { return input };
        self.layout.text.clear();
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
    place: Place,
}

/// The open elements that matter.
#[derive(Debug, Default)]
struct Place {
    /// Whether this is the document itself, and not HTML within a feed.
    outermost: bool,
    templates: u32,
    in_hidden_text: bool,
    preformatted: u32,
    /// In a feed's description, the text is itself HTML.
    embedded: Option<Box<Extractor>>,
}

impl Extractor {
    fn new(input_type: InputType, outermost: bool) -> Self {
        let place = Place { outermost, ..Place::default() };
        Self {
            scanner: Scanner::new(input_type, Purpose::Text),
            references: References::default(),
            text_end: 0,
            place,
        }
    }

    fn feed(&mut self, input: &[u8], last: bool, layout: &mut Layout) {
        let Self { scanner, references, text_end, place } = self;
        scanner.feed(input, last, |token, context| {
            if !matches!(&token, Token::Text { text, .. } if text.offset == *text_end) {
                references.feed(&[], true, |text| place.write(text, layout));
            }
            match token {
                Token::Text { .. } if place.templates > 0 || place.in_hidden_text => {}
                Token::Text { text, literal } => {
                    *text_end = text.offset_of(text.bytes.len());
                    if literal {
                        place.write(text.bytes, layout);
                    } else {
                        references.feed(text.bytes, false, |text| place.write(text, layout));
                    }
                }
                Token::Tag(tag) => place.pass(&tag, context, layout),
                // What is left of an internal subset follows, up to the root.
                Token::Doctype(_) => place.in_hidden_text |= context.is_xml_prolog(),
                Token::Instruction(_) => {}
            }
        });
        if last {
            references.feed(&[], true, |text| place.write(text, layout));
            place.end_embedded(layout);
        }
    }
}

impl Place {
    fn write(&mut self, text: &[u8], layout: &mut Layout) {
        match &mut self.embedded {
            Some(embedded) => embedded.feed(text, false, layout),
            None if self.preformatted > 0 => layout.preformatted(text),
            None => layout.flowing(text),
        }
    }

    fn end_embedded(&mut self, layout: &mut Layout) {
        if let Some(mut embedded) = self.embedded.take() {
            embedded.feed(&[], true, layout);
        }
    }

    fn pass(&mut self, tag: &Tag<'_>, context: &Context, layout: &mut Layout) {
        self.end_embedded(layout);
        let closes = tag.is_end || (tag.self_closing && context.follows_xml_syntax());
        let opens = !closes;
        let nest = |depth: u32| {
            if tag.is_end { depth.saturating_sub(1) } else { depth.saturating_add(opens.into()) }
        };
        // These hold only text, so any tag ends them.
        self.in_hidden_text =
            opens && matches!(tag.name, b"script" | b"style" | b"iframe" | b"noembed");
        if tag.name == b"template" {
            self.templates = nest(self.templates);
        }
        if self.templates > 0 {
            return;
        }
        let keeps_space =
            matches!(tag.name, b"pre" | b"listing" | b"textarea" | b"xmp" | b"plaintext");
        if keeps_space {
            self.preformatted = nest(self.preformatted);
        }
        layout.after_tag(opens && keeps_space);
        match tag.name {
            b"br" => layout.line_break(),
            b"td" | b"th" if opens => layout.cell(),
            name => layout.gap(Gap::around(name, context.is_other_xml())),
        }
        let holds_html = match tag.name {
            b"description" | b"content:encoded" => context.is_feed(),
            // In Atom, these are plain text unless they say otherwise.
            b"content" | b"summary" | b"title" | b"subtitle" if context.is_feed() => {
                let source = tag.markup.source;
                attribute(source, "type")
                    .and_then(|value| find_ignoring_case(&source[value], b"html"))
                    .is_some()
            }
            // Raw text to a browser, and yet all that a page of frames has to say.
            b"noframes" => !context.is_foreign(),
            _ => false,
        };
        if opens && holds_html && self.outermost {
            self.embedded = Some(Box::new(Extractor::new(InputType::Html, false)));
        }
    }
}
