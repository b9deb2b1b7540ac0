//! What a record's block holds, as far as its first bytes tell.

use memchr::memmem;

use super::head::{BlockKind, RecordHead};
use crate::InputType;
use crate::chunk::{BOM, has_prefix};
use crate::container::ContainerError;
use crate::container::http::head::{Head, Heads};
use crate::container::signature::{has_utf16_bom, is_binary_byte};
use crate::content_type::ContentType;
use crate::options::HEAD;

pub(super) struct Payload<'a> {
    pub(super) reply: Option<Head>,
    /// The reply's, or else the record's own.
    pub(super) content_type: Option<Vec<u8>>,
    parsed_type: ContentType,
    identified_markup: Option<InputType>,
    pub(super) body: &'a [u8],
}

/// What a media type says about being a page.
#[derive(PartialEq, Eq)]
enum PageHint {
    Page(InputType),
    /// It names something else, which servers also do by mistake.
    Other,
    /// A server's default for what it does not know.
    Bytes,
    Nothing,
}

impl<'a> Payload<'a> {
    pub(super) fn new(head: &RecordHead, block: &'a [u8]) -> Result<Self, ContainerError> {
        let is_wrapper = |value: &&Vec<u8>| {
            has_prefix(value, "application/http") || has_prefix(value, "message/http")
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
        let identified = head.identified_type.as_deref().map(ContentType::parse);
        let identified_markup = identified.and_then(|it| it.input_type).filter(|it| it.is_markup());
        Ok(Self { reply, content_type, parsed_type, identified_markup, body })
    }

    /// Whether a body that cannot be unpacked may be a lost page.
    pub(super) fn may_be_page(&self) -> bool {
        self.hint() != PageHint::Other
    }

    /// The type to read the body as, if it is HTML, XML or plain text. It is `unpacked`, at least
    /// as far as [`HEAD`], and has no signature.
    pub(super) fn page_type(&self, unpacked: &[u8]) -> Option<ContentType> {
        let start = &unpacked[..unpacked.len().min(HEAD)];
        let is_text = || has_utf16_bom(start) || !start.iter().copied().any(is_binary_byte);
        let is_markup = || starts_html(start) || opens_with(first_markup(start), "?xml");
        let input_type = match self.hint() {
            PageHint::Page(input_type) => Some(input_type),
            PageHint::Nothing if !start.is_empty() && is_text() => None,
            PageHint::Nothing | PageHint::Bytes if is_markup() => None,
            PageHint::Other if starts_html(start) => Some(InputType::Html),
            _ => return None,
        };
        Some(ContentType { input_type, ..self.parsed_type.clone() })
    }

    fn hint(&self) -> PageHint {
        let essence = self.parsed_type.essence.as_deref();
        match (essence, self.parsed_type.input_type, self.identified_markup) {
            (_, Some(served), _) if served.is_markup() => PageHint::Page(served),
            (Some("text/plain"), ..) => PageHint::Page(InputType::Text),
            (Some(odd), ..) if odd.ends_with("html") || odd.ends_with("htm") => {
                PageHint::Page(InputType::Html)
            }
            // A script or JSON that quotes tags is easily identified as HTML.
            (Some(code), ..) if ["script", "json", "/css"].iter().any(|it| code.ends_with(it)) => {
                PageHint::Other
            }
            (.., Some(identified)) => PageHint::Page(identified),
            (None | Some("unknown/unknown" | "application/unknown"), ..) => PageHint::Nothing,
            (Some("application/octet-stream"), ..) => PageHint::Bytes,
            _ => PageHint::Other,
        }
    }
}

/// Whether the first tag is one by which the MIME Sniffing Standard knows HTML, or another that
/// pages start with. A comment alone is not enough, since old scripts start with one.
fn starts_html(start: &[u8]) -> bool {
    const TAGS: &str = "!doctype html,html,head,script,iframe,h1,div,font,table,a,style,title,b,\
        body,br,p,meta,link,center,frameset";
    let mut rest = first_markup(start);
    while let Some(closing) = match rest {
        [b'<', b'!', b'-', b'-', ..] => Some("-->"),
        [b'<', b'?', ..] => Some(">"),
        _ => None,
    } {
        let Some(at) = memmem::find(rest, closing.as_bytes()) else { return false };
        rest = rest[at + closing.len()..].trim_ascii_start();
    }
    TAGS.split(',').any(|name| opens_with(rest, name))
}

fn first_markup(start: &[u8]) -> &[u8] {
    start.strip_prefix(BOM).unwrap_or(start).trim_ascii_start()
}

fn opens_with(markup: &[u8], name: &str) -> bool {
    matches!(markup.get(..name.len() + 2), Some([b'<', found @ .., after])
        if found.eq_ignore_ascii_case(name.as_bytes())
            && (after.is_ascii_whitespace() || *after == b'>'))
}
