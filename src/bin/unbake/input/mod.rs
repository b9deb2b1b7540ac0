//! One input, with its response heads and compression taken off.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flate2::Crc;
use unbake::http::{self, Body};
use unbake::{ContainerError, ContainerErrorKind};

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
    body: Body<RawInput>,
    has_ended: bool,
    error: Option<io::Error>,
    reply: Option<ReplyHints>,
    checksum: Option<Crc>,
}

impl Input {
    pub fn open(path: &Path, has_heads: bool, progress: &Progress) -> Result<Self, Failure> {
        let source = source(path, progress)?;
        let (reply, body) = match has_heads {
            true => read_heads(source).map(|(reply, body)| (Some(reply), body))?,
            false => (None, Body::from_reader(source).map_err(|error| failure(error, false))?),
        };
        Ok(Self { body, has_ended: false, error: None, reply, checksum: None })
    }

    pub fn reply(&self) -> Option<&ReplyHints> {
        self.reply.as_ref()
    }

    pub fn is_gzip(&self) -> bool {
        self.body.is_compressed()
    }

    /// Does nothing if heads or gzip were taken off: what is read is then not the file's bytes.
    pub fn start_checksum(&mut self) {
        self.checksum = (!self.is_gzip() && self.reply.is_none()).then(Crc::new);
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
        let count = self.body.read(buffer).unwrap_or_else(|error| {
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
