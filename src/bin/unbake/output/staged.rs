//! New content that is whole, and waits to take the place of the old.

use std::fs::{File, Metadata};
use std::io;
use std::path::PathBuf;

use super::backup;
use super::temporary::Temporary;
use crate::messages::path_name;
use crate::os::disk::Disk;
use crate::outcome::{cannot_write, cause};

/// Dropping it leaves the target as it was.
pub struct Staged {
    pub(super) temporary: Temporary,
    pub(super) target: PathBuf,
    /// The target as it was when it was opened.
    pub(super) old: Option<Metadata>,
    pub(super) backup: Option<PathBuf>,
    /// Where the content has yet to be synced.
    pub(super) unsynced: Option<Disk>,
}

impl Staged {
    /// Syncs each disk once, which spares each file its own wait.
    pub fn sync_together<'a>(files: impl Iterator<Item = &'a mut Self>) {
        let mut synced = Vec::new();
        for file in files {
            let Some(disk) = file.unsynced else { continue };
            if !synced.contains(&disk) {
                if Disk::sync(file.temporary.path()).is_err() {
                    // Each is then synced by itself, which shows whose fault it is.
                    return;
                }
                synced.push(disk);
            }
            file.unsynced = None;
        }
    }

    pub fn commit(self) -> io::Result<()> {
        let name = path_name(&self.target);
        self.replace().map_err(|error| cannot_write(&name, &error))
    }

    fn replace(self) -> io::Result<()> {
        if self.unsynced.is_some() {
            File::open(self.temporary.path())?.sync_all()?;
        }
        // Freeing the old content is slow. While the file is open, that waits until after the
        // rename, and so does not lock other threads out of the folder.
        let _kept_open = cfg!(unix).then(|| File::open(&self.target));
        if let Some(old) = &self.old {
            let now = self.target.metadata()?;
            if (now.len(), now.modified().ok()) != (old.len(), old.modified().ok()) {
                return Err(io::Error::other("another program changed it meanwhile"));
            }
            if let Some(backup) = &self.backup {
                backup::make(&self.target, old, backup).map_err(|error| {
                    let (name, cause) = (path_name(backup), cause(&error));
                    io::Error::other(format!("its backup, {name}, cannot be made: {cause}"))
                })?;
            }
        }
        self.temporary.replace(&self.target)
    }
}
