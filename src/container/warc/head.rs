//! The head of a record: WARC's fields (ISO 28500), or ARC's one line.

use std::fmt::Write;

use memchr::{memchr_iter, memmem};

use crate::chunk::has_prefix;
use crate::container::fields::{self, split_line};
use crate::container::signature::fits;

/// The most bytes in the head of a WARC record.
const SIZE_LIMIT: usize = 256 << 10;
const LONGEST_ARC_LINE: usize = 16 << 10;
/// How the URLs start under which crawlers file their own logs, settings and command lines, cookies
/// included: ARC's description, wget's and Heritrix's, wpull's and Browsertrix's.
const CRAWLERS_OWN_URLS: [&str; 4] = ["filedesc:", "metadata:", "urn:x-wpull:", "urn:pageinfo:"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum ArchiveDialect {
    #[default]
    Warc,
    Arc,
}

/// What a search for the next record found.
#[derive(Clone, Copy)]
pub(super) enum NextHead {
    Found(usize),
    /// No record starts before this offset, and more bytes are needed to look further.
    NotBefore(usize),
}

impl ArchiveDialect {
    /// The kind of record that `bytes` start with, or `None` while they are too few to tell.
    pub(super) fn of(bytes: &[u8], last: bool) -> Option<Option<Self>> {
        for dialect in [Self::Warc, Self::Arc] {
            if dialect.starts(bytes, last)? {
                return Some(Some(dialect));
            }
        }
        Some(None)
    }

    fn starts(self, bytes: &[u8], last: bool) -> Option<bool> {
        let answer = match self {
            Self::Warc => starts_version_line(bytes),
            Self::Arc => starts_arc_line(bytes),
        };
        answer.or(last.then_some(false))
    }

    /// The first record that starts in `from..until`. A WARC record may follow a line that was cut.
    pub(super) fn search(self, bytes: &[u8], from: usize, until: usize, last: bool) -> NextHead {
        const VERSION_PREFIX: &[u8] = b"WARC/";
        let try_at = |at: usize| match self.starts(&bytes[at..], last) {
            Some(true) => Some(NextHead::Found(at)),
            Some(false) => None,
            None => Some(NextHead::NotBefore(at)),
        };
        let until = until.min(bytes.len());
        let from = from.min(until);
        let found = match self {
            Self::Warc => {
                let reach = &bytes[from..bytes.len().min(until + VERSION_PREFIX.len() - 1)];
                let whole = memmem::find_iter(reach, VERSION_PREFIX).map(|at| from + at);
                let begun = (bytes.len() + 1).saturating_sub(VERSION_PREFIX.len()).max(from)..until;
                whole.chain(begun).find_map(try_at)
            }
            Self::Arc => {
                let before = from.saturating_sub(1);
                let line_ends =
                    memchr_iter(b'\n', &bytes[before..until.saturating_sub(1).max(before)]);
                line_ends.map(|at| before + at + 1).find_map(try_at)
            }
        };
        found.unwrap_or(NextHead::NotBefore(until))
    }

    /// What stands between a block and the next record (ISO 28500, section 4).
    pub(super) fn separator(self) -> &'static [u8] {
        match self {
            Self::Warc => b"\r\n\r\n",
            Self::Arc => b"\n",
        }
    }
}

fn starts_version_line(bytes: &[u8]) -> Option<bool> {
    let shape = [&b"WARC/#.#$"[..], b"WARC/#.##$"].into_iter().find(|shape| fits(shape, bytes));
    shape.map_or(Some(false), |shape| (bytes.len() >= shape.len()).then_some(true))
}

fn starts_arc_line(bytes: &[u8]) -> Option<bool> {
    let within_limit = &bytes[..bytes.len().min(LONGEST_ARC_LINE)];
    let scheme = within_limit.iter().take(16).take_while(|byte| byte.is_ascii_alphabetic()).count();
    if *bytes.get(scheme)? != b':' || scheme == 0 {
        return Some(false);
    }
    match split_line(within_limit) {
        Some((line, _)) => Some(RecordHead::of_arc_line(line).is_some()),
        None => (within_limit.len() == LONGEST_ARC_LINE).then_some(false),
    }
}

/// What a record's block is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum BlockKind {
    /// A reply, with its head if the protocol has one.
    Response,
    /// A `resource` or a `conversion`.
    Document,
    #[default]
    Other,
}

#[derive(Clone, Debug, Default)]
pub(super) struct RecordHead {
    pub(super) kind: BlockKind,
    pub(super) id: Option<String>,
    pub(super) url: Option<String>,
    pub(super) date: Option<String>,
    pub(super) content_type: Option<Vec<u8>>,
    /// What the crawler found the payload to be, whatever it was served as.
    pub(super) identified_type: Option<Vec<u8>>,
    pub(super) is_truncated: bool,
    /// The length that the block is said to have.
    pub(super) length: u64,
}

impl RecordHead {
    /// The head of the record that `bytes` are known to start, and its size. `None` if more bytes
    /// are needed.
    pub(super) fn parse(
        dialect: ArchiveDialect,
        bytes: &[u8],
    ) -> Option<Result<(Self, usize), &'static str>> {
        let (first_line, _) = split_line(bytes)?;
        if dialect == ArchiveDialect::Arc {
            return Self::of_arc_line(first_line).map(|head| Ok((head, first_line.len() + 1)));
        }
        let within_limit = &bytes[..bytes.len().min(SIZE_LIMIT)];
        for end in memchr_iter(b'\n', within_limit).map(|at| at + 1) {
            if matches!(bytes[..end], [.., b'\n', b'\n'] | [.., b'\n', b'\r', b'\n']) {
                return Some(Self::of_fields(&bytes[..end]).map(|head| (head, end)));
            }
            if starts_version_line(&bytes[end..]) == Some(true) {
                return Some(Err("another record starts within it"));
            }
        }
        (within_limit.len() == SIZE_LIMIT).then_some(Err("it does not end"))
    }

    /// Whether the block is something that was fetched, or was made from that.
    pub(super) fn may_hold_page(&self) -> bool {
        let url = self.url.as_deref().unwrap_or_default();
        let starts = |own: &&str| has_prefix(url.as_bytes(), own);
        self.kind != BlockKind::Other && !CRAWLERS_OWN_URLS.iter().any(starts)
    }

    fn of_fields(lines: &[u8]) -> Result<Self, &'static str> {
        let (mut head, mut kind, mut length) = (Self::default(), None, None);
        for (name, value) in fields::fields(lines) {
            if name.is("warc-type") {
                if kind.replace(block_kind(&value)).is_some() {
                    return Err("it has two types");
                }
            } else if name.is("content-length") {
                length = fields::number(&value);
            } else if name.is("content-type") {
                head.content_type = Some(value.into_owned());
            } else if name.is("warc-identified-payload-type") {
                head.identified_type = Some(value.into_owned());
            } else if name.is("warc-record-id") {
                head.id = Some(String::from_utf8_lossy(&value).into_owned());
            } else if name.is("warc-date") {
                head.date = Some(String::from_utf8_lossy(&value).into_owned());
            } else if name.is("warc-target-uri") {
                // The grammar of WARC 1.0 has brackets here, and wget follows it.
                let bare = value.strip_prefix(b"<").and_then(|rest| rest.strip_suffix(b">"));
                head.url = Some(url_text(bare.unwrap_or(&value)));
            } else if name.is("warc-truncated") || name.is("warc-segment-number") {
                head.is_truncated = true;
            }
        }
        head.kind = kind.ok_or("it has no WARC-Type")?;
        head.length = length.ok_or("it has no valid Content-Length")?;
        Ok(head)
    }

    /// `URL IP-address date type length`, with five more fields before the length in version 2.
    /// The URL and the type may hold spaces, so the date is the landmark.
    fn of_arc_line(line: &[u8]) -> Option<Self> {
        let words = Vec::from_iter(line.trim_ascii_end().split(|&byte| byte == b' '));
        let (length, words) = words.split_last()?;
        let length = fields::number(length)?;
        let is_date =
            |word: &[u8]| matches!(word.len(), 12..=17) && word.iter().all(u8::is_ascii_digit);
        let is_address =
            |word: &[u8]| word.iter().all(|b| b.is_ascii_hexdigit() || b".:-".contains(b));
        let date = (2..words.len()).find(|&at| is_date(words[at]) && is_address(words[at - 1]))?;
        let url = words[..date - 1].join(&b' ');
        Some(Self {
            kind: BlockKind::Response,
            url: Some(url_text(&url)),
            date: Some(iso_date(str::from_utf8(words[date]).ok()?)),
            content_type: words.get(date + 1).map(|word| word.to_vec()),
            length,
            ..Self::default()
        })
    }
}

fn block_kind(warc_type: &[u8]) -> BlockKind {
    match warc_type.to_ascii_lowercase().as_slice() {
        b"response" => BlockKind::Response,
        b"resource" | b"conversion" => BlockKind::Document,
        _ => BlockKind::Other,
    }
}

/// Bytes that are not UTF-8 are percent-encoded, so that the URL still leads to the page.
fn url_text(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(text, "%{byte:02X}");
        }
    }
    text
}

/// ARC's twelve or more digits, as WARC would write them.
fn iso_date(digits: &str) -> String {
    let part = |start: usize| digits.get(start..start + 2).unwrap_or("00");
    let [century, year, month, day, hour, minute, second] = [0, 2, 4, 6, 8, 10, 12].map(part);
    format!("{century}{year}-{month}-{day}T{hour}:{minute}:{second}Z")
}
