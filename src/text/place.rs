//! The open elements that decide whether text shows, and how.

use super::layout::{Gap, Layout, Marks};
use crate::chunk::find_ignoring_case;
use crate::markup::{Context, Tag, attribute};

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
    pub(super) fn pass(
        &mut self,
        tag: &Tag<'_>,
        context: &Context,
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
        if tag.name == b"template" {
            nest(&mut self.templates);
        }
        if self.templates > 0 {
            return Content::Text;
        }

        let is_html = !context.is_other_xml();
        let mut opens_pre = false;
        match tag.name {
            b"script" | b"style" | b"iframe" | b"noembed" => self.in_hidden_text = opens,
            b"pre" | b"listing" | b"textarea" | b"xmp" | b"plaintext" => {
                nest(&mut self.preformatted);
                opens_pre = opens;
            }
            b"sup" => self.superscript = opens.then(Vec::new),
            b"del" | b"s" | b"strike" if is_html => nest(&mut self.struck),
            b"ruby" => (self.in_ruby, self.in_reading) = (opens, false),
            b"rt" | b"rp" | b"rb" if self.in_ruby => {
                self.in_reading = opens && tag.name == b"rt";
                // Its brackets are for browsers that cannot set a reading apart. We write our own.
                self.in_hidden_text = opens && tag.name == b"rp";
            }
            b"table" | b"tr" | b"td" | b"th" => self.pass_table_part(tag, opens),
            _ => {}
        }
        layout.after_tag(opens_pre);
        match (tag.name, Gap::around(tag.name, !is_html)) {
            (b"br", _) => layout.line_break(),
            (b"td" | b"th", _) if opens => layout.cell(),
            (_, Gap::Line) => {
                self.in_reading = false;
                // Pages are laid out in tables within tables, whose rows must stay apart.
                let stays_in_row = self.in_cell & 1 != 0 && tag.name != b"table";
                layout.gap(if stays_in_row { Gap::Space } else { Gap::Line });
            }
            (_, gap) => layout.gap(gap),
        }
        layout.mark(Marks { struck: self.struck > 0, reading: self.in_reading });
        if opens && holds_html(tag, context) { Content::Html } else { Content::Text }
    }

    fn pass_table_part(&mut self, tag: &Tag<'_>, opens: bool) {
        self.in_reading = false;
        if tag.name == b"table" && opens {
            self.in_cell <<= 1;
            self.struck_around_table = self.struck;
            return;
        }
        // As in a browser, an `s` that is left open ends with its cell.
        self.struck = self.struck.min(self.struck_around_table);
        self.in_cell = match tag.name {
            b"table" if tag.is_end => self.in_cell >> 1,
            b"td" | b"th" if opens => self.in_cell | 1,
            _ => self.in_cell & !1,
        };
    }
}

fn holds_html(tag: &Tag<'_>, context: &Context) -> bool {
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
