//! Where the conversion of an entry goes.

use std::path::Path;
use std::{fs, io};

use crate::args::{Destination, Settings};
use crate::entry::Entry;
use crate::os::{self, is_dash};
use crate::outcome::Failure;
use crate::output::Output;

pub fn refuse_unfit_input(settings: &Settings, path: &Path) -> Result<(), Failure> {
    if settings.destination == Destination::InPlace && !fs::metadata(path)?.is_file() {
        return Err(Failure::error("only a regular file can be converted in place"));
    }
    if settings.streams_to_stdout()
        && let Some(stdout) = os::stdout_metadata().filter(fs::Metadata::is_file)
        && let Some(input) =
            if is_dash(path) { os::stdin_metadata() } else { fs::metadata(path).ok() }
        && os::is_same_file(&input, &stdout)
    {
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

pub fn open(settings: &Settings, entry: &Entry) -> io::Result<Output> {
    match &settings.destination {
        Destination::Stdout if settings.dry_run => Ok(Output::nowhere()),
        Destination::Stdout => Output::stdout(),
        Destination::File(path)
            if os::leads_to(path, os::stderr_metadata()) && !settings.dry_run =>
        {
            Output::log(path)
        }
        Destination::File(path) => Output::create(path, None, settings.dry_run),
        Destination::InPlace => Output::create(&entry.path, None, settings.dry_run),
        Destination::Folder(out_dir) => {
            let permissions = os::permissions_for_copy(&fs::metadata(&entry.path)?);
            Output::create(&out_dir.join(entry.output_name()), Some(permissions), settings.dry_run)
        }
    }
}
