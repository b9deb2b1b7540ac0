//! Which files are worked on.

use std::path::Path;

use unbake::InputType;

use crate::args::{Patterns, Settings};
use crate::content;
use crate::entry::{Kind, unpacked_name};

/// Extensions of text that binary formats use too, as a DVD's subtitles do.
const SHARED_EXTENSIONS: [&str; 4] = ["sub", "dwt", "stm", "tpl"];

#[derive(Clone)]
pub struct Selection {
    include: Patterns,
    exclude: Patterns,
    backup_suffix: Option<String>,
}

impl Selection {
    pub fn new(settings: &Settings) -> Self {
        Self {
            include: settings.include.clone(),
            exclude: settings.exclude.clone(),
            backup_suffix: settings.backup.clone(),
        }
    }

    pub fn of_named(&self, path: &Path) -> Kind {
        match self.exclude.matches(path, path) {
            _ if self.is_backup(path) => Kind::Backup,
            Some(true) => Kind::Excluded,
            _ => Kind::Page,
        }
    }

    /// `inner` is the part of `path` within the named folder.
    pub fn of_found(&self, path: &Path, inner: &Path) -> Kind {
        if self.is_backup(path) {
            return Kind::Backup;
        }
        // The named folder may be excluded itself, as when a shell has expanded `*`.
        let above = path.ancestors().nth(inner.components().count() + 1);
        let outer = above.filter(|_| path.is_absolute()).and_then(|it| path.strip_prefix(it).ok());
        let by_folder = || self.exclude.matches(path, outer.unwrap_or(path));
        if self.exclude.matches(path, inner).or_else(by_folder) == Some(true) {
            return Kind::Excluded;
        }
        let has_known_name = InputType::for_path(unpacked_name(path)).is_some();
        let is_text = || content::open_text(path).is_some();
        let is_page = match has_known_name {
            true => !is_often_binary(path) || is_text(),
            false => self.include.matches(path, inner) == Some(true) && is_text(),
        };
        if is_page { Kind::Page } else { Kind::OtherFile }
    }

    fn is_backup(&self, path: &Path) -> bool {
        let Some(suffix) = &self.backup_suffix else {
            return false;
        };
        let file = path.to_str().and_then(|path| path.strip_suffix(suffix));
        file.is_some_and(|file| Path::new(file).is_file())
    }
}

/// macOS keeps the attributes of `a.html` in `._a.html`.
fn is_often_binary(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
        || SHARED_EXTENSIONS.iter().any(|shared| extension.eq_ignore_ascii_case(shared))
}
