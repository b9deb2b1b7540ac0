//! Decoding by `encoding_rs`, which defines the Encoding Standard's encodings here.

use encoding_rs::{DecoderResult, GB18030};

use super::step::{Fault, Meaning, OnMalformed, Refused, Step};
use crate::chunk::{Buffer, Chunk};

/// Input is decoded in blocks of this size, so that the room asked for stays near what is used.
const BLOCK: usize = 16 << 10;

/// The first sequence in an encoding that keeps no state between them, unless it is unfinished.
pub(super) fn step(encoding: &'static encoding_rs::Encoding, bytes: &[u8]) -> Option<Step> {
    (1..=bytes.len()).find_map(|length| step_within(encoding, &bytes[..length]))
}

/// Like [`step`], and quick on sequences of four bytes, which no table of pairs can remember.
pub(super) fn gb18030_step(bytes: &[u8]) -> Option<Step> {
    let [0x81..=0xFE, b'0'..=b'9', rest @ ..] = bytes else { return step(GB18030, bytes) };
    match rest {
        [] | [0x81..=0xFE] => None,
        [0x81..=0xFE, b'0'..=b'9', ..] => step_within(GB18030, &bytes[..4]),
        _ => Some(Step::malformed(1)),
    }
}

/// The sequence that `bytes` show, given that one byte fewer showed none.
fn step_within(encoding: &'static encoding_rs::Encoding, bytes: &[u8]) -> Option<Step> {
    let (mut decoder, mut units) = (encoding.new_decoder_without_bom_handling(), [0; 4]);
    let (result, _, written) =
        decoder.decode_to_utf16_without_replacement(bytes, &mut units, false);
    if let DecoderResult::Malformed(length, _) = result {
        return Some(Step::malformed(length.into()));
    }
    let mut chars = char::decode_utf16(units[..written].iter().copied()).flatten();
    let first = chars.next()?;
    let meaning = chars.next().map_or(Meaning::Char(first), |it| Meaning::TwoChars(first, it));
    Some(Step { length: bytes.len(), meaning })
}

/// Decodes all of the chunk. An unfinished character stays in `decoder`.
pub(super) fn decode(
    decoder: &mut encoding_rs::Decoder,
    chunk: Chunk<'_>,
    out: &mut Buffer,
    on_malformed: &mut OnMalformed<'_>,
) -> Result<usize, Refused> {
    let mut read = 0;
    while let Some(back) = decode_until_error(decoder, chunk, &mut read, out) {
        on_malformed(Fault::Malformed(chunk.offset_of(read).saturating_sub(back.into())), out)?;
    }
    Ok(read)
}

/// Goes on from `read`. For an error, returns how many bytes back it starts.
fn decode_until_error(
    decoder: &mut encoding_rs::Decoder,
    chunk: Chunk<'_>,
    read: &mut usize,
    out: &mut Buffer,
) -> Option<u8> {
    loop {
        let block = chunk.skip(*read).take(BLOCK);
        let room = out.room(block.bytes.len() * 3 + 16);
        let (result, taken, written) =
            decoder.decode_to_utf8_without_replacement(block.bytes, room, block.last);
        out.advance(written);
        *read += taken;
        match result {
            DecoderResult::Malformed(length, after) => return Some(length + after),
            DecoderResult::InputEmpty if *read == chunk.bytes.len() => return None,
            DecoderResult::InputEmpty | DecoderResult::OutputFull => {}
        }
    }
}
