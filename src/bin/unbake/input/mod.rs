//! One input, with its response heads, compression and MIME taken off.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flate2::Crc;
use unbake::http::{self, Body};
use unbake::mime::{Content, Goal};
use unbake::{ContainerError, ContainerErrorKind, Options, Report};

use crate::content::as_plain_text;
use crate::messages::{Progress, excerpt};
use crate::os::{self, is_dash};
use crate::outcome::{Failure, Status, cause};

pub type RawInput = Box<dyn Read + Send>;

/// A file or standard input, as it is.
pub fn source(path: &Path, progress: &Progress) -> io::Result<RawInput> {
    Ok(progress.watch(match is_dash(path) {
        true => os::stdin()?,
        false => Box::new(File::open(path)?),
    }))
}

/// The hints in the heads of a reply.
pub struct ReplyHints {
    pub content_type: Option<Vec<u8>>,
    pub redirected_to: Option<String>,
}

/// The bytes of a page. Reading never fails: an error ends the input and waits for
/// [`Input::finish`], so that the library first releases the text that it was holding.
pub struct Input {
    content: Content<RawInput>,
    options: Options,
    is_gzip: bool,
    has_ended: bool,
    error: Option<io::Error>,
    reply: Option<ReplyHints>,
    checksum: Option<Crc>,
}

impl Input {
    /// Without a `goal`, MIME is read as the text that it is.
    pub fn open(
        source: RawInput,
        has_heads: bool,
        goal: Option<Goal>,
        options: impl FnOnce(Option<&ReplyHints>) -> Options,
    ) -> Result<Self, Failure> {
        let (reply, body) = match has_heads {
            true => read_heads(source).map(|(reply, body)| (Some(reply), body))?,
            false => (None, Body::from_reader(source).map_err(|error| failure(error, false))?),
        };
        let (given, is_gzip) = (options(reply.as_ref()), body.is_compressed());
        let content = match goal {
            Some(goal) => Content::new(body, &given, goal),
            None => Content::new(body, &as_plain_text(), Goal::Convert),
        };
        let content = content.map_err(|error| failure(error, has_heads))?;
        let options = if goal.is_some() { content.options().clone() } else { given };
        Ok(Self { content, options, is_gzip, has_ended: false, error: None, reply, checksum: None })
    }

    /// What to read it with.
    pub fn options(&self) -> Options {
        self.options.clone()
    }

    /// How mail was decoded. Its bytes here are UTF-8 already.
    pub fn mail_report(&self) -> Option<Report> {
        self.content.report()
    }

    pub fn is_gzip(&self) -> bool {
        self.is_gzip
    }

    pub fn is_saved_page(&self) -> bool {
        self.content.is_saved_page()
    }

    pub fn is_mail(&self) -> bool {
        self.content.is_mail()
    }

    /// Whether what is read is the file's own bytes.
    pub fn is_plain(&self) -> bool {
        !(self.is_gzip || self.reply.is_some() || self.is_saved_page() || self.is_mail())
    }

    /// Does nothing unless the input is plain.
    pub fn start_checksum(&mut self) {
        self.checksum = self.is_plain().then(Crc::new);
    }

    pub fn checksum(&self) -> Option<&Crc> {
        self.checksum.as_ref()
    }

    /// Fails if the input has ended, but not where it should have.
    pub fn finish(&mut self) -> Result<(), Failure> {
        self.error.take().map_or(Ok(()), |error| Err(failure(error.into(), self.reply.is_some())))
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_ended || buffer.is_empty() {
            return Ok(0);
        }
        let count = self.content.read(buffer).unwrap_or_else(|error| {
            self.error = Some(error);
            0
        });
        self.has_ended = count == 0;
        if let Some(checksum) = &mut self.checksum {
            checksum.update(&buffer[..count]);
        }
        Ok(count)
    }
}

fn read_heads(source: RawInput) -> Result<(ReplyHints, Body<RawInput>), Failure> {
    let reply = http::Reply::read(source).map_err(|error| match error.kind() {
        ContainerErrorKind::WrongFormat => {
            Failure::error(format!("{error}; --http reads a whole reply, as curl -siL prints it"))
        }
        _ => failure(error, true),
    })?;
    if !(200..300).contains(&reply.status()) {
        let status = format!("HTTP status {} {}", reply.status(), excerpt(reply.reason()));
        return Err(Failure::new(Status::NoPage, status.trim_end()));
    }
    let hints = ReplyHints {
        content_type: reply.content_type().map(<[u8]>::to_vec),
        redirected_to: reply.redirected_to().map(str::to_owned),
    };
    Ok((hints, reply.into_body().map_err(|error| failure(error, true))?))
}

/// A reply that was cut can be fetched again, which a file cannot.
fn failure(error: ContainerError, is_reply: bool) -> Failure {
    match error.kind() {
        ContainerErrorKind::Io => Failure::error(cause(&error.into())),
        ContainerErrorKind::CutShort if is_reply => Failure::new(Status::NoPage, error.to_string()),
        ContainerErrorKind::UnexpectedArchive => {
            Failure::error(format!("{error}; unbake warc reads it"))
        }
        _ => Failure::error(error.to_string()),
    }
}
