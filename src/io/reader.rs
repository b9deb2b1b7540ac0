//! The state machine behind `Read`.

use std::fmt;
use std::io::{self, BufRead, Read};
use std::ops::Range;

use super::read_buffer::ReadBuffer;
use crate::transcode::Machine;
use crate::{Options, Report};

/// Reads bytes in any encoding, and yields UTF-8.
///
/// It holds the bytes that are in dispute, finds the encoding, rewinds and decodes, so the source
/// need not seek. It has its own buffer, and [`fill_buf`](BufRead::fill_buf) gives whole
/// characters. [Declarations](Options::declaration) are made to say UTF-8.
///
/// # Errors
///
/// The source's errors pass through, but for `Interrupted`, which is retried. No byte is lost to
/// an error, so reading can go on after `WouldBlock`. Under
/// [`ErrorMode::Strict`](crate::ErrorMode::Strict), undecodable bytes are an
/// [`Error`](crate::Error) inside [`io::ErrorKind::InvalidData`], after the text before them.
///
/// ```
/// use std::io::Read;
///
/// let mut reader = unbake::EncodingReader::new(&b"<h1>\xBE\xC8\xB3\xE7\xC7\xCF\xBC\xBC\xBF\xE4</h1>"[..]);
/// let mut text = String::new();
/// reader.read_to_string(&mut text)?;
/// assert_eq!(text, "<h1>안녕하세요</h1>");
/// assert_eq!(reader.report().detection().encoding().name(), "EUC-KR");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct EncodingReader<R> {
    source: R,
    machine: Machine,
    input: ReadBuffer,
    /// The unread output: this range of the machine's text, and then that of `input`.
    written: Range<usize>,
    verbatim: Range<usize>,
}

impl Options {
    /// An [`EncodingReader`] on `source`.
    pub fn reader<R: Read>(&self, source: R) -> EncodingReader<R> {
        EncodingReader {
            source,
            machine: Machine::new(self),
            input: ReadBuffer::default(),
            written: 0..0,
            verbatim: 0..0,
        }
    }
}

impl<R: Read> EncodingReader<R> {
    /// A reader with the default [`Options`].
    pub fn new(source: R) -> Self {
        Options::new().reader(source)
    }
}

impl<R> EncodingReader<R> {
    /// The report on what has been read from the source so far.
    #[must_use]
    pub fn report(&self) -> Report {
        self.machine.report()
    }

    /// The source.
    pub fn get_ref(&self) -> &R {
        &self.source
    }

    /// The source. Bytes read from it directly are missing from the output.
    pub fn get_mut(&mut self) -> &mut R {
        &mut self.source
    }

    /// Gives the source back. Bytes that were read from it and not yet yielded are dropped.
    pub fn into_inner(self) -> R {
        self.source
    }

    #[cfg(feature = "html")]
    pub(crate) fn machine(&self) -> &Machine {
        &self.machine
    }
}

impl<R: Read> BufRead for EncodingReader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.written.is_empty()
            && self.verbatim.is_empty()
            && self.machine.end().transpose()?.is_none()
        {
            let input = self.input.refill(&mut self.source)?;
            self.verbatim = self.machine.feed(input, input.is_empty());
            self.written = 0..self.machine.text().len();
        }
        Ok(if self.written.is_empty() {
            &self.input.bytes()[self.verbatim.clone()]
        } else {
            &self.machine.text()[self.written.clone()]
        })
    }

    fn consume(&mut self, amount: usize) {
        let unread = if self.written.is_empty() { &mut self.verbatim } else { &mut self.written };
        unread.start += amount.min(unread.len());
    }
}

impl<R: Read> Read for EncodingReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // An empty buffer must not make the source wait.
        if buffer.is_empty() {
            return Ok(0);
        }
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl<R: fmt::Debug> fmt::Debug for EncodingReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EncodingReader").field("source", &self.source).finish_non_exhaustive()
    }
}
