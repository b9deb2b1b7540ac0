//! Lists a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ignore::{DirEntry, WalkBuilder, WalkState};

use super::selection::Selection;
use crate::entry::{Entry, Kind};
use crate::outcome::cause;
use crate::{os, output};

/// Everything under `root` in order of path, but for `.git` and the resolved paths in `left_out`.
///
/// The list is whole before any file is written, so a run never meets its own output.
pub fn walk(root: &Path, left_out: &Arc<HashSet<PathBuf>>, selection: Selection) -> Vec<Entry> {
    let entries = Arc::new(Mutex::new(Vec::new()));
    let found = Arc::clone(&entries);
    let (given_root, real_root, left_out) =
        (root.to_owned(), os::resolve(root), Arc::clone(left_out));
    WalkBuilder::new(root)
        .standard_filters(false)
        // Files are taken here and not in the visitor, whose queue costs several times the memory.
        .filter_entry(move |item| {
            let inner = item.path().strip_prefix(&given_root).unwrap_or(item.path());
            if item.file_name() == ".git" || left_out.contains(&real_root.join(inner)) {
                return false;
            }
            let kind = kind_of(item, inner, &selection);
            let descends = kind == Kind::Folder;
            lock(&found).push(Entry::found(item.path(), item.depth(), kind));
            descends
        })
        .build_parallel()
        .run(|| {
            Box::new(|visited| {
                if let Err(error) = visited {
                    let message = error.io_error().map_or_else(|| error.to_string(), cause);
                    let path = path_of(&error).unwrap_or(root);
                    lock(&entries).push(Entry::found(path, 0, Kind::Failed(message.into())));
                }
                WalkState::Continue
            })
        });
    let mut entries = std::mem::take(&mut *lock(&entries));
    entries.sort_unstable_by(|one, other| one.path.as_os_str().cmp(other.path.as_os_str()));
    entries
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn kind_of(item: &DirEntry, inner: &Path, selection: &Selection) -> Kind {
    match item.file_type() {
        Some(kind) if kind.is_dir() => Kind::Folder,
        Some(kind) if kind.is_file() && output::is_temporary(item.file_name()) => Kind::Leftover,
        Some(kind) if kind.is_file() => selection.of_found(item.path(), inner),
        _ => Kind::Special,
    }
}

fn path_of(error: &ignore::Error) -> Option<&Path> {
    match error {
        ignore::Error::WithPath { path, .. } => Some(path),
        ignore::Error::WithDepth { err, .. } => path_of(err),
        _ => None,
    }
}
