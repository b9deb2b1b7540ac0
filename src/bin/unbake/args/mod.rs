//! The command line: its flags, their values, and the settings that they add up to.

mod flags;
mod help;
mod manual;
mod settings;
mod values;

use clap::Parser;

pub use manual::generate;
pub use settings::{Destination, Settings, Task};
pub use values::{Document, Forced};

use crate::outcome::Failure;

pub enum Request {
    Run(Box<Settings>),
    Generate(Document),
}

/// Exits by itself after `--help` and `--version`, and on a flag that it cannot read.
pub fn parse() -> Result<Request, Failure> {
    let line = flags::CommandLine::parse();
    match line.generate {
        Some(document) => Ok(Request::Generate(document)),
        None => Ok(Request::Run(Box::new(Settings::new(line)?))),
    }
}
