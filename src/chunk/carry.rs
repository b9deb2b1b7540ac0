//! The one place that deals with chunk edges.

use std::convert::Infallible;

/// A stretch of a stream.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chunk<'a> {
    pub(crate) bytes: &'a [u8],
    /// Where `bytes` starts in the stream.
    pub(crate) offset: u64,
    /// Whether the stream ends with `bytes`.
    pub(crate) last: bool,
}

impl Chunk<'_> {
    /// Where `bytes[index]` is in the stream.
    #[inline]
    pub(crate) fn offset_of(&self, index: usize) -> u64 {
        self.offset + index as u64
    }

    /// The chunk without its first `count` bytes.
    #[inline]
    pub(crate) fn skip(self, count: usize) -> Self {
        Self { bytes: &self.bytes[count..], offset: self.offset_of(count), last: self.last }
    }

    /// The first `count` bytes of the chunk, or all of it.
    #[inline]
    pub(crate) fn take(self, count: usize) -> Self {
        let count = count.min(self.bytes.len());
        Self {
            bytes: &self.bytes[..count],
            offset: self.offset,
            last: self.last && count == self.bytes.len(),
        }
    }
}

/// Lets a step look ahead without minding where chunks end.
///
/// A step returns how many bytes it consumed. It leaves a short tail when it must see more, and is
/// shown that tail again with the bytes that follow. Only the seam is copied.
#[derive(Clone, Debug, Default)]
pub(crate) struct Carry {
    tail: Vec<u8>,
    consumed: u64,
}

impl Carry {
    /// A carry for a stream of which `offset` bytes have gone by.
    pub(crate) fn at(offset: u64) -> Self {
        Self { tail: Vec::new(), consumed: offset }
    }

    /// Where the first byte that no step has consumed is in the stream.
    pub(crate) fn consumed(&self) -> u64 {
        self.consumed
    }

    /// How many bytes have been fed.
    pub(crate) fn fed(&self) -> u64 {
        self.consumed + self.tail.len() as u64
    }

    pub(crate) fn feed(
        &mut self,
        input: &[u8],
        last: bool,
        mut step: impl FnMut(Chunk<'_>) -> usize,
    ) {
        let Ok(()) = self.try_feed::<Infallible>(input, last, |chunk| Ok(step(chunk)));
    }

    pub(crate) fn try_feed<E>(
        &mut self,
        input: &[u8],
        last: bool,
        mut step: impl FnMut(Chunk<'_>) -> Result<usize, E>,
    ) -> Result<(), E> {
        let mut joined = 0;
        while !self.tail.is_empty() {
            // Doubling keeps the seam short and the number of rounds low.
            let end = input.len().min(joined + self.tail.len().max(4));
            self.tail.extend_from_slice(&input[joined..end]);
            joined = end;
            let all = joined == input.len();
            let count =
                step(Chunk { bytes: &self.tail, offset: self.consumed, last: last && all })?;
            self.consumed += count as u64;
            self.tail.drain(..count);
            if all {
                return Ok(());
            }
            if let Some(start) = joined.checked_sub(self.tail.len()) {
                joined = start;
                self.tail.clear();
            }
        }
        let bytes = &input[joined..];
        let count = step(Chunk { bytes, offset: self.consumed, last })?;
        self.consumed += count as u64;
        self.tail.extend_from_slice(&bytes[count..]);
        Ok(())
    }
}
