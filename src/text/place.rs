//! The open elements that decide whether text shows, and how.

use super::element::Element;
use super::layout::{Gap, Layout, Marks};
use crate::chunk::find_ignoring_case;
use crate::markup::{Tag, TreeContext, attribute};

/// What can stand before the digits of a power: `+`, `-`, a minus, an en dash used as one, and `±`.
const SIGNS: [&str; 5] = ["+", "-", "\u{2212}", "\u{2013}", "±"];

/// What the text within an element is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Text,
    Html,
}

#[derive(Debug, Default)]
pub(super) struct Place {
    templates: u32,
    in_hidden_text: bool,
    preformatted: u32,
    /// A bit for each open table, the innermost lowest: whether a cell of it is open.
    in_cell: u64,
    struck: u32,
    /// How many blocks are open within the outermost `del`, if there is one.
    blocks_in_deletion: Option<u32>,
    /// How many of the `struck` elements were open around the table.
    struck_around_table: u32,
    in_ruby: bool,
    in_reading: bool,
    /// The first bytes of a superscript, until they show whether it is a power.
    superscript: Option<Vec<u8>>,
}

impl Place {
    pub(super) fn is_hidden(&self) -> bool {
        self.templates > 0 || self.in_hidden_text
    }

    pub(super) fn hide_until_next_tag(&mut self) {
        self.in_hidden_text = true;
    }

    #[inline(always)]
    pub(super) fn write(&mut self, text: &[u8], layout: &mut Layout) {
        if let Some(start) = &mut self.superscript {
            start.extend_from_slice(text);
            let begins =
                |sign: &&str| sign.len() > start.len() && sign.as_bytes().starts_with(start);
            if !SIGNS.iter().any(begins) {
                self.settle_superscript(layout);
            }
        } else if self.preformatted > 0 {
            layout.preformatted(text);
        } else {
            layout.flowing(text);
        }
    }

    /// Writes what is held of a superscript, so that `10<sup>2</sup>` does not read as 102.
    #[cold]
    fn settle_superscript(&mut self, layout: &mut Layout) {
        let Some(start) = self.superscript.take() else { return };
        let is_number = start.first().is_some_and(u8::is_ascii_digit)
            || SIGNS.iter().any(|sign| start.starts_with(sign.as_bytes()));
        if is_number && layout.follows_digit() {
            layout.flowing(b"^");
        }
        self.write(&start, layout);
    }

    /// Ends the document, and whatever it left open.
    pub(super) fn leave(&mut self, layout: &mut Layout) {
        self.settle_superscript(layout);
        layout.mark(Marks::default());
    }

    /// Goes past a tag, and says what kind of text follows it.
    #[inline(always)]
    pub(super) fn pass(
        &mut self,
        tag: &Tag<'_>,
        context: &TreeContext,
        layout: &mut Layout,
    ) -> Content {
        if self.superscript.as_ref().is_some_and(|start| !start.is_empty()) {
            self.settle_superscript(layout);
        }
        let opens = !(tag.is_end || (tag.self_closing && context.follows_xml_syntax()));
        let nest = |depth: &mut u32| {
            *depth = if tag.is_end {
                depth.saturating_sub(1)
            } else {
                depth.saturating_add(opens.into())
            }
        };
        // What sets this holds only text, so any tag ends it.
        self.in_hidden_text = false;
        let element = Element::named(tag.name);
        if element == Element::Template {
            nest(&mut self.templates);
        }
        if self.templates > 0 {
            return Content::Text;
        }

        layout.after_tag(opens && element == Element::Preformatted);
        let is_html = !context.is_other_xml();
        match element {
            Element::Inline => return Content::Text,
            Element::Block => {
                self.end_block(layout);
                self.close_deletion_with_its_block(tag, opens);
            }
            Element::Control => layout.gap(Gap::Space),
            Element::LineBreak => layout.line_break(),
            Element::Hidden => self.in_hidden_text = opens,
            Element::Preformatted => {
                nest(&mut self.preformatted);
                self.end_block(layout);
            }
            Element::Superscript => self.superscript = opens.then(Vec::new),
            // In other vocabularies an `s` is a sentence.
            Element::Struck if is_html => {
                let was_struck = self.struck > 0;
                nest(&mut self.struck);
                if !was_struck || self.struck == 0 {
                    self.blocks_in_deletion = (opens && tag.name == b"del").then_some(0);
                }
            }
            Element::Ruby => (self.in_ruby, self.in_reading) = (opens, false),
            Element::RubyBase | Element::RubyBracket | Element::RubyReading if self.in_ruby => {
                self.in_reading = opens && element == Element::RubyReading;
                // Its brackets are for browsers that cannot set a reading apart. We write our own.
                self.in_hidden_text = opens && element == Element::RubyBracket;
            }
            Element::Table | Element::Row | Element::Cell => {
                self.pass_table_part(element, opens, layout)
            }
            _ if is_html => {}
            _ => self.end_block(layout),
        }
        layout.mark(Marks { struck: self.struck > 0, reading: self.in_reading });
        let may_hold_html = opens && matches!(element, Element::Block | Element::Unknown);
        if may_hold_html && holds_html(tag, context) { Content::Html } else { Content::Text }
    }

    fn end_block(&mut self, layout: &mut Layout) {
        self.in_reading = false;
        layout.gap(if self.in_cell & 1 != 0 { Gap::Space } else { Gap::Line });
    }

    /// As in a browser, a `del` that is left open ends with the block around it. An `s` goes on.
    fn close_deletion_with_its_block(&mut self, tag: &Tag<'_>, opens: bool) {
        self.blocks_in_deletion = match self.blocks_in_deletion {
            Some(0) if tag.is_end => {
                self.struck = 0;
                None
            }
            Some(blocks) if tag.is_end => Some(blocks - 1),
            Some(blocks) if opens && tag.name != b"hr" => Some(blocks.saturating_add(1)),
            unchanged => unchanged,
        };
    }

    /// A row ends a line even within a cell, since pages are laid out in tables within tables.
    fn pass_table_part(&mut self, part: Element, opens: bool, layout: &mut Layout) {
        match (part, opens) {
            (Element::Cell, true) => layout.cell(),
            (Element::Cell, false) => layout.gap(Gap::Cell),
            _ => layout.gap(Gap::Line),
        }
        self.in_cell = match (part, opens) {
            (Element::Table, true) => self.in_cell << 1,
            (Element::Table, false) => self.in_cell >> 1,
            (Element::Cell, true) => self.in_cell | 1,
            _ => self.in_cell & !1,
        };
        self.in_reading = false;
        if part == Element::Table && opens {
            self.struck_around_table = self.struck;
        }
        // As in a browser, an `s` that is left open ends with its cell.
        self.struck = self.struck.min(self.struck_around_table);
    }
}

fn holds_html(tag: &Tag<'_>, context: &TreeContext) -> bool {
    match tag.name {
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
    }
}
