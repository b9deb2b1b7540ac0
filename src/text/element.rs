//! What each element means for visible text.

/// What an element does to the text in and around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Element {
    Inline,
    Block,
    /// A control, which stands apart from its neighbours within a line.
    Control,
    LineBreak,
    /// It holds only text, and that does not show.
    Hidden,
    Template,
    Preformatted,
    Superscript,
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
    #[inline]
    pub(super) fn named(name: &[u8]) -> Self {
        match name {
            b"a" | b"abbr" | b"b" | b"code" | b"em" | b"font" | b"i" | b"img" | b"small"
            | b"span" | b"strong" | b"sub" | b"tspan" | b"u" => Self::Inline,
            b"address" | b"article" | b"aside" | b"blockquote" | b"body" | b"caption"
            | b"center" | b"dd" | b"details" | b"dialog" | b"dir" | b"div" | b"dl" | b"dt"
            | b"fieldset" | b"figcaption" | b"figure" | b"footer" | b"form" | b"h1" | b"h2"
            | b"h3" | b"h4" | b"h5" | b"h6" | b"header" | b"hgroup" | b"hr" | b"legend" | b"li"
            | b"main" | b"menu" | b"nav" | b"noframes" | b"ol" | b"optgroup" | b"option" | b"p"
            | b"search" | b"section" | b"summary" | b"title" | b"ul" => Self::Block,
            b"button" | b"select" => Self::Control,
            b"br" => Self::LineBreak,
            b"script" | b"style" | b"iframe" | b"noembed" => Self::Hidden,
            b"template" => Self::Template,
            b"pre" | b"listing" | b"textarea" | b"xmp" | b"plaintext" => Self::Preformatted,
            b"sup" => Self::Superscript,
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
