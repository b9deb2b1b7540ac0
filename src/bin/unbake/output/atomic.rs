//! Replaces a file so that, whatever happens, it is either all old or all new.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::backup::{self, Backups};
use super::staged::Staged;
use super::temporary::Temporary;
use crate::messages::path_name;
use crate::os::disk::Disk;
use crate::os::{self, access};
use crate::outcome::{Failure, Status, cannot_write, cause};

/// A larger file is synced and put in place at once, so that few bytes are on the disk twice.
const LARGEST_WAITING: u64 = 1 << 20;

/// How a file is written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manner<'a> {
    /// A new file is made as private as this one.
    pub original: Option<&'a Path>,
    pub backups: Option<&'a Backups>,
    pub keeps_time: bool,
    /// Whether the file may wait, unsynced, to be committed with others.
    pub may_wait: bool,
    pub dry_run: bool,
}

/// New content for a path. Dropping it leaves the path as it was.
///
/// It is compared with the old content as it arrives, and goes to disk only from the first
/// difference, so a file that would not change costs no write and its folder is not touched.
pub struct AtomicFile {
    path: PathBuf,
    old: Option<Metadata>,
    /// Set only for a file that does not exist yet.
    original: Option<PathBuf>,
    /// Where the old content is to be kept.
    backup: Option<PathBuf>,
    /// The old content, for as long as the new is the same.
    same_so_far: Option<BufReader<File>>,
    matched: u64,
    temporary: Option<(File, Temporary)>,
    keeps_time: bool,
    may_wait: bool,
    dry_run: bool,
}

impl AtomicFile {
    pub fn open(path: &Path, manner: Manner) -> io::Result<Self> {
        // Writing through a symlink keeps it a link.
        let path = if path.is_symlink() { os::resolve(path) } else { path.to_owned() };
        let old = match fs::metadata(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            other => Some(other?),
        };
        let mut file = Self {
            original: manner.original.filter(|_| old.is_none()).map(Path::to_owned),
            backup: manner.backups.filter(|_| old.is_some()).map(|it| it.path_for(&path)),
            same_so_far: File::open(&path).ok().map(BufReader::new),
            matched: 0,
            temporary: None,
            path,
            old,
            keeps_time: manner.keeps_time,
            may_wait: manner.may_wait,
            dry_run: manner.dry_run,
        };
        if file.same_so_far.is_none() {
            file.start_writing()?;
        }
        Ok(file)
    }

    /// Whether all that was written is just what the file holds already.
    pub fn is_unchanged(&self) -> bool {
        self.same_so_far.is_some() && self.old.as_ref().is_some_and(|old| old.len() == self.matched)
    }

    /// Whether replacing the file parts it from its hard links.
    pub fn breaks_links(&self) -> bool {
        !self.is_unchanged()
            && self.old.as_ref().is_some_and(|old| access::has_other_names(&self.path, old))
    }

    /// Puts the new content in place, or returns it if it is to wait for others. A file that would
    /// lose its backup or an attribute is rejected.
    pub fn finish(mut self) -> Result<Option<Staged>, Failure> {
        if self.is_unchanged() {
            return Ok(None);
        }
        let rejected = |error| Failure::new(Status::Rejected, cause(&error));
        let name = path_name(&self.path);
        let failed = |error| cannot_write(&name, &error);

        let backup = match self.backup.take() {
            Some(path) if !backup::exists(&self.path, &path).map_err(rejected)? => Some(path),
            _ => None,
        };
        if self.same_so_far.is_some() {
            self.start_writing().map_err(failed)?;
        }
        let Some((mut file, temporary)) = self.temporary.take() else {
            return Ok(None);
        };
        self.set_attributes(&file, temporary.path()).map_err(rejected)?;

        let waits = self.may_wait && file.stream_position().map_err(failed)? <= LARGEST_WAITING;
        let unsynced = waits.then(|| Disk::of(&file)).flatten();
        if unsynced.is_none() {
            file.sync_all().map_err(failed)?;
        }
        drop(file);
        let staged = Staged { temporary, target: self.path, old: self.old, backup, unsynced };
        match unsynced {
            Some(_) => Ok(Some(staged)),
            None => Ok(staged.commit().map(|()| None)?),
        }
    }

    fn set_attributes(&self, file: &File, its_path: &Path) -> io::Result<()> {
        match (&self.old, &self.original) {
            (Some(old), _) => {
                if self.keeps_time {
                    file.set_modified(old.modified()?)?;
                }
                access::inherit(file, its_path, &self.path, old)
            }
            (None, Some(original)) => access::imitate(file, original),
            (None, None) => Ok(()),
        }
    }

    /// Creates the temporary file, with the part of the old content that has matched.
    fn start_writing(&mut self) -> io::Result<()> {
        let old_content = self.same_so_far.take();
        if self.dry_run {
            return Ok(());
        }
        // A file that is to be like another stays private until it is given its attributes.
        let is_private = self.old.is_some() || self.original.is_some();
        let (mut file, temporary) = Temporary::beside(&self.path, is_private)?;
        if let Some(mut old_content) = old_content.filter(|_| self.matched > 0) {
            old_content.rewind()?;
            io::copy(&mut old_content.take(self.matched), &mut file)?;
        }
        self.temporary = Some((file, temporary));
        Ok(())
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.is_empty() {
            return Ok(0);
        }
        if let Some(old_content) = &mut self.same_so_far {
            let ahead = old_content.fill_buf()?;
            let count = ahead.len().min(bytes.len());
            if count > 0 && ahead[..count] == bytes[..count] {
                old_content.consume(count);
                self.matched += count as u64;
                return Ok(count);
            }
            self.start_writing()?;
        }
        match &mut self.temporary {
            Some((file, _)) => file.write(bytes),
            None => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
