//! The page within an HTTP reply or a gzip file.
//!
//! A reply may be as it was on the wire, or as `curl -siL` prints it. Its fields say what was done
//! to the body, and the bytes say whether that has been undone: chunks, gzip, deflate, Brotli and
//! zstd. Nothing here opens a connection.
//!
//! ```
//! use std::io::Read;
//!
//! let wire = b"HTTP/1.1 200 OK\r\nContent-Type: text/plain; charset=latin1\r\n\
//!     Transfer-Encoding: chunked\r\n\r\n3\r\ncaf\r\n1\r\n\xE9\r\n0\r\n\r\n";
//! let reply = unbake::http::Reply::read(&wire[..])?;
//! assert_eq!(reply.status(), 200);
//!
//! let options = unbake::Options::new().content_type(reply.content_type().unwrap_or_default());
//! let mut text = String::new();
//! options.reader(reply.into_body()?).read_to_string(&mut text)?;
//! assert_eq!(text, "café");
//! # Ok::<(), std::io::Error>(())
//! ```

// Each module uses only those above it.
mod chunks;
mod coding;
pub(super) mod head;
mod trailer;

mod layers;

mod body;

mod reply;

pub use body::Body;
pub use reply::Reply;
