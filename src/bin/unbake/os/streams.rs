//! The standard streams.

use std::fs::{File, Metadata};
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::time::Duration;

use super::paths::is_dash;
use system::{duplicate, has_metadata, is_same_file, leads_to};

/// Standard input with no buffer in between.
pub fn stdin() -> io::Result<Box<dyn Read + Send>> {
    Ok(match io::stdin() {
        // A Windows console speaks UTF-16, which only the standard library's handles translate.
        stdin if stdin.is_terminal() => Box::new(stdin),
        stdin => Box::new(Blocking(duplicate(stdin)?)),
    })
}

/// Standard output with no buffer in between, unless it is a terminal.
pub fn stdout() -> io::Result<Box<dyn Write>> {
    Ok(match io::stdout() {
        stdout if stdout.is_terminal() => Box::new(stdout),
        stdout => Box::new(Blocking(duplicate(stdout)?)),
    })
}

/// How many bytes an input will give; `None` for a stream, where nobody knows.
pub fn size(input: &Path) -> Option<u64> {
    let size = |found: Metadata| found.is_file().then_some(found.len());
    if is_dash(input) {
        size(Standard::Input.metadata()?)
    } else {
        input.metadata().map_or(Some(0), size)
    }
}

/// Whether two paths lead to one regular file, by whatever links.
pub fn are_one_file(one: &Path, other: &Path) -> bool {
    one.is_file() && File::open(one).and_then(|one| leads_to(other, one)).unwrap_or(false)
}

/// A standard stream, as a file that a path may lead to as well.
#[derive(Clone, Copy, Debug)]
pub enum Standard {
    Input,
    Output,
    Error,
}

impl Standard {
    pub fn metadata(self) -> Option<Metadata> {
        self.file()?.metadata().ok()
    }

    pub fn is_at(self, path: &Path) -> bool {
        self.file().and_then(|file| leads_to(path, file).ok()).unwrap_or(false)
    }

    /// Whether this stream goes to the very file that an input, which may be `-`, is read from.
    pub fn overwrites(self, input: &Path) -> bool {
        let is_stdin = || is_same_file(self.file()?, Self::Input.file()?).ok();
        self.metadata().is_some_and(|found| found.is_file())
            && if is_dash(input) { is_stdin().unwrap_or(false) } else { self.is_at(input) }
    }

    fn file(self) -> Option<File> {
        let file = match self {
            Self::Input => duplicate(io::stdin()),
            Self::Output => duplicate(io::stdout()),
            Self::Error => duplicate(io::stderr()),
        };
        file.ok().filter(has_metadata)
    }
}

/// Waits on a stream that the parent process left in non-blocking mode, as Node.js does.
struct Blocking(File);

impl Blocking {
    fn retry(&mut self, mut call: impl FnMut(&mut File) -> io::Result<usize>) -> io::Result<usize> {
        loop {
            match call(&mut self.0) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    std::thread::sleep(Duration::from_millis(2));
                }
                done => return done,
            }
        }
    }
}

impl Read for Blocking {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.retry(|file| file.read(buffer))
    }
}

impl Write for Blocking {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(|file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(unix)]
mod system {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    use super::{File, Metadata, Path, io};

    pub fn duplicate(stream: impl AsFd) -> io::Result<File> {
        Ok(stream.as_fd().try_clone_to_owned()?.into())
    }

    pub fn has_metadata(_: &File) -> bool {
        true
    }

    /// `same_file` would open the path, and so wait for ever on a FIFO.
    pub fn leads_to(path: &Path, file: File) -> io::Result<bool> {
        Ok(identity(&path.metadata()?) == identity(&file.metadata()?))
    }

    pub fn is_same_file(one: File, other: File) -> io::Result<bool> {
        Ok(identity(&one.metadata()?) == identity(&other.metadata()?))
    }

    fn identity(file: &Metadata) -> (u64, u64) {
        (file.dev(), file.ino())
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::io::AsHandle;

    use same_file::Handle;

    use super::{File, Path, io};
    use crate::os::is_device;

    pub fn duplicate(stream: impl AsHandle) -> io::Result<File> {
        Ok(stream.as_handle().try_clone_to_owned()?.into())
    }

    /// The metadata of a pipe can say that it is a regular file, and the same one as another pipe.
    pub fn has_metadata(file: &File) -> bool {
        winapi_util::file::typ(file).is_ok_and(|kind| kind.is_disk())
    }

    /// A device is not opened, as that would use up a named pipe.
    pub fn leads_to(path: &Path, file: File) -> io::Result<bool> {
        Ok(!is_device(path) && Handle::from_file(file)? == Handle::from_path(path)?)
    }

    pub fn is_same_file(one: File, other: File) -> io::Result<bool> {
        Ok(Handle::from_file(one)? == Handle::from_file(other)?)
    }
}
