//! One reader for any file, whether or not it is MIME.

use std::fmt;
use std::io::{self, Cursor, Read};

use super::convert::Converter;
use super::decoder::{Decoder, Findings, options_for};
use super::head::lines;
use super::messages::{Messages, RawMessage};
use super::part::{self, Part};
use super::recognition::{Recognizer, Shape};
use super::{check, text};
use crate::container::ContainerError;
use crate::container::http::Body;
use crate::{DeclarationMode, Encoding, InputType, Options, Report};

/// What is wanted of mail. It makes no difference to other input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// The same mail with every part, its text in UTF-8, and labels that say so.
    Convert,
    /// The subject and the body of each message, with no attachments.
    Text,
    /// For the [gate](crate::Gate): that text with nothing decoded, and each other line that is not
    /// UTF-8.
    Check,
}

/// Whether an input that starts with these bytes is a saved page, a message or a mailbox.
///
/// It never is if the options' [type](Options::input_type) is [`InputType::Text`].
#[must_use]
pub fn is_mime(start: &[u8], options: &Options) -> bool {
    !options.is_plain_text() && Recognizer::default().read(start, true) != Some(Shape::Other)
}

/// The bytes within a file, to be decoded with [`options`](Self::options).
///
/// | input | bytes |
/// |---|---|
/// | a saved page (MHTML) | its main document |
/// | a message or a mailbox | UTF-8 already, as the [`Goal`] says, since each part has its own encoding |
/// | anything else | the same, as they stream |
///
/// Input that is cut short or damaged gives what it holds, and then an [`io::Error`] that converts
/// to a [`ContainerError`]. One message is held at a time. It may have 256 MiB, 10,000 parts and 32
/// levels of them.
pub struct Content<R> {
    options: Options,
    is_saved_page: bool,
    source: Source<R>,
}

enum Source<R> {
    Plain(Body<R>),
    Mime(Box<Mime<R>>),
}

struct Mime<R> {
    messages: Messages<Body<R>>,
    goal: Goal,
    /// The caller's, with which each part is decoded.
    options: Options,
    findings: Findings,
    ready: Cursor<Vec<u8>>,
    has_ended: bool,
}

impl<R: Read> Content<R> {
    /// Reads far enough to see whether `body` is MIME, and then its first message.
    ///
    /// # Errors
    ///
    /// If that message is past a limit, or is a saved file other than a page or text.
    pub fn new(mut body: Body<R>, options: &Options, goal: Goal) -> Result<Self, ContainerError> {
        let mut recognizer = Recognizer::default();
        let shape = match options.input_type {
            Some(InputType::Text) => None,
            _ => body.look(|start, last| recognizer.read(start, last)),
        };
        let is_mailbox = match (shape.unwrap_or(Shape::Other), goal) {
            (Shape::Other, _) | (Shape::BareMessage, Goal::Convert | Goal::Check) => {
                let (options, source) = (options.clone(), Source::Plain(body));
                return Ok(Self { options, is_saved_page: false, source });
            }
            (shape, _) => shape == Shape::Mailbox,
        };
        let mut mime = Box::new(Mime {
            messages: Messages::new(body, is_mailbox),
            goal,
            options: options.clone(),
            findings: Findings::default(),
            ready: Cursor::default(),
            has_ended: false,
        });
        let message = mime.messages.next()?.unwrap_or_default();
        let root = mime.parse(&message)?;
        let page = root.saved_page().filter(|_| !is_mailbox);
        let options = match page {
            Some(page) => mime.take_page(page)?,
            None => {
                mime.write(&message, &root);
                let finished = options.clone().force(Encoding::UTF_8).input_type(InputType::Text);
                finished.content_type("").repair(false).declaration(DeclarationMode::Keep)
            }
        };
        Ok(Self { options, is_saved_page: page.is_some(), source: Source::Mime(mime) })
    }

    /// The options to decode the bytes with: the caller's, and what the container says.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Whether the bytes are the main document of a saved page, which has more to it.
    #[must_use]
    pub fn is_saved_page(&self) -> bool {
        self.is_saved_page
    }

    /// Whether the bytes come from a message or a mailbox.
    #[must_use]
    pub fn is_mail(&self) -> bool {
        matches!(self.source, Source::Mime(_)) && !self.is_saved_page
    }

    /// How the mail so far was decoded, in place of the report on these bytes. It is `None` for
    /// other input, and for mail with no text.
    ///
    /// The counts are of all parts. The detection is that of the first part that is in doubt, or else
    /// of the first body that was not UTF-8.
    #[must_use]
    pub fn report(&self) -> Option<Report> {
        match &self.source {
            Source::Plain(_) => None,
            Source::Mime(mime) => mime.findings.report.clone(),
        }
    }
}

impl<R: Read> Mime<R> {
    fn parse<'a>(&mut self, message: &'a RawMessage) -> Result<Part<'a>, ContainerError> {
        let (root, fault) = part::parse(message.pieces()[1])?;
        self.findings.fault = self.findings.fault.take().or(fault);
        Ok(root)
    }

    /// Makes a saved page's main document the output, and returns the options for it.
    fn take_page(&mut self, page: &Part) -> Result<Options, ContainerError> {
        if !page.is_text() && InputType::for_media_type(&page.essence).is_none() {
            let cause =
                format!("this is a saved file of type {}, not a page or text", page.essence);
            return Err(ContainerError::wrong_format(cause));
        }
        self.ready = Cursor::new(self.findings.unwrap(page).bytes.into_owned());
        let options = options_for(page, &self.options);
        Ok(match page.head.get("content-location").filter(|_| options.tld.is_none()) {
            Some(url) => options.url(String::from_utf8_lossy(url)),
            None => options,
        })
    }

    /// Makes a message the output. One that is refused ends the mail.
    fn write(&mut self, message: &RawMessage, root: &Part) {
        let [before, bytes, after] = message.pieces();
        let (options, findings) = (&self.options, &mut self.findings);
        let mut decoder = Decoder { options, message, findings, first_text: None };
        let mut output = Vec::new();
        let written = match self.goal {
            Goal::Text => {
                output.extend((message.offset > 0).then_some(b'\n'));
                text::write(root, &mut decoder, &mut output)
            }
            Goal::Check => {
                check::write(root, bytes, &mut decoder, &mut output);
                Ok(())
            }
            Goal::Convert => {
                let has_crlf = lines(bytes).next().is_some_and(|line| line.ends_with(b"\r\n"));
                let line_end = if has_crlf { "\r\n" } else { "\n" };
                let converted = Converter { decoder: &mut decoder, line_end }.message(root);
                converted.and_then(|converted| {
                    output = [decoder.unlabelled(before)?.as_bytes(), &converted, after].concat();
                    Ok(())
                })
            }
        };
        self.ready = Cursor::new(output);
        written.unwrap_or_else(|error| self.stop(error));
    }

    fn write_next(&mut self) -> Result<(), ContainerError> {
        match self.messages.next()? {
            Some(message) => self.parse(&message).map(|root| self.write(&message, &root))?,
            // The source's own error is the cause of any damage at its end.
            None => {
                self.messages.error.take().map_or(Ok(()), Err).map(|()| self.has_ended = true)?
            }
        }
        Ok(())
    }

    fn stop(&mut self, error: ContainerError) {
        (self.findings.fault, self.has_ended) = (Some(error), true);
    }
}

impl<R: Read> Read for Content<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mime = match &mut self.source {
            Source::Plain(body) => return body.read(buffer),
            Source::Mime(mime) => mime,
        };
        loop {
            match mime.ready.read(buffer)? {
                0 if buffer.is_empty() => return Ok(0),
                0 if mime.has_ended => {
                    let fault = mime.findings.fault.as_mut();
                    return fault.map_or(Ok(0), |fault| Err(fault.hand_out().into()));
                }
                0 => mime.write_next().unwrap_or_else(|error| mime.stop(error)),
                count => return Ok(count),
            }
        }
    }
}

impl<R> fmt::Debug for Content<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Content").finish_non_exhaustive()
    }
}
