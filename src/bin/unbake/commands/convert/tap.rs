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
    pub traits: Option<Traits>,
}

/// What `--in-place` and a dry run need to know of the whole text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    pub has_non_ascii: bool,
    pub has_nul: bool,
    /// How many runs of NULs have more text after them, unlike padding.
    pub nul_gaps: u64,
    ends_with_nul: bool,
}

impl Tap {
    pub fn new(output: Output) -> Self {
        Self { output, written: 0, gate: None, checksum: None, hazards: None, traits: None }
    }
}

impl Traits {
    fn note(&mut self, text: &[u8]) {
        self.has_non_ascii = self.has_non_ascii || !text.is_ascii();
        if self.ends_with_nul || memchr::memchr(0, text).is_some() {
            self.has_nul = true;
            for &byte in text {
                self.nul_gaps += u64::from(self.ends_with_nul && byte != 0);
                self.ends_with_nul = byte == 0;
            }
        }
    }
}

impl Write for Tap {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.output.send(text)?;
        self.written += text.len() as u64;
        self.gate.iter_mut().for_each(|gate| gate.push(text));
        self.checksum.iter_mut().for_each(|checksum| checksum.update(text));
        self.hazards.iter_mut().for_each(|hazards| hazards.push(text));
        self.traits.iter_mut().for_each(|traits| traits.note(text));
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
