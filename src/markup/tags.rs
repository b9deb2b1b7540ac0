//! Finds the metas, the XML declaration and `@charset` of a document as it streams.

use memchr::memchr;

use super::attributes::rest_of_tag;
use super::declaration::{css_declaration, is_blank, meta_declaration, xml_declaration};
use super::finder::Sighting;
use super::{Markup, Purpose, Scanner, Tag, Token};
use crate::InputType;
use crate::chunk::{distance_to, find_ignoring_case};
use crate::options::HEAD;

/// The most that is kept back from the scanner, however large the window is.
const BACKLOG: usize = 1 << 20;

/// What skimming looks for.
const META: &[u8; 5] = b"<meta";

/// How much of the input goes through the scanner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    /// Only as much as could hold a declaration.
    Skimming,
    /// All of it as it comes, but for the last part, which is skimmed.
    KeepingUp,
    Thorough,
}

/// The caller stops feeding it at the scan limit, which bounds its memory.
#[derive(Clone, Debug)]
pub(super) enum Tags {
    Markup(Box<MarkupFinder>),
    /// The start of a style sheet, up to its first semicolon.
    Css(Vec<u8>),
    /// With how much was [scanned](Self::scanned).
    Done(u64),
}

#[derive(Clone, Debug)]
pub(super) struct MarkupFinder {
    scanner: Scanner,
    fed: u64,
    pace: Pace,
    /// Input that was skimmed, and not yet scanned.
    backlog: Vec<u8>,
    /// Nothing but blanks has gone by, so an XML declaration can still come.
    at_start: bool,
    /// Chromium's scan goes past the first 1024 bytes only through tags that belong in a head.
    in_head: bool,
    /// How many metas are open, from the latest removable one inwards.
    open_metas: u32,
    /// These two are followed only by a thorough search.
    dangling: Dangling,
    in_foreign: bool,
}

/// What the text before a tag ends with. If the tag went, what follows could make that markup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dangling {
    Nothing,
    Bracket,
    Reference,
}

impl Tags {
    pub(super) fn new(pace: Pace, input_type: InputType) -> Self {
        match input_type {
            InputType::Html | InputType::Xml => {
                let scanner = Scanner::new(input_type, Purpose::Declarations);
                Self::Markup(Box::new(MarkupFinder {
                    scanner,
                    fed: 0,
                    pace,
                    backlog: Vec::new(),
                    at_start: true,
                    in_head: true,
                    open_metas: 0,
                    dangling: Dangling::Nothing,
                    in_foreign: false,
                }))
            }
            InputType::Css => Self::Css(Vec::new()),
            InputType::Text => Self::Done(0),
        }
    }

    pub(super) fn search(&mut self, input: &[u8], last: bool, mut emit: &mut dyn FnMut(Sighting)) {
        match self {
            Self::Markup(finder) => match (finder.pace, last) {
                (Pace::Skimming, _) | (Pace::KeepingUp, true) => {
                    finder.skim(input, last, &mut emit)
                }
                _ => finder.feed(input, &mut emit),
            },
            Self::Css(start) => {
                start.extend_from_slice(&input[..input.len().min(HEAD - start.len())]);
                let semicolon = memchr(b';', start);
                if let Some(end) = semicolon.map(|index| index + 1) {
                    let blanks = start.iter().take_while(|&&byte| is_blank(byte)).count();
                    let rule =
                        Markup { span: blanks as u64..end as u64, source: &start[blanks..end] };
                    css_declaration(&rule).map(Sighting::Declaration).into_iter().for_each(emit);
                }
                if semicolon.is_some() || start.len() == HEAD {
                    *self = Self::Done(self.scanned());
                }
            }
            Self::Done(_) => {}
        }
        if last {
            *self = Self::Done(self.scanned());
        }
    }

    /// How many bytes have had to be scanned for a tag that may be a declaration.
    pub(super) fn scanned(&self) -> u64 {
        match self {
            Self::Markup(finder) => finder.fed,
            Self::Css(_) => HEAD as u64,
            Self::Done(scanned) => *scanned,
        }
    }

    pub(super) fn is_done(&self) -> bool {
        matches!(self, Self::Done(_))
    }

    /// Where the first declaration that has not been emitted could start; or, when skimming, its
    /// label.
    pub(super) fn undecided_from(&self) -> u64 {
        match self {
            Self::Markup(finder) if !finder.backlog.is_empty() => {
                finder.fed + finder.backlog.len() as u64
            }
            Self::Markup(finder) => finder.scanner.kept_from(),
            Self::Css(_) => 0,
            Self::Done(_) => u64::MAX,
        }
    }

    /// Whether a declaration that a browser counts could still come.
    pub(super) fn browser_is_looking(&self) -> bool {
        match self {
            Self::Markup(finder) => finder.in_head || finder.scanner.kept_from() < HEAD as u64,
            Self::Css(_) => true,
            Self::Done(_) => false,
        }
    }
}

impl MarkupFinder {
    fn feed(&mut self, input: &[u8], emit: &mut impl FnMut(Sighting)) {
        self.fed += input.len() as u64;
        self.scanner.feed(
            input,
            false,
            #[inline(always)]
            |token, context| {
                let at_start = std::mem::take(&mut self.at_start);
                match token {
                    Token::Text { text, .. } => {
                        self.at_start = at_start && text.bytes.iter().copied().all(is_blank);
                        if self.pace == Pace::Thorough {
                            self.dangling = self.dangling.after(text.bytes);
                        }
                    }
                    Token::Instruction(markup) if at_start => xml_declaration(&markup)
                        .map(Sighting::Declaration)
                        .into_iter()
                        .for_each(&mut *emit),
                    Token::Tag(tag) => {
                        if tag.name == b"meta" {
                            let is_early = self.in_head || tag.markup.span.start < HEAD as u64;
                            // A meta also ends SVG, in which `style` and `title` hold tags.
                            let can_go = self.dangling == Dangling::Nothing
                                && self.in_foreign == context.is_foreign();
                            sight_meta(&tag, is_early, can_go, &mut self.open_metas)
                                .into_iter()
                                .for_each(&mut *emit);
                        }
                        self.in_head = self.in_head && belongs_in_head(&tag);
                        if self.pace == Pace::Thorough {
                            self.dangling = Dangling::Nothing;
                            self.in_foreign = context.is_foreign();
                        }
                    }
                    Token::Instruction(_) | Token::Doctype(_) => {}
                }
            },
        );
    }

    /// Scans only as far as `input` could hold a declaration, which on most pages spares the whole
    /// body. The rest waits in the backlog, in case a later one turns up.
    fn skim(&mut self, mut input: &[u8], last: bool, emit: &mut impl FnMut(Sighting)) {
        while !input.is_empty() {
            let unfinished =
                self.backlog.is_empty() && (self.at_start || self.scanner.kept_from() < self.fed);
            let next = if unfinished {
                memchr(b'>', input).map(|index| index + 1)
            } else {
                end_of_likely_meta(&self.backlog, input)
            };
            let count = match next {
                Some(count) => count,
                None if last => return,
                None if unfinished || self.backlog.len() + input.len() > BACKLOG => input.len(),
                None => return self.backlog.extend_from_slice(input),
            };
            let mut backlog = std::mem::take(&mut self.backlog);
            self.feed(&backlog, emit);
            backlog.clear();
            self.backlog = backlog;
            self.feed(&input[..count], emit);
            input = &input[count..];
        }
    }
}

fn sight_meta(
    tag: &Tag<'_>,
    browser_counts: bool,
    can_go: bool,
    open: &mut u32,
) -> Option<Sighting> {
    if tag.is_end {
        *open = open.checked_sub(1)?;
        return (*open == 0 && can_go).then(|| Sighting::Closing(tag.markup.span.clone()));
    }
    let mut found = meta_declaration(&tag.markup);
    if let Some(found) = &mut found {
        found.browser_counts = browser_counts;
        found.removable.take_if(|_| !can_go);
    }
    let is_removable = found.as_ref().is_some_and(|found| found.removable.is_some());
    if !tag.self_closing && (is_removable || *open > 0) {
        *open = if is_removable { 1 } else { open.saturating_add(1) };
    }
    found.map(Sighting::Declaration)
}

impl Dangling {
    /// What is left open once `text` has followed.
    fn after(self, text: &[u8]) -> Self {
        let in_reference = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'#';
        let name = text.iter().rev().take_while(in_reference).count();
        match text[..text.len() - name].last() {
            None if name == 0 || self == Self::Reference => self,
            Some(b'&') => Self::Reference,
            Some(b'<') if name == 0 => Self::Bracket,
            _ => Self::Nothing,
        }
    }
}

/// The end of the first meta that may be a declaration, or as much of it as there is. Whether it is
/// a tag at all is left to the scanner. `before` are the bytes that precede `bytes`.
fn end_of_likely_meta(before: &[u8], bytes: &[u8]) -> Option<usize> {
    let reach = META.len() - 1;
    let seam = || {
        [&before[before.len().saturating_sub(reach)..], &bytes[..bytes.len().min(reach)]].concat()
    };
    if !before.is_empty() && find_ignoring_case(&seam(), META).is_some() {
        return Some(1);
    }
    let mut end = 0;
    loop {
        end += find_ignoring_case(&bytes[end..], META)? + META.len();
        let Some(rest) = rest_of_tag(&bytes[end..]) else { return Some(bytes.len()) };
        end += rest.len();
        // If this is no tag, one may start within it.
        if find_ignoring_case(rest, b"charset").is_some() || distance_to(b'<', rest) < rest.len() {
            return Some(end);
        }
    }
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
