//! A stream in one known encoding to UTF-8.

use std::ops::Range;

use super::step::{Malformed, Meaning, OnMalformed};
use super::{Encoding, Stepper, standard, utf8};
use crate::Error;
use crate::chunk::{Buffer, Carry, Chunk, ascii_len, distance};

/// A streaming decoder. It writes only whole characters, and leaves BOMs alone.
pub(crate) struct Decoder {
    encoding: Encoding,
    method: Method,
    carry: Carry,
    as_browser: bool,
}

enum Method {
    Own(Stepper),
    Standard(encoding_rs::Decoder),
}

impl Decoder {
    /// A decoder for a stream of which `offset` bytes have gone by.
    pub(crate) fn new(encoding: Encoding, offset: u64) -> Self {
        Self {
            encoding,
            method: Method::of(encoding, false),
            carry: Carry::at(offset),
            as_browser: false,
        }
    }

    /// Like [`new`](Self::new), but it reads ISO-2022-JP exactly as the Encoding Standard says: two
    /// escapes in a row are an error, and so is JIS X 0212.
    pub(crate) fn as_browser(encoding: Encoding, offset: u64) -> Self {
        Self {
            encoding,
            method: Method::of(encoding, true),
            carry: Carry::at(offset),
            as_browser: true,
        }
    }

    /// Goes on in `encoding`, which must decode everything so far as the present one did.
    pub(crate) fn switch_to(&mut self, encoding: Encoding) {
        if !encoding.decodes_like(self.encoding) {
            self.method = Method::of(encoding, self.as_browser);
            self.carry = Carry::at(self.carry.fed());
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
            let unchanged = self.method.decode(self.encoding, chunk, out, on_malformed)?;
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
    fn of(encoding: Encoding, as_browser: bool) -> Self {
        let is_for_encoding_rs = match encoding {
            Encoding::UTF_16LE | Encoding::UTF_16BE | Encoding::REPLACEMENT => true,
            Encoding::ISO_2022_JP => as_browser,
            _ => false,
        };
        match encoding.as_standard().filter(|_| is_for_encoding_rs) {
            Some(standard) => Self::Standard(standard.new_decoder_without_bom_handling()),
            None => Self::Own(Stepper::new(encoding)),
        }
    }

    /// Consumes up to the end of the returned range, and writes the text before its start.
    fn decode(
        &mut self,
        encoding: Encoding,
        chunk: Chunk<'_>,
        out: &mut Buffer,
        on_malformed: &mut OnMalformed<'_>,
    ) -> Result<Range<usize>, Error> {
        let stepper = match self {
            Self::Own(Stepper::Utf8) => return utf8::decode(chunk, out, on_malformed),
            Self::Own(stepper) => stepper,
            Self::Standard(decoder) => {
                return standard::decode(decoder, chunk, out, on_malformed).map(|end| end..end);
            }
        };
        let keeps_ascii = encoding.altered_ascii() == 0;
        if keeps_ascii && ascii_len(chunk.bytes) == chunk.bytes.len() {
            return Ok(0..chunk.bytes.len());
        }
        let mut read = 0;
        loop {
            if keeps_ascii {
                read += decode_in_bulk(stepper, chunk.skip(read).take(BLOCK).bytes, out);
            }
            let detour = chunk.skip(read).take(if keeps_ascii { DETOUR } else { usize::MAX });
            match decode_by_steps(stepper, detour, out, on_malformed)? {
                0 => return Ok(read..read),
                taken => read += taken,
            }
        }
    }
}

/// Input is decoded in blocks of this size, so that the room asked for stays near what is used.
const BLOCK: usize = 16 << 10;
/// Where bulk decoding stops, this many bytes are decoded by steps.
const DETOUR: usize = 64;

/// Decodes ordinary characters for as long as that is quick. Returns the bytes read.
fn decode_in_bulk(stepper: &Stepper, input: &[u8], out: &mut Buffer) -> usize {
    let room = out.room(input.len() * 3 + 64);
    let (read, written) = match stepper {
        Stepper::SingleByte(table) => table.decode_stretches(input, room),
        Stepper::MultiByte(kind) => kind.decode_pairs(input, room),
        _ => (0, 0),
    };
    out.advance(written);
    read
}

/// Decodes all of the chunk but an unfinished sequence. Returns the bytes read.
fn decode_by_steps(
    stepper: &mut Stepper,
    chunk: Chunk<'_>,
    out: &mut Buffer,
    on_malformed: &mut OnMalformed<'_>,
) -> Result<usize, Error> {
    let mut read = 0;
    while let Some(step) = stepper.next(&chunk.bytes[read..], chunk.last) {
        match step.meaning {
            Meaning::Char(char) => out.push_char(char),
            Meaning::TwoChars(first, second) => {
                out.push_char(first);
                out.push_char(second);
            }
            Meaning::Shift => {}
            Meaning::Malformed => {
                let bytes = &chunk.bytes[read..read + step.length];
                on_malformed(Malformed { offset: chunk.offset_of(read), bytes }, out)?;
            }
        }
        read += step.length;
    }
    Ok(read)
}
