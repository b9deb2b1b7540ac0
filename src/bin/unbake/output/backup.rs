//! `--backup`: the old content of a file, kept beside it.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::temporary::Temporary;
use crate::messages::path_name;
use crate::os::access;

/// Where the backup of `file` is to be made; `None` if it is there already, as after a run that
/// was stopped. Any other file of that name is an error.
pub fn place(file: &Path, suffix: &str) -> io::Result<Option<PathBuf>> {
    let mut backup = file.to_owned();
    backup.as_mut_os_string().push(suffix);
    match backup.symlink_metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Some(backup)),
        Ok(found) if found.is_file() && have_same_content(file, &backup)? => Ok(None),
        Ok(_) => Err(io::Error::other(format!(
            "{} exists, and a backup is never overwritten",
            path_name(&backup)
        ))),
        Err(error) => Err(error),
    }
}

/// Gives the old file a second name, which keeps all of its attributes and costs no space. It is
/// copied where there are no links, or where other names could still be used to change it.
pub fn make(file: &Path, old: &Metadata, backup: &Path) -> io::Result<()> {
    if !access::has_other_names(old) && fs::hard_link(file, backup).is_ok() {
        return Ok(());
    }
    let (mut copy, temporary) = Temporary::beside(backup, None)?;
    io::copy(&mut File::open(file)?, &mut copy)?;
    copy.set_modified(old.modified()?)?;
    access::inherit(&copy, file, old)?;
    copy.sync_all()?;
    temporary.become_new(backup)
}

fn have_same_content(one: &Path, other: &Path) -> io::Result<bool> {
    let (mut one, mut other) = (BufReader::new(File::open(one)?), File::open(other)?);
    if one.get_ref().metadata()?.len() != other.metadata()?.len() {
        return Ok(false);
    }
    let mut theirs = Vec::new();
    while let ours @ [_, ..] = one.fill_buf()? {
        theirs.resize(ours.len(), 0);
        other.read_exact(&mut theirs)?;
        if ours != theirs {
            return Ok(false);
        }
        one.consume(theirs.len());
    }
    Ok(true)
}
