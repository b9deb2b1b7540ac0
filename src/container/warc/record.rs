//! One record, and the costly step from it to a page.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Read};
use std::sync::Arc;

use super::head::RecordHead;
use super::payload::Payload;
use super::{Page, RecordError};
use crate::container::http::Body;
use crate::container::http::head::Head;
use crate::container::signature::{self, Format};
use crate::container::{ContainerError, ContainerErrorKind};
use crate::content_type::ContentType;
use crate::options::HEAD;
use crate::{InputType, Options};

/// A body that unpacks to more is measured before it is kept, so that a bomb takes no memory.
const KEPT_UNMEASURED: u64 = 4 << 20;

/// What holds for every record of an archive.
#[derive(Clone, Debug)]
pub(super) struct RecordSettings {
    pub(super) options: Options,
    pub(super) path: Arc<str>,
    pub(super) max_record: u64,
    pub(super) visible_text: bool,
    pub(super) check: bool,
}

impl RecordSettings {
    pub(super) fn error(&self, offset: u64, cause: ContainerError) -> RecordError {
        RecordError { path: Arc::clone(&self.path), offset, cause }
    }
}

/// A `response`, `resource` or `conversion` record, which may hold a page.
///
/// It owns its bytes and the archive's settings, so it can go to another thread.
#[derive(Clone)]
pub struct RawRecord {
    pub(super) settings: Arc<RecordSettings>,
    pub(super) offset: u64,
    pub(super) head: RecordHead,
    pub(super) block: Vec<u8>,
}

struct Unpacked<'a> {
    bytes: Cow<'a, [u8]>,
    page_type: ContentType,
    is_cut: bool,
}

impl RawRecord {
    /// As [`Page::offset`].
    #[must_use]
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// As [`Page::url`].
    #[must_use]
    pub fn url(&self) -> Option<&str> {
        self.head.url.as_deref()
    }

    /// Unpacks, detects and decodes. It is `None` if the record holds no HTML, XML or plain text.
    ///
    /// # Errors
    ///
    /// If the reply is damaged or unpacks to more than [the limit](super::Archive::max_record), and
    /// for undecodable bytes under [`ErrorMode::Strict`](crate::ErrorMode::Strict).
    pub fn page(&self) -> Result<Option<Page>, RecordError> {
        self.convert().map_err(|cause| self.settings.error(self.offset, cause))
    }

    fn convert(&self) -> Result<Option<Page>, ContainerError> {
        let settings = &*self.settings;
        let payload = Payload::new(&self.head, &self.block)?;
        let Some(body) = self.unpack(&payload)? else { return Ok(None) };

        // The archive keeps the original, so what recoding breaks is a warning and no lost page.
        let mut options = settings.options.clone().recode_anyway(true);
        if options.content_type == ContentType::default() {
            options.content_type = body.page_type;
        }
        if let Some(url) = self.url() {
            options = options.url(url);
        }
        let decoded = match settings.visible_text {
            true => options.text(&body.bytes),
            false => options.decode(&body.bytes),
        };
        let (text, report) = decoded
            .map_err(|error| {
                ContainerError::new(ContainerErrorKind::Undecodable, error.to_string())
            })?
            .into_parts();
        let output_type = match settings.visible_text {
            true => InputType::Text,
            false => report.detection().input_type(),
        };
        Ok(Some(Page {
            path: Arc::clone(&settings.path),
            offset: self.offset,
            id: self.head.id.clone(),
            url: self.head.url.clone(),
            date: self.head.date.clone(),
            status: payload.reply.map(|reply| reply.status),
            content_type: payload.content_type.map(|value| String::from_utf8_lossy(&value).into()),
            is_truncated: self.head.is_truncated || body.is_cut,
            is_unchanged: text.as_bytes() == &*body.bytes,
            assessment: settings.check.then(|| {
                options
                    .input_type(output_type)
                    .check_page(&*text)
                    .with_detection(report.detection())
            }),
            report,
            text: Some(text.into_owned()),
        }))
    }

    /// `None` if the body is no page after all.
    fn unpack<'a>(&self, payload: &Payload<'a>) -> Result<Option<Unpacked<'a>>, ContainerError> {
        let no_reply = Head::default();
        let (head, stored) = (payload.reply.as_ref().unwrap_or(&no_reply), payload.body);
        if head.is_bare() && matches!(signature::identify(stored), Some(Format::Text) | None) {
            let is_short = head.content_length.is_some_and(|length| length > stored.len() as u64);
            let (bytes, is_cut) = (stored.into(), is_short || head.is_partial());
            return Ok(payload.page_type(stored).map(|page_type| Unpacked {
                bytes,
                page_type,
                is_cut,
            }));
        }
        let open =
            || Body::of_record(stored, head).map(|body| body.max_size(self.settings.max_record));
        let mut body = match open() {
            Ok(body) => body,
            Err(error) => {
                use ContainerErrorKind::{CutShort, UnexpectedArchive, WrongFormat};
                let is_no_page = matches!(error.kind(), UnexpectedArchive | CutShort | WrongFormat);
                return if is_no_page || !payload.may_be_page() { Ok(None) } else { Err(error) };
            }
        };
        let mut bytes = Vec::with_capacity(HEAD);
        let mut read = body.by_ref().take(HEAD as u64).read_to_end(&mut bytes);
        let Some(page_type) = payload.page_type(&bytes) else { return Ok(None) };
        bytes.reserve(stored.len());
        let rest = KEPT_UNMEASURED - bytes.len() as u64;
        read = read.and_then(|_| body.by_ref().take(rest).read_to_end(&mut bytes));
        if read.is_ok() && bytes.len() as u64 == KEPT_UNMEASURED {
            is_cut(io::copy(&mut body, &mut io::sink()))?;
            bytes.clear();
            read = open()?.read_to_end(&mut bytes);
        }
        Ok(Some(Unpacked { is_cut: is_cut(read)?, bytes: bytes.into(), page_type }))
    }
}

/// Crawlers cut bodies on purpose, so that is no error.
fn is_cut<T>(read: io::Result<T>) -> Result<bool, ContainerError> {
    match read.map_err(ContainerError::from) {
        Ok(_) => Ok(false),
        Err(error) if error.kind() == ContainerErrorKind::CutShort => Ok(true),
        Err(error) => Err(error),
    }
}

impl fmt::Debug for RawRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("RawRecord");
        fields.field("offset", &self.offset).field("url", &self.url()).finish_non_exhaustive()
    }
}
