//! The standard streams, paths and file attributes: all that differs between systems.

use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

pub use system::*;

/// As many links as Linux follows before it reports a loop.
const MOST_LINKS: usize = 40;

/// `-` stands for a standard stream.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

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

pub fn stdin_metadata() -> Option<Metadata> {
    duplicate(io::stdin()).ok()?.metadata().ok()
}

pub fn stdout_metadata() -> Option<Metadata> {
    duplicate(io::stdout()).ok()?.metadata().ok()
}

pub fn stderr_metadata() -> Option<Metadata> {
    duplicate(io::stderr()).ok()?.metadata().ok()
}

/// Whether `path` leads to the file that `other` describes.
pub fn leads_to(path: &Path, other: Option<Metadata>) -> bool {
    other.is_some_and(|other| fs::metadata(path).is_ok_and(|own| is_same_file(&own, &other)))
}

/// The absolute path with every symlink followed, of a file that need not exist yet.
pub fn resolve(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..MOST_LINKS {
        if let Ok(real) = path.canonicalize() {
            return real;
        }
        match (fs::read_link(&path), path.parent()) {
            (Ok(target), Some(folder)) => path = folder.join(target),
            _ => break,
        }
    }
    let mut resolved = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(resolved.pop()),
            _ => resolved.push(part),
        }
        resolved = resolved.canonicalize().unwrap_or(resolved);
    }
    resolved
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
    use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt, fchown};

    use super::{File, Metadata, Path, Permissions, fs, io};

    pub(super) fn duplicate(stream: impl AsFd) -> io::Result<File> {
        Ok(stream.as_fd().try_clone_to_owned()?.into())
    }

    pub fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
        (one.dev(), one.ino()) == (other.dev(), other.ino())
    }

    pub fn has_other_names(file: &Metadata) -> bool {
        file.nlink() > 1
    }

    /// Gives `file` the owner and group of `old`, as far as this user may.
    pub fn copy_owner(file: &File, old: &Metadata) {
        let _ = fchown(file, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(file, None, Some(old.gid())));
    }

    /// What a new file asks for; the umask narrows it.
    pub fn default_permissions() -> Option<Permissions> {
        Some(Permissions::from_mode(0o666))
    }

    /// A copy has another owner, so it must not inherit set-user-ID and the like.
    pub fn permissions_for_copy(original: &Metadata) -> Permissions {
        Permissions::from_mode(original.mode() & 0o777)
    }

    /// Creates a folder that is as private as `original`, and that this user can fill.
    pub fn create_folder_like(path: &Path, original: &Metadata) -> io::Result<()> {
        let mode = original.mode() & 0o777 | 0o700;
        fs::DirBuilder::new().recursive(true).mode(mode).create(path)
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::io::AsHandle;

    use super::{File, Metadata, Path, Permissions, fs, io};

    pub(super) fn duplicate(stream: impl AsHandle) -> io::Result<File> {
        Ok(stream.as_handle().try_clone_to_owned()?.into())
    }

    /// Stable Rust does not give a file's identity here.
    pub fn is_same_file(_: &Metadata, _: &Metadata) -> bool {
        false
    }

    pub fn has_other_names(_: &Metadata) -> bool {
        false
    }

    /// A new file takes its access rules from its folder.
    pub fn copy_owner(_: &File, _: &Metadata) {}

    pub fn default_permissions() -> Option<Permissions> {
        None
    }

    pub fn permissions_for_copy(original: &Metadata) -> Permissions {
        original.permissions()
    }

    pub fn create_folder_like(path: &Path, _: &Metadata) -> io::Result<()> {
        fs::create_dir_all(path)
    }
}
