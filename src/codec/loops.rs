//! The loops that decode a chunk: in bulk where the text allows it, and by steps elsewhere.

use super::Stepper;
use super::step::{Fault, Meaning, OnMalformed, Refused, Step};
use crate::chunk::{Buffer, Chunk};
use crate::kernels::ByteSearch;

/// A kernel gets at most about this much room at a time.
const MOST_ROOM: usize = 32 << 10;
/// A kernel stops with less than half of this left, unless something else stops it.
const SPARE_ROOM: usize = 512;
/// How many bytes are decoded by steps, where a kernel stops.
const SHORTEST_DETOUR: usize = 32;
const LONGEST_DETOUR: usize = 512;

/// Lets `kernel` decode what it can, and takes steps past what stops it. Returns the bytes read.
pub(super) fn decode_in_bulk(
    kernel: impl Fn(&[u8], &mut [u8]) -> (usize, usize),
    step: impl Fn(&[u8]) -> Option<Step>,
    chunk: Chunk<'_>,
    out: &mut Buffer,
    on_malformed: &mut OnMalformed<'_>,
) -> Result<usize, Refused> {
    out.reserve(chunk.bytes.len() + chunk.bytes.len() / 2 + SPARE_ROOM);
    let (mut read, mut detour) = (0, SHORTEST_DETOUR);
    loop {
        let rest = &chunk.bytes[read..];
        // Room costs its zeroing, so ask for what ASCII needs, and come back for more.
        let room = out.room(rest.len().min(MOST_ROOM) + SPARE_ROOM);
        let size = room.len();
        let (taken, written) = kernel(rest, room);
        out.advance(written);
        read += taken;
        if written + SPARE_ROOM / 2 > size {
            continue;
        }
        // Where the kernel keeps stopping, starting it costs more than it saves.
        detour =
            if taken < SHORTEST_DETOUR { LONGEST_DETOUR.min(2 * detour) } else { SHORTEST_DETOUR };
        match decode_by_steps(&step, chunk.skip(read).take(detour), out, on_malformed)? {
            0 => return Ok(read),
            taken => read += taken,
        }
    }
}

/// What came last in an encoding with escapes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Previous {
    Ascii,
    Other,
    /// ASCII, and then this many escapes from this offset on.
    Shifts(u8, u64),
}

impl Previous {
    /// Moves on by a step at `offset`. Returns the fault of the escapes before it, if they turn out to
    /// have no text between them.
    fn follow(&mut self, meaning: Meaning, offset: u64) -> Option<Fault> {
        let earlier = *self;
        *self = match (earlier, meaning) {
            (Self::Ascii, Meaning::Shift) => Self::Shifts(1, offset),
            (Self::Shifts(_, first), Meaning::Shift) => Self::Shifts(2, first),
            (_, Meaning::Char(char)) if char.is_ascii() => Self::Ascii,
            _ => Self::Other,
        };
        match (earlier, *self) {
            (Self::Shifts(1, first), Self::Ascii) => Some(Fault::IdleShift(first)),
            // The Encoding Standard makes an error of two in a row.
            (Self::Shifts(_, first), Self::Ascii) => Some(Fault::Malformed(first)),
            _ => None,
        }
    }
}

/// Takes runs of ordinary text at once, and steps between them. Returns the bytes read.
pub(super) fn decode_by_runs(
    stepper: &mut Stepper,
    altered: &ByteSearch,
    previous: &mut Previous,
    chunk: Chunk<'_>,
    out: &mut Buffer,
    on_malformed: &mut OnMalformed<'_>,
) -> Result<usize, Refused> {
    out.reserve(chunk.bytes.len());
    let mut rest = chunk;
    while let Some(step) = stepper.next(rest.bytes, rest.last) {
        // UTF-7 writes ASCII within its shifts too.
        let fault = previous.follow(step.meaning, rest.offset);
        if let Some(fault) = fault.filter(|_| !matches!(stepper, Stepper::Utf7(_))) {
            on_malformed(fault, out)?;
        }
        rest = write(step, rest, out, on_malformed)?;
        rest = rest.skip(match (&stepper, *previous) {
            (Stepper::Iso2022(state), Previous::Other) => state.decode_pairs(rest.bytes, out),
            (_, Previous::Other | Previous::Shifts(..)) => 0,
            _ if stepper.is_shifted() => 0,
            _ if rest.bytes.first().is_none_or(|&byte| altered.contains(byte)) => 0,
            _ => {
                let run = altered.find(rest.bytes).unwrap_or(rest.bytes.len());
                out.push(&rest.bytes[..run]);
                run
            }
        });
    }
    Ok(chunk.bytes.len() - rest.bytes.len())
}

/// Decodes all of the chunk but a sequence that more input may finish. Returns the bytes read.
#[inline]
fn decode_by_steps(
    step: impl Fn(&[u8]) -> Option<Step>,
    chunk: Chunk<'_>,
    out: &mut Buffer,
    on_malformed: &mut OnMalformed<'_>,
) -> Result<usize, Refused> {
    let mut rest = chunk;
    while !rest.bytes.is_empty() {
        let cut = rest.last.then_some(Step::malformed(rest.bytes.len()));
        let Some(step) = step(rest.bytes).or(cut) else { break };
        rest = write(step, rest, out, on_malformed)?;
    }
    Ok(chunk.bytes.len() - rest.bytes.len())
}

/// Writes the text of the `step` that opens `chunk`, and returns what follows it.
#[inline(always)]
fn write<'a>(
    step: Step,
    chunk: Chunk<'a>,
    out: &mut Buffer,
    on_malformed: &mut OnMalformed<'_>,
) -> Result<Chunk<'a>, Refused> {
    match step.meaning {
        Meaning::Char(char) => out.push_char(char),
        Meaning::TwoChars(first, second) => {
            out.push_char(first);
            out.push_char(second);
        }
        Meaning::Shift => {}
        Meaning::Malformed => on_malformed(Fault::Malformed(chunk.offset), out)?,
    }
    Ok(chunk.skip(step.length))
}
