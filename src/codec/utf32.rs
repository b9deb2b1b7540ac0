//! UTF-32, which the Encoding Standard lacks.

use super::{Malformed, OnMalformed};
use crate::chunk::{Buffer, Chunk};
use crate::{Encoding, Error};

pub(super) fn decode(
    encoding: Encoding,
    chunk: Chunk<'_>,
    out: &mut Buffer,
    on_malformed: &mut OnMalformed<'_>,
) -> Result<usize, Error> {
    let whole = if chunk.last { chunk.bytes.len() } else { chunk.bytes.len() / 4 * 4 };
    for (index, bytes) in chunk.bytes[..whole].chunks(4).enumerate() {
        match char::from_u32(encoding.unit(bytes)).filter(|_| bytes.len() == 4) {
            Some(char) => out.push_char(char),
            None => on_malformed(Malformed { offset: chunk.offset_of(index * 4), bytes }, out)?,
        }
    }
    Ok(whole)
}
