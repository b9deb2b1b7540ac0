//! Where converted text and lines of JSON go.

mod atomic;
mod backup;
mod staged;
mod temporary;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

pub use atomic::{AtomicFile, Manner};
pub use backup::Backups;
pub use staged::Staged;
pub use temporary::{abandon_all, is_temporary};

use crate::messages::path_name;
use crate::os::{self, Standard, is_dash};
use crate::outcome::{Failure, cannot_write};

/// An unbuffered output whose errors name it.
pub struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    /// Takes bytes as they come, for good.
    Stream(Box<dyn Write>),
    File(Box<AtomicFile>),
}

impl Output {
    pub fn stdout() -> io::Result<Self> {
        Self::new("standard output".into(), os::stdout().map(Sink::Stream))
    }

    pub fn nowhere() -> Self {
        Self { name: String::new(), sink: Sink::Stream(Box::new(io::sink())) }
    }

    /// A regular file is replaced by [`Output::finish`]; a FIFO or a device is written directly.
    pub fn create(path: &Path, manner: Manner) -> io::Result<Self> {
        let is_device = os::is_device(path);
        let found = if is_device { None } else { fs::metadata(path).ok() };
        let is_stream = is_device || found.as_ref().is_some_and(|found| !found.is_file());
        let sink = match found {
            Some(found) if found.is_dir() => Err(io::Error::other("it is a folder")),
            _ if is_stream && manner.dry_run => return Ok(Self::nowhere()),
            _ if is_stream => stream(File::options().write(true).open(path)),
            _ => AtomicFile::open(path, manner).map(|file| Sink::File(Box::new(file))),
        };
        Self::new(path_name(path), sink)
    }

    /// Grows line by line, so that after a kill it still tells how far the run came.
    pub fn log(path: &Path) -> io::Result<Self> {
        if is_dash(path) || Standard::Output.is_at(path) {
            Self::stdout()
        } else if Standard::Error.is_at(path) {
            Self::new(path_name(path), stream(Ok(io::stderr())))
        } else if os::is_device(path) {
            Self::create(path, Manner::default())
        } else {
            Self::new(path_name(path), stream(File::create(path)))
        }
    }

    fn new(name: String, sink: io::Result<Sink>) -> io::Result<Self> {
        let sink = sink.map_err(|error| cannot_write(&name, &error))?;
        Ok(Self { name, sink })
    }

    pub fn file(&self) -> Option<&AtomicFile> {
        match &self.sink {
            Sink::File(file) => Some(file),
            Sink::Stream(_) => None,
        }
    }

    /// Hands `bytes` to the system at once, so that nothing waits here when the input pauses.
    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        let sent = match &mut self.sink {
            Sink::Stream(stream) => stream.write_all(bytes).and_then(|()| stream.flush()),
            Sink::File(file) => file.write_all(bytes),
        };
        sent.map_err(|error| cannot_write(&self.name, &error))
    }

    /// Returns a file that has yet to be committed, if its [`Manner`] lets it wait.
    pub fn finish(self) -> Result<Option<Staged>, Failure> {
        match self.sink {
            Sink::Stream(_) => Ok(None),
            Sink::File(file) => file.finish(),
        }
    }
}

fn stream(opened: io::Result<impl Write + 'static>) -> io::Result<Sink> {
    Ok(Sink::Stream(Box::new(opened?)))
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.send(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
