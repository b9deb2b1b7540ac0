//! Looks at the start of a stream and then hands it on whole.

use std::io::{self, Cursor, Read};

use super::signature::{self, Format};

/// Twice the window of deflate, so that a look into gzip leaves nothing behind in the decoder.
const CHUNK: usize = 64 * 1024;

pub struct Lookahead {
    start: Vec<u8>,
    /// `None` once it has ended: a terminal would wait for a second Ctrl-D.
    rest: Option<Box<dyn Read>>,
    /// An error that ended the stream, kept until the bytes before it have been read.
    error: Option<io::Error>,
}

impl Lookahead {
    /// `start` has been read from `rest` already.
    pub fn new(start: Vec<u8>, rest: Box<dyn Read>) -> Self {
        Self { start, rest: Some(rest), error: None }
    }

    /// At least `count` bytes, unless the stream is shorter.
    pub fn peek(&mut self, count: usize) -> &[u8] {
        while self.start.len() < count {
            let Some(rest) = &mut self.rest else { break };
            let held = self.start.len();
            self.start.resize(held + CHUNK, 0);
            let read = rest.read(&mut self.start[held..]);
            self.start.truncate(held + read.as_ref().map_or(0, |&added| added));
            match read {
                Ok(1..) => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                ended => (self.rest, self.error) = (None, ended.err()),
            }
        }
        &self.start
    }

    /// Waits for another byte only while the bytes so far are the start of a signature.
    pub fn format(&mut self) -> Format {
        loop {
            match signature::identify(&self.start) {
                Some(format) => return format,
                None if self.rest.is_none() => return Format::Text,
                None => self.peek(self.start.len() + 1),
            };
        }
    }

    /// The stream from its first byte. Past what was looked at, reads go straight to the source.
    pub fn rewind(self) -> Box<dyn Read> {
        let rest = self.rest.unwrap_or_else(|| Box::new(Ending(self.error)));
        Box::new(Cursor::new(self.start).chain(rest))
    }
}

struct Ending(Option<io::Error>);

impl Read for Ending {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}
