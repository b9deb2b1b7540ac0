//! The command line: its flags, their values, and the settings that they add up to.

mod flags;
mod help;
mod manual;
mod patterns;
mod settings;
mod values;

use clap::Parser;

pub use flags::ArchiveFlags;
pub use manual::{generate, list_encodings};
pub use patterns::Patterns;
pub use settings::{Destination, Settings, Task};
pub use values::Generated;

use crate::outcome::Failure;

pub enum Request {
    Run(Box<Settings>),
    Archives(Box<Settings>, ArchiveFlags),
    Generate(Generated),
    ListEncodings,
}

/// Exits by itself after `--help` and `--version`, and on a flag that it cannot read.
pub fn parse() -> Result<Request, Failure> {
    let line = flags::CommandLine::parse();
    if let Some(document) = line.generate {
        return Ok(Request::Generate(document));
    }
    if line.list {
        return Ok(Request::ListEncodings);
    }
    let archive_flags = line.archive_flags();
    let settings = Box::new(Settings::new(line)?);
    Ok(match archive_flags {
        Some(flags) => Request::Archives(settings, flags),
        None => Request::Run(settings),
    })
}
