//! Says where dropping something would join its neighbours into markup.
//!
//! A filter upstream that saw `<`, a stray byte and `script>` saw no tag. It must not become one here.

/// Unless every error is dropped, drops are rare, and only this much text before one is read.
const REACH: usize = 1024;

/// Follows the text that has been written.
#[derive(Debug, Default)]
pub(super) struct Joins {
    reads_all: bool,
    /// The latest text, which is read only if something is dropped after it.
    unread: Vec<u8>,
    has_gap: bool,
    token: Token,
    tag: Tag,
    /// The last byte, and the last that is not white space.
    last: u8,
    last_sign: u8,
}

/// What the last few bytes may be the start of. It holds wherever they stand, as in a script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Token {
    #[default]
    None,
    LessThan,
    TagName,
    Reference,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tag {
    #[default]
    Outside,
    Within,
    /// In a value that this quote ends.
    Quoted(u8),
}

impl Joins {
    pub(super) fn new(reads_all: bool) -> Self {
        Self { reads_all, ..Self::default() }
    }

    pub(super) fn follow(&mut self, text: &[u8]) {
        if self.reads_all {
            return text.iter().for_each(|&byte| self.read(byte));
        }
        let excess = (self.unread.len() + text.len()).saturating_sub(REACH);
        self.has_gap |= excess > 0;
        let known = excess.min(self.unread.len());
        self.unread.drain(..known);
        self.unread.extend(&text[excess - known..]);
    }

    /// The last byte of the text so far, or 0 if there is none.
    pub(super) fn last_byte(&self) -> u8 {
        self.unread.last().copied().unwrap_or(self.last)
    }

    /// Whether what comes next could make markup with the text so far.
    pub(super) fn is_open(&mut self, in_markup: bool) -> bool {
        if std::mem::take(&mut self.has_gap) {
            (self.token, self.tag) = Default::default();
        }
        std::mem::take(&mut self.unread).into_iter().for_each(|byte| self.read(byte));
        // These end a comment and a CDATA section.
        let may_close = matches!(self.last, b'-' | b']');
        matches!(self.token, Token::LessThan | Token::TagName)
            || self.last == b'\\'
            || (in_markup
                && (self.token == Token::Reference || self.tag == Tag::Within || may_close))
    }

    fn read(&mut self, byte: u8) {
        let is_name = byte.is_ascii_alphanumeric();
        self.token = match (self.token, byte) {
            (_, b'<') => Token::LessThan,
            (_, b'&') => Token::Reference,
            (Token::LessThan, b'/' | b'!' | b'?' | b'A'..=b'Z' | b'a'..=b'z') => Token::TagName,
            (Token::TagName, _) if is_name || b"-:[".contains(&byte) => Token::TagName,
            (Token::Reference, _) if is_name || byte == b'#' => Token::Reference,
            _ => Token::None,
        };
        self.tag = match (self.tag, byte) {
            (Tag::Outside, _) if self.token == Token::TagName => Tag::Within,
            (Tag::Within, b'>') => Tag::Outside,
            (Tag::Within, b'"' | b'\'') if self.last_sign == b'=' => Tag::Quoted(byte),
            (Tag::Quoted(quote), _) if quote == byte => Tag::Within,
            (tag, _) => tag,
        };
        self.last = byte;
        self.last_sign = if byte.is_ascii_whitespace() { self.last_sign } else { byte };
    }
}
