//! What the scanner finds.

use std::ops::Range;

use crate::chunk::Chunk;

#[derive(Clone, Debug)]
pub(crate) enum Token<'a> {
    /// Text, or a part of it. No character reference starts in `literal` text.
    Text {
        text: Chunk<'a>,
        literal: bool,
    },
    Tag(Tag<'a>),
    Doctype(Markup<'a>),
    /// Anything from `<?` to the next `>`.
    Instruction(Markup<'a>),
}

#[derive(Clone, Debug)]
pub(crate) struct Markup<'a> {
    pub(crate) span: Range<u64>,
    /// The markup as written, if the scanner keeps its kind.
    pub(crate) source: &'a [u8],
}

#[derive(Clone, Debug)]
pub(crate) struct Tag<'a> {
    /// The name in lower case, or the start of a long one.
    pub(crate) name: &'a [u8],
    pub(crate) is_end: bool,
    pub(crate) self_closing: bool,
    pub(crate) markup: Markup<'a>,
}
