//! The filter: one input to UTF-8, wherever that is to go.

mod in_place;
mod pass;
mod target;
mod text;

use unbake::Verdict;

use super::{Context, check};
use crate::args::Destination;
use crate::entry::Entry;
use crate::messages::{json, warnings};
use crate::outcome::{Action, Failure, Outcome, Status};
use crate::output::AtomicFile;
use pass::Conversion;

pub fn run(context: &Context, entry: &Entry, outcome: &mut Outcome) -> Result<(), Failure> {
    let (settings, path) = (context.settings, &*entry.path);
    target::refuse_unfit_input(settings, path)?;
    let input = context.open(path)?;
    let line = json::Line::new(path);
    if input.is_gzip() && target::overwrites_input(settings, path) {
        let reason = Failure::new(Status::Rejected, "gzip is not unpacked in place");
        skip(context, line, reason, outcome);
        return Ok(());
    }
    let conversion = pass::convert(context, path, input, target::open(settings, entry)?, outcome)?;
    let mut refusal = failed_gate(&conversion);
    if refusal.is_none() && settings.destination == Destination::InPlace && conversion.changed {
        let risk = in_place::risk(settings, path, &conversion.report, conversion.saw_nul)?;
        refusal = risk.map(|reason| Failure::new(Status::Rejected, reason));
    }
    let Conversion { output, report, assessment, hazards, changed, .. } = conversion;
    let line = line.report(&report).assessment(assessment.as_ref());
    if let Some(reason) = refusal {
        if output.file().is_none() {
            // A stream has its bytes by now, so how they were decoded still matters.
            outcome
                .warnings
                .extend(warnings::about_conversion(&report, settings.conversion.errors));
        }
        skip(context, line, reason, outcome);
        return Ok(());
    }

    let breaks_links = output.file().is_some_and(AtomicFile::breaks_links);
    output.commit()?;
    outcome.warnings.extend(warnings::about_conversion(&report, settings.conversion.errors));
    let blemished = assessment.as_ref().filter(|found| found.verdict() == Verdict::Blemished);
    outcome.warnings.extend(blemished.map(check::describe));
    outcome.warnings.extend(hazards.warnings(report.detection(), changed));
    if breaks_links {
        outcome.warnings.push("the file has hard links, which keep the old content".into());
    }
    if settings.dry_run && changed {
        outcome.preview =
            Some(format!("would be converted from {}", report.detection().encoding()));
    }
    let action = if changed { Action::Converted } else { Action::Unchanged };
    outcome.action = Some(action);
    if context.wants_json() {
        outcome.line = line.action(action.as_str(), None).render();
    }
    Ok(())
}

fn failed_gate(conversion: &Conversion) -> Option<Failure> {
    let assessment = conversion.assessment.as_ref()?;
    let status = check::status(assessment);
    (status != Status::Done).then(|| Failure::new(status, check::describe(assessment)))
}

fn skip(context: &Context, line: json::Line, reason: Failure, outcome: &mut Outcome) {
    if context.wants_json() {
        outcome.line = line.action(Action::Skipped.as_str(), Some(&reason.message)).render();
    }
    outcome.action = Some(Action::Skipped);
    outcome.fail(reason);
}
