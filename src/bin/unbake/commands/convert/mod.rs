//! The filter: one input to UTF-8, wherever that is to go.

mod changes;
mod doubts;
mod imitation;
mod original;
mod pass;
mod sample;
mod tap;
mod target;

use unbake::Verdict;

use super::{Context, check};
use crate::args::{Destination, Settings, Task, Tool};
use crate::entry::Entry;
use crate::messages::{json, warnings};
use crate::outcome::{Action, Failure, Outcome, Status};
use crate::output::{AtomicFile, Staged};
use doubts::Doubts;
use pass::Conversion;

pub fn run(
    context: &Context,
    entry: &Entry,
    outcome: &mut Outcome,
) -> Result<Option<Staged>, Failure> {
    let (settings, path) = (context.settings, &*entry.path);
    target::refuse_unfit_input(settings, path)?;
    let input = context.open(path)?;
    if input.is_gzip() && settings.habits.tool != Tool::Unbake {
        return Err(Failure::error("this is gzip, which iconv and nkf do not unpack"));
    }
    if target::replaced_input(settings, path).is_some()
        && let Some(loss) = target::loss_in_place(settings, &input)
    {
        return skip(context, entry, Failure::new(Status::Rejected, loss), outcome);
    }
    let makes_copy = matches!(settings.destination, Destination::Folder(_));
    if input.is_saved_page() && makes_copy && settings.task == Task::Convert {
        outcome.warnings.push("this is a saved page, and only its main document is written".into());
    }
    let output = target::open(context, entry)?;
    let (conversion, output) = match pass::convert(context, entry, input, output, outcome) {
        Err(reason) if reason.status == Status::Rejected => {
            return skip(context, entry, reason, outcome);
        }
        other => other?,
    };
    outcome.encoding = Some(conversion.report.detection().encoding());

    let is_file = output.file().is_some();
    let breaks_links = output.file().is_some_and(AtomicFile::breaks_links);
    let finished = match refusal(context, entry, &conversion, outcome)? {
        Some(reason) => Err(reason),
        None => output.finish(),
    };
    // A stream has its bytes even if they are refused, so how they were decoded still matters.
    if finished.is_ok() || !is_file {
        let errors = settings.conversion.errors;
        let mut warnings = warnings::about_conversion(&conversion.report, errors);
        warnings.retain(|warning| !outcome.doubt.as_ref().is_some_and(|it| it.contains(warning)));
        outcome.warnings.extend(warnings);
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
            outcome.doubt = None;
            outcome.fail(reason);
            (Action::Skipped, None)
        }
    };

    if settings.habits.fails_after_loss && conversion.report.replaced() > 0 {
        outcome.fail(Failure::error("undecodable bytes were dropped"));
    }

    let mut line = json::Line::new(path).report(&conversion.report);
    line = line.assessment(conversion.assessment.as_ref());
    if settings.task == Task::Convert {
        line = line.hazards(&conversion.hazards);
    }
    conclude(context, line, action, outcome);
    Ok(staged)
}

/// Leaves a file that was not read to its end.
fn skip(
    context: &Context,
    entry: &Entry,
    reason: Failure,
    outcome: &mut Outcome,
) -> Result<Option<Staged>, Failure> {
    outcome.fail(reason);
    conclude(context, json::Line::new(&entry.path), Action::Skipped, outcome);
    Ok(None)
}

/// Why the output must not be committed. A doubt that does not stop it goes in `outcome`.
fn refusal(
    context: &Context,
    entry: &Entry,
    conversion: &Conversion,
    outcome: &mut Outcome,
) -> Result<Option<Failure>, Failure> {
    let settings = context.settings;
    if let Some(assessment) = &conversion.assessment
        && let status @ (Status::NoPage | Status::Rejected) =
            check::status(settings, entry, assessment)
    {
        return Ok(Some(Failure::new(status, check::describe(assessment))));
    }
    let is_replaced = conversion.original.is_replaced;
    let skips = is_replaced && !settings.force;
    let stands_for_input = is_replaced || matches!(settings.destination, Destination::Folder(_));
    let tells = stands_for_input && (!settings.quiet || context.wants_json());
    if settings.task != Task::Convert || conversion.original.is_mail || !(skips || tells) {
        return Ok(None);
    }
    let Some(doubts) = Doubts::about(context, entry, conversion)? else { return Ok(None) };
    if skips {
        return Ok(Some(Failure::new(Status::Rejected, format!("{doubts}; {}", doubts.advice()))));
    }
    let unless = if is_replaced {
        "but for --force it would be skipped"
    } else {
        "--in-place would skip it"
    };
    outcome.doubt = Some(format!("{unless}: {doubts}"));
    Ok(None)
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
    if settings.diff && conversion.original.is_mail {
        outcome.warnings.push("there is no diff of mail".into());
    } else if settings.diff {
        outcome.diff = Some(changes::diff(conversion));
        if !conversion.original.is_whole {
            outcome.warnings.push("the diff is of the start of this large file".into());
        }
    }
}

fn conclude(context: &Context, line: json::Line, action: Action, outcome: &mut Outcome) {
    outcome.action = Some(action);
    if context.wants_json() {
        let failure = outcome.failure.as_ref().map(|failure| &*failure.message);
        let reason = failure.or(outcome.doubt.as_deref());
        outcome.line = line.action(action.as_str(), reason).render();
    }
}
