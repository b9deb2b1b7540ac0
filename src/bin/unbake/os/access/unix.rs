//! Who may use a file on Unix: its owner, mode, ACL and extended attributes.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

use xattr::FileExt;

/// On Linux an ACL is an extended attribute. The group's bits of the mode are then only its
/// mask, so the mode without the ACL can give the group more than it had.
const ACL: &str = "system.posix_acl_access";
const DEFAULT_ACL: &str = "system.posix_acl_default";

/// Attributes that describe the old bytes, and would be untrue of the new.
const ABOUT_CONTENT: [&str; 4] =
    ["com.apple.TextEncoding", "user.charset", "security.ima", "security.evm"];

pub fn has_other_names(_: &Path, file: &Metadata) -> bool {
    file.nlink() > 1
}

/// Creates a file. Only this user can open a private one; another has what the umask allows.
pub fn create(path: &Path, is_private: bool) -> io::Result<File> {
    let mode = if is_private { 0o600 } else { 0o666 };
    File::options().write(true).create_new(true).mode(mode).open(path)
}

/// Renames `new` to `path`, which may exist.
pub fn replace(new: &Path, path: &Path) -> io::Result<()> {
    fs::rename(new, path)
}

/// Readies `file`, which is at `new_path`, to take the place of the one at `path`. The owner is
/// kept as far as this user may; anything else that cannot be kept is an error.
pub fn inherit(file: &File, new_path: &Path, path: &Path, old: &Metadata) -> io::Result<()> {
    if !have_same_unlisted_acl(new_path, path)? {
        return Err(io::Error::other("its ACL cannot be kept"));
    }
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

/// macOS does not list an ACL among the attributes. It is not copied: one that forbids deleting
/// would leave a temporary file that cannot be removed.
#[cfg(target_os = "macos")]
fn have_same_unlisted_acl(one: &Path, other: &Path) -> io::Result<bool> {
    Ok(exacl::getfacl(one, None)? == exacl::getfacl(other, None)?)
}

#[cfg(not(target_os = "macos"))]
fn have_same_unlisted_acl(_: &Path, _: &Path) -> io::Result<bool> {
    Ok(true)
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
