//! The state machine behind `Stream`.

use std::error::Error;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::{fmt, io};

use bytes::Bytes;
use futures_core::{FusedStream, Stream};

use crate::{Options, Report, Transcoder};

/// A stream of UTF-8 made from a stream of bytes in any encoding. It is tied to no runtime.
///
/// Each item is whole characters.
///
/// # Errors
///
/// An error of the source comes as an [`io::Error`], itself if it is one, and polling can go on
/// after it with no byte lost. Under [`ErrorMode::Strict`](crate::ErrorMode::Strict), undecodable
/// bytes are an [`Error`](crate::Error) inside [`io::ErrorKind::InvalidData`], which ends the
/// stream.
///
/// ```
/// use bytes::Bytes;
/// use futures_util::{TryStreamExt, stream};
///
/// # tokio::runtime::Builder::new_current_thread().build()?.block_on(async {
/// let body = stream::iter([Ok::<_, std::io::Error>(Bytes::from_static(b"Gr\xFC\xDFe"))]);
/// let chunks: Vec<Bytes> = unbake::Options::new().stream(body).try_collect().await?;
/// assert_eq!(chunks.concat(), "Grüße".as_bytes());
/// # Ok::<(), std::io::Error>(())
/// # })?;
/// # Ok::<(), std::io::Error>(())
/// ```
#[must_use = "streams do nothing unless polled"]
pub struct EncodingStream<S> {
    source: Pin<Box<S>>,
    transcoder: Transcoder,
    source_ended: bool,
    ended: bool,
}

impl Options {
    /// An [`EncodingStream`] on `source`.
    pub fn stream<S, E>(&self, source: S) -> EncodingStream<S>
    where
        S: Stream<Item = Result<Bytes, E>>,
        E: Into<Box<dyn Error + Send + Sync>>,
    {
        EncodingStream {
            source: Box::pin(source),
            transcoder: self.transcoder(),
            source_ended: false,
            ended: false,
        }
    }
}

impl<S> EncodingStream<S> {
    /// The report on what the source has given so far.
    #[must_use]
    pub fn report(&self) -> Report {
        self.transcoder.report()
    }
}

impl<S, E> Stream for EncodingStream<S>
where
    S: Stream<Item = Result<Bytes, E>>,
    E: Into<Box<dyn Error + Send + Sync>>,
{
    type Item = io::Result<Bytes>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        while !self.ended {
            match self.transcoder.pull() {
                Ok(Some(text)) => return Poll::Ready(Some(Ok(text))),
                Ok(None) if self.source_ended => self.ended = true,
                Ok(None) => match ready!(self.source.as_mut().poll_next(context)) {
                    Some(Ok(bytes)) => self.transcoder.push(bytes),
                    Some(Err(error)) => return Poll::Ready(Some(Err(into_io(error.into())))),
                    None => {
                        self.transcoder.finish();
                        self.source_ended = true;
                    }
                },
                Err(error) => {
                    self.ended = true;
                    return Poll::Ready(Some(Err(error.into())));
                }
            }
        }
        Poll::Ready(None)
    }
}

impl<S, E> FusedStream for EncodingStream<S>
where
    S: Stream<Item = Result<Bytes, E>>,
    E: Into<Box<dyn Error + Send + Sync>>,
{
    fn is_terminated(&self) -> bool {
        self.ended
    }
}

impl<S> fmt::Debug for EncodingStream<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EncodingStream").field("ended", &self.ended).finish_non_exhaustive()
    }
}

fn into_io(error: Box<dyn Error + Send + Sync>) -> io::Error {
    error.downcast().map_or_else(io::Error::other, |error| *error)
}
