//! What a page comes wrapped in: compression, an HTTP reply, MIME, a web archive.

// Each module uses only those above it.
mod error;
mod fields;
mod signature;
mod step;

mod compression;

pub mod http;

#[cfg(feature = "mime")]
pub mod mime;

#[cfg(feature = "warc")]
pub mod warc;

pub use error::{ContainerError, ContainerErrorKind};
