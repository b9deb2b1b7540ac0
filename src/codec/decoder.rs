//! A stream in one known encoding to UTF-8.

use std::ops::Range;

use super::loops::{Previous, decode_by_runs, decode_in_bulk};
use super::row::MultiByte;
use super::step::{OnMalformed, Refused};
use super::{Encoding, SingleByte, Stepper, standard, utf8};
use crate::chunk::{Buffer, Carry, Chunk, ascii_len, distance};
use crate::kernels::{ByteSearch, decode_pairs};

/// A streaming decoder. It writes only whole characters, and leaves BOMs alone.
pub(crate) struct Decoder {
    encoding: Encoding,
    method: Method,
    carry: Carry,
}

enum Method {
    Utf8,
    SingleByte(&'static SingleByte),
    MultiByte(MultiByte),
    /// The encoding has escapes, or alters ASCII otherwise. The search finds where that may happen.
    Runs(Stepper, ByteSearch, Previous),
    Standard(encoding_rs::Decoder),
}

impl Decoder {
    /// A decoder for a stream of which `offset` bytes have gone by.
    pub(crate) fn new(encoding: Encoding, offset: u64) -> Self {
        Self { encoding, method: Method::of(encoding, false), carry: Carry::at(offset) }
    }

    /// Like [`new`](Self::new), but it reads ISO-2022-JP exactly as the Encoding Standard says: two
    /// escapes in a row are an error, and so is JIS X 0212.
    pub(crate) fn as_browser(encoding: Encoding, offset: u64) -> Self {
        Self { encoding, method: Method::of(encoding, true), carry: Carry::at(offset) }
    }

    /// Tells a new decoder the last byte of the text before it, which a mark of VNI may stand on.
    pub(crate) fn after(mut self, byte: u8) -> Self {
        if let Method::Runs(Stepper::Vni(may_follow_vowel), ..) = &mut self.method {
            *may_follow_vowel = self.encoding.lets_marks_follow(byte);
        }
        self
    }

    pub(crate) fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Whether bytes in `encoding` that start at `offset` go on from those that it has had.
    pub(crate) fn can_take(&self, encoding: Encoding, offset: u64) -> bool {
        encoding.decodes_like(self.encoding) && offset == self.carry.fed()
    }

    /// Passes over `count` bytes that need no decoding, unless it is within a character.
    pub(crate) fn pass_over(&mut self, count: usize) -> bool {
        let is_between = self.carry.consumed() == self.carry.fed();
        if is_between {
            self.carry = Carry::at(self.carry.fed() + count as u64);
        }
        is_between
    }

    /// Decodes `input`. The text is what was added to `out`, then the returned range of `input`,
    /// which needed no change and was not copied.
    pub(crate) fn decode(
        &mut self,
        input: &[u8],
        last: bool,
        out: &mut Buffer,
        on_malformed: &mut OnMalformed<'_>,
    ) -> Result<Range<usize>, Refused> {
        let input_offset = self.carry.fed();
        let mut verbatim = 0..0;
        self.carry.try_feed(input, last, |chunk| {
            let unchanged = self.method.decode(chunk, out, on_malformed)?;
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
}

impl Method {
    fn of(encoding: Encoding, as_browser: bool) -> Self {
        let is_for_encoding_rs = match encoding {
            Encoding::UTF_16LE | Encoding::UTF_16BE | Encoding::REPLACEMENT => true,
            Encoding::ISO_2022_JP => as_browser,
            _ => false,
        };
        if let Some(standard) = encoding.as_standard().filter(|_| is_for_encoding_rs) {
            return Self::Standard(standard.new_decoder_without_bom_handling());
        }
        match (Stepper::new(encoding), encoding.altered_ascii() | encoding.ascii_that_takes_marks())
        {
            (Stepper::Utf8, _) => Self::Utf8,
            (Stepper::SingleByte(table), 0) => Self::SingleByte(table),
            (Stepper::MultiByte(kind), 0) => Self::MultiByte(kind),
            (stepper, altered) => {
                Self::Runs(stepper, ByteSearch::new(altered, u128::MAX), Previous::Ascii)
            }
        }
    }

    /// Consumes up to the end of the returned range, and writes the text before its start.
    fn decode(
        &mut self,
        chunk: Chunk<'_>,
        out: &mut Buffer,
        on_malformed: &mut OnMalformed<'_>,
    ) -> Result<Range<usize>, Refused> {
        let read = match self {
            Self::Utf8 => return utf8::decode(chunk, out, on_malformed),
            Self::SingleByte(_) | Self::MultiByte(_)
                if ascii_len(chunk.bytes) == chunk.bytes.len() =>
            {
                return Ok(0..chunk.bytes.len());
            }
            Self::SingleByte(table) => {
                let kernel = |input: &[u8], room: &mut [u8]| table.utf8().decode(input, room);
                decode_in_bulk(kernel, |bytes| table.step(bytes), chunk, out, on_malformed)
            }
            Self::MultiByte(kind) => {
                let kernel =
                    |input: &[u8], room: &mut [u8]| decode_pairs(kind.pairs(), input, room);
                decode_in_bulk(kernel, |bytes| kind.step(bytes), chunk, out, on_malformed)
            }
            Self::Runs(stepper, altered, previous) => {
                decode_by_runs(stepper, altered, previous, chunk, out, on_malformed)
            }
            Self::Standard(decoder) => standard::decode(decoder, chunk, out, on_malformed),
        }?;
        Ok(read..read)
    }
}
