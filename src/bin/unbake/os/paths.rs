//! What a path stands for.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf, Prefix};

/// As many links as Linux follows before it reports a loop.
const MOST_LINKS: usize = 40;

/// `-` stands for a standard stream.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether this is Windows's `NUL`, a named pipe or the like, which has no metadata to say so.
pub fn is_device(path: &Path) -> bool {
    cfg!(windows)
        && std::path::absolute(path).is_ok_and(|path| match path.components().next() {
            // `\\.\C:\a` is a file.
            Some(Component::Prefix(prefix)) => {
                matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
            }
            _ => false,
        })
}

/// The same for all spellings of one path, as Windows and macOS ignore case by default.
pub fn folded_case(path: &Path) -> Cow<'_, OsStr> {
    match path.to_str().filter(|_| cfg!(any(windows, target_os = "macos"))) {
        Some(name) => Cow::Owned(name.to_uppercase().into()),
        None => Cow::Borrowed(path.as_os_str()),
    }
}

/// The shell has done it.
#[cfg(unix)]
pub fn expand_wildcards(inputs: Vec<PathBuf>) -> Vec<PathBuf> {
    inputs
}

/// Windows's shells leave `*` and `?` to the program. Only inputs are expanded, since PowerShell
/// drops the quotes that would protect the glob of `--exclude`. One that matches nothing stays.
#[cfg(windows)]
pub fn expand_wildcards(inputs: Vec<PathBuf>) -> Vec<PathBuf> {
    let expand = |input: &Path| {
        let text =
            input.to_str().filter(|it| it.trim_start_matches(r"\\?\").contains(['*', '?']))?;
        let any_case = glob::MatchOptions { case_sensitive: false, ..Default::default() };
        // Brackets are common in names, and no wildcard on Windows.
        let found = glob::glob_with(&text.replace('[', "[[]"), any_case).ok()?;
        // A folder that cannot be listed stays, to be named in an error.
        let found = found.map(|path| path.unwrap_or_else(|error| error.path().to_owned()));
        // Only `.` and `..` end in a dot. `.git` is left out as it is from a folder.
        let is_meant = |path: &PathBuf| {
            !path.as_os_str().as_encoded_bytes().ends_with(b".")
                && !path.iter().any(|it| it == ".git")
        };
        Some(Vec::from_iter(found.filter(is_meant))).filter(|paths| !paths.is_empty())
    };
    inputs.into_iter().flat_map(|input| expand(&input).unwrap_or_else(|| vec![input])).collect()
}

/// The absolute path with every symlink followed, of a file that need not exist yet.
pub fn resolve(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..MOST_LINKS {
        if let Ok(real) = path.canonicalize() {
            return real;
        }
        match (fs::read_link(&path), path.parent()) {
            (Ok(target), Some(folder)) => path = folder.join(target),
            _ => break,
        }
    }
    let mut resolved = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(resolved.pop()),
            _ => resolved.push(part),
        }
        // A drive's letter alone stands for the current folder on that drive.
        if resolved.is_absolute() {
            resolved = resolved.canonicalize().unwrap_or(resolved);
        }
    }
    resolved
}
