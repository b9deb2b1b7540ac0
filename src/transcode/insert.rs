//! Adds `<meta charset="utf-8">` to an HTML document that does not declare early enough.
//!
//! A browser looks in the first 1024 bytes. libxml2, and so lxml and Nokogiri, settles on an encoding
//! at the first byte that is not ASCII, and does not go back.

use crate::chunk::{BOM, Buffer, ascii_len, distance, find_ignoring_case};
use crate::markup::{
    Markup, Purpose, Scanner, Tag, Token, ends_in_code, is_legacy_download, meta_declaration,
};
use crate::options::HEAD;
use crate::{InputType, Options};

const META: &[u8] = b"<meta charset=\"utf-8\">";
const XHTML_META: &[u8] = b"<meta charset=\"utf-8\"/>";

/// How much is scanned at a time. On most pages the first step or two decide.
const STEP: usize = 128;

/// Holds the start of the output until it knows whether the meta is needed, and where.
pub(super) struct Insert {
    scanner: Scanner,
    held: Vec<u8>,
    /// How much of `held` has gone out, a line at a time.
    written: usize,
    line_buffered: bool,
    /// It gives up on a document that has not opened within this many bytes.
    limit: usize,
    outline: Outline,
    is_done: bool,
}

/// What the start of the document has shown.
#[derive(Debug, Default)]
struct Outline {
    /// How many bytes a browser's prescan reads of this text.
    prescan: u64,
    /// Served as XML, where a meta outside the head would break the document.
    xml: bool,
    xhtml: bool,
    doctype_end: Option<u64>,
    html_end: Option<u64>,
    /// Something came first that is no part of a document, such as a server's warning.
    has_junk: bool,
    /// Where the `html` tag starts that followed it.
    html_after_junk: Option<u64>,
    head: Option<Head>,
    /// Where each meta declaration starts.
    metas: Vec<u64>,
    first_non_ascii: Option<u64>,
    /// Whether a meta is in time for a browser, and whether one is for libxml2 too.
    declared_in_prescan: bool,
    declared_early: bool,
    block: ServerBlock,
}

/// Where text stands in regard to `<% … %>`, which the server takes out of a JSP or ASP page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum ServerBlock {
    #[default]
    Outside,
    AfterBracket,
    Inside,
    AfterPercent,
}

impl ServerBlock {
    /// Goes past `byte`, and says whether a reader of the page would by now have seen text.
    fn shows_text(&mut self, byte: u8) -> bool {
        *self = match (*self, byte) {
            (Self::Outside, b'<') => Self::AfterBracket,
            (Self::Outside, _) => return !byte.is_ascii_whitespace(),
            (Self::AfterBracket, b'%') => Self::Inside,
            (Self::AfterBracket, _) => return true,
            (Self::AfterPercent, b'>') => Self::Outside,
            (_, b'%') => Self::AfterPercent,
            _ => Self::Inside,
        };
        false
    }
}

#[derive(Clone, Copy, Debug)]
enum Head {
    /// It starts at `start`, as the markup up to `known_at` shows.
    Found { start: u64, known_at: u64 },
    /// The text is a fragment or a feed.
    None,
}

impl Insert {
    pub(super) fn new(options: &Options, input_type: InputType) -> Self {
        let xml = input_type == InputType::Xml;
        let prescan = (HEAD - if options.edits.bom { BOM.len() } else { 0 }) as u64;
        Self {
            scanner: Scanner::new(input_type, Purpose::Declarations),
            held: Vec::new(),
            written: 0,
            limit: options.window,
            line_buffered: options.line_buffered,
            outline: Outline { prescan, xml, xhtml: xml, ..Outline::default() },
            is_done: false,
        }
    }

    pub(super) fn is_done(&self) -> bool {
        self.is_done
    }

    /// Writes what can be passed on, unless that is just `text`, and says whether it did.
    pub(super) fn feed(&mut self, text: &[u8], last: bool, out: &mut Buffer) -> bool {
        let (mut rest, was_holding) = (text, self.held.len() > self.written);
        let flushes = self.line_buffered && text.ends_with(b"\n");
        let place = loop {
            let (now, later) =
                rest.split_at(rest.len().min(STEP).min(self.limit - self.held.len()));
            rest = later;
            self.read(now);
            let is_due = last || (flushes && self.outline.place(false).is_some());
            match self.place((is_due && rest.is_empty()) || self.held.len() == self.limit) {
                Some(place) => break place,
                None if !rest.is_empty() => {}
                None if flushes => {
                    out.push(&self.held[self.written..]);
                    self.written = self.held.len();
                    return true;
                }
                None => return true,
            }
        };
        self.is_done = true;
        let place = place.filter(|&place| {
            let before = &self.held[..place];
            let junk = self.outline.html_after_junk.map(|start| &before[..start as usize]);
            place >= self.written
                && junk.is_none_or(is_only_junk)
                && !ends_in_code(before)
                && !is_legacy_download(before)
        });
        if place.is_none() && !was_holding {
            return false;
        }
        let (before, after) = self.held.split_at(place.unwrap_or(self.written));
        let meta = place.map_or(&[][..], |_| self.outline.meta());
        [&before[self.written..], meta, after, rest].into_iter().for_each(|part| out.push(part));
        true
    }

    fn read(&mut self, text: &[u8]) {
        let ascii = ascii_len(text);
        // An XML parser reads no meta, so it is enough that a browser's prescan does.
        if ascii < text.len() && !self.outline.xml {
            self.outline.first_non_ascii.get_or_insert((self.held.len() + ascii) as u64);
        }
        self.held.extend_from_slice(text);
        self.scanner.feed(text, false, |token, _| self.outline.note(&token));
    }

    /// Where the meta goes, or that it goes nowhere; `None` if that takes more text to say.
    fn place(&self, ended: bool) -> Option<Option<usize>> {
        let outline = &self.outline;
        if outline.declared_early || matches!(outline.head, Some(Head::None)) {
            return Some(None);
        }
        if !ended && (self.held.len() as u64) < outline.prescan {
            return None;
        }
        let Some(place) = outline.place(ended && (self.held.len() as u64) < outline.prescan) else {
            return (ended || outline.has_junk).then_some(None);
        };
        if outline.declared_in_prescan && !outline.is_ascii_up_to(place) {
            return Some(None);
        }
        let place = distance(0, place, self.held.len());
        let next = (self.held.len() - self.held[place..].trim_ascii_start().len()) as u64;
        (ended || self.scanner.kept_from() > next)
            .then(|| (!outline.metas.contains(&next)).then_some(place))
    }
}

impl Outline {
    fn meta(&self) -> &'static [u8] {
        if self.xhtml { XHTML_META } else { META }
    }

    fn is_ascii_up_to(&self, offset: u64) -> bool {
        self.first_non_ascii.is_none_or(|first| offset <= first)
    }

    fn note(&mut self, token: &Token<'_>) {
        if let Token::Tag(tag) = token
            && tag.name == b"meta"
            && !tag.is_end
            && declares(&tag.markup)
        {
            self.metas.push(tag.markup.span.start);
            let in_prescan = tag.markup.span.end <= self.prescan;
            self.declared_in_prescan |= in_prescan;
            self.declared_early |= in_prescan && self.is_ascii_up_to(tag.markup.span.start);
        }
        if self.head.is_none() {
            self.head = match self.has_junk && self.html_end.is_none() {
                true => self.look_past_junk(token),
                false => self.look_for_head(token),
            };
        }
    }

    fn look_past_junk(&mut self, token: &Token<'_>) -> Option<Head> {
        if let Token::Tag(Tag { name: b"html", is_end: false, markup, .. }) = token {
            if markup.span.end > self.prescan || holds_code(markup.source) {
                return Some(Head::None);
            }
            self.html_after_junk = Some(markup.span.start);
            self.block = ServerBlock::Outside;
            return self.look_for_head(token);
        }
        None
    }

    fn look_for_head(&mut self, token: &Token<'_>) -> Option<Head> {
        let opening = self.html_end.or(self.doctype_end);
        let early = |markup: &Markup<'_>| opening.is_none() || markup.span.end <= self.prescan;
        let known_at = match token {
            Token::Text { text, .. } => {
                text.offset_of(text.bytes.iter().position(|&byte| self.block.shows_text(byte))? + 1)
            }
            // Markup within a block is a string of the program.
            Token::Tag(Tag { markup, .. })
            | Token::Instruction(markup)
            | Token::Doctype(markup)
                if self.block != ServerBlock::Outside =>
            {
                markup.span.end
            }
            // The scanner took a `>` within server-side code for its end, so what follows is code.
            Token::Instruction(markup) if is_cut_code(markup.source) => markup.span.end,
            Token::Tag(tag)
                if !tag.is_end
                    && matches!(tag.name, b"html" | b"head")
                    && holds_code(tag.markup.source) =>
            {
                tag.markup.span.start + 1
            }
            Token::Instruction(markup) => {
                self.xhtml |= opening.is_none() && markup.source.starts_with(b"<?xml");
                return None;
            }
            // Code or an internal subset may go on past the `>` that seems to end it.
            Token::Doctype(markup)
                if markup.source[1..].iter().any(|byte| b"<{[".contains(byte)) =>
            {
                markup.span.end
            }
            Token::Doctype(markup) if opening.is_none() && names_html(markup.source) => {
                self.xhtml |= find_ignoring_case(markup.source, b"xhtml").is_some();
                self.doctype_end = Some(markup.span.end);
                return None;
            }
            Token::Doctype(markup) => markup.span.end,
            Token::Tag(tag) if tag.is_end => tag.markup.span.end,
            Token::Tag(tag) => match (tag.name, &tag.markup.span) {
                (b"html", span) if self.html_end.is_none() => {
                    self.xhtml |= early(&tag.markup)
                        && find_ignoring_case(tag.markup.source, b"xhtml").is_some();
                    self.html_end = Some(span.end);
                    return None;
                }
                (b"head", span) => {
                    return Some(Head::Found { start: span.end, known_at: span.end });
                }
                (b"body", span) if opening.is_none() && !self.xml => {
                    return Some(Head::Found { start: span.start, known_at: span.start });
                }
                (_, span) => span.end,
            },
        };
        if opening.is_none() && !self.xhtml {
            self.has_junk = true;
            return None;
        }
        // Without its tag, the head starts straight after the opening. XML implies nothing.
        Some(
            opening
                .filter(|_| !self.xml)
                .map_or(Head::None, |start| Head::Found { start, known_at }),
        )
    }

    /// Where the meta goes, given that the prescan's bytes have been seen, or all of a `short`
    /// text.
    fn place(&self, short: bool) -> Option<u64> {
        let in_time = |start: u64| start + self.meta().len() as u64 <= self.prescan;
        let fallback = self.doctype_end.or(self.html_end).filter(|_| !self.xml);
        let before_non_ascii =
            self.html_end.into_iter().chain(self.doctype_end).find(|&end| self.is_ascii_up_to(end));
        match self.head {
            // As after a comment in the page's own language.
            Some(Head::Found { start, known_at })
                if known_at <= self.prescan
                    && !self.is_ascii_up_to(start)
                    && before_non_ascii.is_some_and(in_time) =>
            {
                before_non_ascii
            }
            Some(Head::Found { start, known_at }) if in_time(start) && known_at <= self.prescan => {
                Some(start)
            }
            Some(Head::Found { start, .. }) => fallback.or(Some(start)),
            None if short => self.html_end.filter(|&end| in_time(end) && !self.xml).or(fallback),
            None | Some(Head::None) => fallback,
        }
    }
}

/// Whether the text before an `html` tag is lines of its own, and no part of something that holds the page.
fn is_only_junk(text: &[u8]) -> bool {
    let last_line = text.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    last_line.trim_ascii().is_empty()
        && count(text, b"\"").is_multiple_of(2)
        && !text.starts_with(b"#!")
        // A message's header has the say on its encoding, and a long text only quotes the page.
        && find_ignoring_case(text, b"content-type:").is_none()
        && (text.trim_ascii_start().starts_with(b"<") || count(text.trim_ascii(), b"\n") < 5)
        && !matches!(text.trim_ascii_end().last(), Some(b'"' | b'\'' | b'`'))
}

fn is_cut_code(instruction: &[u8]) -> bool {
    !instruction.ends_with(b"?>") && !instruction.starts_with(b"<?xml")
}

/// Whether a meta says something to a browser, which reads no label with a stray quote.
fn declares(meta: &Markup<'_>) -> bool {
    meta_declaration(meta).is_some_and(|found| !matches!(&*found.label, "utf-8\"" | "utf-8'"))
}

/// Whether a tag holds PHP or a template's code, so that it may not end where it seems to.
fn holds_code(tag: &[u8]) -> bool {
    // Code within a quoted value is closed before the tag's own end.
    let inside = tag.strip_suffix(b">").unwrap_or(tag);
    tag.iter().any(|byte| matches!(byte, b'?' | b'%' | b'{' | b'('))
        && [(&b"<?"[..], &b"?>"[..]), (b"<%", b"%>"), (b"{", b"}"), (b"[%", b"%]"), (b"(", b")")]
            .into_iter()
            .any(|(opening, closing)| count(tag, opening) > count(inside, closing))
}

fn count(bytes: &[u8], part: &[u8]) -> usize {
    bytes.windows(part.len()).filter(|window| *window == part).count()
}

fn names_html(doctype: &[u8]) -> bool {
    let rest = doctype.get("<!doctype".len()..).unwrap_or_default().trim_ascii_start();
    rest.split(|byte| !byte.is_ascii_alphanumeric())
        .next()
        .is_some_and(|name| name.eq_ignore_ascii_case(b"html"))
}
