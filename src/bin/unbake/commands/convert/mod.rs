//! The filter: one input to UTF-8, wherever that is to go.

mod changes;
mod doubts;
mod original;
mod pass;
mod sample;
mod tap;
mod target;

use unbake::Verdict;

use super::{Context, check};
use crate::args::{Destination, Settings, Task};
use crate::entry::Entry;
use crate::messages::{json, warnings};
use crate::outcome::{Action, Failure, Outcome, Status};
use crate::output::{AtomicFile, Staged};
use pass::Conversion;

pub fn run(
    context: &Context,
    entry: &Entry,
    outcome: &mut Outcome,
) -> Result<Option<Staged>, Failure> {
    let (settings, path) = (context.settings, &*entry.path);
    target::refuse_unfit_input(settings, path)?;
    let input = context.open(path)?;
    if input.is_gzip() && target::overwrites_input(settings, path) {
        outcome.fail(Failure::new(Status::Rejected, "gzip is not unpacked in place"));
        conclude(context, json::Line::new(path), Action::Skipped, outcome);
        return Ok(None);
    }
    let output = target::open(context, entry)?;
    let (conversion, output) = pass::convert(context, path, input, output, outcome)?;

    let is_file = output.file().is_some();
    let breaks_links = output.file().is_some_and(AtomicFile::breaks_links);
    let finished = match refusal(settings, &conversion)? {
        Some(reason) => Err(reason),
        None => output.finish(),
    };
    // A stream has its bytes even if they are refused, so how they were decoded still matters.
    if finished.is_ok() || !is_file {
        let errors = settings.conversion.errors;
        outcome.warnings.extend(warnings::about_conversion(&conversion.report, errors));
    }
    let (action, staged) = match finished {
        Ok(staged) => {
            if breaks_links {
                outcome.warnings.push("the file has hard links, which keep the old content".into());
            }
            tell(settings, &conversion, is_file, outcome);
            (if conversion.changed { Action::Converted } else { Action::Unchanged }, staged)
        }
        Err(failure) if matches!(failure.status, Status::Error | Status::Done) => {
            return Err(failure);
        }
        Err(reason) => {
            outcome.fail(reason);
            (Action::Skipped, None)
        }
    };

    let mut line = json::Line::new(path).report(&conversion.report);
    line = line.assessment(conversion.assessment.as_ref());
    if settings.task == Task::Convert {
        line = line.hazards(&conversion.hazards);
    }
    conclude(context, line, action, outcome);
    Ok(staged)
}

fn refusal(settings: &Settings, conversion: &Conversion) -> Result<Option<Failure>, Failure> {
    if let Some(assessment) = &conversion.assessment
        && let status @ (Status::NoPage | Status::Rejected) = check::status(assessment)
    {
        return Ok(Some(Failure::new(status, check::describe(assessment))));
    }
    if settings.destination != Destination::InPlace {
        return Ok(None);
    }
    Ok(doubts::first(settings, conversion)?.map(|doubt| Failure::new(Status::Rejected, doubt)))
}

/// What there is to say of a conversion that went through.
fn tell(settings: &Settings, conversion: &Conversion, is_file: bool, outcome: &mut Outcome) {
    let blemished = conversion.assessment.as_ref().filter(|it| it.verdict() == Verdict::Blemished);
    outcome.warnings.extend(blemished.map(check::describe));
    if is_file || settings.dry_run {
        outcome.hazards.clone_from(&conversion.hazards);
    }
    if !conversion.changed {
        return;
    }
    if (settings.dry_run || settings.verbose) && !settings.quiet {
        outcome.changes = Some(changes::describe(settings, conversion));
    }
    if settings.diff {
        outcome.diff = Some(changes::diff(conversion));
        if !conversion.original.is_whole {
            outcome.warnings.push("the diff is of the start of this large file".into());
        }
    }
}

fn conclude(context: &Context, line: json::Line, action: Action, outcome: &mut Outcome) {
    outcome.action = Some(action);
    if context.wants_json() {
        let reason = outcome.failure.as_ref().map(|failure| &*failure.message);
        outcome.line = line.action(action.as_str(), reason).render();
    }
}
