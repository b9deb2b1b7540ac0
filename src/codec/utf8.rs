//! UTF-8, which only needs checking.

use std::ops::Range;

use super::{Malformed, OnMalformed};
use crate::Error;
use crate::chunk::{Buffer, Chunk};

/// Writes the text up to the last error, and returns the valid range after it.
pub(super) fn decode(
    chunk: Chunk<'_>,
    out: &mut Buffer,
    on_malformed: &mut OnMalformed<'_>,
) -> Result<Range<usize>, Error> {
    let mut start = 0;
    loop {
        let (valid, malformed) = next_error(chunk.skip(start));
        let end = start + valid;
        let Some(length) = malformed else { return Ok(start..end) };
        out.push(&chunk.bytes[start..end]);
        on_malformed(
            Malformed { offset: chunk.offset_of(end), bytes: &chunk.bytes[end..end + length] },
            out,
        )?;
        start = end + length;
    }
}

/// How many bytes are whole characters, and how many malformed bytes follow them, if any do.
pub(crate) fn next_error(chunk: Chunk<'_>) -> (usize, Option<usize>) {
    let valid = encoding_rs::Encoding::utf8_valid_up_to(chunk.bytes);
    let rest = chunk.skip(valid).take(4);
    let error = str::from_utf8(rest.bytes).err();
    (valid, error.and_then(|error| error.error_len().or(rest.last.then_some(rest.bytes.len()))))
}
