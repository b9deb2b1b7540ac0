//! One known encoding to UTF-8.
//!
//! `encoding_rs` is the source of truth. The tables here only remember its answers.

mod general;
mod single_byte;
mod two_byte;
mod utf32;
pub(crate) mod utf8;

use std::ops::Range;

use crate::chunk::{Buffer, Carry, Chunk, ascii_len, distance};
use crate::{Encoding, Error};
pub(crate) use single_byte::SingleByte;
use two_byte::TwoByte;

/// Input is decoded in blocks of this size, so that the room asked for stays near what is used.
const BLOCK: usize = 16 << 10;

/// Bytes that the encoding cannot decode.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Malformed<'a> {
    pub(crate) offset: u64,
    /// The bytes; fewer if a stateful encoding met some in an earlier chunk.
    pub(crate) bytes: &'a [u8],
}

/// Deals with malformed bytes: writes what stands for them, or refuses them.
pub(crate) type OnMalformed<'a> = dyn FnMut(Malformed<'_>, &mut Buffer) -> Result<(), Error> + 'a;

/// A streaming decoder. It writes only whole characters, and leaves BOMs alone.
pub(crate) struct Decoder {
    encoding: Encoding,
    method: Method,
    carry: Carry,
}

enum Method {
    Utf8,
    SingleByte(&'static SingleByte),
    TwoByte(TwoByte),
    Stateful(encoding_rs::Decoder),
    Utf32,
}

impl Decoder {
    /// A decoder for a stream of which `offset` bytes have gone by.
    pub(crate) fn new(encoding: Encoding, offset: u64) -> Self {
        let method = match encoding.as_standard() {
            None => Method::Utf32,
            Some(_) if encoding == Encoding::UTF_8 => Method::Utf8,
            Some(standard) => (SingleByte::of(encoding).map(Method::SingleByte))
                .or_else(|| TwoByte::of(standard).map(Method::TwoByte))
                .unwrap_or_else(|| Method::Stateful(standard.new_decoder_without_bom_handling())),
        };
        Self { encoding, method, carry: Carry::at(offset) }
    }

    /// Goes on in `encoding`, which must decode everything so far as the present one did.
    pub(crate) fn switch_to(&mut self, encoding: Encoding) {
        if !encoding.decodes_like(self.encoding) {
            *self = Self::new(encoding, self.carry.fed());
        }
        self.encoding = encoding;
    }

    /// Decodes `input`. The text is what was added to `out`, then the returned range of `input`,
    /// which needed no change and was not copied.
    pub(crate) fn decode(
        &mut self,
        input: &[u8],
        last: bool,
        out: &mut Buffer,
        on_malformed: &mut OnMalformed<'_>,
    ) -> Result<Range<usize>, Error> {
        let input_offset = self.carry.fed();
        let mut verbatim = 0..0;
        self.carry.try_feed(input, last, |chunk| {
            let unchanged = self.method.step(self.encoding, chunk, out, on_malformed)?;
            if chunk.offset < input_offset {
                out.push(&chunk.bytes[unchanged.clone()]);
            } else {
                let start = distance(input_offset, chunk.offset, input.len());
                verbatim = start + unchanged.start..start + unchanged.end;
            }
            Ok(unchanged.end)
        })?;
        Ok(verbatim)
    }

    /// Decodes `input`, and adds all of its text to `out`.
    pub(crate) fn decode_into(
        &mut self,
        input: &[u8],
        last: bool,
        out: &mut Buffer,
        on_malformed: &mut OnMalformed<'_>,
    ) -> Result<(), Error> {
        let verbatim = self.decode(input, last, out, on_malformed)?;
        out.push(&input[verbatim]);
        Ok(())
    }
}

impl Method {
    /// Consumes up to the end of the returned range, and writes the text before its start.
    fn step(
        &mut self,
        encoding: Encoding,
        chunk: Chunk<'_>,
        out: &mut Buffer,
        on_malformed: &mut OnMalformed<'_>,
    ) -> Result<Range<usize>, Error> {
        let consumed = match self {
            Self::Utf8 => return utf8::decode(chunk, out, on_malformed),
            Self::SingleByte(_) | Self::TwoByte(_)
                if ascii_len(chunk.bytes) == chunk.bytes.len() =>
            {
                return Ok(0..chunk.bytes.len());
            }
            Self::SingleByte(table) => table.decode(chunk, out, on_malformed)?,
            Self::TwoByte(decoder) => decoder.decode(chunk, out, on_malformed)?,
            Self::Stateful(decoder) => general::decode(decoder, chunk, out, on_malformed)?,
            Self::Utf32 => utf32::decode(encoding, chunk, out, on_malformed)?,
        };
        Ok(consumed..consumed)
    }
}

/// A character's UTF-8 in the low three bytes, and their count in the top one.
///
/// Storing all four bytes and advancing by the count writes any character without a branch.
fn pack(char: char) -> Option<u32> {
    let mut bytes = [0; 4];
    let count = char.encode_utf8(&mut bytes).len();
    bytes[3] = count as u8;
    (count < 4).then_some(u32::from_le_bytes(bytes))
}
