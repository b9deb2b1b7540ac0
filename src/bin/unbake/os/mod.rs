//! All that differs between systems.

#[cfg_attr(unix, path = "access/unix.rs")]
#[cfg_attr(windows, path = "access/windows.rs")]
pub mod access;
pub mod disk;
pub mod interrupt;
mod paths;
mod streams;

pub use paths::{expand_wildcards, folded_case, is_dash, is_device, resolve};
pub use streams::{Standard, are_one_file, size, stdin, stdout};
