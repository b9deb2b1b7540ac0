//! The filter: one input to UTF-8, wherever that is to go.

use std::fs;
use std::io::{self, BufRead};
use std::path::Path;
use std::sync::atomic::Ordering;

use flate2::Crc;
use unbake::html::Gate;
use unbake::{Assessment, EncodingReader, ErrorMode, InputType, Report, Verdict};

use super::pump::{Tap, pump, pump_watched};
use super::{Context, check, in_place, text};
use crate::args::{Destination, Settings, Task};
use crate::batch::Entry;
use crate::input::{Input, is_dash};
use crate::messages::hazards::PageHazards;
use crate::messages::{counted, json, warnings};
use crate::os;
use crate::outcome::{Failure, Outcome, Status, Tally};
use crate::output::{AtomicFile, Output};

/// An input that has been written out, though a file is not yet committed.
struct Conversion {
    output: Output,
    report: Report,
    assessment: Option<Assessment>,
    hazards: PageHazards,
    /// Whether the output differs from the input; true if nobody needed to know.
    changed: bool,
    saw_nul: bool,
}

pub fn run(context: &Context, entry: &Entry, outcome: &mut Outcome) -> Result<(), Failure> {
    let (settings, path) = (context.settings, &*entry.path);
    refuse_unfit_input(settings, path)?;
    let input = context.open(path)?;
    let line = json::Line::new(path);
    if input.is_gzip() && overwrites_input(settings, path) {
        let reason = Failure::new(Status::Rejected, "gzip is not unpacked in place");
        skip(context, line, reason, outcome);
        return Ok(());
    }
    let conversion = convert(context, path, input, open_output(settings, entry)?, outcome)?;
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
            outcome.warnings.extend(decoding_warnings(settings, &report));
        }
        skip(context, line, reason, outcome);
        return Ok(());
    }

    let breaks_links = output.file().is_some_and(AtomicFile::breaks_links);
    output.commit()?;
    outcome.warnings.extend(decoding_warnings(settings, &report));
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
    let tally = if changed { Tally::Converted } else { Tally::Unchanged };
    outcome.tally = Some(tally);
    if context.wants_json() {
        outcome.line = line.action(tally.as_str(), None).render();
    }
    Ok(())
}

fn convert(
    context: &Context,
    path: &Path,
    mut input: Input,
    output: Output,
    outcome: &mut Outcome,
) -> Result<Conversion, Failure> {
    let settings = context.settings;
    let in_place = settings.destination == Destination::InPlace;
    let mut tap = Tap::new(output);
    // In place the output is compared with the file itself. A stream cannot be read twice.
    if !in_place && (context.wants_json() || !settings.streams_to_stdout()) {
        input.start_checksum();
        tap.checksum = Some(Crc::new());
    }
    tap.saw_nul = in_place.then_some(false);
    let bom = settings.conversion.bom
        && !(settings.streams_to_stdout() && context.stdout_has_bom.swap(true, Ordering::Relaxed));
    let options = settings.conversion_options(path, input.reply());
    let mut reader = options.bom(bom && settings.task == Task::Convert).reader(input);

    let written = write(settings, &mut reader, &mut tap, bom).map_err(Failure::from);
    let report = reader.report();
    // An input that was cut short also explains any error about its last character.
    let hazards = reader.get_mut().finish().and(written).inspect_err(|failure| {
        if tap.output.file().is_none() && !failure.is_closed_pipe() {
            outcome.warnings.extend(decoding_warnings(settings, &report));
        }
    })?;
    let unchanged = match (reader.get_ref().checksum(), &tap.checksum) {
        (Some(read), Some(written)) => {
            (read.sum(), read.amount()) == (written.sum(), written.amount())
        }
        _ => in_place && tap.output.file().is_some_and(AtomicFile::is_unchanged),
    };
    Ok(Conversion {
        output: tap.output,
        report,
        assessment: tap.gate.map(Gate::finish),
        hazards,
        changed: !unchanged,
        saw_nul: tap.saw_nul == Some(true),
    })
}

fn write(
    settings: &Settings,
    reader: &mut EncodingReader<Input>,
    tap: &mut Tap,
    bom: bool,
) -> io::Result<PageHazards> {
    // The type is known once there is output.
    reader.fill_buf()?;
    let output_type = match settings.task {
        Task::Text => InputType::Text,
        _ => reader.report().detection().input_type(),
    };
    tap.gate = settings.check.then(|| Gate::new(&settings.gate_options().input_type(output_type)));
    let is_markup = matches!(output_type, InputType::Html | InputType::Xml);
    if settings.task == Task::Text {
        text::write(reader, tap, bom)?;
    } else if is_markup && tap.output.file().is_some() && !settings.quiet {
        return pump_watched(reader, tap, |page| PageHazards::search(page));
    } else {
        pump(reader, tap)?;
    }
    Ok(PageHazards::default())
}

fn refuse_unfit_input(settings: &Settings, path: &Path) -> Result<(), Failure> {
    if settings.destination == Destination::InPlace && !fs::metadata(path)?.is_file() {
        return Err(Failure::error("only a regular file can be converted in place"));
    }
    if settings.streams_to_stdout()
        && let Some(stdout) = os::stdout_metadata().filter(fs::Metadata::is_file)
        && let Some(input) =
            if is_dash(path) { os::stdin_metadata() } else { fs::metadata(path).ok() }
        && os::is_same_file(&input, &stdout)
    {
        return Err(Failure::error("standard output goes to this very file; use -o or --in-place"));
    }
    Ok(())
}

fn overwrites_input(settings: &Settings, path: &Path) -> bool {
    match &settings.destination {
        Destination::InPlace => true,
        Destination::File(output) => !is_dash(path) && os::resolve(output) == os::resolve(path),
        Destination::Stdout | Destination::Folder(_) => false,
    }
}

fn open_output(settings: &Settings, entry: &Entry) -> io::Result<Output> {
    match &settings.destination {
        Destination::Stdout if settings.dry_run => Ok(Output::nowhere()),
        Destination::Stdout => Output::stdout(),
        Destination::File(path)
            if os::leads_to(path, os::stderr_metadata()) && !settings.dry_run =>
        {
            Output::log(path)
        }
        Destination::File(path) => Output::create(path, None, settings.dry_run),
        Destination::InPlace => Output::create(&entry.path, None, settings.dry_run),
        Destination::Folder(out_dir) => {
            let permissions = os::permissions_for_copy(&fs::metadata(&entry.path)?);
            Output::create(&out_dir.join(entry.output_name()), Some(permissions), settings.dry_run)
        }
    }
}

fn decoding_warnings(settings: &Settings, report: &Report) -> Vec<String> {
    let fate = match settings.conversion.errors {
        // The error names them.
        Some(ErrorMode::Strict) => None,
        Some(ErrorMode::Skip) => Some("dropped"),
        _ => Some("replaced"),
    };
    let mut warnings = warnings::about(report, fate);
    if report.repairs() > 0 {
        warnings.push(format!("repaired {}", counted(report.repairs(), "character")));
    }
    warnings
}

fn failed_gate(conversion: &Conversion) -> Option<Failure> {
    let assessment = conversion.assessment.as_ref()?;
    let status = check::status(assessment);
    (status != Status::Done).then(|| Failure::new(status, check::describe(assessment)))
}

fn skip(context: &Context, line: json::Line, reason: Failure, outcome: &mut Outcome) {
    if context.wants_json() {
        outcome.line = line.action(Tally::Skipped.as_str(), Some(&reason.message)).render();
    }
    outcome.tally = Some(Tally::Skipped);
    outcome.fail(reason);
}
