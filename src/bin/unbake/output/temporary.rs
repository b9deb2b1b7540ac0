//! Temporary files, which a run removes even if it is interrupted.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, RwLockWriteGuard};

use tempfile::TempPath;

use crate::os::access;

const PREFIX: &str = ".unbake-";
const SUFFIX: &str = ".tmp";

static EXISTING: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
/// Shared by the steps that an interrupt must not cut in two, and taken for good by the interrupt.
static RUNNING: RwLock<()> = RwLock::new(());

/// Whether a file is named like those that a killed run leaves behind.
pub fn is_temporary(name: &OsStr) -> bool {
    name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX))
}

/// Removes every temporary file. None is made or renamed while the result is kept.
pub fn abandon_all() -> RwLockWriteGuard<'static, ()> {
    let stopped = RUNNING.write().unwrap_or_else(PoisonError::into_inner);
    for path in existing().iter() {
        let _ = fs::remove_file(path);
    }
    stopped
}

fn uninterrupted<T>(step: impl FnOnce() -> T) -> T {
    let _running = RUNNING.read().unwrap_or_else(PoisonError::into_inner);
    step()
}

fn existing() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    EXISTING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file that is removed when this is dropped.
pub struct Temporary {
    path: TempPath,
    /// Dropped after the file is gone.
    _listing: Listing,
}

struct Listing(PathBuf);

impl Temporary {
    /// Others cannot read one that is private.
    pub fn beside(target: &Path, is_private: bool) -> io::Result<(File, Self)> {
        let mut builder = tempfile::Builder::new();
        builder.prefix(PREFIX).suffix(SUFFIX);
        uninterrupted(|| {
            let folder = target.parent().unwrap_or(Path::new(""));
            let (file, path) =
                builder.make_in(folder, |path| access::create(path, is_private))?.into_parts();
            existing().insert(path.to_path_buf());
            Ok((file, Self { _listing: Listing(path.to_path_buf()), path }))
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Not `persist`, which on Windows clears the attributes, and fails on a long path or an open file.
    pub fn replace(mut self, target: &Path) -> io::Result<()> {
        uninterrupted(|| access::replace(&self.path, target))?;
        self.path.disable_cleanup(true);
        Ok(())
    }

    /// Fails if `target` exists.
    pub fn become_new(self, target: &Path) -> io::Result<()> {
        uninterrupted(|| Ok(self.path.persist_noclobber(target)?))
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        existing().remove(&self.0);
    }
}
