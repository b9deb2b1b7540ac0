//! Undoes the misreading of a whole text as windows-1252: maps it back to bytes and detects again.

use super::latin;
use crate::chunk::{Buffer, as_text, ascii_len};
use crate::decoder::{Decoder, SingleByte};
use crate::detect::{Detector, Rewind};
use crate::model::{Cost, nats};
use crate::{Encoding, Error, Options};

/// How much likelier another reading must be. A few foreign names in sound text gain less.
pub(super) const PRESUMPTION: Cost = nats(36.0);

pub(super) struct WholePage {
    /// Gone once a character shows that the text did not all come through windows-1252.
    rewind: Option<Rewind>,
    decoder: Decoder,
    bytes: Vec<u8>,
    repairs: u64,
}

impl WholePage {
    pub(super) fn new(options: &Options) -> Self {
        let rewind = Rewind::new(Detector::presuming(Encoding::WINDOWS_1252, PRESUMPTION, options));
        Self {
            rewind: Some(rewind),
            decoder: Decoder::new(Encoding::WINDOWS_1252, 0),
            bytes: Vec::new(),
            repairs: 0,
        }
    }

    pub(super) fn repairs(&self) -> u64 {
        self.repairs
    }

    pub(super) fn feed(&mut self, text: &[u8], last: bool, out: &mut Buffer) {
        let Some(rewind) = &mut self.rewind else { return out.push(text) };
        let rest = to_bytes(as_text(text), &mut self.bytes);
        let last = last || !rest.is_empty();
        let released = rewind.feed::<(), Error>(&self.bytes, last, |detector, chunk, _| {
            self.decoder.switch_to(detector.decoder());
            let (start, mut kept) = (out.len(), 0);
            // What the new encoding cannot decode was sound all along, or is beyond repair.
            self.decoder.decode_into(chunk.bytes, chunk.last, out, &mut |malformed, out| {
                malformed.bytes.iter().for_each(|&byte| out.push_char(latin::char_of(byte)));
                kept += malformed.bytes.iter().filter(|byte| !byte.is_ascii()).count();
                Ok(())
            })?;
            self.repairs += match SingleByte::of(self.decoder.encoding()) {
                Some(_) if self.decoder.encoding() == Encoding::WINDOWS_1252 => 0,
                Some(table) => chunk
                    .bytes
                    .iter()
                    .filter(|&&byte| {
                        table.char(byte).is_some_and(|char| char != latin::char_of(byte))
                    })
                    .count(),
                None => out[start..].iter().filter(|&&byte| byte >= 0xC0).count() - kept,
            } as u64;
            Ok(())
        });
        debug_assert!(released.is_ok());
        out.push(rest.as_bytes());
        if last {
            self.rewind = None;
        }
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
