//! One thing to work on: an input that was named, or something found in a folder.

use std::path::Path;

#[derive(Debug, PartialEq, Eq)]
pub enum Kind {
    /// A named input, or a file that its extension or `--include` selects.
    Page,
    OtherFile,
    /// A file that `--exclude` takes away.
    Excluded,
    /// What `--backup` kept in an earlier run.
    Backup,
    Folder,
    /// A symlink, FIFO, socket or device in a folder.
    Special,
    /// The temporary file of a run that was killed.
    Leftover,
    /// Why it cannot be read or written.
    Failed(Box<str>),
}

impl Kind {
    pub fn is_file(&self) -> bool {
        matches!(self, Self::Page | Self::OtherFile | Self::Excluded | Self::Backup)
    }
}

#[derive(Debug)]
pub struct Entry {
    pub path: Box<Path>,
    pub kind: Kind,
    /// How far below a named folder it lies; 0 if it was named itself.
    depth: usize,
}

impl Entry {
    pub fn named(path: &Path, kind: Kind) -> Self {
        Self::found(path, 0, kind)
    }

    pub fn found(path: &Path, depth: usize, kind: Kind) -> Self {
        Self { path: path.into(), kind, depth }
    }

    pub fn is_in_folder(&self) -> bool {
        self.depth > 0
    }

    /// The folders that hold it, from the nearest to the one that was named.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.path.ancestors().skip(1).take(self.depth)
    }

    /// A `.gz` file in a folder is part of a site, and other files link to it by that name.
    pub fn is_packed_page_of_site(&self) -> bool {
        self.kind == Kind::Page && self.is_in_folder() && has_gz_extension(&self.path)
    }

    /// Its place under `--out-dir`. A named file comes out unpacked, and so loses its `.gz`.
    pub fn output_name(&self) -> &Path {
        if self.depth == 0 && self.kind == Kind::Page {
            return unpacked_name(&self.path);
        }
        let root = self.path.ancestors().nth(self.depth.max(1));
        root.and_then(|root| self.path.strip_prefix(root).ok()).unwrap_or(&self.path)
    }
}

/// The file's name without a closing `.gz`.
pub fn unpacked_name(path: &Path) -> &Path {
    let name = if has_gz_extension(path) { path.file_stem() } else { path.file_name() };
    Path::new(name.unwrap_or_default())
}

fn has_gz_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}
