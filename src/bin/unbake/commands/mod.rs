//! What is done with one entry: a file for each subcommand.

mod check;
mod context;
mod convert;
mod copy;
mod detect;
mod pump;

pub use context::Context;

use crate::args::{Destination, Task};
use crate::entry::{Entry, Kind};
use crate::messages::{hazards, json};
use crate::outcome::{Action, Failure, Outcome};

pub fn run(context: &Context, entry: &Entry) -> Outcome {
    let mut outcome = Outcome::default();
    if let Err(failure) = dispatch(context, entry, &mut outcome) {
        if context.wants_json() {
            outcome.line = json::Line::new(&entry.path).error(&failure.message).render();
        }
        outcome.action = Some(Action::Failed);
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
            outcome.action = Some(Action::LeftAlone);
            Ok(())
        }
        (Kind::Folder, _) => Ok(()),
    }
}
