//! The bytes of a page, with every wrapping taken off.

use std::fmt;
use std::io::{self, Read};

use super::chunks::{self, Chunks};
use super::coding::{CodingTrial, Streams, try_coding};
use super::head::Head;
use super::layers::{Layer, Layers, over_limit};
use super::trailer::Trailers;
use crate::container::compression::Compression;
use crate::container::signature::{self, Format};
use crate::container::{ContainerError, ContainerErrorKind};

/// A server may pack a `.gz` file once more. The bound stops a file that unpacks to itself.
const MOST_LAYERS: usize = 4;

/// The bytes of a page, with chunks and compression taken off as it streams.
///
/// A body that is cut short or damaged gives the bytes before the fault, and then an
/// [`io::Error`] that converts to a [`ContainerError`]. So does a compression bomb: more than
/// 64 MiB that is over 1,100 times its packed size, which one layer of gzip never is.
pub struct Body<R> {
    layers: Layers<R>,
    packings: usize,
    is_reply: bool,
    is_partial: bool,
    /// Where the body starts in the source, and its length there if that is known.
    start: u64,
    length: Option<u64>,
    given: u64,
}

impl<R: Read> Body<R> {
    /// The content of a file, which may be packed with gzip. It reads as far as the signature.
    ///
    /// # Errors
    ///
    /// If the content has the signature of an image, an archive or another format that is not
    /// text, or lies under more than four layers of compression.
    ///
    /// ```
    /// use unbake::ContainerErrorKind;
    ///
    /// let refusal = unbake::http::Body::from_reader(&b"%PDF-1.7\n"[..]).unwrap_err();
    /// assert_eq!(refusal.kind(), ContainerErrorKind::WrongFormat);
    /// assert_eq!(refusal.to_string(), "this is a PDF document, not a page or text");
    /// ```
    pub fn from_reader(source: R) -> Result<Self, ContainerError> {
        let mut body = Self::new(Layers::new(source));
        body.unpack_by_signature()?;
        Ok(body)
    }

    /// `layers` has given its first `start` bytes, which were the heads.
    pub(super) fn of_reply(
        layers: Layers<R>,
        head: &Head,
        start: u64,
    ) -> Result<Self, ContainerError> {
        let (length, is_partial) = (head.content_length, head.is_partial());
        let mut body = Self { is_reply: true, is_partial, start, length, ..Self::new(layers) };
        match body.undo(head) {
            // A range from the middle of a stream cannot be unpacked.
            Err(error) if is_partial && error.kind() == ContainerErrorKind::Damaged => {
                Err(partial())
            }
            undone => undone.map(|()| body),
        }
    }

    /// The body of a record's reply, which `source` starts with.
    #[cfg(feature = "warc")]
    pub(in crate::container) fn of_record(source: R, head: &Head) -> Result<Self, ContainerError> {
        Self::of_reply(Layers::new(source), head, 0)
    }

    /// Fails once the body, unpacked, is longer than `bytes`. This takes the place of the limit on
    /// expansion.
    #[must_use]
    pub fn max_size(mut self, bytes: u64) -> Self {
        self.layers.max_size = Some(bytes);
        self
    }

    /// Whether compression is being taken off.
    #[must_use]
    pub fn is_compressed(&self) -> bool {
        self.packings > 0
    }

    /// Shows `decide` ever more of the bytes until it answers. They are still there to be read.
    #[cfg(feature = "mime")]
    pub(in crate::container) fn look<T>(
        &mut self,
        decide: impl FnMut(&[u8], bool) -> Option<T>,
    ) -> Option<T> {
        self.layers.look(decide)
    }

    fn new(layers: Layers<R>) -> Self {
        Self {
            layers,
            packings: 0,
            is_reply: false,
            is_partial: false,
            start: 0,
            length: None,
            given: 0,
        }
    }

    /// Adds a layer for each thing that the head names and nobody has undone yet.
    fn undo(&mut self, head: &Head) -> Result<(), ContainerError> {
        if head.is_chunked && self.layers.look(chunks::are_present) == Some(true) {
            self.layers.add(Layer::Chunks(Chunks::default()));
        } else if !head.trailers.is_empty() {
            self.layers.add(Layer::Trailers(Trailers(head.trailers.clone())));
        }
        if self.layers.look(|body, _| body.first().copied()).is_none() {
            return Ok(());
        }
        for coding in head.codings.iter().rev() {
            let trial = match self.format() {
                Format::Gzip => Some(CodingTrial::Packed(Compression::Gzip)),
                Format::Zstd => Some(CodingTrial::Packed(Compression::Zstd)),
                Format::Text => self.layers.look(|body, last| try_coding(coding, body, last)),
                Format::Archive(_) | Format::Binary(_) => break,
            };
            match trial {
                Some(CodingTrial::NotACoding) | None => continue,
                Some(CodingTrial::Packed(compression)) => self.unpack(compression)?,
                Some(CodingTrial::Unpacked) => {}
                Some(CodingTrial::Unreadable) => {
                    let message = format!("the body is neither text nor readable as {coding}");
                    return Err(ContainerError::damaged(message));
                }
            }
            // It describes bytes that are gone, or a stream that knows its own end.
            self.length = None;
        }
        self.unpack_by_signature()
    }

    fn unpack_by_signature(&mut self) -> Result<(), ContainerError> {
        let refusal = |kind, name| {
            Err(ContainerError::new(kind, format!("this is {name}, not a page or text")))
        };
        loop {
            match self.format() {
                Format::Text => return Ok(()),
                Format::Gzip => self.unpack(Compression::Gzip)?,
                Format::Zstd if self.is_reply => self.unpack(Compression::Zstd)?,
                Format::Zstd => {
                    self.unpack(Compression::Zstd)?;
                    if !matches!(self.format(), Format::Archive(_)) {
                        return refusal(ContainerErrorKind::WrongFormat, "zstd data");
                    }
                }
                Format::Archive(name) => {
                    return refusal(ContainerErrorKind::UnexpectedArchive, name);
                }
                Format::Binary(name) => return refusal(ContainerErrorKind::WrongFormat, name),
            }
        }
    }

    /// Waits for another byte only while the bytes so far are the start of a signature.
    fn format(&mut self) -> Format {
        self.layers.look(|start, _| signature::identify(start)).unwrap_or(Format::Text)
    }

    fn unpack(&mut self, compression: Compression) -> Result<(), ContainerError> {
        if self.packings == MOST_LAYERS {
            let message = format!("more than {MOST_LAYERS} layers of {}", compression.name());
            return Err(ContainerError::too_large(message));
        }
        self.packings += 1;
        self.layers.add(Layer::Compression(Streams::new(compression, self.is_reply)));
        Ok(())
    }

    /// What is wrong with a body that has ended.
    fn fault(&mut self) -> Option<ContainerError> {
        let received = self.layers.received() - self.start;
        let error = self.layers.error();
        match (error.as_ref().map(ContainerError::kind), self.length) {
            (Some(ContainerErrorKind::Io | ContainerErrorKind::TooLarge), _) => error,
            _ if self.is_partial => Some(partial()),
            (None, Some(length)) if received < length => Some(ContainerError::cut_short(format!(
                "the body is cut short: {received} of {length} bytes"
            ))),
            _ => error,
        }
    }
}

fn partial() -> ContainerError {
    ContainerError::cut_short("the body is only a part of the page: HTTP status 206")
}

impl<R: Read> Read for Body<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if buffer.is_empty() {
            return Ok(0);
        }
        let limit = self.layers.max_size.unwrap_or(u64::MAX);
        let room = limit.saturating_sub(self.given).min(buffer.len() as u64) as usize;
        // With no room left, one byte more shows whether the body ends here.
        let count = self.layers.read(&mut buffer[..room.max(1)]);
        self.given += count as u64;
        match count {
            _ if self.given > limit => Err(over_limit(limit).into()),
            0 => self.fault().map_or(Ok(0), |fault| Err(fault.into())),
            _ => Ok(count),
        }
    }
}

impl<R> fmt::Debug for Body<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Body").finish_non_exhaustive()
    }
}
