//! Response heads: one for each 1xx, proxy reply, authentication round and redirect, and then the
//! one that describes the body.

use crate::container::ContainerError;
use crate::container::fields::{self, Name};
use crate::container::signature::fits;

/// The most bytes that all heads of one reply may take together.
const SIZE_LIMIT: usize = 512 << 10;
/// A longer list of codings or trailers is no honest one.
const MOST_LISTED: usize = 32;

/// What the heads say about the body.
#[derive(Debug, Default)]
pub(in crate::container) struct Head {
    pub(in crate::container) status: u16,
    pub(super) reason: String,
    /// Repeats are joined by commas.
    pub(in crate::container) content_type: Option<Vec<u8>>,
    /// The length of the body as it was sent, which is before anyone unpacked it.
    pub(in crate::container) content_length: Option<u64>,
    /// The last redirect that named a host.
    pub(super) redirected_to: Option<String>,
    /// In the order in which they were applied (RFC 9110, section 8.4).
    pub(super) codings: Vec<String>,
    pub(super) is_chunked: bool,
    /// The names of the fields that are to follow the body.
    pub(super) trailers: Vec<String>,
    is_partial: bool,
    /// Whether it bears a mark that a proxy's answer to CONNECT (RFC 9110, section 9.3.6) never has.
    is_from_origin: bool,
}

impl Head {
    fn parse(status: u16, head: &[u8], redirected_to: Option<String>) -> Self {
        let (status_line, lines) = fields::split_line(head).unwrap_or((head, &[]));
        let reason = status_line.splitn(3, |&byte| byte == b' ').nth(2).unwrap_or_default();
        let reason = String::from_utf8_lossy(reason.trim_ascii()).into_owned();
        let mut head =
            Self { status, reason, redirected_to, is_partial: status == 206, ..Self::default() };
        let mut transfer_codings = Vec::new();
        for (name, value) in fields::fields(lines) {
            match name.is("transfer-encoding") {
                true => extend_list(&mut transfer_codings, &value),
                false => head.note(&name, &value),
            }
        }
        head.is_chunked = transfer_codings.iter().any(|coding| coding == "chunked");
        head.is_from_origin |= head.content_length.is_some_and(|length| length > 0)
            || !status_line.starts_with(b"HTTP/1") && head.content_type.is_some();
        // RFC 9112, section 6.3: in these cases the length says nothing about the body.
        if head.is_chunked || matches!(status, 204 | 304) {
            head.content_length = None;
        }
        head.codings.append(&mut transfer_codings);
        head.codings.retain(|coding| coding != "chunked" && coding != "identity");
        head
    }

    /// The head of a reply from which a client has taken the chunks and the trailers.
    pub(super) fn of_parts(
        status: u16,
        fields: impl IntoIterator<Item = (impl AsRef<[u8]>, impl AsRef<[u8]>)>,
    ) -> Self {
        let mut lines = b"HTTP/1.1\n".to_vec();
        for (name, value) in fields {
            let field = name.as_ref().iter().chain(b":").chain(value.as_ref());
            lines.extend(field.filter(|&&byte| byte != b'\n').chain(b"\n"));
        }
        Self { is_chunked: false, trailers: Vec::new(), ..Self::parse(status, &lines, None) }
    }

    fn note(&mut self, name: &Name, value: &[u8]) {
        if name.is("content-type") {
            self.is_from_origin |= value.starts_with(b"message/");
            match &mut self.content_type {
                _ if value.is_empty() => {}
                Some(joined) => joined.extend(b", ".iter().chain(value)),
                None => self.content_type = Some(value.to_vec()),
            }
        } else if name.is("content-length") {
            // A proxy may have joined repeats, as in "42, 42" (RFC 9110, section 8.6).
            self.content_length = value.split(|&byte| byte == b',').next().and_then(fields::number);
        } else if name.is("content-encoding") {
            self.is_from_origin = true;
            extend_list(&mut self.codings, value);
        } else if name.is("trailer") {
            extend_list(&mut self.trailers, value);
        } else if name.is("content-range") {
            self.is_partial &= is_whole_range(value) != Some(true);
        } else if name.is("etag") || name.is("last-modified") {
            self.is_from_origin = true;
        } else if name.is("location") && (300..400).contains(&self.status) {
            let url = String::from_utf8_lossy(value);
            match url.split_once("//").map(|(scheme, _)| scheme.to_ascii_lowercase()).as_deref() {
                Some("http:" | "https:") => self.redirected_to = Some(url.into_owned()),
                Some("") => self.redirected_to = Some(format!("http:{url}")),
                _ => {}
            }
        }
    }

    /// Whether the body is only a range of the page.
    pub(in crate::container) fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// Whether the head names nothing that could stand between the body and the page.
    #[cfg(feature = "warc")]
    pub(in crate::container) fn is_bare(&self) -> bool {
        !self.is_chunked && self.codings.is_empty() && self.trailers.is_empty()
    }

    /// Whether a status line after this head is another head, and not the start of the body.
    fn may_precede_another(&self, is_one_exchange: bool) -> bool {
        match self.status {
            ..200 => true,
            200..300 if self.reason.to_ascii_lowercase().contains("established") => true,
            200..300 => !is_one_exchange && !self.is_from_origin,
            _ => !is_one_exchange,
        }
    }
}

fn extend_list(items: &mut Vec<String>, value: &[u8]) {
    items.extend(fields::list(value).take(MOST_LISTED - items.len()));
}

/// As in `bytes 0-499/500` (RFC 9110, section 14.4).
fn is_whole_range(value: &[u8]) -> Option<bool> {
    let numbers = value.get("bytes ".len()..)?;
    let mut numbers = numbers.split(|byte| b"-/".contains(byte)).map(fields::number);
    let (first, last, size) = (numbers.next()??, numbers.next()??, numbers.next()??);
    Some(first == 0 && size.checked_sub(1) == Some(last))
}

/// Finds the last head in input that grows. It waits for no byte that it can do without.
#[derive(Default)]
pub(in crate::container) struct Heads {
    /// An archive keeps each redirect apart, with its body, and may drop the last empty line.
    is_one_exchange: bool,
    latest: Option<Head>,
    /// Where the latest head ends.
    position: usize,
    searched: usize,
}

impl Heads {
    #[cfg(feature = "warc")]
    pub(in crate::container) fn of_record() -> Self {
        Self { is_one_exchange: true, ..Self::default() }
    }

    /// The last head and where its body starts, or `None` if more input is needed. Each call is
    /// given the input from its first byte.
    pub(in crate::container) fn read(
        &mut self,
        input: &[u8],
        last: bool,
    ) -> Result<Option<(Head, usize)>, ContainerError> {
        let cut_short = || ContainerError::cut_short("the reply is cut short before its body");
        while self.latest.as_ref().is_none_or(|head| head.may_precede_another(self.is_one_exchange))
        {
            let status = match status_of(&input[self.position..]) {
                StatusLine::Code(status) => status,
                StatusLine::Undecided if !last => return Ok(None),
                StatusLine::Undecided | StatusLine::No => break,
            };
            let within_limit = &input[..input.len().min(SIZE_LIMIT)];
            let end = match fields::head_end(within_limit, self.searched) {
                Some(end) => end,
                None if within_limit.len() == SIZE_LIMIT => {
                    return Err(ContainerError::too_large(format!(
                        "the response heads are over the limit of {} KiB",
                        SIZE_LIMIT >> 10
                    )));
                }
                None if !last => {
                    self.searched = input.len();
                    return Ok(None);
                }
                None if self.is_one_exchange => input.len(),
                None => return Err(cut_short()),
            };
            let redirected_to = self.latest.take().and_then(|earlier| earlier.redirected_to);
            self.latest = Some(Head::parse(status, &input[self.position..end], redirected_to));
            (self.position, self.searched) = (end, end);
        }
        match self.latest.take() {
            Some(head) if head.status >= 200 || self.is_one_exchange => {
                Ok(Some((head, self.position)))
            }
            Some(_) => Err(cut_short()),
            None if input.is_empty() => {
                Err(ContainerError::cut_short("no reply: the input is empty"))
            }
            None if status_of(input) == StatusLine::Undecided => Err(cut_short()),
            None => Err(ContainerError::wrong_format("no HTTP response head")),
        }
    }
}

#[derive(PartialEq, Eq)]
enum StatusLine {
    Code(u16),
    Undecided,
    No,
}

/// The status line that `bytes` start with (RFC 9112, section 4), or curl's for HTTP/2 and 3.
fn status_of(bytes: &[u8]) -> StatusLine {
    for shape in [&b"HTTP/#.# ###_"[..], b"HTTP/# ###_", b"HTTP/#.#  ###_"] {
        if fits(shape, bytes) {
            let Some([.., hundreds, tens, ones, _]) = bytes.get(..shape.len()) else {
                return StatusLine::Undecided;
            };
            let digit = |byte: &u8| u16::from(byte - b'0');
            return StatusLine::Code(digit(hundreds) * 100 + digit(tens) * 10 + digit(ones));
        }
    }
    StatusLine::No
}
