//! Who may use a file: its owner, mode, ACL and extended attributes.

pub use system::*;

#[cfg(unix)]
mod system {
    use std::ffi::{OsStr, OsString};
    use std::fs::{self, File, Metadata, Permissions};
    use std::io;
    use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt, fchown};
    use std::path::Path;

    use xattr::FileExt;

    /// On Linux an ACL is an extended attribute. The group's bits of the mode are then only its
    /// mask, so the mode without the ACL can give the group more than it had.
    const ACL: &str = "system.posix_acl_access";
    const DEFAULT_ACL: &str = "system.posix_acl_default";

    /// Attributes that describe the old bytes, and would be untrue of the new.
    const ABOUT_CONTENT: [&str; 4] =
        ["com.apple.TextEncoding", "user.charset", "security.ima", "security.evm"];

    pub fn has_other_names(file: &Metadata) -> bool {
        file.nlink() > 1
    }

    /// What a new file asks for; the umask narrows it.
    pub fn default_permissions() -> Option<Permissions> {
        Some(Permissions::from_mode(0o666))
    }

    /// Readies `file` to take the place of the one at `path`. The owner is kept as far as this
    /// user may; anything else that cannot be kept is an error.
    pub fn inherit(file: &File, path: &Path, old: &Metadata) -> io::Result<()> {
        // Before the mode, as a change of owner clears some of its bits.
        let new = file.metadata()?;
        let keeps_group = (new.uid(), new.gid()) == (old.uid(), old.gid())
            || fchown(file, Some(old.uid()), Some(old.gid())).is_ok()
            || fchown(file, None, Some(old.gid())).is_ok();
        let group_matters = (old.mode() >> 3 ^ old.mode()) & 0o7 != 0;
        if !keeps_group && new.gid() != old.gid() && group_matters {
            return Err(io::Error::other("its group cannot be kept"));
        }
        let names = attribute_names(path)?;
        if !names.iter().any(|name| name == ACL) {
            // The folder's default ACL may have given the new file one.
            let _ = file.remove_xattr(ACL);
        }
        names.iter().try_for_each(|name| carry(name, path, file))?;
        file.set_permissions(old.permissions())
    }

    /// Makes `file` as private as the original that it is a copy of.
    pub fn imitate(file: &File, original: &Path) -> io::Result<()> {
        carry_to_copy(file, original)?;
        // A copy has another owner, so it must not get set-user-ID and the like.
        file.set_permissions(Permissions::from_mode(original.metadata()?.mode() & 0o777))
    }

    /// Creates a folder that is as private as `original`, and that this user can fill.
    pub fn create_folder_like(path: &Path, original: &Path) -> io::Result<()> {
        if path.is_dir() {
            return Ok(());
        }
        let mode = original.metadata()?.mode() & 0o777 | 0o700;
        fs::DirBuilder::new().recursive(true).mode(mode).create(path)?;
        let folder = File::open(path)?;
        carry_to_copy(&folder, original)?;
        folder.set_permissions(Permissions::from_mode(folder.metadata()?.mode() | 0o700))
    }

    /// The original keeps its attributes, so only the loss of an ACL is an error. Security labels
    /// are left to the copy's new place.
    fn carry_to_copy(copy: &File, original: &Path) -> io::Result<()> {
        for name in attribute_names(original)? {
            if name == ACL || name == DEFAULT_ACL {
                carry(&name, original, copy)?;
            } else if !name.as_encoded_bytes().starts_with(b"security.") {
                let _ = carry(&name, original, copy);
            }
        }
        Ok(())
    }

    /// An ACL comes last, since it can take away the right to set the others.
    fn attribute_names(path: &Path) -> io::Result<Vec<OsString>> {
        let mut names = match xattr::list_deref(path) {
            Err(error) if error.kind() == io::ErrorKind::Unsupported => return Ok(Vec::new()),
            listed => Vec::from_iter(listed?),
        };
        names.retain(|name| !ABOUT_CONTENT.iter().any(|stale| name == stale));
        names.sort_by_key(|name| name.as_encoded_bytes().starts_with(b"system."));
        Ok(names)
    }

    fn carry(name: &OsStr, from: &Path, to: &File) -> io::Result<()> {
        let carried = xattr::get_deref(from, name).and_then(|value| match value {
            // A security label may be right already, and yet not this user's to set.
            Some(value) if to.get_xattr(name).ok().flatten().as_ref() != Some(&value) => {
                to.set_xattr(name, &value)
            }
            _ => Ok(()),
        });
        carried.map_err(|error| {
            io::Error::other(format!("its attribute {} cannot be kept: {error}", name.display()))
        })
    }
}

/// A new file takes its access rules from its folder.
#[cfg(windows)]
mod system {
    use std::fs::{self, File, Metadata, Permissions};
    use std::io;
    use std::path::Path;

    pub fn has_other_names(_: &Metadata) -> bool {
        false
    }

    pub fn default_permissions() -> Option<Permissions> {
        None
    }

    pub fn inherit(file: &File, _: &Path, old: &Metadata) -> io::Result<()> {
        file.set_permissions(old.permissions())
    }

    pub fn imitate(file: &File, original: &Path) -> io::Result<()> {
        file.set_permissions(original.metadata()?.permissions())
    }

    pub fn create_folder_like(path: &Path, _: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }
}
