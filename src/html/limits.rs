//! Feeds html5ever's tokenizer, and refuses what would make it quadratic or make it panic.
//!
//! The tokenizer says nothing while it is inside a tag. So after each piece of input, our own
//! scanner reads on from the end of the last finished markup, and counts attributes.

use std::cell::{Cell, OnceCell};
use std::io::{self, Read};

use html5ever::buffer_queue::BufferQueue;
use html5ever::tendril::StrTendril;
use html5ever::tokenizer::{Token, TokenSink, TokenSinkResult, Tokenizer, TokenizerOpts};
use html5ever::{LocalName, TokenizerResult};

use super::source::for_each_chunk;
use crate::chunk::{as_text, distance};
use crate::markup::{Purpose, Scanner};
use crate::options::Limits;
use crate::{EncodingReader, Error, InputType};

/// The tokenizer's input is cut at each multiple of this, which bounds how many attributes get past
/// a limit. A token's size is tested only there, so that the outcome does not depend on the chunks.
const PIECE: u64 = 16 << 10;

/// Limits that only the sink's own state can show.
pub(super) trait SinkLimits<Sink> {
    /// Asked after each token but text.
    fn is_too_deep(&self, _sink: &Sink) -> bool {
        false
    }

    /// Asked before `length` bytes of text, which make `run` bytes since the latest tag.
    fn has_room(&self, _sink: &Sink, _length: usize, _run: usize) -> bool {
        true
    }
}

impl<Sink> SinkLimits<Sink> for () {}

/// Runs the tokenizer over all of `reader`.
pub(super) fn drive<R: Read, Sink: TokenSink>(
    reader: &mut EncodingReader<R>,
    sink: Sink,
    options: TokenizerOpts,
    sink_limits: impl SinkLimits<Sink>,
) -> io::Result<Sink> {
    let guard = Guard {
        sink,
        sink_limits,
        text_run: Cell::new(0),
        limits: reader.machine().options().limits,
        queue: BufferQueue::default(),
        fed: Cell::new(0),
        markup_end: Cell::new(0),
        raw_text_of: Cell::new(None),
        spoke: Cell::new(false),
        duplicates: Cell::new(0),
        refusal: OnceCell::new(),
    };
    // Left on, it would drop a U+FEFF at the start of every piece.
    let tokenizer = Tokenizer::new(guard, TokenizerOpts { discard_bom: false, ..options });
    let mut stall = Stall::default();
    for_each_chunk(reader, |mut chunk| {
        let guard = &tokenizer.sink;
        while let Some(piece) = next_piece(&mut chunk, guard.fed.get()) {
            guard.fed.update(|fed| fed + piece.len() as u64);
            guard.queue.push_back(StrTendril::from_slice(piece));
            // It also returns for each script and each meta.
            while !matches!(tokenizer.feed(&guard.queue), TokenizerResult::Done) {}
            stall.watch(guard, piece);
            guard.refusal.get().cloned().map_or(Ok(()), Err)?;
        }
        Ok(())
    })?;
    tokenizer.end();
    let Guard { sink, mut refusal, .. } = tokenizer.sink;
    refusal.take().map_or(Ok(sink), |error| Err(error.into()))
}

fn next_cut(offset: u64) -> u64 {
    (offset + 1).next_multiple_of(PIECE)
}

/// Takes whole characters off `rest`. The end of one that the caller read half of is passed over.
fn next_piece<'a>(rest: &mut &'a [u8], offset: u64) -> Option<&'a str> {
    let boundary =
        |from: usize| from + rest[from..].iter().take_while(|&&byte| byte & 0xC0 == 0x80).count();
    let (start, end) = (boundary(0), boundary(distance(offset, next_cut(offset), rest.len())));
    let piece = as_text(&rest[start..end]);
    *rest = &rest[end..];
    (end > 0).then_some(piece)
}

/// Stands between the tokenizer and a sink.
struct Guard<Sink, Own> {
    sink: Sink,
    sink_limits: Own,
    /// The bytes of text since the latest tag.
    text_run: Cell<usize>,
    limits: Limits,
    queue: BufferQueue,
    fed: Cell<u64>,
    /// Where the latest tag, comment or doctype ended.
    markup_end: Cell<u64>,
    /// The element whose raw text that tag opened.
    raw_text_of: Cell<Option<LocalName>>,
    /// Whether a token has come since the latest cut.
    spoke: Cell<bool>,
    /// Repeated attributes in the open tag, which cost as much as the others and are dropped.
    duplicates: Cell<usize>,
    refusal: OnceCell<Error>,
}

impl<Sink, Own> Guard<Sink, Own> {
    #[cold]
    fn refuse(&self, what: &'static str, option: &'static str, limit: usize) {
        self.refusal.get_or_init(|| Error::limit(self.markup_end.get(), what, option, limit));
    }

    fn check_attributes(&self, count: usize) {
        if count > self.limits.attributes {
            self.refuse("attributes in one tag", "max_attributes", self.limits.attributes);
        }
    }
}

impl<Sink: TokenSink, Own: SinkLimits<Sink>> Guard<Sink, Own> {
    #[inline]
    fn admits_text(&self, length: usize) -> bool {
        self.text_run.update(|run| run.saturating_add(length));
        let fits = self.sink_limits.has_room(&self.sink, length, self.text_run.get());
        if !fits {
            self.refusal.get_or_init(|| Error::text_node_too_large(self.markup_end.get()));
        }
        fits
    }

    /// Passes on a tag, a comment or a doctype, and notes where it ended.
    #[inline]
    fn markup(&self, token: Token, line: u64) -> TokenSinkResult<Sink::Handle> {
        let mut name = None;
        if let Token::TagToken(tag) = &token {
            self.check_attributes(tag.attrs.len() + self.duplicates.take());
            if self.refusal.get().is_some() {
                return TokenSinkResult::Continue;
            }
            name = Some(tag.name.clone());
            self.text_run.set(0);
        }
        let result = self.sink.process_token(token, line);
        if self.sink_limits.is_too_deep(&self.sink) {
            self.refuse("open elements", "max_depth", self.limits.depth);
        }
        let unread = self.queue.peek_front_chunk_mut().map_or(0, |front| front.len());
        let is_raw = matches!(result, TokenSinkResult::RawData(_) | TokenSinkResult::Plaintext);
        self.markup_end.set(self.fed.get() - unread as u64);
        self.raw_text_of.set(name.filter(|_| is_raw));
        self.spoke.set(true);
        result
    }
}

impl<Sink: TokenSink, Own: SinkLimits<Sink>> TokenSink for Guard<Sink, Own> {
    type Handle = Sink::Handle;

    // Text comes in small tokens. Inlined where one is made, the match falls away.
    #[inline(always)]
    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<Self::Handle> {
        match &token {
            _ if self.refusal.get().is_some() => return TokenSinkResult::Continue,
            Token::TagToken(_) | Token::CommentToken(_) | Token::DoctypeToken(_) => {
                return self.markup(token, line);
            }
            Token::ParseError(message) if message == "Duplicate attribute" => {
                self.duplicates.update(|count| count + 1)
            }
            Token::ParseError(_) => {}
            Token::CharacterTokens(text) if !self.admits_text(text.len()) => {
                return TokenSinkResult::Continue;
            }
            // It may become U+FFFD.
            Token::NullCharacterToken if !self.admits_text(3) => return TokenSinkResult::Continue,
            Token::CharacterTokens(_) | Token::NullCharacterToken | Token::EOFToken => {
                self.spoke.set(true)
            }
        }
        self.sink.process_token(token, line)
    }

    fn end(&self) {
        self.sink.end();
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.sink.adjusted_current_node_present_but_not_in_html_namespace()
    }
}

/// Follows the input from the end of the latest markup.
#[derive(Default)]
struct Stall {
    markup_end: u64,
    scanner: Option<Scanner>,
    /// The first cut after the latest token.
    silent_from: u64,
}

impl Stall {
    fn watch<Sink, Own>(&mut self, guard: &Guard<Sink, Own>, piece: &str) {
        let mut unscanned = piece.as_bytes();
        let markup_end = guard.markup_end.get();
        if std::mem::replace(&mut self.markup_end, markup_end) != markup_end {
            let after = usize::try_from(guard.fed.get() - markup_end).unwrap_or(usize::MAX);
            unscanned = &unscanned[unscanned.len().saturating_sub(after)..];
            self.scanner = None;
        }
        let scanner = self.scanner.get_or_insert_with(|| {
            let mut scanner = Scanner::new(InputType::Html, Purpose::Attributes);
            if let Some(name) = guard.raw_text_of.take() {
                scanner.feed(format!("<{name}>").as_bytes(), false, |_, _| {});
            }
            scanner
        });
        scanner.feed(unscanned, false, |_, _| {});
        guard.check_attributes(scanner.attributes());

        let fed = guard.fed.get();
        if fed < next_cut(fed - piece.len() as u64) {
            return;
        }
        if guard.spoke.take() {
            self.silent_from = fed;
        } else if fed - self.silent_from > guard.limits.token_size as u64 {
            guard.refuse("bytes in one tag or comment", "max_token_size", guard.limits.token_size);
        }
    }
}
