//! Why a page could not be taken out of its wrapping.

use std::{fmt, io};

use crate::named::named_enum;

named_enum! {
    /// What went wrong with a reply, a compressed stream or a record.
    pub enum ContainerErrorKind {
        /// The source failed.
        Io = "io",
        /// The input ends too soon, or is only a range of the page.
        CutShort = "cut-short",
        /// The bytes break the rules of their format, or fail its checksum.
        Damaged = "damaged",
        /// A limit on size, expansion or nesting was passed.
        TooLarge = "too-large",
        /// The input is something else: an image where text belongs, or a page where a reply does.
        WrongFormat = "wrong-format",
        /// The input is a web archive, where a single page belongs.
        UnexpectedArchive = "unexpected-archive",
        /// A record's page holds undecodable bytes, under
        /// [`ErrorMode::Strict`](crate::ErrorMode::Strict).
        Undecodable = "undecodable",
    }
}

/// Why a page could not be taken out of a reply or a compressed stream.
///
/// A [`Body`](crate::http::Body) carries it in an [`io::Error`], and `From` converts both ways. An
/// error of the source itself comes out as it went in.
#[derive(Debug)]
pub struct ContainerError {
    kind: ContainerErrorKind,
    message: String,
    of_source: Option<io::Error>,
}

impl ContainerError {
    /// What went wrong. The message says more.
    #[must_use]
    pub fn kind(&self) -> ContainerErrorKind {
        self.kind
    }

    pub(super) fn new(kind: ContainerErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), of_source: None }
    }

    pub(super) fn cut_short(message: impl Into<String>) -> Self {
        Self::new(ContainerErrorKind::CutShort, message)
    }

    pub(super) fn damaged(message: impl Into<String>) -> Self {
        Self::new(ContainerErrorKind::Damaged, message)
    }

    pub(super) fn too_large(message: impl Into<String>) -> Self {
        Self::new(ContainerErrorKind::TooLarge, message)
    }

    pub(super) fn wrong_format(message: impl Into<String>) -> Self {
        Self::new(ContainerErrorKind::WrongFormat, message)
    }

    /// Hands the error out, and leaves one like it for whoever asks again.
    pub(super) fn hand_out(&mut self) -> Self {
        Self { kind: self.kind, message: self.message.clone(), of_source: self.of_source.take() }
    }
}

impl fmt::Display for ContainerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ContainerError {}

impl From<io::Error> for ContainerError {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self {
            kind: ContainerErrorKind::Io,
            message: error.to_string(),
            of_source: Some(error),
        })
    }
}

impl From<ContainerError> for io::Error {
    fn from(error: ContainerError) -> Self {
        let kind = match error.kind {
            ContainerErrorKind::Io => io::ErrorKind::Other,
            ContainerErrorKind::CutShort => io::ErrorKind::UnexpectedEof,
            _ => io::ErrorKind::InvalidData,
        };
        match error.of_source {
            Some(original) => original,
            None => Self::new(kind, error),
        }
    }
}
