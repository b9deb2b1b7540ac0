//! Who may use a file on Windows: its owner, ACL and attributes.
//!
//! A file that is replaced keeps them. A copy takes the ACL of its folder, as any copy does there.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::path::Path;

use winapi_util::{Handle, file};
use windows_permissions::constants::SeObjectType::SE_FILE_OBJECT;
use windows_permissions::constants::{AceFlags, SecurityInformation as Part};
use windows_permissions::wrappers::{
    ConvertSecurityDescriptorToStringSecurityDescriptor, GetSecurityInfo, SetSecurityInfo,
};
use windows_permissions::{LocalBox, SecurityDescriptor};

use crate::outcome::cause;

// From winnt.h and winerror.h.
const DELETE: u32 = 0x1_0000;
const READ_CONTROL: u32 = 0x2_0000;
const WRITE_DAC: u32 = 0x4_0000;
const WRITE_OWNER: u32 = 0x8_0000;
const FILE_SHARE_DELETE: u32 = 0x4;
const FILE_ATTRIBUTE_ENCRYPTED: u32 = 0x4000;
const ERROR_INVALID_FUNCTION: i32 = 1;
const ERROR_NOT_SUPPORTED: i32 = 50;

pub fn has_other_names(path: &Path, _: &Metadata) -> bool {
    Handle::from_path_any(path).and_then(file::information).is_ok_and(|it| it.number_of_links() > 1)
}

/// Creates a file. No other program can read a private one until it is closed.
pub fn create(path: &Path, is_private: bool) -> io::Result<File> {
    let mut options = File::options();
    if is_private {
        options.share_mode(FILE_SHARE_DELETE);
    }
    options.write(true).create_new(true).open(path)
}

/// Renames `new` to `path`, which may exist. Windows replaces no file that is read-only, so the
/// old one loses that attribute first.
pub fn replace(new: &Path, path: &Path) -> io::Result<()> {
    let permissions = path.metadata().map(|old| old.permissions());
    let Some(read_only) = permissions.ok().filter(|it| it.readonly()) else {
        return fs::rename(new, path);
    };
    let mut writable = read_only.clone();
    #[expect(clippy::permissions_set_readonly_false, reason = "it grants nothing on Windows")]
    writable.set_readonly(false);
    fs::set_permissions(path, writable)?;
    fs::rename(new, path).inspect_err(|_| drop(fs::set_permissions(path, read_only)))
}

/// Readies `file`, which is at `new_path`, to take the place of the one at `path`. The owner is
/// kept as far as this user may; anything else that cannot be kept is an error.
pub fn inherit(file: &File, new_path: &Path, path: &Path, old: &Metadata) -> io::Result<()> {
    // If the old file cannot go, the new one must not get its ACL, or it could not go either.
    let old_file = open(path, READ_CONTROL | DELETE)?;
    if old.file_attributes() & !file.metadata()?.file_attributes() & FILE_ATTRIBUTE_ENCRYPTED != 0 {
        return Err(io::Error::other("its encryption cannot be kept"));
    }
    // These are all of its attributes: read-only, hidden and so on.
    file.set_permissions(old.permissions())?;
    let has_no_acls = |error: &io::Error| {
        matches!(error.raw_os_error(), Some(ERROR_INVALID_FUNCTION | ERROR_NOT_SUPPORTED))
    };
    match rules_of(&old_file) {
        Err(error) if has_no_acls(&error) => Ok(()),
        rules => rules.and_then(|rules| give(&rules, file, new_path)).map_err(|error| {
            io::Error::other(format!("its ACL cannot be kept: {}", cause(&error)))
        }),
    }
}

/// Gives `file` the attributes of the original that it is a copy of.
pub fn imitate(file: &File, original: &Path) -> io::Result<()> {
    file.set_permissions(original.metadata()?.permissions())
}

pub fn create_folder_like(path: &Path, _: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// Most files have the ACL that their folder gives to every new one, and then nothing is set.
fn give(rules: &SecurityDescriptor, file: &File, path: &Path) -> io::Result<()> {
    let (wanted, given) = (entries(rules)?, rules_of(file)?);
    if entries(&given)? != wanted {
        // `dacl` panics on this one, which lets everybody in.
        let acl = if wanted == "NO_ACCESS_CONTROL" { None } else { rules.dacl() };
        let mut list =
            acl.into_iter().flat_map(|acl| (0..acl.len()).filter_map(|at| acl.get_ace(at)));
        let inherits = list.any(|entry| entry.flags().contains(AceFlags::Inherited));
        let parts = Part::Dacl | if inherits { Part::UnprotectedDacl } else { Part::ProtectedDacl };
        let mut handle = open(path, READ_CONTROL | WRITE_DAC)?;
        SetSecurityInfo(&mut handle, SE_FILE_OBJECT, parts, None, None, acl, None)?;
        // Windows works out the inherited entries anew, and a file that was moved has others.
        if entries(&*rules_of(file)?)? != wanted {
            return Err(io::Error::other("its folder gives other entries"));
        }
    }
    if given.owner() != rules.owner()
        && let Ok(mut handle) = open(path, WRITE_OWNER)
    {
        let owner = rules.owner();
        let _ = SetSecurityInfo(&mut handle, SE_FILE_OBJECT, Part::Owner, owner, None, None, None);
    }
    Ok(())
}

fn open(path: &Path, rights: u32) -> io::Result<File> {
    File::options().access_mode(rights).open(path)
}

fn rules_of(file: &File) -> io::Result<LocalBox<SecurityDescriptor>> {
    GetSecurityInfo(file, SE_FILE_OBJECT, Part::Owner | Part::Dacl)
}

/// The ACL as text, without the `D:` and the flags `P`, `AI` and `AR` that open it (MS-DTYP 2.5.1).
fn entries(rules: &SecurityDescriptor) -> io::Result<String> {
    let text = ConvertSecurityDescriptorToStringSecurityDescriptor(rules, Part::Dacl)?;
    Ok(text.to_string_lossy().trim_start_matches(['D', ':', 'P', 'A', 'I', 'R']).to_owned())
}
