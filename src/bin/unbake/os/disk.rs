//! Syncs many files at the price of one, where the system can.

use std::fs::File;
use std::io;
use std::path::Path;

/// A file system on which one call makes all that was written durable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Disk(u64);

#[cfg(target_os = "linux")]
impl Disk {
    /// `None` where each file must be synced by itself, as on a network or under FUSE.
    pub fn of(file: &File) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;

        const EXT: u32 = 0xEF53;
        const XFS: u32 = 0x5846_5342;
        const BTRFS: u32 = 0x9123_683E;
        const F2FS: u32 = 0xF2F5_2010;
        const OVERLAY: u32 = 0x794C_7630;

        let kind = rustix::fs::fstatfs(file).ok()?.f_type as u32;
        let device = file.metadata().ok()?.dev();
        matches!(kind, EXT | XFS | BTRFS | F2FS | OVERLAY).then_some(Self(device))
    }

    /// Syncs the disk that `file` is on.
    pub fn sync(file: &Path) -> io::Result<()> {
        Ok(rustix::fs::syncfs(File::open(file)?)?)
    }
}

#[cfg(not(target_os = "linux"))]
impl Disk {
    pub fn of(_: &File) -> Option<Self> {
        None
    }

    pub fn sync(_: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
