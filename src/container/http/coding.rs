//! Content codings (RFC 9110, section 8.4.1): whether one is still there, and taking it off.

use crate::container::compression::{Compression, Decompressor};
use crate::container::signature::{COMPRESSION_SAMPLE, is_binary_byte, looks_compressed};
use crate::container::step::LayerStep;

/// How much of a body is tried, and how much output shows that the trial is no accident.
const TRIAL_SIZE: usize = 1024;

/// Unpacks streams of one kind for as long as one follows another.
pub(super) struct Streams {
    decompressor: Decompressor,
    place: AmongStreams,
    /// Browsers ignore what follows the stream in a reply. In a file it may be lost text.
    allows_any_tail: bool,
}

enum AmongStreams {
    Within,
    Between,
    After,
}

impl Streams {
    pub(super) fn new(compression: Compression, allows_any_tail: bool) -> Self {
        Self {
            decompressor: Decompressor::new(compression),
            place: AmongStreams::Within,
            allows_any_tail,
        }
    }

    pub(super) fn step(&mut self, input: &[u8], last: bool, output: &mut Vec<u8>) -> LayerStep {
        let compression = self.decompressor.compression();
        let (held, mut used) = (output.len(), 0);
        loop {
            let rest = &input[used..];
            self.place = match self.place {
                AmongStreams::Within => {
                    let step = self.decompressor.step(rest, last, output);
                    used += step.used;
                    let Some(Ok(())) = step.end else { return LayerStep { used, end: step.end } };
                    AmongStreams::Between
                }
                AmongStreams::Between if output.len() > held => return LayerStep::going(used),
                AmongStreams::Between => match compression.starts(rest, last) {
                    None => return LayerStep::going(used),
                    Some(true) => {
                        self.decompressor.restart();
                        AmongStreams::Within
                    }
                    Some(false) => AmongStreams::After,
                },
                AmongStreams::After if !self.allows_any_tail && !rest.iter().all(is_padding) => {
                    return LayerStep::failed(used, compression.damaged("other bytes follow it"));
                }
                AmongStreams::After if last => return LayerStep::ended(input.len()),
                AmongStreams::After => return LayerStep::going(input.len()),
            };
        }
    }
}

fn is_padding(byte: &u8) -> bool {
    *byte == 0 || byte.is_ascii_whitespace()
}

/// What a body with no signature turns out to be.
#[derive(Clone, Copy)]
pub(super) enum CodingTrial {
    Packed(Compression),
    Unpacked,
    /// It is no text, and no stream that we know.
    Unreadable,
    /// Servers also put charsets and other nonsense in the field.
    NotACoding,
}

/// Tries the start of a body that its head calls `coding`. `None` while more bytes could tell.
pub(super) fn try_coding(coding: &str, body: &[u8], last: bool) -> Option<CodingTrial> {
    let candidates: &[Compression] = match coding {
        "br" => &[Compression::Brotli],
        // Servers mix these up.
        "deflate" | "x-deflate" | "gzip" | "x-gzip" => {
            &[Compression::Zlib, Compression::RawDeflate]
        }
        "zstd" | "compress" | "x-compress" | "dcb" | "dcz" | "aes128gcm" => &[],
        _ => return Some(CodingTrial::NotACoding),
    };
    let sample = &body[..body.len().min(TRIAL_SIZE)];
    let last = last || sample.len() == TRIAL_SIZE;
    for &compression in candidates {
        if unpacks(compression, sample, last)? {
            return Some(CodingTrial::Packed(compression));
        }
    }
    (last || sample.len() >= COMPRESSION_SAMPLE).then(|| {
        if looks_compressed(sample) { CodingTrial::Unreadable } else { CodingTrial::Unpacked }
    })
}

/// Text can pass for the start of a stream, so a trial that merely goes on is not enough.
fn unpacks(compression: Compression, sample: &[u8], last: bool) -> Option<bool> {
    let mut output = Vec::new();
    let step = Decompressor::new(compression).step(sample, false, &mut output);
    // UTF-16 has zeros, and zlib's usual headers are as good as a control byte.
    let has_controls = matches!(sample, [b'x', 0x9C | 0xDA, ..])
        || sample.iter().any(|&byte| byte != 0 && is_binary_byte(byte));
    match step.end {
        Some(Err(_)) => Some(false),
        Some(Ok(())) if has_controls && !output.is_empty() => Some(true),
        Some(Ok(())) if sample[step.used..].iter().all(is_padding) => last.then_some(true),
        Some(Ok(())) => Some(false),
        None if has_controls && output.len() >= TRIAL_SIZE => Some(true),
        // Brotli stores what it cannot pack behind three bytes that need not be controls.
        None if sample.len() == TRIAL_SIZE => {
            let is_utf8 = str::from_utf8(sample).err().is_none_or(|bad| bad.error_len().is_none());
            Some(has_controls || !is_utf8 && !output.is_empty())
        }
        None => last.then_some(has_controls),
    }
}
