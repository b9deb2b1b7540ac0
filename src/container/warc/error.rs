//! Why a record gave no page.

use std::sync::Arc;
use std::{fmt, io};

use crate::container::{ContainerError, ContainerErrorKind};

/// A record that is damaged, too large or undecodable, or a failure of the source.
///
/// Only [`ContainerErrorKind::Io`] ends the archive. Converting that to an [`io::Error`] gives the
/// source's own error back.
#[derive(Debug)]
pub struct RecordError {
    pub(super) path: Arc<str>,
    pub(super) offset: u64,
    pub(super) cause: ContainerError,
}

impl RecordError {
    /// The name given to [`Archive::path`](super::Archive::path).
    #[must_use]
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Where the record or the damage starts, counted as [`Page::offset`](super::Page::offset) is.
    #[must_use]
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// What went wrong. The message says more.
    #[must_use]
    pub fn kind(&self) -> ContainerErrorKind {
        self.cause.kind()
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause.fmt(f)
    }
}

impl std::error::Error for RecordError {}

impl From<RecordError> for io::Error {
    fn from(error: RecordError) -> Self {
        match error.kind() {
            ContainerErrorKind::Io => error.cause.into(),
            _ => Self::new(io::ErrorKind::InvalidData, error),
        }
    }
}
