//! Which elements hold text that is not markup.

/// How an element's content is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RawText {
    /// Text with character references, as in `title`.
    Escapable,
    /// Text as it stands, as in `style`.
    Plain,
    /// A script, in which `<!--` can hide an end tag.
    Script,
    /// Text to the end of the input.
    Endless,
}

/// As much of the tree builder's state as is needed to tell where raw text starts.
///
/// A name alone does not tell: in SVG, MathML and feeds, `title` is an element like any other.
#[derive(Clone, Debug, Default)]
pub(crate) struct TreeContext {
    xml: bool,
    root: Option<Root>,
    /// Open `svg` and `math` elements.
    foreign: u32,
    /// Whether those were left for a stretch of HTML, as in `foreignObject`.
    island: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Root {
    Html,
    Feed,
    OtherXml,
}

impl TreeContext {
    pub(crate) fn new(xml: bool) -> Self {
        Self { xml, ..Self::default() }
    }

    /// Whether the document is RSS or Atom, whatever type it was given.
    pub(crate) fn is_feed(&self) -> bool {
        self.root == Some(Root::Feed)
    }

    /// Whether the document is XML other than XHTML.
    pub(crate) fn is_other_xml(&self) -> bool {
        matches!(self.root, Some(Root::Feed | Root::OtherXml))
    }

    /// Whether the place is outside HTML.
    pub(crate) fn is_foreign(&self) -> bool {
        (self.foreign > 0 && !self.island) || self.is_other_xml()
    }

    /// Whether an `svg` or a `math` is open, even if HTML stands within it.
    pub(crate) fn is_within_foreign(&self) -> bool {
        self.foreign > 0
    }

    /// Whether `<name/>` closes itself here, and CDATA is text. In HTML neither is so.
    pub(crate) fn follows_xml_syntax(&self) -> bool {
        self.xml || self.is_foreign()
    }

    /// Takes the document for XML, if it has not opened yet.
    pub(super) fn note_xml_declaration(&mut self) {
        self.xml |= self.root.is_none();
    }

    /// Whether this is XML, and its root has not opened yet.
    pub(crate) fn is_xml_prolog(&self) -> bool {
        self.xml && self.root.is_none()
    }

    /// Notes a start tag, by its name in lower case, and says if raw text follows.
    #[inline]
    pub(crate) fn start(&mut self, name: &[u8], self_closing: bool) -> Option<RawText> {
        // Most tags have a short name, and none of those matters in plain HTML.
        if name.len() < "svg".len() && self.foreign == 0 && self.root.is_some() {
            return None;
        }
        self.start_any(name, self_closing)
    }

    fn start_any(&mut self, name: &[u8], self_closing: bool) -> Option<RawText> {
        self.root.get_or_insert(match name {
            b"rss" | b"feed" | b"rdf:rdf" => Root::Feed,
            _ if self.xml && name != b"html" => Root::OtherXml,
            _ => Root::Html,
        });
        self.leave_foreign_at(name);
        match name {
            _ if self_closing && self.follows_xml_syntax() => {}
            b"svg" | b"math" if !self_closing => {
                self.foreign = self.foreign.saturating_add(1);
                self.island = false;
            }
            _ if self.is_foreign() => self.island = is_integration_point(name),
            b"title" | b"textarea" => return Some(RawText::Escapable),
            b"style" | b"xmp" | b"iframe" | b"noembed" | b"noframes" => {
                return Some(RawText::Plain);
            }
            b"script" => return Some(RawText::Script),
            b"plaintext" => return Some(RawText::Endless),
            _ => {}
        }
        None
    }

    /// Notes an end tag, by its name in lower case.
    #[inline]
    pub(crate) fn end(&mut self, name: &[u8]) {
        if self.foreign == 0 {
            return;
        }
        self.leave_foreign_at(name);
        if matches!(name, b"svg" | b"math") {
            self.foreign -= 1;
            self.island = false;
        } else if is_integration_point(name) {
            self.island = false;
        }
    }

    /// Common HTML tags end foreign content, so an unclosed `svg` does not take the page with it.
    fn leave_foreign_at(&mut self, name: &[u8]) {
        if self.foreign > 0 && !self.island && breaks_out(name) {
            self.foreign = 0;
        }
    }
}

#[rustfmt::skip]
fn breaks_out(name: &[u8]) -> bool {
    matches!(
        name,
        b"b" | b"big" | b"blockquote" | b"body" | b"br" | b"center" | b"code" | b"dd" | b"div"
            | b"dl" | b"dt" | b"em" | b"embed" | b"h1" | b"h2" | b"h3" | b"h4" | b"h5" | b"h6"
            | b"head" | b"hr" | b"i" | b"img" | b"li" | b"listing" | b"menu" | b"meta" | b"nobr"
            | b"ol" | b"p" | b"pre" | b"ruby" | b"s" | b"small" | b"span" | b"strike" | b"strong"
            | b"sub" | b"sup" | b"table" | b"tt" | b"u" | b"ul" | b"var"
    )
}

/// The HTML Standard's integration points.
fn is_integration_point(name: &[u8]) -> bool {
    matches!(name, b"foreignobject" | b"desc" | b"title" | b"mi" | b"mo" | b"mn" | b"ms" | b"mtext")
}
