//! The rest of a tree under `--out-dir`: its folders, and the files that are not converted.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use super::Context;
use super::pump::pump;
use crate::content;
use crate::entry::{Entry, Kind};
use crate::messages::path_name;
use crate::os::access;
use crate::outcome::{Action, Failure, Outcome, cannot_write};
use crate::output::{Output, Staged};

const BUFFER_SIZE: usize = 64 * 1024;

pub fn run(
    context: &Context,
    entry: &Entry,
    target: &Path,
    outcome: &mut Outcome,
) -> Result<Option<Staged>, Failure> {
    match entry.kind {
        Kind::Folder if context.settings.dry_run => {}
        Kind::Folder => access::create_folder_like(target, &entry.path)
            .map_err(|error| cannot_write(&path_name(target), &error))?,
        Kind::Special => {
            outcome.left_behind = Some("a symlink or special file, so it is left out".into());
            outcome.action = Some(Action::LeftAlone);
        }
        _ => {
            let staged = copy_file(context, &entry.path, target)?;
            if entry.is_packed_page_of_site() && !content::is_utf8(&entry.path) {
                outcome.left_behind =
                    Some("gzip, so it is copied and not converted; name it to unpack it".into());
            }
            outcome.action = Some(Action::Copied);
            return Ok(staged);
        }
    }
    Ok(None)
}

fn copy_file(context: &Context, path: &Path, target: &Path) -> Result<Option<Staged>, Failure> {
    let source = context.progress.watch(Box::new(File::open(path)?));
    let mut output = Output::create(target, context.manner(Some(path)))?;
    pump(&mut BufReader::with_capacity(BUFFER_SIZE, source), &mut output)?;
    output.finish()
}
