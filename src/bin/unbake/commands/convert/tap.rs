//! An output, and whatever wants to see the text on its way there.

use std::io::{self, Write};

use flate2::Crc;
use unbake::Gate;

use crate::hazards::Search;
use crate::output::Output;

/// Observers that are `None` cost nothing.
pub struct Tap {
    pub output: Output,
    pub written: u64,
    /// The gate of `--check`.
    pub gate: Option<Gate>,
    pub checksum: Option<Crc>,
    pub hazards: Option<Search>,
    pub has_non_ascii: Option<bool>,
}

impl Tap {
    pub fn new(output: Output) -> Self {
        Self { output, written: 0, gate: None, checksum: None, hazards: None, has_non_ascii: None }
    }
}

impl Write for Tap {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.output.send(text)?;
        self.written += text.len() as u64;
        self.gate.iter_mut().for_each(|gate| gate.push(text));
        self.checksum.iter_mut().for_each(|checksum| checksum.update(text));
        self.hazards.iter_mut().for_each(|hazards| hazards.push(text));
        self.has_non_ascii.iter_mut().for_each(|seen| *seen = *seen || !text.is_ascii());
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
