//! `unbake warc`: one line of JSON for each page in each archive.

mod line;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::thread;

use serde_json::json;
use unbake::warc::Archive;

use crate::args::{ArchiveFlags, Destination, Settings};
use crate::input;
use crate::messages::{Console, Progress, counted, path_name};
use crate::os::{self, Standard, is_dash};
use crate::outcome::{Failure, Status, cause};
use crate::output::{self, Manner, Output};

const KEPT_FOR_REUSE: usize = 4 << 20;

pub fn run(settings: &Settings, flags: &ArchiveFlags) -> Result<Status, Failure> {
    if settings.destination != Destination::Stdout {
        os::interrupt::on_interrupt(output::abandon_all)?;
    }
    let mut output = open_output(settings)?;
    let console = Console::new(settings.quiet, false, progress(settings));
    if settings.reads_stdin() {
        console.announce_waiting();
    }
    // Once it has freed a large block, glibc keeps that much memory for reuse. Otherwise it hands
    // each batch's memory back to the system, and getting it again takes a twentieth of the time.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(KEPT_FOR_REUSE)));
    let (mut status, mut pages) = (Status::Done, 0);
    let written = settings.inputs.iter().try_for_each(|path| {
        let mut counts = RecordCounts::default();
        let written = convert(settings, flags, path, &console.progress, &mut output, &mut counts);
        pages += counts.pages;
        if let Some(failure) = counts.failure() {
            console.fail(Some(path), &failure);
            status = failure.status;
        }
        written
    });
    console.progress.finish();
    // A run that gave nothing but errors must not replace the result of an earlier one.
    let is_worth_keeping = pages > 0 || status == Status::Done;
    let commit = |()| if is_worth_keeping { output.finish() } else { Ok(None) };
    match written.map_err(Failure::from).and_then(commit) {
        Err(failure) if !failure.is_closed_pipe() => Err(failure),
        _ => Ok(status),
    }
}

/// What became of the records of one archive.
#[derive(Default)]
struct RecordCounts {
    pages: u64,
    errors: u64,
    first_error: Option<String>,
}

impl RecordCounts {
    fn failure(self) -> Option<Failure> {
        let first = self.first_error?;
        Some(Failure::error(match self.errors - 1 {
            0 => first,
            more => format!("{first}; the output has {}", counted(more, "more error")),
        }))
    }
}

/// Only the output can fail: what is wrong with the archive goes into it, and into `counts`.
fn convert(
    settings: &Settings,
    flags: &ArchiveFlags,
    path: &Path,
    progress: &Progress,
    output: &mut Output,
    counts: &mut RecordCounts,
) -> io::Result<()> {
    let source = match input::source(path, progress) {
        Ok(source) => source,
        Err(error) => {
            let message = cause(&error);
            let line = line::of(&json!({ "path": path_name(path), "offset": 0, "error": message }));
            (counts.errors, counts.first_error) = (1, Some(message));
            return output.send(&line);
        }
    };
    // The archive's own name says nothing about the type of a page.
    let options = settings.conversion_options(Path::new(""), None).bom(settings.conversion.bom);
    let mut archive = Archive::new(source, &options)
        .path(path_name(path))
        .visible_text(flags.text)
        .check(settings.check);
    if let Some(limit) = flags.max_record {
        archive = archive.max_record(limit);
    }
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let lines = archive.map_pages(threads, |page| match page {
        Ok(page) => (line::of_page(page), None),
        Err(error) => (line::of(&error), Some(format!("at offset {}, {error}", error.offset()))),
    });
    for (line, error) in lines {
        *if error.is_some() { &mut counts.errors } else { &mut counts.pages } += 1;
        counts.first_error = counts.first_error.take().or(error);
        output.send(&line)?;
    }
    Ok(())
}

fn open_output(settings: &Settings) -> Result<Output, Failure> {
    let file = match &settings.destination {
        Destination::File(file) => Some(file),
        _ => None,
    };
    let is_target = |path: &Path| match file {
        None => Standard::Output.overwrites(path),
        Some(file) if is_dash(path) => file.is_file() && Standard::Input.is_at(file),
        Some(file) => os::resolve(file) == os::resolve(path),
    };
    if settings.inputs.iter().any(|path| is_target(path)) {
        return Err(Failure::error("the output is one of the archives, which would be lost"));
    }
    Ok(file.map_or_else(Output::stdout, |file| Output::create(file, Manner::default()))?)
}

/// As with curl, there is a bar unless the lines themselves go to the screen.
fn progress(settings: &Settings) -> Progress {
    let is_on_screen = settings.destination == Destination::Stdout && io::stdout().is_terminal();
    let is_typing = settings.reads_stdin() && io::stdin().is_terminal();
    if settings.quiet || !io::stderr().is_terminal() || is_on_screen || is_typing {
        return Progress::hidden();
    }
    Progress::shown(settings.inputs.iter().map(|path| os::size(path)).sum())
}
