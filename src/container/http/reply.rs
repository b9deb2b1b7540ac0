//! A reply whose heads have been read.

use std::fmt;
use std::io::Read;

use super::Body;
use super::head::{Head, Heads};
use super::layers::Layers;
use crate::container::ContainerError;

/// An HTTP reply whose heads have been read, and whose body has not.
///
/// It describes the last head. Those before it are of 1xx replies, proxies, authentication rounds
/// and redirects.
pub struct Reply<R> {
    head: Head,
    body_start: usize,
    layers: Layers<R>,
}

impl<R: Read> Reply<R> {
    /// Reads the heads. Bare line feeds, folded lines and lines that are no field are forgiven.
    ///
    /// # Errors
    ///
    /// If the source fails, ends before the body, does not start with a status line, or has more
    /// than 512 KiB of heads. A status outside 2xx is no error.
    pub fn read(source: R) -> Result<Self, ContainerError> {
        let (mut layers, mut heads) = (Layers::new(source), Heads::default());
        match layers.look(|input, last| heads.read(input, last).transpose()) {
            Some(Ok((head, body_start))) => {
                layers.skip(body_start);
                Ok(Self { head, body_start, layers })
            }
            Some(Err(error)) => Err(layers.error().unwrap_or(error)),
            None => Err(ContainerError::cut_short("the reply is cut short before its body")),
        }
    }

    /// A reply whose head an HTTP client has parsed. `body` is what the client gives: its chunks
    /// are gone, and it may or may not have been unpacked.
    ///
    /// Leave out `Content-Length` where it does not count these bytes: in the reply to `HEAD`, and
    /// if the client unpacked the body and dropped `Content-Encoding`.
    ///
    /// ```
    /// use std::io::Read;
    ///
    /// let reply = unbake::http::Reply::from_parts(200, [("Content-Length", "9")], &b"<p>ca"[..]);
    /// let error = reply.into_body()?.read_to_end(&mut Vec::new()).unwrap_err();
    /// assert_eq!(error.to_string(), "the body is cut short: 5 of 9 bytes");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn from_parts(
        status: u16,
        fields: impl IntoIterator<Item = (impl AsRef<[u8]>, impl AsRef<[u8]>)>,
        body: R,
    ) -> Self {
        Self { head: Head::of_parts(status, fields), body_start: 0, layers: Layers::new(body) }
    }

    /// The status code, such as 200.
    #[must_use]
    pub fn status(&self) -> u16 {
        self.head.status
    }

    /// The words after the status code, such as `Not Found`. They may be empty.
    #[must_use]
    pub fn reason(&self) -> &str {
        &self.head.reason
    }

    /// The value for [`Options::content_type`](crate::Options::content_type). Repeated fields are
    /// joined by commas.
    #[must_use]
    pub fn content_type(&self) -> Option<&[u8]> {
        self.head.content_type.as_deref()
    }

    /// The last redirect that named a host, for [`Options::url`](crate::Options::url).
    #[must_use]
    pub fn redirected_to(&self) -> Option<&str> {
        self.head.redirected_to.as_deref()
    }

    /// The body, whatever the status. It reads far enough to see what must be taken off.
    ///
    /// # Errors
    ///
    /// As [`Body::from_reader`], and if the body is neither text nor in the coding that the head names.
    pub fn into_body(self) -> Result<Body<R>, ContainerError> {
        Body::of_reply(self.layers, &self.head, self.body_start as u64)
    }
}

impl<R> fmt::Debug for Reply<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reply").field("status", &self.head.status).finish_non_exhaustive()
    }
}
