//! Where the conversion of an entry goes.

use std::path::Path;
use std::{fs, io};

use unbake::{DeclarationMode, Options};

use crate::args::{Destination, Settings, Task};
use crate::commands::Context;
use crate::entry::Entry;
use crate::input::Input;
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

/// The input's own file, if the output is to replace it.
pub fn replaced_input<'a>(settings: &'a Settings, path: &'a Path) -> Option<&'a Path> {
    match &settings.destination {
        Destination::InPlace => Some(path),
        Destination::File(output) => {
            let is_input = match is_dash(path) {
                true => output.is_file() && Standard::Input.is_at(output),
                false => os::are_one_file(output, path),
            };
            is_input.then_some(output)
        }
        Destination::Stdout | Destination::Folder(_) => None,
    }
}

/// Whether the output is a file that its reader takes for UTF-8 only if it has a BOM.
pub fn is_read_as_ansi(settings: &Settings, path: &Path) -> bool {
    let name = match &settings.destination {
        Destination::Stdout => return false,
        Destination::File(output) => output,
        Destination::InPlace | Destination::Folder(_) => path,
    };
    settings.task == Task::Convert
        && settings.declaration_mode() == DeclarationMode::Rewrite
        && !settings.conversion.no_bom
        && Options::new().path(name).reader_needs_bom()
}

/// Why an input is not replaced by its output, whatever it holds.
pub fn loss_in_place(settings: &Settings, input: &Input) -> Option<&'static str> {
    Some(if input.is_gzip() {
        "gzip is not unpacked in place; -o with another name goes on"
    } else if input.is_saved_page() {
        "a saved page is not replaced in place by the page within it; -o with another name goes on"
    } else if input.is_mail() {
        "mail is not converted in place; -o with another name goes on"
    } else if settings.force {
        return None;
    } else if settings.task == Task::Text {
        "its markup would be discarded; --force goes on"
    } else if settings.decision.http {
        "its response heads would be discarded; --force goes on"
    } else {
        return None;
    })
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
