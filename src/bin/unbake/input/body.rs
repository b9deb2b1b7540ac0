//! The body behind the response heads: is there one, and did all of it arrive?

use std::cell::Cell;
use std::io::{self, Read};
use std::rc::Rc;

use super::head::{self, HeadError, Reply};
use super::lookahead::Lookahead;
use super::signature::{self, COMPRESSION_SAMPLE, Format};
use crate::messages::excerpt;
use crate::outcome::{Failure, Status};

/// A reply with a status of 2xx, whose body is being read.
pub struct Response {
    pub reply: Reply,
    expected: Option<u64>,
    received: Rc<Cell<u64>>,
}

impl Response {
    /// Reads the heads, and returns the body beside what they say.
    pub fn open(mut source: Box<dyn Read>) -> Result<(Self, Lookahead), Failure> {
        let (reply, start) = head::read_heads(&mut source).map_err(|error| match error {
            HeadError::Io(error) => error.into(),
            HeadError::NoReply | HeadError::CutShort => {
                Failure::new(Status::NoPage, error.to_string())
            }
            _ => Failure::error(error.to_string()),
        })?;
        if !reply.is_success() {
            let status = format!("HTTP status {} {}", reply.status, excerpt(&reply.reason));
            return Err(Failure::new(Status::NoPage, status.trim_end()));
        }
        let received = Rc::new(Cell::new(start.len() as u64));
        let counted = Counted { source, count: Rc::clone(&received) };
        let mut body = Lookahead::new(start, Box::new(counted));
        let expected = match was_unpacked(&reply, &mut body)? {
            true => None,
            false => reply.content_length,
        };
        Ok((Self { reply, expected, received }, body))
    }

    /// To be asked once the body has ended.
    pub fn check_length(&self) -> Result<(), Failure> {
        let received = self.received.get();
        match self.expected {
            Some(expected) if received < expected => Err(Failure::new(
                Status::NoPage,
                format!("the body is cut short: {received} of {expected} bytes"),
            )),
            _ => Ok(()),
        }
    }
}

/// `curl --compressed` unpacks the body but prints the fields that described it packed.
fn was_unpacked(reply: &Reply, body: &mut Lookahead) -> Result<bool, Failure> {
    // Servers also put charsets and other nonsense in this field.
    let is_compression = |coding: &&str| {
        let known = ["gzip", "x-gzip", "deflate", "br", "zstd"];
        coding.split(',').any(|name| known.contains(&name.trim()))
    };
    let Some(coding) = reply.content_encoding.as_deref().filter(is_compression) else {
        return Ok(false);
    };
    if body.format() != Format::Text || body.peek(1).is_empty() {
        return Ok(false);
    }
    if !coding.ends_with("gzip") && signature::looks_compressed(body.peek(COMPRESSION_SAMPLE)) {
        return Err(Failure::error(format!(
            "the body is still compressed with {}; fetch it with curl --compressed",
            excerpt(coding)
        )));
    }
    Ok(true)
}

struct Counted {
    source: Box<dyn Read>,
    count: Rc<Cell<u64>>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.count.set(self.count.get() + count as u64);
        Ok(count)
    }
}
