//! Tells MIME from other text by its first lines.
//!
//! Logs, notes and settings also have lines like `Date: today`, so it takes a field that only MIME
//! has, or a set that only mail has. Most text is told from its first word, and is not held back.

use memchr::memchr;

use super::head::{field_name, is_continuation, is_empty};
use crate::chunk::{BOM, has_prefix};

/// The most that is looked at.
const SIZE_LIMIT: usize = 256 << 10;
const LONGEST_NAME: usize = 64;
/// A message's first field has one of these names, or a name with a hyphen.
const ONE_WORD_NAMES: &str = "from to cc bcc date subject sender received references comments \
    keywords importance priority precedence sensitivity autocrypt organization status path xref \
    newsgroups lines approved distribution";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// A message or a saved page.
    Mime,
    /// A message with no MIME field, so with no label and no transfer encoding.
    BareMessage,
    Mailbox,
    Other,
}

/// Reads the first head of an input that grows.
#[derive(Default)]
pub(super) struct Recognizer {
    /// Where the next line starts, and how far its end has been looked for.
    position: usize,
    searched: usize,
    is_mailbox: bool,
    has_fields: bool,
    has_version_or_parts: bool,
    has_content_field: bool,
    has_sender: bool,
    has_address: bool,
    has_transport_field: bool,
    has_subject: bool,
    has_empty_line: bool,
}

impl Recognizer {
    /// `None` if more input is needed. Each call is given the input from its first byte.
    pub(super) fn read(&mut self, input: &[u8], last: bool) -> Option<Shape> {
        if !last && BOM.starts_with(input) {
            return None;
        }
        let last = last || input.len() >= SIZE_LIMIT;
        let input = &input[..input.len().min(SIZE_LIMIT)];
        let input = input.strip_prefix(BOM).unwrap_or(input);
        if self.position == 0 && !may_start(input, last)? {
            return Some(Shape::Other);
        }
        while self.position < input.len() || !last {
            let line_end = memchr(b'\n', &input[self.searched..]).map(|at| self.searched + at + 1);
            self.searched = line_end.unwrap_or(input.len());
            let line = &input[self.position..line_end.or(last.then_some(input.len()))?];
            match field_name(line) {
                _ if self.position == 0 && is_mailbox_line(line) => self.is_mailbox = true,
                Some(name) => self.note(name, line[name.len() + 1..].trim_ascii()),
                None if self.has_fields && is_continuation(line) => {}
                None if is_empty(line) => {
                    self.has_empty_line = true;
                    break;
                }
                None if !self.is_mime() && !self.is_mail() => break,
                None => {}
            }
            self.position = self.searched;
        }
        Some(self.shape())
    }

    fn note(&mut self, name: &[u8], value: &[u8]) {
        self.has_fields = true;
        match name.to_ascii_lowercase().as_slice() {
            b"mime-version" => self.has_version_or_parts |= has_prefix(value, "1"),
            b"content-type" if has_prefix(value, "multipart/") => self.has_version_or_parts = true,
            b"content-type" | b"content-transfer-encoding" => self.has_content_field = true,
            b"message-id" | b"received" | b"return-path" | b"newsgroups" => {
                self.has_transport_field = true;
            }
            // Mailers write these with a capital, and settings without.
            b"from" if name[0] == b'F' => {
                (self.has_sender, self.has_address) = (true, value.contains(&b'@'));
            }
            b"subject" if name[0] == b'S' => self.has_subject = true,
            _ => {}
        }
    }

    fn is_mime(&self) -> bool {
        self.has_version_or_parts || self.has_content_field && (self.has_sender || self.has_subject)
    }

    /// Memos have a sender and a subject too, but name the sender.
    fn is_mail(&self) -> bool {
        self.has_sender && (self.has_transport_field || self.has_address && self.has_subject)
    }

    fn shape(&self) -> Shape {
        match (self.is_mime(), self.is_mail() && self.has_empty_line) {
            (false, false) => Shape::Other,
            _ if self.is_mailbox => Shape::Mailbox,
            (true, _) => Shape::Mime,
            (false, true) => Shape::BareMessage,
        }
    }
}

/// Whether the first word is one that mail starts with, or `None` while it is not whole.
fn may_start(input: &[u8], last: bool) -> Option<bool> {
    let is_of_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'-';
    let name = &input[..input.iter().take(LONGEST_NAME).take_while(is_of_name).count()];
    Some(match input.get(name.len()) {
        None if !last => return None,
        Some(b' ') => name == b"From",
        Some(b':') => {
            ONE_WORD_NAMES.split(' ').any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
                || name.contains(&b'-') && name[0].is_ascii_uppercase()
                || ["x-", "mime-", "content-", "message-", "return-", "delivered-", "dkim-"]
                    .iter()
                    .any(|prefix| has_prefix(name, prefix))
        }
        _ => false,
    })
}

/// Whether a line is like those that start a mailbox's messages: `From`, a sender and a time.
pub(super) fn is_mailbox_line(line: &[u8]) -> bool {
    let is_time = |it: &[u8]| matches!(it, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9']);
    line.strip_prefix(b"From ")
        .is_some_and(|rest| matches!(rest.trim_ascii(), b"" | b"-") || rest.windows(4).any(is_time))
}
