//! The tree of a message's parts (RFC 2046).
//!
//! mailparse's own tree cannot serve. It takes any line that starts with a boundary for a delimiter,
//! though an inner boundary may start with the outer one, and it passes over a missing end.

use std::collections::BTreeMap;

use super::head::{Head, first_word, lines};
use super::transfer::{Transfer, split_line_end};
use crate::container::ContainerError;
use crate::content_type::ContentType;

const MOST_DEPTH: usize = 32;
const MOST_PARTS: usize = 10_000;

pub(super) struct Part<'a> {
    pub(super) head: Head<'a>,
    /// The empty line after the head, if there is one.
    pub(super) gap: &'a [u8],
    pub(super) body: &'a [u8],
    /// The type and subtype in lower case, or their default.
    pub(super) essence: String,
    pub(super) label: Option<String>,
    pub(super) parameters: BTreeMap<String, String>,
    pub(super) transfer: Transfer,
    /// The parts of a multipart, or the message in a `message/rfc822`. Each comes with what stands
    /// before it in the body.
    pub(super) children: Vec<(&'a [u8], Part<'a>)>,
    /// What follows the last of them.
    pub(super) tail: &'a [u8],
}

/// A message's parts, and the first thing that is wrong with their structure.
pub(super) fn parse(message: &[u8]) -> Result<(Part<'_>, Option<ContainerError>), ContainerError> {
    let mut parser = Parser { parts: 0, end: message.as_ptr_range().end.addr(), fault: None };
    Ok((parser.part(message, "text/plain", 0)?, parser.fault))
}

struct Parser {
    parts: usize,
    /// The address at which the message ends.
    end: usize,
    fault: Option<ContainerError>,
}

impl Parser {
    fn part<'a>(
        &mut self,
        entity: &'a [u8],
        default_type: &str,
        depth: usize,
    ) -> Result<Part<'a>, ContainerError> {
        self.parts += 1;
        if self.parts > MOST_PARTS || depth > MOST_DEPTH {
            return Err(ContainerError::too_large(format!(
                "a MIME message is over the limit of {MOST_PARTS} parts, or {MOST_DEPTH} levels"
            )));
        }
        let (head, gap, body) = Head::split(entity);
        let stated = ContentType::parse(head.get("content-type").unwrap_or_default());
        let mut part = Part {
            head,
            gap,
            body,
            essence: stated.essence.unwrap_or_else(|| default_type.into()),
            label: stated.label.map(|label| first_word(&label).into()),
            parameters: head.parameters("content-type").1,
            transfer: Transfer::named(&head.parameters("content-transfer-encoding").0),
            children: Vec::new(),
            tail: &[],
        };
        let is_last = entity.as_ptr_range().end.addr() == self.end;
        if part.essence.starts_with("multipart/") {
            if !self.split(&mut part, depth)? {
                self.note_fault(is_last, "a multipart lacks its closing boundary");
            }
        } else if part.is_message() && part.transfer == Transfer::Identity {
            part.children.push((&[], self.part(body, "text/plain", depth + 1)?));
        } else if is_last && !entity.ends_with(b"\n") && depth == 0 && part.seems_cut() {
            self.note_fault(true, "it ends within a line");
        }
        Ok(part)
    }

    /// Finds the parts of a multipart, and says whether it is closed.
    fn split<'a>(&mut self, part: &mut Part<'a>, depth: usize) -> Result<bool, ContainerError> {
        let Some(boundary) = part.parameters.get("boundary") else { return Ok(false) };
        // RFC 2046, section 5.1.5.
        let is_digest = part.essence == "multipart/digest";
        let default_type = if is_digest { "message/rfc822" } else { "text/plain" };
        let body = part.body;
        // Where the latest child ended, where the next one starts, and where the line does.
        let (mut end, mut start, mut position) = (0, None, 0);
        for line in lines(body).chain([&[][..]]) {
            let rest = line.strip_prefix(b"--").and_then(|it| it.strip_prefix(boundary.as_bytes()));
            let rest = rest.map(<[u8]>::trim_ascii_end);
            let is_delimiter = matches!(rest, Some(b"" | b"--"));
            if let Some(start) = start.filter(|_| is_delimiter || line.is_empty()) {
                // The line end before a delimiter is a part of that (RFC 2046, section 5.1.1).
                let entity = &body[start..position];
                let entity = if is_delimiter { split_line_end(entity).0 } else { entity };
                part.children
                    .push((&body[end..start], self.part(entity, default_type, depth + 1)?));
                end = start + entity.len();
            }
            position += line.len();
            part.tail = &body[end..];
            if rest == Some(b"--") {
                return Ok(true);
            }
            start = if is_delimiter { Some(position) } else { start };
        }
        Ok(false)
    }

    fn note_fault(&mut self, is_at_end: bool, cause: &str) {
        self.fault.get_or_insert_with(|| match is_at_end {
            true => ContainerError::cut_short(format!("the MIME message is cut short: {cause}")),
            false => damaged(cause),
        });
    }
}

pub(super) fn damaged(cause: &str) -> ContainerError {
    ContainerError::damaged(format!("the MIME message is damaged: {cause}"))
}

impl<'a> Part<'a> {
    pub(super) fn parts(&self) -> impl DoubleEndedIterator<Item = &Part<'a>> {
        self.children.iter().map(|(_, part)| part)
    }

    pub(super) fn is_message(&self) -> bool {
        matches!(&*self.essence, "message/rfc822" | "message/global" | "message/news")
    }

    pub(super) fn is_html(&self) -> bool {
        matches!(&*self.essence, "text/html" | "application/xhtml+xml")
    }

    /// Whether a parameter has this value, in any letter case.
    pub(super) fn says(&self, parameter: &str, value: &str) -> bool {
        self.parameters.get(parameter).is_some_and(|it| it.eq_ignore_ascii_case(value))
    }

    /// Whether a lone part with no last line end stops where no writer would.
    fn seems_cut(&self) -> bool {
        let last_line = self.body.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        match self.transfer {
            _ if self.gap.is_empty() && self.body.is_empty() => true,
            Transfer::Base64 => last_line.trim_ascii().len() % 4 != 0,
            Transfer::QuotedPrintable => matches!(last_line, [.., b'=', _]),
            Transfer::Identity | Transfer::Unknown => false,
        }
    }
}
