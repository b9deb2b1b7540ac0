//! One input, with its response heads and gzip taken off.

mod body;
mod head;
mod lookahead;
mod signature;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flate2::Crc;
use flate2::read::MultiGzDecoder;

pub use head::Reply;

use crate::messages::Progress;
use crate::os::{self, is_dash};
use crate::outcome::{Failure, Status, cause};
use body::Response;
use lookahead::Lookahead;
use signature::Format;

/// A server may pack a `.gz` file once more. The bound stops a file that unpacks to itself.
const MOST_GZIP_LAYERS: usize = 4;

/// The bytes of a page. Reading never fails: an error ends the input and waits for
/// [`Input::finish`], so that the library first releases the text that it was holding.
pub struct Input {
    /// `None` once it has ended.
    source: Option<Box<dyn Read>>,
    error: Option<io::Error>,
    response: Option<Response>,
    is_gzip: bool,
    checksum: Option<Crc>,
}

impl Input {
    pub fn open(path: &Path, has_heads: bool, progress: &Progress) -> Result<Self, Failure> {
        let source = progress.watch(match is_dash(path) {
            true => os::stdin()?,
            false => Box::new(File::open(path)?),
        });
        let (response, mut content) = match has_heads {
            true => Response::open(source).map(|(response, body)| (Some(response), body))?,
            false => (None, Lookahead::new(Vec::new(), source)),
        };
        for layers in 0..=MOST_GZIP_LAYERS {
            match content.format() {
                Format::Gzip => {
                    let unpacked = MultiGzDecoder::new(content.rewind());
                    content = Lookahead::new(Vec::new(), Box::new(unpacked));
                }
                Format::Refused(name) => {
                    return Err(Failure::error(format!("this is {name}, not a page or text")));
                }
                Format::Text => {
                    let (source, is_gzip) = (Some(content.rewind()), layers > 0);
                    return Ok(Self { source, error: None, response, is_gzip, checksum: None });
                }
            }
        }
        Err(Failure::error(format!("more than {MOST_GZIP_LAYERS} layers of gzip")))
    }

    pub fn reply(&self) -> Option<&Reply> {
        self.response.as_ref().map(|response| &response.reply)
    }

    pub fn is_gzip(&self) -> bool {
        self.is_gzip
    }

    /// Does nothing if heads or gzip were taken off: what is read is then not the file's bytes.
    pub fn start_checksum(&mut self) {
        self.checksum = (!self.is_gzip && self.response.is_none()).then(Crc::new);
    }

    pub fn checksum(&self) -> Option<&Crc> {
        self.checksum.as_ref()
    }

    /// Fails if the input has ended, but not where it should have.
    pub fn finish(&mut self) -> Result<(), Failure> {
        if let (None, Some(response)) = (&self.source, &self.response) {
            response.check_length()?;
        }
        let Some(error) = self.error.take() else {
            return Ok(());
        };
        Err(if !self.is_gzip || error.raw_os_error().is_some() {
            Failure::error(cause(&error))
        } else if error.kind() != io::ErrorKind::UnexpectedEof {
            Failure::error(format!("the gzip stream is damaged: {error}"))
        } else if self.response.is_some() {
            Failure::new(Status::NoPage, "the body is cut short inside its gzip stream")
        } else {
            Failure::error("the gzip stream is cut short")
        })
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(source) = self.source.as_mut().filter(|_| !buffer.is_empty()) {
            match source.read(buffer) {
                Ok(count @ 1..) => {
                    if let Some(checksum) = &mut self.checksum {
                        checksum.update(&buffer[..count]);
                    }
                    return Ok(count);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                ended => (self.source, self.error) = (None, ended.err()),
            }
        }
        Ok(0)
    }
}
