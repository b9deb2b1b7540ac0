//! Finds the declarations of a document as it streams.

use memchr::memchr;

use super::declaration::{Found, css_declaration, meta_declaration, xml_declaration};
use super::{Markup, Purpose, Scanner, Tag, Token};
use crate::InputType;
use crate::chunk::find_ignoring_case;
use crate::options::HEAD;

/// The most that is kept back from the scanner, however large the window is.
const BACKLOG: usize = 1 << 20;

/// Every meta declaration holds this word.
const HINT: &[u8; 7] = b"charset";

/// The caller stops feeding it at the scan limit, which bounds its memory.
#[derive(Clone, Debug)]
pub(crate) enum Finder {
    Markup(Box<MarkupFinder>),
    /// The start of a style sheet, up to its first semicolon.
    Css(Vec<u8>),
    Done,
}

#[derive(Clone, Debug)]
pub(crate) struct MarkupFinder {
    scanner: Scanner,
    fed: u64,
    skims: bool,
    /// Input that was skimmed, and not yet scanned.
    backlog: Vec<u8>,
    /// Nothing but blanks has gone by, so an XML declaration can still come.
    at_start: bool,
    /// Chromium's scan goes past the first 1024 bytes only through tags that belong in a head.
    in_head: bool,
}

impl Finder {
    pub(crate) fn new(input_type: InputType) -> Self {
        match input_type {
            InputType::Html | InputType::Xml => {
                let scanner = Scanner::new(input_type, Purpose::Declarations);
                Self::Markup(Box::new(MarkupFinder {
                    scanner,
                    fed: 0,
                    skims: false,
                    backlog: Vec::new(),
                    at_start: true,
                    in_head: true,
                }))
            }
            InputType::Css => Self::Css(Vec::new()),
            InputType::Text => Self::Done,
        }
    }

    /// A faster finder, for a caller who asks only for the declarations, and not how far it has
    /// got.
    pub(crate) fn skimming(input_type: InputType) -> Self {
        let mut finder = Self::new(input_type);
        if let Self::Markup(finder) = &mut finder {
            finder.skims = true;
        }
        finder
    }

    pub(crate) fn feed(&mut self, input: &[u8], last: bool, mut emit: impl FnMut(Found)) {
        match self {
            Self::Markup(finder) if last || finder.skims => finder.skim(input, last, &mut emit),
            Self::Markup(finder) => finder.feed(input, &mut emit),
            Self::Css(start) => {
                start.extend_from_slice(&input[..input.len().min(HEAD - start.len())]);
                let semicolon = memchr(b';', start);
                if let Some(end) = semicolon.map(|index| index + 1) {
                    let blanks = start.iter().take_while(|&&byte| is_blank(byte)).count();
                    let rule =
                        Markup { span: blanks as u64..end as u64, source: &start[blanks..end] };
                    css_declaration(&rule).into_iter().for_each(emit);
                }
                if semicolon.is_some() || start.len() == HEAD {
                    *self = Self::Done;
                }
            }
            Self::Done => {}
        }
        if last {
            *self = Self::Done;
        }
    }

    pub(crate) fn is_done(&self) -> bool {
        matches!(self, Self::Done)
    }

    /// Where the first declaration that has not been emitted could start.
    pub(crate) fn undecided_from(&self) -> u64 {
        match self {
            Self::Markup(finder) => finder.scanner.kept_from(),
            Self::Css(_) => 0,
            Self::Done => u64::MAX,
        }
    }

    /// Whether a declaration that a browser counts could still come.
    pub(crate) fn browser_is_looking(&self) -> bool {
        match self {
            Self::Markup(finder) => finder.in_head || finder.scanner.kept_from() < HEAD as u64,
            Self::Css(_) => true,
            Self::Done => false,
        }
    }
}

impl MarkupFinder {
    fn feed(&mut self, input: &[u8], emit: &mut impl FnMut(Found)) {
        self.fed += input.len() as u64;
        self.scanner.feed(input, false, |token, _| {
            let at_start = std::mem::take(&mut self.at_start);
            match token {
                Token::Text { text, .. } => {
                    self.at_start = at_start && text.bytes.iter().copied().all(is_blank)
                }
                Token::Instruction(markup) if at_start => {
                    xml_declaration(&markup).into_iter().for_each(&mut *emit)
                }
                Token::Tag(tag) => {
                    if tag.name == b"meta"
                        && let Some(found) = meta_declaration(&tag.markup)
                    {
                        emit(Found {
                            browser_counts: self.in_head || found.span.start < HEAD as u64,
                            ..found
                        });
                    }
                    self.in_head = self.in_head && belongs_in_head(&tag);
                }
                Token::Instruction(_) | Token::Doctype(_) => {}
            }
        });
    }

    /// Scans only as far as `input` could hold a declaration, which on most pages spares the whole
    /// body. The rest waits in the backlog, in case a later one turns up.
    fn skim(&mut self, mut input: &[u8], last: bool, emit: &mut impl FnMut(Found)) {
        while !input.is_empty() {
            let unfinished =
                self.backlog.is_empty() && (self.at_start || self.scanner.kept_from() < self.fed);
            let next = if unfinished {
                memchr(b'>', input).map(|index| index + 1)
            } else {
                end_of_hint(&self.backlog, input)
            };
            let count = match next {
                Some(count) => count,
                None if last => return,
                None if unfinished || self.backlog.len() + input.len() > BACKLOG => input.len(),
                None => return self.backlog.extend_from_slice(input),
            };
            let backlog = std::mem::take(&mut self.backlog);
            self.feed(&backlog, emit);
            self.feed(&input[..count], emit);
            input = &input[count..];
        }
    }
}

/// The end of the first `charset` that a `=` may follow. `before` are the bytes that precede
/// `bytes`.
fn end_of_hint(before: &[u8], bytes: &[u8]) -> Option<usize> {
    let seam = || {
        [&before[before.len().saturating_sub(HINT.len())..], &bytes[..bytes.len().min(HINT.len())]]
            .concat()
    };
    if !before.is_empty() && find_ignoring_case(&seam(), HINT).is_some() {
        return Some(1);
    }
    let mut end = 0;
    loop {
        end += find_ignoring_case(&bytes[end..], HINT)? + HINT.len();
        if bytes.get(end).is_none_or(|&next| next == b'=' || next.is_ascii_whitespace()) {
            return Some(end);
        }
    }
}

/// White space, or a byte of a UTF-8 BOM.
fn is_blank(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, 0xEF | 0xBB | 0xBF)
}

fn belongs_in_head(tag: &Tag<'_>) -> bool {
    match tag.name {
        b"html" | b"head" => !tag.is_end,
        name => matches!(
            name,
            b"base" | b"link" | b"meta" | b"noscript" | b"object" | b"script" | b"style" | b"title"
        ),
    }
}
