//! The command line: its flags, their values, and the settings that they add up to.

mod flags;
mod help;
mod iconv;
mod manual;
mod nkf;
mod patterns;
mod settings;
mod tool;
mod values;

use std::ffi::OsString;
use std::{iter, process};

use clap::Parser;

pub use flags::ArchiveFlags;
pub use manual::{generate, list_encodings};
pub use patterns::Patterns;
pub use settings::{Destination, Settings, Task};
pub use tool::{Habits, Tool};
pub use values::Generated;

use crate::outcome::Failure;

pub enum Request {
    Run(Box<Settings>),
    Archives(Box<Settings>, ArchiveFlags),
    Generate(Generated),
    ListEncodings,
}

/// Exits by itself after `--help` and `--version`, and on a flag that it cannot read.
pub fn parse(tool: Tool, given: Vec<OsString>) -> Result<Request, Failure> {
    let (arguments, habits) = match tool {
        Tool::Unbake => (nkf::translate_among_own(given)?, Habits::default()),
        Tool::Iconv => parse_or_exit::<iconv::IconvLine>(tool, given).translate()?,
        Tool::Nkf => nkf::translate(given)?,
    };
    let line: flags::CommandLine = parse_or_exit(tool, arguments);
    if let Some(document) = line.generate {
        return Ok(Request::Generate(document));
    }
    if line.list {
        return Ok(Request::ListEncodings);
    }
    let archive_flags = line.archive_flags();
    let settings = Box::new(Settings::new(line, habits)?);
    Ok(match archive_flags {
        Some(flags) => Request::Archives(settings, flags),
        None => Request::Run(settings),
    })
}

fn parse_or_exit<Line: Parser>(tool: Tool, arguments: Vec<OsString>) -> Line {
    let mut grammar = Line::command();
    // clap copies each global flag into each subcommand, which is half of its work.
    if arguments.iter().all(|word| grammar.find_subcommand(word).is_none()) {
        grammar = grammar.mut_args(|flag| flag.global(false));
    }
    let program = grammar.get_name().into();
    let matches = grammar.try_get_matches_from(iter::once(program).chain(arguments));
    matches.and_then(|mut it| Line::from_arg_matches_mut(&mut it)).unwrap_or_else(|error| {
        let _ = error.print();
        process::exit(if error.use_stderr() { tool.usage_code() } else { 0 })
    })
}
