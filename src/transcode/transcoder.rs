//! The state machine's face for chunks in memory.

use std::collections::VecDeque;
use std::fmt;

use bytes::Bytes;

use super::Machine;
use crate::chunk::as_text;
use crate::{Error, Options, Report};

/// A large push is taken in parts of this size, which bounds the memory for its output.
const PART: usize = 256 << 10;

/// Turns chunks of bytes into UTF-8, with no I/O of its own.
///
/// Give it slices with [`feed`](Self::feed), or `Bytes` with [`push`](Self::push) and
/// [`pull`](Self::pull), which pass valid UTF-8 on without a copy unless it had to be held or edited.
///
/// ```
/// use bytes::Bytes;
///
/// let mut transcoder = unbake::Options::new().transcoder();
/// transcoder.push(Bytes::from_static(b"<title>\x93\xFA\x96"));
/// transcoder.push(Bytes::from_static(b"\x7B\x8C\xEA</title>"));
/// transcoder.finish();
///
/// let mut text = Vec::new();
/// while let Some(chunk) = transcoder.pull()? {
///     text.extend_from_slice(&chunk);
/// }
/// assert_eq!(text, "<title>日本語</title>".as_bytes());
/// # Ok::<(), unbake::Error>(())
/// ```
pub struct Transcoder {
    machine: Machine,
    input: VecDeque<Bytes>,
    /// Output that comes after what was last pulled.
    verbatim: Bytes,
    finished: bool,
    pushed_after_finish: bool,
}

impl Options {
    /// A [`Transcoder`] for one input.
    #[must_use]
    pub fn transcoder(&self) -> Transcoder {
        Transcoder::new(Machine::new(self))
    }

    /// A [`Transcoder`] whose output is the input's [visible text](crate::text()).
    #[must_use]
    pub fn text_transcoder(&self) -> Transcoder {
        Transcoder::new(Machine::for_visible_text(self))
    }
}

impl Transcoder {
    pub(super) fn new(machine: Machine) -> Self {
        Self {
            machine,
            input: VecDeque::new(),
            verbatim: Bytes::new(),
            finished: false,
            pushed_after_finish: false,
        }
    }

    /// Takes the next bytes of the input, and adds all the text that they release to `text`.
    /// `last` says that the input ends with them.
    ///
    /// # Errors
    ///
    /// As for [`pull`](Self::pull). The text before the error has been added.
    ///
    /// ```
    /// let mut transcoder = unbake::Options::new().transcoder();
    /// let mut text = String::new();
    /// transcoder.feed(b"<title>\x93\xFA\x96", false, &mut text)?;
    /// transcoder.feed(b"\x7B\x8C\xEA</title>", true, &mut text)?;
    /// assert_eq!(text, "<title>日本語</title>");
    /// # Ok::<(), unbake::Error>(())
    /// ```
    pub fn feed(&mut self, input: &[u8], last: bool, text: &mut String) -> Result<(), Error> {
        self.pushed_after_finish |= self.finished && !input.is_empty();
        self.pull_all(text)?;
        for part in input.chunks(PART) {
            let verbatim = self.machine.feed(part, false);
            text.extend([self.machine.text(), &part[verbatim]].map(as_text));
            self.machine.end().transpose()?;
        }
        self.finished |= last;
        self.pull_all(text)
    }

    fn pull_all(&mut self, text: &mut String) -> Result<(), Error> {
        while let Some(chunk) = self.pull()? {
            text.push_str(as_text(&chunk));
        }
        Ok(())
    }

    /// Adds the next bytes of the input. They wait until [`pull`](Self::pull) gets to them, so pull
    /// after each push to keep memory bounded.
    pub fn push(&mut self, bytes: Bytes) {
        if self.finished {
            self.pushed_after_finish |= !bytes.is_empty();
        } else {
            self.input.push_back(bytes);
        }
    }

    /// Says that the input has ended. Then [`pull`](Self::pull) gives the rest of the output.
    pub fn finish(&mut self) {
        self.finished = true;
    }

    /// The next output: whole characters of UTF-8, and never none of them.
    ///
    /// `None` means that more input is needed or, after [`finish`](Self::finish), that the output
    /// is complete.
    ///
    /// # Errors
    ///
    /// Under [`ErrorMode::Strict`](crate::ErrorMode::Strict), once the text before undecodable
    /// bytes has been pulled; likewise where [recoding would break](Options::recode_anyway) the file;
    /// and at the end of the output, if bytes were pushed after `finish`.
    /// Later calls give the same error.
    pub fn pull(&mut self) -> Result<Option<Bytes>, Error> {
        loop {
            if !self.verbatim.is_empty() {
                return Ok(Some(std::mem::take(&mut self.verbatim)));
            }
            if self.machine.end().transpose()?.is_some() {
                return if self.pushed_after_finish {
                    Err(Error::pushed_after_finish(self.machine.fed()))
                } else {
                    Ok(None)
                };
            }
            let part = match self.input.front_mut() {
                Some(front) if front.len() > PART => front.split_to(PART),
                Some(_) => self.input.pop_front().unwrap_or_default(),
                None if self.finished => Bytes::new(),
                None => return Ok(None),
            };
            self.verbatim =
                part.slice(self.machine.feed(&part, self.finished && self.input.is_empty()));
            if !self.machine.text().is_empty() {
                return Ok(Some(Bytes::copy_from_slice(self.machine.text())));
            }
        }
    }

    /// The report on the input that [`pull`](Self::pull) has got to.
    #[must_use]
    pub fn report(&self) -> Report {
        self.machine.report()
    }
}

impl fmt::Debug for Transcoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Transcoder").field("finished", &self.finished).finish_non_exhaustive()
    }
}
