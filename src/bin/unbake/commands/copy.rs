//! The rest of a tree under `--out-dir`: its folders, and the files that are not converted.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;

use super::Context;
use super::pump::{Tap, pump};
use crate::entry::{Entry, Kind};
use crate::messages::path_name;
use crate::os;
use crate::outcome::{Action, Failure, Outcome};
use crate::output::{Output, cannot_write};

const BUFFER_SIZE: usize = 64 * 1024;

pub fn run(
    context: &Context,
    entry: &Entry,
    target: &Path,
    outcome: &mut Outcome,
) -> Result<(), Failure> {
    match entry.kind {
        Kind::Folder if context.settings.dry_run => {}
        Kind::Folder => os::create_folder_like(target, &fs::metadata(&entry.path)?)
            .map_err(|error| cannot_write(&path_name(target), &error))?,
        Kind::Special => {
            outcome.warnings.push("a symlink or special file, so it is left out".into());
            outcome.action = Some(Action::LeftAlone);
        }
        _ => {
            copy_file(context, &entry.path, target)?;
            if entry.is_packed_page_of_site() {
                outcome
                    .warnings
                    .push("gzip, so it is copied and not converted; name it to unpack it".into());
            }
            outcome.action = Some(Action::Copied);
        }
    }
    Ok(())
}

fn copy_file(context: &Context, path: &Path, target: &Path) -> io::Result<()> {
    let original = File::open(path)?;
    let permissions = os::permissions_for_copy(&original.metadata()?);
    let mut tap = Tap::new(Output::create(target, Some(permissions), context.settings.dry_run)?);
    let source = context.progress.watch(Box::new(original));
    pump(&mut BufReader::with_capacity(BUFFER_SIZE, source), &mut tap)?;
    tap.output.commit()
}
