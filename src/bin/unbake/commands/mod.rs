//! What is done with one entry: a file for each subcommand.

mod check;
mod convert;
mod copy;
mod detect;
mod in_place;
mod pump;
mod text;

use std::path::Path;
use std::sync::atomic::AtomicBool;

use crate::args::{Destination, Settings, Task};
use crate::batch::{Entry, Kind};
use crate::input::Input;
use crate::messages::{Progress, hazards, json};
use crate::outcome::{Failure, Outcome, Tally};

/// What the entries of one run share.
pub struct Context<'a> {
    settings: &'a Settings,
    progress: &'a Progress,
    has_many_inputs: bool,
    /// Inputs that follow one another on standard output get one BOM between them.
    stdout_has_bom: AtomicBool,
}

impl<'a> Context<'a> {
    pub fn new(settings: &'a Settings, progress: &'a Progress, has_many_inputs: bool) -> Self {
        Self { settings, progress, has_many_inputs, stdout_has_bom: AtomicBool::new(false) }
    }

    fn open(&self, path: &Path) -> Result<Input, Failure> {
        Input::open(path, self.settings.decision.http, self.progress)
    }

    fn wants_json(&self) -> bool {
        self.settings.json || self.settings.report.is_some()
    }
}

pub fn run(context: &Context, entry: &Entry) -> Outcome {
    let mut outcome = Outcome::default();
    if let Err(failure) = dispatch(context, entry, &mut outcome) {
        if context.wants_json() {
            outcome.line = json::Line::new(&entry.path).error(&failure.message).render();
        }
        outcome.tally = Some(Tally::Failed);
        outcome.fail(failure);
    }
    outcome
}

fn dispatch(context: &Context, entry: &Entry, outcome: &mut Outcome) -> Result<(), Failure> {
    let settings = context.settings;
    let is_file = matches!(entry.kind, Kind::Page | Kind::OtherFile);
    if is_file && settings.task == Task::Convert && settings.destination != Destination::Stdout {
        // If it cannot be read, whatever needs to read it next will say so.
        outcome.warnings.extend(hazards::server_charset(&entry.path).ok().flatten());
    }
    match (&entry.kind, &settings.destination) {
        (Kind::Failed(message), _) => Err(Failure::error(&**message)),
        (Kind::Leftover, _) => {
            outcome.warnings.push("left by a run that was stopped; it can be deleted".into());
            Ok(())
        }
        (kind, Destination::Folder(out_dir))
            if *kind != Kind::Page || entry.is_packed_page_of_site() =>
        {
            copy::run(context, entry, &out_dir.join(entry.output_name()), outcome)
        }
        (Kind::Page, _) => match settings.task {
            Task::Convert | Task::Text => convert::run(context, entry, outcome),
            Task::Detect | Task::Guess => detect::run(context, &entry.path, outcome),
            Task::Check => check::run(context, &entry.path, outcome),
        },
        (Kind::OtherFile | Kind::Special, _) => {
            outcome.tally = Some(Tally::LeftAlone);
            Ok(())
        }
        (Kind::Folder, _) => Ok(()),
    }
}
