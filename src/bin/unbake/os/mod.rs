//! All that differs between systems.

pub mod access;
pub mod disk;
pub mod interrupt;
mod paths;
mod streams;

pub use paths::{is_dash, resolve};
pub use streams::{Standard, are_one_file, size, stdin, stdout};
