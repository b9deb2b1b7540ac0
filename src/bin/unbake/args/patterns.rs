//! The globs of `--include` and `--exclude`.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::outcome::Failure;

/// Globs in gitignore's syntax, as if they stood in a `.gitignore` in each named folder.
#[derive(Clone, Debug)]
pub struct Patterns {
    all: Gitignore,
    /// Those that give a path, which a shell's completion starts at the current folder.
    anchored: Gitignore,
}

impl Patterns {
    pub fn new(flag: &str, globs: &[String]) -> Result<Self, Failure> {
        // On Windows a backslash parts folders, as in a path that the shell completed, and case is nothing.
        let globs = Vec::from_iter(globs.iter().map(|glob| glob.replace(MAIN_SEPARATOR, "/")));
        let build = |globs: &mut dyn Iterator<Item = &String>| {
            let mut builder = GitignoreBuilder::new("");
            builder.case_insensitive(cfg!(windows))?;
            for glob in globs {
                builder.add_line(
                    None,
                    glob.strip_prefix('.').filter(|it| it.starts_with('/')).unwrap_or(glob),
                )?;
            }
            builder.build()
        };
        let is_anchored =
            |glob: &&String| glob.trim_end_matches('/').contains('/') && !glob.starts_with("**");
        let failed = |error| Failure::error(format!("{flag}: {error}"));
        Ok(Self {
            all: build(&mut globs.iter()).map_err(failed)?,
            anchored: build(&mut globs.iter().filter(is_anchored)).map_err(failed)?,
        })
    }

    /// Whether they match the file at `path`, whose last part `inner` lies within a named folder;
    /// `None` if no glob speaks of it.
    pub fn matches(&self, path: &Path, inner: &Path) -> Option<bool> {
        let matches = |globs: &Gitignore, path: &Path| {
            if globs.is_empty() {
                return None;
            }
            let names = path
                .components()
                .filter(|part| matches!(part, Component::Normal(_) | Component::ParentDir));
            let found = globs.matched_path_or_any_parents(PathBuf::from_iter(names), false);
            (!found.is_none()).then(|| found.is_ignore())
        };
        matches(&self.all, inner).or_else(|| matches(&self.anchored, path))
    }
}
