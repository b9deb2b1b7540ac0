//! What each element means for visible text.

use crate::markup::Tag;

/// What an element does to the text in and around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Element {
    Inline,
    Block,
    /// A control, or media with its fallback. It stands apart from its neighbours within a line.
    Control,
    LineBreak,
    /// It holds only text, and that does not show.
    Hidden,
    Template,
    Preformatted,
    /// A superscript or a subscript, with the mark that sets it apart from a number.
    Script(u8),
    Math,
    /// In SVG, text that is placed by itself.
    Label,
    /// A piece of that, which may be placed on a line of its own.
    LabelPiece,
    /// In SVG, what is said about a picture and is not drawn.
    Description,
    Struck,
    Ruby,
    RubyBase,
    RubyBracket,
    RubyReading,
    Table,
    Row,
    Cell,
    /// Inline in HTML, and a block in any other XML.
    Unknown,
}

impl Element {
    /// `name` is in lower case.
    #[inline(always)]
    pub(super) fn named(name: &[u8]) -> Self {
        match name {
            b"a" | b"abbr" | b"b" | b"code" | b"em" | b"font" | b"i" | b"img" | b"small"
            | b"span" | b"strong" | b"u" => Self::Inline,
            b"address" | b"article" | b"aside" | b"blockquote" | b"body" | b"caption"
            | b"center" | b"dd" | b"details" | b"dialog" | b"dir" | b"div" | b"dl" | b"dt"
            | b"fieldset" | b"figcaption" | b"figure" | b"footer" | b"form" | b"h1" | b"h2"
            | b"h3" | b"h4" | b"h5" | b"h6" | b"header" | b"hgroup" | b"hr" | b"legend" | b"li"
            | b"main" | b"menu" | b"nav" | b"noframes" | b"ol" | b"optgroup" | b"option" | b"p"
            | b"search" | b"section" | b"summary" | b"title" | b"ul" => Self::Block,
            b"audio" | b"button" | b"canvas" | b"input" | b"marquee" | b"meter" | b"object"
            | b"progress" | b"select" | b"video" => Self::Control,
            b"br" => Self::LineBreak,
            b"script" | b"style" | b"iframe" | b"noembed" => Self::Hidden,
            b"template" => Self::Template,
            b"pre" | b"listing" | b"textarea" | b"xmp" | b"plaintext" => Self::Preformatted,
            b"sup" => Self::Script(b'^'),
            b"sub" => Self::Script(b'_'),
            b"math" | b"m:math" | b"mml:math" => Self::Math,
            b"text" | b"foreignobject" => Self::Label,
            b"tspan" => Self::LabelPiece,
            b"desc" | b"metadata" => Self::Description,
            b"del" | b"s" | b"strike" => Self::Struck,
            b"ruby" => Self::Ruby,
            b"rb" => Self::RubyBase,
            b"rp" => Self::RubyBracket,
            b"rt" => Self::RubyReading,
            b"table" => Self::Table,
            b"tr" => Self::Row,
            b"td" | b"th" => Self::Cell,
            _ => Self::Unknown,
        }
    }
}

/// The name of an element that is open, or the start of a long one.
#[derive(Clone, Copy, Debug)]
pub(super) struct TagName {
    bytes: [u8; 16],
    length: usize,
}

impl TagName {
    pub(super) fn new(name: &[u8]) -> Self {
        let mut bytes = [0; 16];
        let length = name.len().min(bytes.len());
        bytes[..length].copy_from_slice(&name[..length]);
        Self { bytes, length }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

/// An element whose end tag is awaited.
#[derive(Clone, Copy, Debug)]
pub(super) struct Awaited {
    pub(super) name: TagName,
    /// How many of its name are open within it.
    inner: u32,
}

impl Awaited {
    pub(super) fn new(tag: &Tag<'_>) -> Self {
        Self { name: TagName::new(tag.name), inner: 0 }
    }

    /// Takes back a start tag that it has gone past.
    pub(super) fn forget(&mut self, tag: &Tag<'_>) {
        self.inner = self.inner.saturating_sub((tag.name == self.name.bytes()).into());
    }

    /// Goes past a tag, and says whether it is the awaited one.
    pub(super) fn ends_at(&mut self, tag: &Tag<'_>, opens: bool) -> bool {
        if tag.name != self.name.bytes() {
            return false;
        }
        let ends = tag.is_end && self.inner == 0;
        self.inner = self.inner.saturating_add(opens.into()).saturating_sub(tag.is_end.into());
        ends
    }
}
