//! Tells the code of a MySQL dump from its strings and comments. It knows no grammar.

use memchr::{memchr, memchr2};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum SqlLexer {
    #[default]
    Code,
    AfterDash,
    AfterSlash,
    /// After `/*` or `/*M`. With a `!` next, the server runs what follows.
    CommentOpening,
    LineComment,
    BlockComment,
    AfterStar,
    Name,
    /// Within a string that this quote ends.
    String(u8),
    AfterBackslash(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SqlPiece {
    Code,
    /// Part of a name between backticks.
    Name,
    /// Part of a string, with no escape in it.
    String,
    /// The byte after a backslash.
    Escaped,
    /// A quote, a backslash or a comment.
    Other,
}

impl SqlLexer {
    pub(crate) fn is_in_code(self) -> bool {
        self == Self::Code
    }

    /// The length and kind of the piece that opens `bytes`, which must not be empty. It may have no
    /// length, where only the state changes.
    pub(crate) fn next(&mut self, bytes: &[u8]) -> (usize, SqlPiece) {
        let up_to = |end: Option<usize>| end.unwrap_or(bytes.len());
        let (next, length) = match (*self, bytes[0]) {
            (Self::Code, quote @ (b'\'' | b'"')) => (Self::String(quote), 1),
            (Self::Code, b'`') => (Self::Name, 1),
            (Self::Code, b'-') => (Self::AfterDash, 1),
            (Self::Code, b'/') => (Self::AfterSlash, 1),
            (Self::Code, b'#') | (Self::AfterDash, b'-') => (Self::LineComment, 1),
            (Self::Code, _) => {
                let opens = |byte: &u8| matches!(byte, b'\'' | b'"' | b'`' | b'-' | b'/' | b'#');
                return (up_to(bytes.iter().position(opens)), SqlPiece::Code);
            }
            (Self::AfterSlash, b'*') | (Self::CommentOpening, b'M') => (Self::CommentOpening, 1),
            (Self::AfterDash | Self::AfterSlash, _) | (Self::LineComment, b'\n' | b'\r') => {
                (Self::Code, 0)
            }
            (Self::CommentOpening, b'!') | (Self::AfterStar, b'/') | (Self::Name, b'`') => {
                (Self::Code, 1)
            }
            (Self::CommentOpening | Self::BlockComment | Self::AfterStar, b'*') => {
                (Self::AfterStar, 1)
            }
            (Self::CommentOpening | Self::BlockComment | Self::AfterStar, _) => {
                (Self::BlockComment, up_to(memchr(b'*', bytes)))
            }
            (Self::LineComment, _) => (Self::LineComment, up_to(memchr2(b'\n', b'\r', bytes))),
            (Self::Name, _) => return (up_to(memchr(b'`', bytes)), SqlPiece::Name),
            (Self::String(quote), b'\\') => (Self::AfterBackslash(quote), 1),
            (Self::String(quote), byte) if byte == quote => (Self::Code, 1),
            (Self::String(quote), _) => {
                return (up_to(memchr2(quote, b'\\', bytes)), SqlPiece::String);
            }
            (Self::AfterBackslash(quote), 0x80..) => (Self::String(quote), 0),
            (Self::AfterBackslash(quote), _) => {
                *self = Self::String(quote);
                return (1, SqlPiece::Escaped);
            }
        };
        *self = next;
        (length, SqlPiece::Other)
    }
}
