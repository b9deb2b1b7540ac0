//! Decodes UTF-8 in which malformed bytes may be a stray fragment of windows-1252.

use super::latin;
use crate::Error;
use crate::chunk::{Buffer, Carry, Chunk};
use crate::codec::{Malformed, OnMalformed, utf8};
use crate::model::{self, Cost, nats};

/// How many bytes on each side help to judge malformed ones.
const CONTEXT: usize = 24;
/// The most that malformed bytes may add to the cost of its text. An accented letter in its place
/// or a common symbol adds less; the `Ã` or `Ð` of a clipped character adds more.
const PLAUSIBLE: Cost = nats(11.5);

pub(crate) struct Strays {
    carry: Carry,
    /// The last bytes consumed.
    before: Vec<u8>,
    repairs: u64,
}

impl Strays {
    pub(crate) fn new() -> Self {
        Self { carry: Carry::default(), before: Vec::new(), repairs: 0 }
    }

    pub(crate) fn repairs(&self) -> u64 {
        self.repairs
    }

    /// Adds the text of `input` to `out`. Malformed bytes that are no fragment go to
    /// `on_malformed`.
    pub(crate) fn decode(
        &mut self,
        input: &[u8],
        last: bool,
        out: &mut Buffer,
        on_malformed: &mut OnMalformed<'_>,
    ) -> Result<(), Error> {
        self.carry.try_feed(input, last, |chunk| {
            let mut rest = chunk;
            loop {
                let (valid, malformed) = utf8::next_error(rest);
                out.push(&rest.bytes[..valid]);
                remember(&mut self.before, &rest.bytes[..valid]);
                rest = rest.skip(valid);
                let Some(length) =
                    malformed.filter(|length| rest.last || rest.bytes.len() >= length + CONTEXT)
                else {
                    return Ok(chunk.bytes.len() - rest.bytes.len());
                };
                let bytes = &rest.bytes[..length];
                if is_fragment(&self.before, rest, length) {
                    latin::write(bytes, out);
                    self.repairs += length as u64;
                } else {
                    on_malformed(Malformed { offset: rest.offset, bytes }, out)?;
                }
                remember(&mut self.before, bytes);
                rest = rest.skip(length);
            }
        })
    }
}

fn remember(before: &mut Vec<u8>, bytes: &[u8]) {
    before.extend_from_slice(&bytes[bytes.len().saturating_sub(CONTEXT)..]);
    before.drain(..before.len().saturating_sub(CONTEXT));
}

/// Whether the first `length` bytes of `rest` read well as windows-1252 where they stand.
fn is_fragment(before: &[u8], rest: Chunk<'_>, length: usize) -> bool {
    let (bytes, after) = rest.take(length + CONTEXT).bytes.split_at(length);
    // Western text has few non-ASCII bytes in a row. More are some other encoding, or a character
    // that lost a byte amid its fellows.
    let high = |byte: &&u8| !byte.is_ascii();
    if before.iter().rev().take_while(high).count() + length + after.iter().take_while(high).count()
        > 3
    {
        return false;
    }
    let (before, after) = (lenient(before), lenient(after));
    let cost = |bytes: &[u8]| {
        let middle = bytes.iter().map(|&byte| latin::char_of(byte));
        model::cost_of(before.iter().copied().chain(middle).chain(after.iter().copied()))
    };
    // Against a plain letter too, since a word without its letter is unfairly dear or cheap.
    cost(bytes) - cost(b"").min(cost(b"e")) <= PLAUSIBLE
}

/// The characters of `bytes`, with malformed ones as windows-1252.
fn lenient(bytes: &[u8]) -> Vec<char> {
    (bytes.utf8_chunks())
        .flat_map(|part| {
            part.valid().chars().chain(part.invalid().iter().map(|&byte| latin::char_of(byte)))
        })
        .collect()
}
