//! What a record's block holds, as far as its first bytes tell.

use super::head::{BlockKind, RecordHead};
use crate::InputType;
use crate::container::ContainerError;
use crate::container::http::head::{Head, Heads};
use crate::container::signature::{has_utf16_bom, is_binary_byte};
use crate::content_type::ContentType;
use crate::options::HEAD;

pub(super) struct Payload<'a> {
    pub(super) reply: Option<Head>,
    /// The reply's, or else the record's own.
    pub(super) content_type: Option<Vec<u8>>,
    pub(super) parsed_type: ContentType,
    pub(super) body: &'a [u8],
}

/// What a media type says about being a page.
#[derive(PartialEq, Eq)]
enum PageHint {
    Page,
    NoPage,
    /// A server's default for what it does not know.
    Bytes,
    Nothing,
}

impl<'a> Payload<'a> {
    pub(super) fn new(head: &RecordHead, block: &'a [u8]) -> Result<Self, ContainerError> {
        let is_wrapper = |value: &&Vec<u8>| {
            let starts =
                |name: &[u8]| value.get(..name.len()).is_some_and(|s| s.eq_ignore_ascii_case(name));
            starts(b"application/http") || starts(b"message/http")
        };
        let own_type = head.content_type.as_ref();
        let may_be_reply =
            head.kind == BlockKind::Response || own_type.is_some_and(|own| is_wrapper(&own));
        let trimmed = block.trim_ascii_start();
        let found = match may_be_reply && trimmed.starts_with(b"HTTP/") {
            true => Heads::of_record().read(trimmed, true)?,
            false => None,
        };
        let (reply, content_type, body) = match found {
            Some((mut reply, start)) => {
                let content_type = reply.content_type.take();
                (Some(reply), content_type, &trimmed[start..])
            }
            None => (None, own_type.filter(|own| !is_wrapper(own)).cloned(), block),
        };
        let parsed_type = ContentType::parse(content_type.as_deref().unwrap_or_default());
        Ok(Self { reply, content_type, parsed_type, body })
    }

    /// Whether the body is worth unpacking.
    pub(super) fn may_be_page(&self) -> bool {
        self.claim() != PageHint::NoPage
    }

    /// Whether the body, which is `unpacked` and has no signature, is HTML, XML or plain text.
    pub(super) fn is_page(&self, unpacked: &[u8]) -> bool {
        let start = &unpacked[..unpacked.len().min(HEAD)];
        let is_text = || has_utf16_bom(start) || !start.iter().copied().any(is_binary_byte);
        match self.claim() {
            PageHint::Page => true,
            PageHint::NoPage => false,
            PageHint::Bytes => starts_document(start),
            PageHint::Nothing => !start.is_empty() && is_text() || starts_document(start),
        }
    }

    fn claim(&self) -> PageHint {
        let Some(essence) = self.parsed_type.essence.as_deref() else { return PageHint::Nothing };
        match essence {
            _ if self.parsed_type.input_type.is_some_and(InputType::is_markup) => PageHint::Page,
            _ if essence == "text/plain" || essence.ends_with("html") => PageHint::Page,
            "application/octet-stream" => PageHint::Bytes,
            "unknown/unknown" | "application/unknown" => PageHint::Nothing,
            _ => PageHint::NoPage,
        }
    }
}

fn starts_document(start: &[u8]) -> bool {
    let start = start.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(start).trim_ascii_start();
    [&b"<!doctype html"[..], b"<html", b"<?xml"]
        .iter()
        .any(|tag| start.get(..tag.len()).is_some_and(|found| found.eq_ignore_ascii_case(tag)))
}
