//! The open elements that decide whether text shows, and how.

use super::element::{Awaited, Element};
use super::formula::Formula;
use super::layout::{Gap, Layout, Marks, Position};
use super::script::Script;
use super::style::{self, Apart};
use crate::chunk::find_ignoring_case;
use crate::markup::{Tag, TreeContext, attribute};

/// How many elements that stand apart are followed at once. Some are never closed.
const MOST_APART: usize = 8;

/// What the text within an element is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Text,
    Html,
}

#[derive(Debug, Default)]
pub(super) struct Place {
    /// The element whose content is left out, such as a template.
    left_out: Option<Awaited>,
    /// The open elements that stand apart by their attributes, the innermost last, and where each
    /// started.
    apart: Vec<(Awaited, Apart, Position)>,
    formula: Formula,
    is_formula_a_block: bool,
    /// How many tags may yet pass between a formula and a drawing of it.
    near_formula: u8,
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
    script: Option<Script>,
}

impl Place {
    pub(super) fn is_hidden(&self) -> bool {
        self.left_out.is_some() || self.in_hidden_text
    }

    pub(super) fn hide_until_next_tag(&mut self) {
        self.in_hidden_text = true;
    }

    #[inline(always)]
    pub(super) fn write(&mut self, text: &[u8], layout: &mut Layout) {
        if self.formula.is_open() {
            self.formula.write(text, layout);
        } else if let Some(script) = &mut self.script {
            script.held.extend_from_slice(text);
            if script.is_full() {
                self.settle_script(layout);
            }
        } else if self.preformatted > 0 {
            layout.preformatted(text);
        } else {
            layout.flowing(text);
        }
    }

    #[cold]
    fn settle_script(&mut self, layout: &mut Layout) {
        let Some(script) = self.script.take() else { return };
        self.write(&if layout.follows_digit() { script.marked() } else { script.held }, layout);
    }

    /// Ends the document, and whatever it left open.
    pub(super) fn leave(&mut self, layout: &mut Layout) {
        self.settle_script(layout);
        self.formula.finish(layout);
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
        let element = Element::named(tag.name);
        if let Some(script) = &self.script
            && !script.held.is_empty()
            && (element != Element::Inline || !self.apart.is_empty() || style::apart(tag).is_some())
        {
            self.settle_script(layout);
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
        let is_html = !context.is_other_xml();
        let is_rare = self.left_out.is_some()
            | self.formula.is_open()
            | (self.near_formula > 0)
            | !self.apart.is_empty();
        if is_rare && self.takes(tag, element, opens, context, layout) {
            return Content::Text;
        }

        layout.after_tag(opens && element == Element::Preformatted);
        let may_be_inline = matches!(
            element,
            Element::Inline | Element::Unknown | Element::Struck | Element::Script(_)
        );
        if may_be_inline
            && opens
            && tag.name != b"img"
            && let Some(apart) = style::apart(tag)
        {
            self.set_apart(tag, apart, layout);
        }
        let is_in_picture = is_html && context.is_within_foreign();
        match element {
            Element::Inline => return Content::Text,
            Element::Template if opens && !is_shadow_root(tag) => {
                self.left_out = Some(Awaited::new(tag))
            }
            Element::Template if tag.is_end => layout.gap(Gap::Space),
            Element::Block | Element::Description
                if is_in_picture && (element == Element::Description || tag.name == b"title") =>
            {
                self.left_out = opens.then(|| Awaited::new(tag));
            }
            Element::Math if opens => self.open_formula(tag, layout),
            Element::Label if is_in_picture => layout.gap(Gap::Space),
            Element::LabelPiece => {
                if tag.attribute("x").and(tag.attribute("y").or(tag.attribute("dy"))).is_some() {
                    layout.gap(Gap::Space);
                }
            }
            Element::Block => {
                self.end_block(layout);
                self.close_deletion_with_its_block(tag, opens);
            }
            Element::Control if tag.name == b"input" && is_hidden_input(tag) => {}
            Element::Control if is_html => layout.gap(Gap::Space),
            Element::LineBreak => layout.line_break(),
            Element::Hidden => self.in_hidden_text = opens,
            Element::Preformatted => {
                nest(&mut self.preformatted);
                self.end_block(layout);
            }
            Element::Script(mark) => self.script = opens.then(|| Script::new(mark)),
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

    /// Shows a tag to the elements that await their end, and says whether it is within one that
    /// keeps its content to itself.
    #[cold]
    fn takes(
        &mut self,
        tag: &Tag<'_>,
        element: Element,
        opens: bool,
        context: &TreeContext,
        layout: &mut Layout,
    ) -> bool {
        // These end a picture or a formula that was left open, so that it does not take the page.
        let is_structure =
            matches!(element, Element::Block | Element::Table | Element::Row | Element::Cell)
                && tag.name != b"title";
        if let Some(left_out) = &mut self.left_out {
            let is_abandoned = left_out.name.bytes() != b"template"
                && (is_structure
                    || tag.is_end && tag.name == b"svg" && left_out.name.bytes() != b"span");
            if left_out.ends_at(tag, opens) || is_abandoned {
                self.left_out = None;
            }
            if !is_abandoned {
                return true;
            }
        }
        if self.formula.is_open() {
            let ends_line =
                is_structure || matches!(element, Element::LineBreak | Element::Preformatted);
            let is_html = ends_line && !context.is_within_foreign();
            if !is_html && !matches!(element, Element::Hidden | Element::Template) {
                self.formula.pass(tag, layout);
                self.near_formula = 2;
                if !self.formula.is_open() && self.is_formula_a_block {
                    self.end_block(layout);
                }
                return true;
            }
            self.formula.finish(layout);
        }
        // KaTeX follows its MathML with the same formula, as spans that a style sheet arranges.
        let is_drawing =
            self.near_formula > 0 && opens && tag.attribute("class") == Some(b"katex-html");
        self.near_formula = self.near_formula.saturating_sub(1);
        if is_drawing {
            self.left_out = Some(Awaited::new(tag));
            return true;
        }
        if let Some((awaited, apart, start)) = self.apart.last_mut()
            && awaited.ends_at(tag, opens)
        {
            let (apart, start) = (*apart, *start);
            self.apart.pop();
            self.part(apart, layout);
            layout.drop_space_since(start);
        }
        false
    }

    #[cold]
    fn set_apart(&mut self, tag: &Tag<'_>, apart: Apart, layout: &mut Layout) {
        // Like `img`, these have no content and no end tag.
        let is_void =
            matches!(tag.name, b"area" | b"embed" | b"link" | b"meta" | b"source" | b"wbr");
        // Excel hides the readings of its cells, and a reading has brackets already.
        if is_void || self.in_ruby {
            return;
        }
        let start = layout.position();
        self.part(apart, layout);
        // The element around it has counted this tag, and will not be shown its end.
        if let Some((outer, ..)) = self.apart.last_mut() {
            outer.forget(tag);
        }
        if self.apart.len() == MOST_APART {
            self.apart.remove(0);
        }
        self.apart.push((Awaited::new(tag), apart, start));
    }

    fn part(&mut self, apart: Apart, layout: &mut Layout) {
        match apart {
            Apart::Word => layout.gap(Gap::Space),
            Apart::Block => self.end_block(layout),
        }
    }

    #[cold]
    fn open_formula(&mut self, tag: &Tag<'_>, layout: &mut Layout) {
        self.is_formula_a_block = tag.attribute("display") == Some(b"block");
        if self.is_formula_a_block {
            self.end_block(layout);
        } else if layout.follows_digit() {
            layout.gap(Gap::Space);
        }
        self.formula.pass(tag, layout);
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

fn is_hidden_input(tag: &Tag<'_>) -> bool {
    tag.attribute("type").is_some_and(|kind| kind.eq_ignore_ascii_case(b"hidden"))
}

/// Whether a template is shown where it stands. Chromium writes the last name in a saved page.
fn is_shadow_root(tag: &Tag<'_>) -> bool {
    let mut modes =
        ["shadowrootmode", "shadowmode"].into_iter().filter_map(|name| tag.attribute(name));
    modes.any(|mode| mode.eq_ignore_ascii_case(b"open") || mode.eq_ignore_ascii_case(b"closed"))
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
