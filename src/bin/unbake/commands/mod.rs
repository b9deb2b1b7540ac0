//! What is done with one entry: a file for each subcommand.

mod check;
mod context;
mod convert;
mod copy;
mod detect;
mod guess;
mod leave;
mod pump;

pub use context::Context;

use crate::args::{Destination, Task, Tool};
use crate::content;
use crate::entry::{Entry, Kind};
use crate::messages::json;
use crate::outcome::{Action, Failure, Outcome};
use crate::output::Staged;

pub struct Work {
    /// It holds once `staged` is committed.
    pub outcome: Outcome,
    pub staged: Option<Staged>,
}

pub fn run(context: &Context, entry: &Entry) -> Work {
    let mut outcome = Outcome::default();
    let staged = dispatch(context, entry, &mut outcome).unwrap_or_else(|failure| {
        fail(context, entry, failure, &mut outcome);
        None
    });
    Work { outcome, staged }
}

pub fn fail(context: &Context, entry: &Entry, failure: Failure, outcome: &mut Outcome) {
    if context.wants_json() {
        outcome.line = json::Line::new(&entry.path).error(&failure.message).render();
    }
    outcome.action = Some(Action::Failed);
    outcome.fail(failure);
}

fn dispatch(
    context: &Context,
    entry: &Entry,
    outcome: &mut Outcome,
) -> Result<Option<Staged>, Failure> {
    let settings = context.settings;
    match (&entry.kind, &settings.destination) {
        (Kind::Failed(message), _) => return Err(Failure::error(&**message)),
        (Kind::Leftover, _) => {
            outcome.warnings.push("left by a run that was killed; it can be deleted".into());
        }
        (kind, Destination::Folder(out_dir))
            if *kind != Kind::Page || entry.is_packed_page_of_site() =>
        {
            let staged = copy::run(context, entry, &out_dir.join(entry.output_name()), outcome)?;
            leave::survey(context, entry, outcome);
            return Ok(staged);
        }
        (Kind::Page, Destination::InPlace)
            if entry.is_packed_page_of_site() && content::is_utf8(&entry.path) =>
        {
            outcome.action = Some(Action::LeftAlone);
        }
        (Kind::Page, _) => match settings.task {
            Task::Convert | Task::Text => return convert::run(context, entry, outcome),
            Task::Guess if settings.habits.tool == Tool::Nkf => {
                guess::run(context, entry, outcome)?
            }
            Task::Detect | Task::Guess => detect::run(context, entry, outcome)?,
            Task::Check => check::run(context, entry, outcome)?,
        },
        (kind, _) => {
            outcome.action = (*kind != Kind::Folder).then_some(Action::LeftAlone);
            leave::survey(context, entry, outcome);
        }
    }
    Ok(None)
}
