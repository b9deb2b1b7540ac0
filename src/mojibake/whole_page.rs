//! Undoes the misreading of a whole text as windows-1252: maps it back to bytes and detects again.

use super::latin;
use crate::chunk::{Buffer, Chunk, as_text, ascii_len};
use crate::codec::{Decoder, SingleByte};
use crate::detect::{Detector, Rewind};
use crate::model::{Cost, nats};
use crate::{Encoding, Error, Options};

/// How much likelier another reading must be. A few foreign names in sound text gain less.
pub(super) const PRESUMPTION: Cost = nats(36.0);

pub(super) struct WholePage {
    /// Gone once a character shows that the text did not all come through windows-1252.
    rewind: Option<Rewind>,
    bytes: Vec<u8>,
    rereading: Rereading,
}

/// Reads the released bytes in the encoding that they were found to be in.
struct Rereading {
    decoder: Decoder,
    losses: Losses,
    repairs: u64,
}

/// Notices where a strict reader wrote `?` for one of the five bytes that windows-1252 lacks.
///
/// Shift_JIS is full of them, and past one its pairs are out of step, so decoding would invent
/// text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Losses {
    Unknown {
        previous: u8,
    },
    /// One of the five came through.
    None,
    Some,
}

impl WholePage {
    pub(super) fn new(options: &Options) -> Self {
        let detector = Detector::presuming(Encoding::WINDOWS_1252, PRESUMPTION, options);
        let decoder = Decoder::new(Encoding::WINDOWS_1252, 0);
        let rereading = Rereading { decoder, losses: Losses::Unknown { previous: 0 }, repairs: 0 };
        Self { rewind: Some(Rewind::new(detector)), bytes: Vec::new(), rereading }
    }

    pub(super) fn repairs(&self) -> u64 {
        self.rereading.repairs
    }

    /// Whether text now passes unchanged.
    pub(super) fn is_done(&self) -> bool {
        self.rewind.is_none()
    }

    pub(super) fn feed(&mut self, text: &[u8], last: bool, out: &mut Buffer) {
        let Some(rewind) = &mut self.rewind else { return out.push(text) };
        let rest = to_bytes(as_text(text), &mut self.bytes);
        let last = last || !rest.is_empty();
        let read = rewind.feed(&self.bytes, last, |detector, chunk, _| {
            self.rereading.read(detector.decoder(), chunk, out)
        });
        debug_assert!(read.is_ok(), "malformed bytes are kept, not refused");
        out.push(rest.as_bytes());
        self.rewind.take_if(|_| last);
    }
}

impl Rereading {
    fn read(
        &mut self,
        encoding: Encoding,
        chunk: Chunk<'_>,
        out: &mut Buffer,
    ) -> Result<(), Error> {
        if self.losses == Losses::Some {
            return self.decode(Encoding::WINDOWS_1252, chunk, out);
        }
        // Whatever is not ASCII comes under the final encoding, if that is Shift_JIS.
        let watched =
            encoding.as_standard() == Some(encoding_rs::SHIFT_JIS) && self.losses != Losses::None;
        let Some(loss) =
            watched.then(|| chunk.bytes.iter().position(|&byte| self.losses.shows(byte))).flatten()
        else {
            if let (Losses::Unknown { previous }, Some(&byte)) =
                (&mut self.losses, chunk.bytes.last())
            {
                *previous = byte;
            }
            return self.decode(encoding, chunk, out);
        };
        self.decode(encoding, Chunk { last: true, ..chunk.take(loss) }, out)?;
        self.decode(Encoding::WINDOWS_1252, chunk.skip(loss), out)
    }

    fn decode(
        &mut self,
        encoding: Encoding,
        chunk: Chunk<'_>,
        out: &mut Buffer,
    ) -> Result<(), Error> {
        self.decoder.switch_to(encoding);
        let (start, mut kept) = (out.len(), 0);
        // What the new encoding cannot decode was sound all along, or is beyond repair.
        self.decoder.decode_into(chunk.bytes, chunk.last, out, &mut |malformed, out| {
            latin::write(malformed.bytes, out);
            kept += malformed.bytes.iter().filter(|byte| !byte.is_ascii()).count();
            Ok(())
        })?;
        let changes = |table: &SingleByte, byte| {
            table.char(byte).is_some_and(|char| char != latin::char_of(byte))
        };
        self.repairs += match SingleByte::of(encoding) {
            Some(_) if encoding == Encoding::WINDOWS_1252 => 0,
            Some(table) => chunk.bytes.iter().filter(|&&byte| changes(table, byte)).count(),
            None => out[start..].iter().filter(|&&byte| byte >= 0xC0).count() - kept,
        } as u64;
        Ok(())
    }
}

impl Losses {
    /// Notes the next byte, and says whether it shows a loss.
    fn shows(&mut self, byte: u8) -> bool {
        *self = match (*self, byte) {
            (Self::Unknown { .. }, 0x81 | 0x8D | 0x8F | 0x90 | 0x9D) => Self::None,
            (Self::Unknown { previous: b'?' }, 0x80..)
            | (Self::Unknown { previous: 0x80.. }, b'?') => Self::Some,
            (Self::Unknown { .. }, _) => Self::Unknown { previous: byte },
            (known, _) => known,
        };
        *self == Self::Some
    }
}

/// Maps `text` back as far as it can, and returns the rest.
fn to_bytes<'a>(mut text: &'a str, bytes: &mut Vec<u8>) -> &'a str {
    bytes.clear();
    loop {
        let (ascii, rest) = text.split_at(ascii_len(text.as_bytes()));
        bytes.extend_from_slice(ascii.as_bytes());
        let mut chars = rest.chars();
        let Some(byte) = chars.next().and_then(latin::byte_of) else { return rest };
        bytes.push(byte);
        text = chars.as_str();
    }
}
