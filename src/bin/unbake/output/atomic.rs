//! Replaces a file so that, whatever happens, it is either all old or all new.

use std::ffi::OsStr;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::os;

const TEMPORARY_PREFIX: &str = ".unbake-";
const TEMPORARY_SUFFIX: &str = ".tmp";

/// Whether a file is named like those that a killed run leaves behind.
pub fn is_temporary(name: &OsStr) -> bool {
    name.to_str()
        .is_some_and(|name| name.starts_with(TEMPORARY_PREFIX) && name.ends_with(TEMPORARY_SUFFIX))
}

/// New content for a path. Dropping it leaves the path as it was.
///
/// It is compared with the old content as it arrives, and goes to disk only from the first
/// difference, so a file that would not change costs no write and its folder is not touched.
pub struct AtomicFile {
    path: PathBuf,
    old: Option<Metadata>,
    permissions: Option<Permissions>,
    /// The old content, for as long as the new is the same.
    same_so_far: Option<BufReader<File>>,
    matched: u64,
    temporary: Option<NamedTempFile>,
    dry_run: bool,
}

impl AtomicFile {
    /// A file that exists keeps its permissions; a new one gets `permissions`, or the usual ones.
    pub fn open(path: &Path, permissions: Option<Permissions>, dry_run: bool) -> io::Result<Self> {
        // Writing through a symlink keeps it a link.
        let path = if path.is_symlink() { os::resolve(path) } else { path.to_owned() };
        let old = match fs::metadata(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            other => Some(other?),
        };
        let mut file = Self {
            permissions: old.as_ref().map(Metadata::permissions).or(permissions),
            same_so_far: File::open(&path).ok().map(BufReader::new),
            matched: 0,
            temporary: None,
            path,
            old,
            dry_run,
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
        !self.is_unchanged() && self.old.as_ref().is_some_and(os::has_other_names)
    }

    pub fn commit(mut self) -> io::Result<()> {
        if self.is_unchanged() {
            return Ok(());
        }
        if self.same_so_far.is_some() {
            self.start_writing()?;
        }
        let Some(temporary) = self.temporary else {
            return Ok(());
        };
        if let Some(old) = &self.old {
            // Before the mode, as a change of owner clears some of its bits.
            os::copy_owner(temporary.as_file(), old);
        }
        if let Some(permissions) = self.permissions {
            temporary.as_file().set_permissions(permissions)?;
        }
        temporary.as_file().sync_all()?;
        if let Some(old) = &self.old {
            let now = fs::metadata(&self.path)?;
            if (now.len(), now.modified().ok()) != (old.len(), old.modified().ok()) {
                return Err(io::Error::other("another program changed it meanwhile"));
            }
        }
        temporary.persist(&self.path)?;
        Ok(())
    }

    /// Creates the temporary file, with the part of the old content that has matched.
    fn start_writing(&mut self) -> io::Result<()> {
        let old_content = self.same_so_far.take();
        if self.dry_run {
            return Ok(());
        }
        let mut builder = tempfile::Builder::new();
        builder.prefix(TEMPORARY_PREFIX).suffix(TEMPORARY_SUFFIX);
        // Otherwise it stays private until `commit` gives it its mode.
        if let (None, Some(usual)) = (&self.permissions, os::default_permissions()) {
            builder.permissions(usual);
        }
        let mut temporary = builder.tempfile_in(self.path.parent().unwrap_or(Path::new("")))?;
        if let Some(mut old_content) = old_content {
            old_content.rewind()?;
            io::copy(&mut old_content.take(self.matched), temporary.as_file_mut())?;
        }
        self.temporary = Some(temporary);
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
            Some(temporary) => temporary.as_file_mut().write(bytes),
            None => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
