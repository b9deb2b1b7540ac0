//! Decoding by `encoding_rs` itself, with the place of each error.

use encoding_rs::DecoderResult;

use super::{BLOCK, Malformed, OnMalformed};
use crate::Error;
use crate::chunk::{Buffer, Chunk};

/// Decodes all of the chunk. An unfinished character stays in `decoder`.
pub(super) fn decode(
    decoder: &mut encoding_rs::Decoder,
    chunk: Chunk<'_>,
    out: &mut Buffer,
    on_malformed: &mut OnMalformed<'_>,
) -> Result<usize, Error> {
    let mut read = 0;
    while let Some((length, after)) = decode_until_error(decoder, chunk, &mut read, out) {
        let end = read.saturating_sub(after);
        let offset = chunk.offset_of(read).saturating_sub((length + after) as u64);
        on_malformed(
            Malformed { offset, bytes: &chunk.bytes[end.saturating_sub(length)..end] },
            out,
        )?;
    }
    Ok(read)
}

/// Decodes the whole characters of a chunk in an encoding that keeps no state between characters.
pub(super) fn decode_stateless(
    encoding: &'static encoding_rs::Encoding,
    chunk: Chunk<'_>,
    out: &mut Buffer,
    on_malformed: &mut OnMalformed<'_>,
) -> Result<usize, Error> {
    let mut read = 0;
    loop {
        let mut decoder = encoding.new_decoder_without_bom_handling();
        let Some((length, after)) = decode_until_error(&mut decoder, chunk, &mut read, out) else {
            // Ending the decoder makes it say how many bytes it was holding.
            let held = match (!chunk.last)
                .then(|| decoder.decode_to_utf8_without_replacement(&[], &mut [0; 8], true))
            {
                Some((DecoderResult::Malformed(length, after), ..)) => usize::from(length + after),
                _ => 0,
            };
            return Ok(read - held);
        };
        read -= after;
        let start = read - length;
        on_malformed(
            Malformed { offset: chunk.offset_of(start), bytes: &chunk.bytes[start..read] },
            out,
        )?;
    }
}

/// Goes on from `read`. For an error, returns its length and how many bytes were read after it.
fn decode_until_error(
    decoder: &mut encoding_rs::Decoder,
    chunk: Chunk<'_>,
    read: &mut usize,
    out: &mut Buffer,
) -> Option<(usize, usize)> {
    loop {
        let block = chunk.skip(*read).take(BLOCK);
        let room = out.room(block.bytes.len() * 3 + 16);
        let (result, taken, written) =
            decoder.decode_to_utf8_without_replacement(block.bytes, room, block.last);
        out.advance(written);
        *read += taken;
        match result {
            DecoderResult::Malformed(length, after) => return Some((length.into(), after.into())),
            DecoderResult::InputEmpty if *read == chunk.bytes.len() => return None,
            DecoderResult::InputEmpty | DecoderResult::OutputFull => {}
        }
    }
}
