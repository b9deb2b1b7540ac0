//! Sources that give their bytes as a network does.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};

/// A source that gives at most one step a read.
#[derive(Debug, Default)]
pub struct Scripted<'a> {
    steps: VecDeque<Result<&'a [u8], ErrorKind>>,
    ended: bool,
}

impl<'a> Scripted<'a> {
    pub fn new(steps: impl IntoIterator<Item = Result<&'a [u8], ErrorKind>>) -> Self {
        let steps = steps.into_iter().filter(|step| !matches!(step, Ok([]))).collect();
        Self { steps, ended: false }
    }

    pub fn of(chunks: impl IntoIterator<Item = &'a [u8]>) -> Self {
        Self::new(chunks.into_iter().map(Ok))
    }

    /// Fails with `kind` before each chunk, and before the end.
    pub fn failing(chunks: impl IntoIterator<Item = &'a [u8]>, kind: ErrorKind) -> Self {
        Self::new(chunks.into_iter().flat_map(|chunk| [Err(kind), Ok(chunk)]).chain([Err(kind)]))
    }
}

impl Read for Scripted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(!self.ended, "read again after the end, where a terminal would wait");
        let Some(step) = self.steps.pop_front() else {
            self.ended = true;
            return Ok(0);
        };
        let mut chunk = step?;
        let count = chunk.read(buffer)?;
        if !chunk.is_empty() {
            self.steps.push_front(Ok(chunk));
        }
        Ok(count)
    }
}
