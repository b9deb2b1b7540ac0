//! Why an input was refused.

use std::{fmt, io};

use crate::Encoding;
use crate::named::named_enum;

named_enum! {
    /// What kind of [`Error`] it is.
    pub enum ErrorKind {
        /// Undecodable bytes under [`ErrorMode::Strict`](crate::ErrorMode::Strict).
        Malformed = "malformed",
        /// A file that recoding would break in a way that no label can mend. See
        /// [`Options::recode_anyway`](crate::Options::recode_anyway).
        Refused = "refused",
        /// A page past one of the limits that guard html5ever.
        Limit = "limit",
        /// Bytes given to a [`Transcoder`](crate::Transcoder) after the end of its input.
        Finished = "finished",
    }
}

/// Undecodable bytes under [`ErrorMode::Strict`](crate::ErrorMode::Strict), a file that recoding
/// would break, a page past one of the limits that guard html5ever, or bytes pushed to a finished
/// [`Transcoder`](crate::Transcoder).
///
/// Readers and streams carry it in an [`io::Error`] of kind [`io::ErrorKind::InvalidData`].
///
/// ```
/// use std::io::Read;
/// use unbake::{Encoding, ErrorMode, Options};
///
/// let options = Options::new().force(Encoding::UTF_8).errors(ErrorMode::Strict);
/// let failure = options.reader(&b"caf\xE9"[..]).read_to_end(&mut Vec::new()).unwrap_err();
/// assert_eq!(failure.downcast::<unbake::Error>().unwrap().offset(), 3);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    offset: u64,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cause {
    /// With no encoding if it is single-byte and was detected, since that may not be final yet.
    Malformed(Option<Encoding>),
    Refused(Breakage),
    PushedAfterFinish,
    #[cfg(feature = "html")]
    Limit {
        what: &'static str,
        option: &'static str,
        limit: usize,
    },
    #[cfg(feature = "html")]
    TextNodeTooLarge,
}

/// What recoding would break. A column is named with its table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Breakage {
    BinaryColumn(Box<str>),
    /// A character that the column's own character set lacks.
    NarrowColumn {
        column: Box<str>,
        lacks: char,
        beside_binary: bool,
    },
    DumpOfBytes,
    Introducer,
    Serialized,
    RichText,
}

impl Error {
    /// What kind of error it is.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        match self.cause {
            Cause::Malformed(_) => ErrorKind::Malformed,
            Cause::Refused(_) => ErrorKind::Refused,
            Cause::PushedAfterFinish => ErrorKind::Finished,
            #[cfg(feature = "html")]
            Cause::Limit { .. } | Cause::TextNodeTooLarge => ErrorKind::Limit,
        }
    }

    /// The encoding that could not decode the bytes. It is `None` for other kinds of error, and
    /// where several single-byte encodings were still in the running, none of which could.
    #[must_use]
    pub fn encoding(&self) -> Option<Encoding> {
        if let Cause::Malformed(encoding) = self.cause { encoding } else { None }
    }

    /// Where the undecodable bytes start in the input. For a limit, where the markup that broke it
    /// starts, or the text before it, in the UTF-8 output. For a refusal, where that output stops.
    #[must_use]
    pub fn offset(&self) -> u64 {
        self.offset
    }

    pub(crate) fn malformed(offset: u64, encoding: Option<Encoding>) -> Self {
        Self { offset, cause: Cause::Malformed(encoding) }
    }

    pub(crate) fn refused(offset: u64, breakage: Breakage) -> Self {
        Self { offset, cause: Cause::Refused(breakage) }
    }

    pub(crate) fn pushed_after_finish(offset: u64) -> Self {
        Self { offset, cause: Cause::PushedAfterFinish }
    }

    #[cfg(feature = "html")]
    pub(crate) fn limit(
        offset: u64,
        what: &'static str,
        option: &'static str,
        limit: usize,
    ) -> Self {
        Self { offset, cause: Cause::Limit { what, option, limit } }
    }

    #[cfg(feature = "html")]
    pub(crate) fn text_node_too_large(offset: u64) -> Self {
        Self { offset, cause: Cause::TextNodeTooLarge }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let offset = self.offset;
        match &self.cause {
            Cause::Refused(breakage) => breakage.fmt(f),
            Cause::Malformed(None) => {
                write!(f, "the byte at offset {offset} is not valid in the input's encoding")
            }
            Cause::Malformed(Some(encoding)) => {
                write!(f, "the bytes at offset {offset} are not valid {encoding}")
            }
            #[cfg(feature = "html")]
            Cause::TextNodeTooLarge => {
                write!(f, "the text after offset {offset} could pass the 2 GiB that a node holds")
            }
            Cause::PushedAfterFinish => {
                write!(f, "input was pushed at offset {offset}, after `finish`")
            }
            #[cfg(feature = "html")]
            Cause::Limit { what, option, limit } => {
                write!(
                    f,
                    "more than {limit} {what} after offset {offset}; `Options::{option}` sets this limit"
                )
            }
        }
    }
}

impl fmt::Display for Breakage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BinaryColumn(column) => write!(
                f,
                "recoding changes the binary data in this dump's column {column}; make the dump \
                 again with --hex-blob"
            ),
            Self::NarrowColumn { column, lacks, beside_binary } => write!(
                f,
                "the character set of this dump's column {column} lacks {lacks:?}, which would load \
                 as \"?\"; {}change it to utf8mb4 in the CREATE TABLE first",
                match beside_binary {
                    true =>
                        "make the dump with --hex-blob, as binary data hides its encoding, or else ",
                    false => "",
                }
            ),
            Self::DumpOfBytes => f.write_str(
                "after SET NAMES binary a dump's strings load as bytes, which recoding changes; \
                 make the dump again with --default-character-set=utf8mb4 and --hex-blob",
            ),
            Self::Introducer => f.write_str(
                "a string in this SQL names its own encoding, as _latin1'...' does, which recoding \
                 makes false; delete that name first",
            ),
            Self::Serialized => f.write_str(
                "recoding changes the length of a string that PHP has serialized, so unserialize \
                 fails; convert that data in PHP, between unserialize and serialize",
            ),
            Self::RichText => f.write_str(
                "RTF's bytes are read in the code pages of its fonts, so recoding garbles it; save \
                 it as text or HTML first",
            ),
        }
    }
}

impl std::error::Error for Error {}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::new(io::ErrorKind::InvalidData, error)
    }
}
