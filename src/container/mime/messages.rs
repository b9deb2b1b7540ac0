//! Takes whole messages from a source, one at a time: a single one, or those of a mailbox (RFC 4155).

use std::io::{BufRead, BufReader, Read};

use super::head::{field_name, is_empty};
use super::recognition::is_mailbox_line;
use crate::chunk::BOM;
use crate::container::ContainerError;

/// The largest message or saved page. Each is held whole.
const SIZE_LIMIT: usize = 256 << 20;

/// A message, and what a mailbox has around it.
#[derive(Default)]
pub(super) struct RawMessage {
    bytes: Vec<u8>,
    /// Where it starts in the input.
    pub(super) offset: u64,
    /// How many bytes at each end are the mailbox's.
    before: usize,
    after: usize,
}

impl RawMessage {
    /// A mailbox's `From` line, the message, and the mailbox's empty line.
    pub(super) fn pieces(&self) -> [&[u8]; 3] {
        let (before, rest) = self.bytes.split_at(self.before);
        let (message, after) = rest.split_at(rest.len() - self.after);
        [before.strip_prefix(BOM).unwrap_or(before), message, after]
    }

    /// Where in the input some bytes of this message start.
    pub(super) fn offset_of(&self, within: &[u8]) -> u64 {
        self.offset + within.as_ptr().addr().saturating_sub(self.bytes.as_ptr().addr()) as u64
    }
}

pub(super) struct Messages<R> {
    source: BufReader<R>,
    is_mailbox: bool,
    /// What has been read of the next message. `None` at the end.
    next: Option<RawMessage>,
    /// Why the source ended early.
    pub(super) error: Option<ContainerError>,
}

impl<R: Read> Messages<R> {
    pub(super) fn new(source: R, is_mailbox: bool) -> Self {
        let next = Some(RawMessage::default());
        Self { source: BufReader::new(source), is_mailbox, next, error: None }
    }

    pub(super) fn next(&mut self) -> Result<Option<RawMessage>, ContainerError> {
        let Some(mut message) = self.next.take() else { return Ok(None) };
        let bytes = &mut message.bytes;
        // Where the previous line starts.
        let mut previous = 0;
        while self.error.is_none() {
            let (start, room) = (bytes.len(), (SIZE_LIMIT + 1).saturating_sub(bytes.len()));
            let mut source = self.source.by_ref().take(room as u64);
            let read = match self.is_mailbox {
                true => source.read_until(b'\n', bytes),
                false => source.read_to_end(bytes),
            };
            self.error = read.err().map(ContainerError::from);
            if bytes.len() > SIZE_LIMIT {
                let limit = SIZE_LIMIT >> 20;
                let cause = format!("a MIME message is over the limit of {limit} MiB");
                return Err(ContainerError::too_large(cause));
            }
            if bytes.len() == start {
                break;
            }
            // Not every writer quotes a `From` in the text, so a field must follow.
            let line = &bytes[previous..start];
            if previous > 0 && is_mailbox_line(line) && field_name(&bytes[start..]).is_some() {
                let offset = message.offset + previous as u64;
                let bytes = bytes.split_off(previous);
                self.next = Some(RawMessage { bytes, offset, ..RawMessage::default() });
                break;
            }
            previous = start;
        }
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
        (message.before, message.after) = match self.is_mailbox {
            true => (
                lines.next().map_or(0, <[u8]>::len),
                lines.next_back().filter(|line| is_empty(line)).map_or(0, <[u8]>::len),
            ),
            false => (if bytes.starts_with(BOM) { BOM.len() } else { 0 }, 0),
        };
        Ok(Some(message))
    }
}
