//! An output buffer that safe code can write ahead in.

use std::ops::Deref;

/// Like `Vec<u8>`, but its spare room stays initialised, so reuse costs no zeroing.
#[derive(Debug, Default)]
pub(crate) struct Buffer {
    bytes: Vec<u8>,
    len: usize,
}

impl Buffer {
    /// `size` bytes to write in. Follow with [`advance`](Self::advance).
    #[inline]
    pub(crate) fn room(&mut self, size: usize) -> &mut [u8] {
        let end = self.len + size;
        if self.bytes.len() < end {
            self.grow(end);
        }
        &mut self.bytes[self.len..end]
    }

    /// It goes a little further, so that a run of short writes seldom comes here.
    #[cold]
    fn grow(&mut self, end: usize) {
        self.bytes.resize(end + 256, 0);
    }

    /// Makes sure that `size` more bytes need no move to a larger allocation.
    pub(crate) fn reserve(&mut self, size: usize) {
        self.bytes.reserve((self.len + size).saturating_sub(self.bytes.len()));
    }

    /// Keeps the first `count` bytes of the last room.
    #[inline]
    pub(crate) fn advance(&mut self, count: usize) {
        self.len += count;
    }

    #[inline]
    pub(crate) fn push(&mut self, bytes: &[u8]) {
        let end = self.len + bytes.len();
        if let Some(room) = self.bytes.get_mut(self.len..end) {
            room.copy_from_slice(bytes);
        } else {
            self.bytes.truncate(self.len);
            self.bytes.extend_from_slice(bytes);
        }
        self.len = end;
    }

    #[inline(always)]
    pub(crate) fn push_char(&mut self, char: char) {
        let count = char.encode_utf8(self.room(4)).len();
        self.advance(count);
    }

    /// Drops `count` bytes at `start`.
    pub(crate) fn remove(&mut self, start: usize, count: usize) {
        self.bytes.copy_within(start + count..self.len, start);
        self.len -= count;
    }

    /// Replaces the bytes with what `stage` writes for them. `spare` is scratch space.
    pub(crate) fn pass_through<T>(
        &mut self,
        spare: &mut Self,
        stage: impl FnOnce(&[u8], &mut Self) -> T,
    ) -> T {
        spare.clear();
        let result = stage(self, spare);
        std::mem::swap(self, spare);
        result
    }

    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}
