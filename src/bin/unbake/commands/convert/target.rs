//! Where the conversion of an entry goes.

use std::path::Path;
use std::{fs, io};

use crate::args::{Destination, Settings};
use crate::commands::Context;
use crate::entry::Entry;
use crate::os::{self, Standard, is_dash};
use crate::outcome::Failure;
use crate::output::Output;

pub fn refuse_unfit_input(settings: &Settings, path: &Path) -> Result<(), Failure> {
    if settings.destination == Destination::InPlace && !fs::metadata(path)?.is_file() {
        return Err(Failure::error("only a regular file can be converted in place"));
    }
    if settings.streams_to_stdout() && Standard::Output.overwrites(path) {
        return Err(Failure::error("standard output goes to this very file; use -o or --in-place"));
    }
    Ok(())
}

pub fn overwrites_input(settings: &Settings, path: &Path) -> bool {
    match &settings.destination {
        Destination::InPlace => true,
        Destination::File(output) => !is_dash(path) && os::resolve(output) == os::resolve(path),
        Destination::Stdout | Destination::Folder(_) => false,
    }
}

pub fn open(context: &Context, entry: &Entry) -> io::Result<Output> {
    let settings = context.settings;
    match &settings.destination {
        Destination::Stdout if settings.dry_run => Ok(Output::nowhere()),
        Destination::Stdout => Output::stdout(),
        Destination::File(path) if Standard::Error.is_at(path) && !settings.dry_run => {
            Output::log(path)
        }
        Destination::File(path) => Output::create(path, context.manner(None)),
        Destination::InPlace => Output::create(&entry.path, context.manner(None)),
        Destination::Folder(out_dir) => {
            Output::create(&out_dir.join(entry.output_name()), context.manner(Some(&entry.path)))
        }
    }
}
