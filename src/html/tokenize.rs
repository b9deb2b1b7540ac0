//! html5ever's tokenizer on a reader.

use std::cell::RefCell;
use std::io::{self, Read};

use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{Tag, TagKind, Token, TokenSink, TokenSinkResult, TokenizerOpts};

use super::limits::drive;
use super::source::input_type;
use crate::markup::{RawText, TreeContext};
use crate::{EncodingReader, InputType};

/// Gives each token of a page to `sink` as it arrives, and returns the sink.
///
/// Unlike a bare tokenizer, it knows where raw text starts. If the sink answers `Continue`, the
/// content of `script`, `style`, `title` and their like is text, as it is to a browser, and so is
/// CDATA in SVG and in feeds. Where text is cut into tokens depends on how the input arrives.
///
/// # Errors
///
/// Those of `reader`, and an [`Error`](crate::Error) inside [`io::ErrorKind::InvalidData`] for a
/// page past [`max_attributes`](crate::Options::max_attributes) or
/// [`max_token_size`](crate::Options::max_token_size).
///
/// ```
/// use std::cell::Cell;
/// use unbake::html::html5ever::tokenizer::{Token, TokenSink, TokenSinkResult};
///
/// struct CountTags(Cell<usize>);
///
/// impl TokenSink for CountTags {
///     type Handle = ();
///
///     fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<()> {
///         self.0.set(self.0.get() + usize::from(matches!(token, Token::TagToken(_))));
///         TokenSinkResult::Continue
///     }
/// }
///
/// let mut reader = unbake::EncodingReader::new(&b"<script>'<b>'</script>"[..]);
/// let sink = unbake::html::tokenize(&mut reader, CountTags(Cell::new(0)))?;
/// assert_eq!(sink.0.get(), 2);
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn tokenize<R: Read, Sink: TokenSink>(
    reader: &mut EncodingReader<R>,
    sink: Sink,
) -> io::Result<Sink> {
    let context = RefCell::new(TreeContext::new(input_type(reader)? == InputType::Xml));
    Ok(drive(reader, WithRawText { sink, context }, TokenizerOpts::default(), ())?.sink)
}

/// Answers for a sink that does not track raw text itself.
struct WithRawText<Sink> {
    sink: Sink,
    context: RefCell<TreeContext>,
}

impl<Sink: TokenSink> WithRawText<Sink> {
    #[inline]
    fn process_tag(&self, tag: Tag, line: u64) -> TokenSinkResult<Sink::Handle> {
        let raw_text = match tag.kind {
            TagKind::StartTag => {
                self.context.borrow_mut().start(tag.name.as_bytes(), tag.self_closing)
            }
            TagKind::EndTag => {
                self.context.borrow_mut().end(tag.name.as_bytes());
                None
            }
        };
        match (self.sink.process_token(Token::TagToken(tag), line), raw_text) {
            (TokenSinkResult::Continue, Some(RawText::Escapable)) => {
                TokenSinkResult::RawData(RawKind::Rcdata)
            }
            (TokenSinkResult::Continue, Some(RawText::Plain)) => {
                TokenSinkResult::RawData(RawKind::Rawtext)
            }
            (TokenSinkResult::Continue, Some(RawText::Script)) => {
                TokenSinkResult::RawData(RawKind::ScriptData)
            }
            (TokenSinkResult::Continue, Some(RawText::Endless)) => TokenSinkResult::Plaintext,
            (result, _) => result,
        }
    }
}

impl<Sink: TokenSink> TokenSink for WithRawText<Sink> {
    type Handle = Sink::Handle;

    #[inline(always)]
    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<Self::Handle> {
        match token {
            Token::TagToken(tag) => self.process_tag(tag, line),
            other => self.sink.process_token(other, line),
        }
    }

    fn end(&self) {
        self.sink.end();
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.context.borrow().follows_xml_syntax()
            || self.sink.adjusted_current_node_present_but_not_in_html_namespace()
    }
}
