//! Response heads as `curl -siL` prints them: one for each 1xx, proxy reply, authentication
//! round and redirect, and then the one that describes the body.
//!
//! This file needs only `std` and `httparse`, so that a fuzz target can include it.

use std::fmt;
use std::io::{self, Read};

/// The most bytes that all heads of one input may take together.
pub const SIZE_LIMIT: usize = 512 * 1024;

/// What the heads say about the body.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reply {
    pub status: u16,
    pub reason: String,
    pub content_type: Option<Vec<u8>>,
    /// The length of the body as it was sent, which is before curl unpacked it.
    pub content_length: Option<u64>,
    /// In lower case; never `identity`.
    pub content_encoding: Option<String>,
    /// The last redirect that named a host.
    pub redirected_to: Option<String>,
    has_transfer_encoding: bool,
}

#[derive(Debug)]
pub enum HeadError {
    /// The input is empty.
    NoReply,
    /// The input ends before the last head does.
    CutShort,
    /// The input does not start with a status line.
    Missing,
    TooLarge,
    Malformed(httparse::Error),
    Io(io::Error),
}

impl fmt::Display for HeadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoReply => f.write_str("no reply: the input is empty"),
            Self::CutShort => f.write_str("the reply is cut short before its body"),
            Self::Missing => f.write_str("no HTTP response head; --http reads curl -siL's output"),
            Self::TooLarge => {
                write!(f, "the response heads are over the limit of {} KiB", SIZE_LIMIT / 1024)
            }
            Self::Malformed(error) => write!(f, "malformed response head: {error}"),
            Self::Io(error) => error.fmt(f),
        }
    }
}

/// Reads every head, and returns the last with the bytes of the body that were read along with
/// it. Waits for no byte that it can do without.
pub fn read_heads(source: impl Read) -> Result<(Reply, Vec<u8>), HeadError> {
    let mut input = Buffer { source, bytes: Vec::new(), position: 0 };
    let mut reply: Option<Reply> = None;
    while reply.as_ref().is_none_or(Reply::may_precede_another) {
        let Some(status) = input.peek_status()? else { break };
        let redirected_to = reply.and_then(|earlier| earlier.redirected_to);
        reply = Some(parse_head(status, input.take_head()?, redirected_to)?);
    }
    let rest = input.bytes.split_off(input.position);
    match reply {
        Some(reply) if reply.status >= 200 => Ok((reply, rest)),
        Some(_) => Err(HeadError::CutShort),
        None if rest.is_empty() => Err(HeadError::NoReply),
        None if status_of(&rest) == Match::Undecided => Err(HeadError::CutShort),
        None => Err(HeadError::Missing),
    }
}

impl Reply {
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// A success is the last head, even if its body looks like one, unless it is a proxy's answer
    /// to CONNECT. That either says so or describes no body.
    fn may_precede_another(&self) -> bool {
        let describes_body = self
            .content_length
            .map_or(self.content_type.is_some() || self.has_transfer_encoding, |length| length > 0);
        !self.is_success()
            || !describes_body
            || self.reason.to_ascii_lowercase().contains("established")
    }

    fn note_field(&mut self, name: &str, value: &[u8]) {
        let text = String::from_utf8_lossy(value).to_ascii_lowercase();
        match name.to_ascii_lowercase().as_str() {
            "content-type" => {
                // As in Fetch, the last one counts, but a bare repeat does not drop the charset.
                let earlier = self.content_type.as_deref().unwrap_or_default();
                let earlier_type = earlier.split(|&byte| byte == b';').next().unwrap_or_default();
                if !value.is_empty() && !value.eq_ignore_ascii_case(earlier_type.trim_ascii()) {
                    self.content_type = Some(value.to_vec());
                }
            }
            // A proxy may have joined repeats, as in "42, 42".
            "content-length" => {
                self.content_length = text.split(',').next().and_then(|n| n.trim().parse().ok());
            }
            "content-encoding" if !matches!(text.as_str(), "" | "identity") => {
                self.content_encoding = Some(text);
            }
            "transfer-encoding" => self.has_transfer_encoding = true,
            "location" if (300..400).contains(&self.status) => {
                if text.starts_with("http://") || text.starts_with("https://") {
                    self.redirected_to = Some(text);
                } else if text.starts_with("//") {
                    self.redirected_to = Some(format!("http:{text}"));
                }
            }
            _ => {}
        }
    }
}

fn parse_head(status: u16, head: &[u8], redirected_to: Option<String>) -> Result<Reply, HeadError> {
    let mut lines = head.splitn(2, |&byte| byte == b'\n');
    let (status_line, fields) =
        (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    let reason = status_line.splitn(3, |&byte| byte == b' ').nth(2).unwrap_or_default();
    let reason = String::from_utf8_lossy(reason.trim_ascii()).into_owned();
    let mut reply = Reply { status, reason, redirected_to, ..Reply::default() };

    // httparse knows neither `HTTP/2 200` nor a lenient way to parse fields alone.
    let message = [b"HTTP/1.1 200 OK\r\n", fields].concat();
    let line_count = fields.iter().filter(|&&byte| byte == b'\n').count();
    let mut slots = vec![httparse::EMPTY_HEADER; line_count];
    let mut response = httparse::Response::new(&mut slots);
    httparse::ParserConfig::default()
        .allow_spaces_after_header_name_in_responses(true)
        .allow_obsolete_multiline_headers_in_responses(true)
        .ignore_invalid_headers_in_responses(true)
        .parse_response(&mut response, &message)
        .map_err(HeadError::Malformed)?;
    for field in response.headers.iter() {
        let mut unfolded = field.value.trim_ascii().to_vec();
        unfolded.retain(|byte| !b"\r\n".contains(byte));
        reply.note_field(field.name, &unfolded);
    }
    // RFC 9112, section 6.3: in these cases the field says nothing about the body.
    if reply.has_transfer_encoding || status == 204 {
        reply.content_length = None;
    }
    Ok(reply)
}

#[derive(PartialEq, Eq)]
enum Match {
    Status(u16),
    Undecided,
    No,
}

/// The code of the status line that `bytes` start with.
fn status_of(bytes: &[u8]) -> Match {
    for shape in [&b"HTTP/#.# ###_"[..], b"HTTP/# ###_"] {
        let fits = shape.iter().zip(bytes).all(|(&wanted, &byte)| match wanted {
            b'#' => byte.is_ascii_digit(),
            b'_' => byte.is_ascii_whitespace(),
            _ => byte == wanted,
        });
        if fits {
            let Some([.., hundreds, tens, ones, _]) = bytes.get(..shape.len()) else {
                return Match::Undecided;
            };
            let digit = |byte: &u8| u16::from(byte - b'0');
            return Match::Status(digit(hundreds) * 100 + digit(tens) * 10 + digit(ones));
        }
    }
    Match::No
}

struct Buffer<R> {
    source: R,
    bytes: Vec<u8>,
    /// The end of the heads taken so far.
    position: usize,
}

impl<R: Read> Buffer<R> {
    /// False at the end of the input.
    fn read_more(&mut self) -> Result<bool, HeadError> {
        let mut chunk = [0; 4096];
        loop {
            match self.source.read(&mut chunk) {
                Ok(count) => {
                    self.bytes.extend_from_slice(&chunk[..count]);
                    return Ok(count > 0);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(HeadError::Io(error)),
            }
        }
    }

    fn peek_status(&mut self) -> Result<Option<u16>, HeadError> {
        loop {
            match status_of(&self.bytes[self.position..]) {
                Match::Status(status) => return Ok(Some(status)),
                Match::Undecided if self.read_more()? => {}
                Match::Undecided | Match::No => return Ok(None),
            }
        }
    }

    /// Everything up to and including the next empty line.
    fn take_head(&mut self) -> Result<&[u8], HeadError> {
        let start = self.position;
        loop {
            if self.position == SIZE_LIMIT {
                return Err(HeadError::TooLarge);
            }
            if self.position == self.bytes.len() && !self.read_more()? {
                return Err(HeadError::CutShort);
            }
            self.position += 1;
            if let [.., b'\n', b'\n'] | [.., b'\n', b'\r', b'\n'] = self.bytes[start..self.position]
            {
                return Ok(&self.bytes[start..self.position]);
            }
        }
    }
}
