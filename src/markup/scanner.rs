//! Splits markup into text and tags, with their offsets, in constant memory.
//!
//! It follows the HTML Standard's tokenizer, except that CDATA is a section wherever it stands. It
//! works on bytes, so it serves any encoding that keeps ASCII's punctuation to itself.

use memchr::{memchr, memchr_iter, memchr2};

use super::attributes::{InTag, leap};
use super::group::{Group, first_mark};
use super::raw_text::{RawText, TreeContext};
use super::token::{Markup, Tag, Token};
use crate::InputType;
use crate::chunk::{Carry, Chunk, distance_to, starts_with};
use crate::kernels::{span_to, with_wide_vectors};

/// Longer than any name that a caller asks about.
const LONGEST_NAME: usize = 16;

/// What a scan is for, which says whose source is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Doctypes, instructions, and `html`, `head` and `meta` tags are kept whole. The caller bounds
    /// the memory by how much it feeds.
    Declarations,
    /// Of each tag, the first bytes after its name are kept. After an XML declaration, `<script/>`
    /// closes itself whatever the input's type, so that it does not swallow the page.
    Text,
    /// Nothing is kept.
    #[cfg(feature = "html")]
    Attributes,
}

impl Purpose {
    fn counts_attributes(self) -> bool {
        !matches!(self, Self::Declarations | Self::Text)
    }

    fn most_kept(self) -> usize {
        match self {
            Self::Declarations => usize::MAX,
            Self::Text => 2048,
            #[cfg(feature = "html")]
            Self::Attributes => 0,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Scanner {
    carry: Carry,
    tokenizer: Tokenizer,
}

#[derive(Clone, Debug)]
struct Tokenizer {
    state: State,
    context: TreeContext,
    /// The last tag's name, which raw text needs to find its end.
    name: [u8; LONGEST_NAME],
    name_len: usize,
    is_end: bool,
    attributes: usize,
    /// Where the open markup starts.
    start: u64,
    /// The open markup so far, if it is of a kind that is kept.
    source: Vec<u8>,
    /// How much of the open markup is kept.
    keeping: usize,
    purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Text,
    Raw(RawText, Escape),
    Tag(InTag),
    Comment,
    Cdata,
    Doctype,
    Instruction,
    BogusComment,
}

/// In a script, `<!--` opens an escape, and `<script>` within that hides the next end tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Escape {
    None,
    Single,
    Double,
}

impl Scanner {
    pub(crate) fn new(input_type: InputType, purpose: Purpose) -> Self {
        let tokenizer = Tokenizer {
            state: State::Text,
            context: TreeContext::new(input_type == InputType::Xml),
            name: [0; LONGEST_NAME],
            name_len: 0,
            is_end: false,
            attributes: 0,
            start: 0,
            source: Vec::new(),
            keeping: 0,
            purpose,
        };
        Self { carry: Carry::default(), tokenizer }
    }

    pub(crate) fn feed(
        &mut self,
        input: &[u8],
        last: bool,
        mut emit: impl FnMut(Token<'_>, &TreeContext),
    ) {
        self.carry.feed(input, last, |chunk| {
            // Within this, the searches for the end of a tag or a text need no call.
            with_wide_vectors(
                #[inline(always)]
                || {
                    let mut read = 0;
                    while read < chunk.bytes.len() {
                        read += self.tokenizer.text_and_tags(chunk.skip(read), &mut emit);
                        let rest = Some(chunk.skip(read)).filter(|rest| !rest.bytes.is_empty());
                        let Some(count) =
                            rest.and_then(|rest| self.tokenizer.step(rest, &mut emit))
                        else {
                            break;
                        };
                        read += count;
                    }
                    read
                },
            )
        });
    }

    /// Where markup starts that is unfinished, and is kept or may turn out to be.
    pub(crate) fn kept_from(&self) -> u64 {
        match self.tokenizer.state {
            State::Text => self.carry.consumed(),
            _ if self.tokenizer.keeping > 0 => self.tokenizer.start,
            _ => self.carry.fed(),
        }
    }

    /// How many attributes the latest tag has, so far.
    #[cfg(feature = "html")]
    pub(crate) fn attributes(&self) -> usize {
        self.tokenizer.attributes
    }
}

impl Tokenizer {
    /// Consumes some bytes or changes state; or returns `None` because it must see more.
    #[inline(never)]
    fn step(
        &mut self,
        chunk: Chunk<'_>,
        emit: &mut impl FnMut(Token<'_>, &TreeContext),
    ) -> Option<usize> {
        let bytes = chunk.bytes;
        let (count, literal) = match self.state {
            State::Text => match self.open(chunk)? {
                Some(count) => return Some(count),
                None => (1, false),
            },
            State::Raw(kind, escape) => {
                (self.raw_text(chunk, kind, escape)?, kind != RawText::Escapable)
            }
            State::Cdata if starts_with(chunk, b"]]>")? => {
                self.state = State::Text;
                return Some(3);
            }
            State::Cdata => (1 + memchr(b']', &bytes[1..]).unwrap_or(bytes.len() - 1), true),
            State::Tag(place) => return Some(self.tag(chunk, place, emit)),
            State::Comment => return self.comment(chunk),
            State::Doctype | State::Instruction | State::BogusComment => {
                return Some(self.up_to_bracket(chunk, emit));
            }
        };
        if count > 0 {
            emit(Token::Text { text: chunk.take(count), literal }, &self.context);
        }
        Some(count)
    }

    /// Consumes what most of a page is, in a loop of its own. It stops before any other `<`.
    #[inline(always)]
    fn text_and_tags(
        &mut self,
        chunk: Chunk<'_>,
        emit: &mut impl FnMut(Token<'_>, &TreeContext),
    ) -> usize {
        let mut read = 0;
        while matches!(self.state, State::Text) {
            let text = chunk.skip(read);
            if text.bytes.first().is_some_and(|&byte| byte != b'<') {
                let span = span_to::<b'<', b'&', b'&'>(text.bytes);
                let text = span.map_or(text, |span| text.take(span.length));
                let literal = span.is_some_and(|span| span.after_last[0] == 0);
                emit(Token::Text { text, literal }, &self.context);
                read += text.bytes.len();
            }
            let Some(opening) = self.open_tag(chunk.skip(read)) else { break };
            read += opening;
            read += self.tag(chunk.skip(read), InTag::TagName, emit);
        }
        read
    }

    /// Enters the markup other than a tag that a `<` opens, if any, and says how many bytes that took.
    fn open(&mut self, chunk: Chunk<'_>) -> Option<Option<usize>> {
        let (state, count) = match chunk.bytes[1..] {
            [] | [b'/'] => return chunk.last.then_some(None),
            // A tag whose name is not whole yet.
            [letter, ..] | [b'/', letter, ..] if letter.is_ascii_alphabetic() => return None,
            [b'?', ..] => (State::Instruction, 0),
            [b'!', ..] if starts_with(chunk, b"<!-->")? || starts_with(chunk, b"<!--->")? => {
                (State::BogusComment, 0)
            }
            [b'!', ..] if starts_with(chunk, b"<!--")? => (State::Comment, 4),
            [b'!', ..] if starts_with(chunk, b"<![CDATA[")? => (State::Cdata, 9),
            [b'!', ..] if starts_with(chunk, b"<!doctype")? => (State::Doctype, 0),
            [b'!' | b'/', ..] => (State::BogusComment, 0),
            _ => return Some(None),
        };
        let kept =
            matches!(state, State::Doctype | State::Instruction).then(|| self.purpose.most_kept());
        self.enter(state, chunk.take(count), kept.unwrap_or(0));
        Some(Some(count))
    }

    /// Enters the tag that a `<` opens, if it opens one and the name is whole.
    #[inline(always)]
    fn open_tag(&mut self, chunk: Chunk<'_>) -> Option<usize> {
        let name_start = 1 + usize::from(*chunk.bytes.get(1)? == b'/');
        chunk.bytes.get(name_start).filter(|byte| byte.is_ascii_alphabetic())?;
        let ahead = chunk.skip(name_start);
        let length = self.read_short_name(ahead.bytes).or_else(|| self.read_name(ahead))?;
        (self.name_len, self.is_end, self.attributes) = (length, name_start == 2, 0);
        let kept = self.kept_of_tag();
        self.enter(State::Tag(InTag::TagName), chunk.take(name_start + length), kept);
        Some(name_start + length)
    }

    /// How many bytes to keep of the tag that has just opened.
    #[inline(always)]
    fn kept_of_tag(&self) -> usize {
        match (self.purpose, &self.name[..self.name_len], self.is_end) {
            (Purpose::Declarations, b"html" | b"head", false)
            | (Purpose::Declarations, b"meta", _) => self.purpose.most_kept(),
            _ => 0,
        }
    }

    /// The same as [`read_name`](Self::read_name) for most names, without a loop.
    #[inline(always)]
    fn read_short_name(&mut self, bytes: &[u8]) -> Option<usize> {
        let group = Group::at(bytes, 0)?;
        let length = first_mark(group.below(b'/' + 1) | group.equal(b'>'));
        self.name[..Group::SIZE].copy_from_slice(&group.to_lowercase());
        ends_name(*bytes.get(length)?).then_some(length)
    }

    /// Stores a tag's name, and returns its length; or `None` because it must see more.
    fn read_name(&mut self, chunk: Chunk<'_>) -> Option<usize> {
        let ahead = chunk.take(LONGEST_NAME);
        let mut length = 0;
        for &byte in ahead.bytes.iter().take_while(|&&byte| !ends_name(byte)) {
            self.name[length] = byte.to_ascii_lowercase();
            length += 1;
        }
        (length < ahead.bytes.len() || length == LONGEST_NAME || ahead.last).then_some(length)
    }

    #[inline(always)]
    fn enter(&mut self, state: State, opening: Chunk<'_>, kept: usize) {
        (self.state, self.start, self.keeping) = (state, opening.offset, kept);
        self.source.clear();
        self.keep(opening.bytes);
    }

    #[inline(always)]
    fn keep(&mut self, bytes: &[u8]) {
        if self.keeping > 0 {
            self.source
                .extend_from_slice(&bytes[..bytes.len().min(self.keeping - self.source.len())]);
        }
    }

    #[inline(always)]
    fn tag(
        &mut self,
        chunk: Chunk<'_>,
        mut place: InTag,
        emit: &mut impl FnMut(Token<'_>, &TreeContext),
    ) -> usize {
        let bytes = chunk.bytes;
        let mut read = 0;
        if place == InTag::TagName && !self.purpose.counts_attributes() {
            (read, place) = leap(bytes);
        }
        loop {
            if let Some(quote) = place.quote() {
                read += distance_to(quote, &bytes[read..]);
            }
            let Some(&byte) = bytes.get(read) else {
                self.state = State::Tag(place);
                if self.purpose == Purpose::Text {
                    self.keeping = Purpose::Text.most_kept();
                }
                self.keep(bytes);
                return read;
            };
            read += 1;
            let Some(next) = place.after(byte) else { break };
            self.attributes += usize::from(place.starts_attribute(next));
            place = next;
        }
        self.keep(&bytes[..read]);
        let (name, self_closing) = (&self.name[..self.name_len], place == InTag::Slash);
        self.state = if self.is_end {
            self.context.end(name);
            State::Text
        } else {
            self.context
                .start(name, self_closing)
                .map_or(State::Text, |kind| State::Raw(kind, Escape::None))
        };
        // A tag that lies within one chunk needs no copy.
        let source = match (self.purpose, std::mem::take(&mut self.keeping)) {
            (Purpose::Text, 0) => &bytes[..read.min(Purpose::Text.most_kept())],
            _ => &self.source,
        };
        let markup = Markup { span: self.start..chunk.offset_of(read), source };
        emit(Token::Tag(Tag { name, is_end: self.is_end, self_closing, markup }), &self.context);
        read
    }

    fn up_to_bracket(
        &mut self,
        chunk: Chunk<'_>,
        emit: &mut impl FnMut(Token<'_>, &TreeContext),
    ) -> usize {
        let bracket = memchr(b'>', chunk.bytes);
        let count = bracket.map_or(chunk.bytes.len(), |index| index + 1);
        self.keep(&chunk.bytes[..count]);
        if bracket.is_some() {
            if self.purpose != Purpose::Declarations && self.source.starts_with(b"<?xml ") {
                self.context.note_xml_declaration();
            }
            let markup = Markup { span: self.start..chunk.offset_of(count), source: &self.source };
            match self.state {
                State::Doctype => emit(Token::Doctype(markup), &self.context),
                State::Instruction => emit(Token::Instruction(markup), &self.context),
                _ => {}
            }
            (self.state, self.keeping) = (State::Text, 0);
        }
        count
    }

    fn comment(&mut self, chunk: Chunk<'_>) -> Option<usize> {
        let bytes = chunk.bytes;
        let closes =
            |&index: &usize| bytes[..index].ends_with(b"--") || bytes[..index].ends_with(b"--!");
        if let Some(index) = memchr_iter(b'>', bytes).find(closes) {
            self.state = State::Text;
            return Some(index + 1);
        }
        // The last three bytes may be the start of the closing.
        bytes.len().checked_sub(3).filter(|&count| count > 0)
    }

    /// How much of the chunk is raw text. None of it is where the end tag stands.
    fn raw_text(&mut self, chunk: Chunk<'_>, kind: RawText, escape: Escape) -> Option<usize> {
        let bytes = chunk.bytes;
        let script = kind == RawText::Script;
        let next = match escape {
            _ if kind == RawText::Endless => return Some(bytes.len()),
            Escape::Double if self.is_own_tag(chunk, b"</")? => Escape::Single,
            _ if self.is_own_tag(chunk, b"</")? => {
                self.state = State::Text;
                return Some(0);
            }
            Escape::None if script && starts_with(chunk, b"<!--")? => Escape::Single,
            Escape::Single if self.is_own_tag(chunk, b"<")? => Escape::Double,
            Escape::Single | Escape::Double if starts_with(chunk, b"-->")? => Escape::None,
            _ => escape,
        };
        self.state = State::Raw(kind, next);
        let stop = if next == Escape::None {
            // Only an end tag or a comment can matter, and a script has many other `<`.
            let matters = |&index: &usize| matches!(bytes.get(index + 2), None | Some(b'/' | b'!'));
            memchr_iter(b'<', &bytes[1..]).find(matters)
        } else {
            memchr2(b'<', b'-', &bytes[1..])
        };
        Some(stop.map_or(bytes.len(), |index| index + 1))
    }

    /// Whether the chunk starts with `opening` and the whole name of the raw-text element.
    fn is_own_tag(&self, chunk: Chunk<'_>, opening: &[u8]) -> Option<bool> {
        if !starts_with(chunk, opening)?
            || !starts_with(chunk.skip(opening.len()), &self.name[..self.name_len])?
        {
            return Some(false);
        }
        let after = chunk.bytes.get(opening.len() + self.name_len);
        after.map(|&byte| ends_name(byte)).or(chunk.last.then_some(false))
    }
}

fn ends_name(byte: u8) -> bool {
    InTag::TagName.after(byte) != Some(InTag::TagName)
}
