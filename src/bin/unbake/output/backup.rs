//! `--backup` and `--backup-dir`: the old content of a file, kept beside it or in a tree apart.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use super::temporary::Temporary;
use crate::args::{Destination, Settings};
use crate::messages::path_name;
use crate::os::{self, access};
use crate::outcome::{Failure, cannot_write};

/// Where the old content of each replaced file goes.
#[derive(Debug)]
pub struct Backups {
    suffix: String,
    tree: Option<Tree>,
}

#[derive(Debug)]
struct Tree {
    backup_dir: PathBuf,
    /// The deepest folder that holds all the files that may be replaced. `backup_dir` mirrors it.
    mirrored: PathBuf,
}

impl Backups {
    pub fn new(settings: &Settings) -> Result<Option<Self>, Failure> {
        let tree = settings.backup_dir.as_ref().map(|it| Tree::new(it, settings)).transpose()?;
        let is_wanted = tree.is_some() || settings.backup.is_some();
        Ok(is_wanted.then(|| Self { suffix: settings.backup.clone().unwrap_or_default(), tree }))
    }

    pub fn path_for(&self, file: &Path) -> PathBuf {
        let mut backup = self.tree.as_ref().map_or_else(|| file.into(), |tree| tree.path_for(file));
        backup.as_mut_os_string().push(&self.suffix);
        backup
    }
}

impl Tree {
    fn new(backup_dir: &Path, settings: &Settings) -> Result<Self, Failure> {
        let replaced = match &settings.destination {
            Destination::File(path) | Destination::Folder(path) => std::slice::from_ref(path),
            Destination::InPlace | Destination::Stdout => &settings.inputs,
        };
        let real_backup_dir = os::resolve(backup_dir);
        let mut mirrored: Option<PathBuf> = None;
        for path in replaced {
            let mut real = os::resolve(path);
            // A server would show the backups, and a later run would convert them.
            if real.starts_with(&real_backup_dir) || real_backup_dir.starts_with(&real) {
                return Err(Failure::error(format!(
                    "--backup-dir must lie outside {}, and not hold it",
                    path_name(path)
                )));
            }
            if !real.is_dir() {
                real.pop();
            }
            let mirrored = mirrored.get_or_insert_with(|| real.clone());
            while !real.starts_with(&*mirrored) && mirrored.pop() {}
        }
        Ok(Self { backup_dir: backup_dir.into(), mirrored: mirrored.unwrap_or_default() })
    }

    fn path_for(&self, file: &Path) -> PathBuf {
        let real = os::resolve(file);
        // A symlink in `--out-dir` may lead anywhere.
        let parts = real.strip_prefix(&self.mirrored).unwrap_or(&real).components();
        let mut backup = self.backup_dir.clone();
        backup.extend(parts.filter(|part| matches!(part, Component::Normal(_))));
        backup
    }
}

/// Whether the backup of `file` is there already, as after a run that was stopped. Any other file
/// of that name is an error.
pub fn exists(file: &Path, backup: &Path) -> io::Result<bool> {
    let is_copy = || -> io::Result<bool> {
        Ok(os::resolve(file) != os::resolve(backup) && have_same_content(file, backup)?)
    };
    match backup.symlink_metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Ok(found) if found.is_file() && is_copy()? => Ok(true),
        Ok(_) => Err(io::Error::other(format!(
            "{} exists, and a backup is never overwritten",
            path_name(backup)
        ))),
        Err(error) => Err(cannot_write(&path_name(backup), &error)),
    }
}

/// Gives the old file a second name, which keeps all of its attributes and costs no space. It is
/// copied where there are no links, or where other names could still be used to change it.
pub fn make(file: &Path, old: &Metadata, backup: &Path) -> io::Result<()> {
    create_folders(backup, &os::resolve(file))?;
    // On Windows a read-only file is made writable to be replaced, and a link would be so too.
    let is_about_to_change = cfg!(windows) && old.permissions().readonly();
    if !is_about_to_change
        && !access::has_other_names(file, old)
        && fs::hard_link(file, backup).is_ok()
    {
        return Ok(());
    }
    // On Windows, only this form of a path can be longer than 260 characters.
    let backup = &os::resolve(backup);
    let (mut copy, temporary) = Temporary::beside(backup, true)?;
    io::copy(&mut File::open(file)?, &mut copy)?;
    copy.set_modified(old.modified()?)?;
    access::inherit(&copy, temporary.path(), file, old)?;
    copy.sync_all()?;
    temporary.become_new(backup)?;
    if cfg!(windows) {
        // That has cleared its attributes.
        copy.set_permissions(old.permissions())?;
    }
    // The copy may be on another disk, where nothing else makes its name last before the old file
    // goes. Not every system can sync a folder.
    let _ = File::open(backup.with_file_name("")).and_then(|it| it.sync_all());
    Ok(())
}

/// Creates the folders above `backup`, each as private as its like above `file`.
fn create_folders(backup: &Path, file: &Path) -> io::Result<()> {
    let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.is_dir();
    let Some(folder) = backup.parent().filter(is_missing) else { return Ok(()) };
    let original = file.parent().unwrap_or(file);
    create_folders(folder, original)?;
    access::create_folder_like(folder, original)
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
