//! Moves text from the library to an output, past whatever wants to see it on the way.

use std::io::{self, BufRead, Read, Write};

use flate2::Crc;
use unbake::html::Gate;

use crate::output::Output;

/// Writes each chunk straight from the reader's own buffer.
pub fn pump(reader: &mut impl BufRead, writer: &mut impl Write) -> io::Result<()> {
    loop {
        let chunk = reader.fill_buf()?;
        if chunk.is_empty() {
            return Ok(());
        }
        writer.write_all(chunk)?;
        let count = chunk.len();
        reader.consume(count);
    }
}

/// An output and its observers. Those that are `None` cost nothing.
pub struct Tap {
    pub output: Output,
    pub gate: Option<Gate>,
    pub checksum: Option<Crc>,
    pub saw_nul: Option<bool>,
}

impl Tap {
    pub fn new(output: Output) -> Self {
        Self { output, gate: None, checksum: None, saw_nul: None }
    }
}

impl Write for Tap {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.send(bytes)?;
        if let Some(gate) = &mut self.gate {
            gate.push(bytes);
        }
        if let Some(checksum) = &mut self.checksum {
            checksum.update(bytes);
        }
        if let Some(saw_nul) = &mut self.saw_nul {
            *saw_nul |= bytes.contains(&0);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Like [`pump`], but `watch` reads along for as long as it likes. It cannot fail the copy, nor
/// hide a failure of the copy.
pub fn pump_watched<T>(
    reader: &mut impl BufRead,
    writer: &mut impl Write,
    watch: impl FnOnce(&mut dyn Read) -> T,
) -> io::Result<T> {
    let mut tee = Tee { reader, writer, state: Ok(()) };
    let seen = watch(&mut tee);
    tee.state?;
    pump(reader, writer)?;
    Ok(seen)
}

struct Tee<'a, R, W> {
    reader: &'a mut R,
    writer: &'a mut W,
    state: io::Result<()>,
}

impl<R: Read, W: Write> Read for Tee<'_, R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut count = 0;
        if self.state.is_ok() {
            self.state = self.reader.read(buffer).and_then(|read| {
                count = read;
                self.writer.write_all(&buffer[..read])
            });
        }
        Ok(count)
    }
}
