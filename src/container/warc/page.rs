//! A record's page, in UTF-8.

use std::sync::Arc;

use crate::{Assessment, Report};

/// The text of one record, with where it came from and how it was decoded.
///
/// With the `serde` feature it serializes as a line of `unbake warc`.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub(super) path: Arc<str>,
    pub(super) offset: u64,
    pub(super) id: Option<String>,
    pub(super) url: Option<String>,
    pub(super) date: Option<String>,
    pub(super) status: Option<u16>,
    pub(super) content_type: Option<String>,
    pub(super) is_truncated: bool,
    pub(super) is_unchanged: bool,
    pub(super) report: Report,
    pub(super) assessment: Option<Assessment>,
    /// `None` once it has been taken.
    pub(crate) text: Option<String>,
}

impl Page {
    /// The name given to [`Archive::path`](super::Archive::path).
    #[must_use]
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Where the record starts in the file, as a CDX index gives it. In an archive that is packed
    /// as a whole, it counts unpacked bytes.
    #[must_use]
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The `WARC-Record-ID` as it is written, as in `<urn:uuid:…>`. ARC has none.
    #[must_use]
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// Where the page was fetched from. Bytes that are not UTF-8 are percent-encoded.
    #[must_use]
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref()
    }

    /// When it was fetched, as in `2024-05-17T23:31:22Z`.
    #[must_use]
    pub fn date(&self) -> Option<&str> {
        self.date.as_deref()
    }

    /// The HTTP status, if the record holds a reply.
    #[must_use]
    pub fn status(&self) -> Option<u16> {
        self.status
    }

    /// The reply's `Content-Type`, or the record's own if it holds no reply.
    #[must_use]
    pub fn content_type(&self) -> Option<&str> {
        self.content_type.as_deref()
    }

    /// Whether this is only a part of the page: the crawler says so, the body ends too soon, or
    /// the reply is a range.
    #[must_use]
    pub fn is_truncated(&self) -> bool {
        self.is_truncated
    }

    /// Whether the text is byte for byte the body that the record holds, once that is unpacked.
    #[must_use]
    pub fn is_unchanged(&self) -> bool {
        self.is_unchanged
    }

    /// The encoding, and what was replaced or repaired.
    #[must_use]
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The gate's verdict on the text, if [`Archive::check`](super::Archive::check) asked for it.
    #[must_use]
    pub fn assessment(&self) -> Option<&Assessment> {
        self.assessment.as_ref()
    }

    /// The page in UTF-8, or its [visible text](super::Archive::visible_text).
    #[must_use]
    pub fn text(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    /// Moves the text out, and leaves the page with an empty one, which its JSON leaves out.
    pub fn take_text(&mut self) -> String {
        self.text.take().unwrap_or_default()
    }
}
