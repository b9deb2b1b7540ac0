//! `unbake detect`: which encoding, and why.

use std::io;

use unbake::{Report, Source, WarningKind};

use super::Context;
use super::pump::pump;
use crate::args::Task;
use crate::entry::Entry;
use crate::messages::{counted, json, path_name, printable, round_down, warnings};
use crate::outcome::{Action, Failure, Outcome};

/// How many alternatives the answer in words lists.
const MOST_LISTED: usize = 3;

pub fn run(context: &Context, entry: &Entry, outcome: &mut Outcome) -> Result<(), Failure> {
    let (settings, path) = (context.settings, &*entry.path);
    let input = context.open(path)?;
    let options = context.evidence.apply(entry, input.options());
    let mut reader = options.recode_anyway(true).reader(input);
    // Evidence may come at any point, so the whole input is read.
    pump(&mut reader, &mut io::sink())?;
    reader.get_mut().finish()?;

    let report = reader.get_mut().mail_report().unwrap_or_else(|| reader.report());
    let detection = report.detection();
    let name = printable(&path_name(path));
    outcome.warnings =
        report.warnings().iter().map(|it| warnings::worded(it, "would be replaced")).collect();
    outcome.warnings.extend(context.evidence.doubt(entry, detection));
    outcome.encoding = Some(detection.encoding());
    outcome.action = Some(Action::Examined);
    outcome.line = match settings.task {
        _ if settings.json => json::Line::new(path).report(&report).render(),
        Task::Guess if context.has_many_inputs => Some(format!("{name}: {}", detection.encoding())),
        Task::Guess => Some(detection.encoding().to_string()),
        _ => Some(format!("{name}: {}", explain(&report))),
    };
    Ok(())
}

fn explain(report: &Report) -> String {
    let detection = report.detection();
    let why = match detection.source() {
        Source::Forced => "as --from says",
        Source::Bom => "as its byte order mark says",
        Source::Header => "as the header says",
        Source::Xml => "as its XML declaration says",
        Source::Meta => "as its meta says",
        Source::Css => "as its @charset says",
        Source::Format => "as the file itself says",
        Source::Fallback => "the fallback, as nothing speaks for another",
        _ => "a guess from the bytes",
    };
    let (encoding, confidence) = (detection.encoding(), round_down(detection.confidence(), 2));
    let language = detection.language().map(|tag| format!(", language {tag}")).unwrap_or_default();
    let answer = format!("{encoding}, {why} (confidence {confidence:.2}{language})");

    let others = detection.alternatives().iter().take(MOST_LISTED);
    let others = others.map(|other| (other.encoding(), round_down(other.confidence(), 2)));
    let others = others.filter(|&(_, confidence)| confidence > 0.0);
    let others = Vec::from_iter(
        others.map(|(encoding, confidence)| format!("{encoding} ({confidence:.2})")),
    );
    let overruled = warnings::find(detection, WarningKind::Overruled);
    let mut details = Vec::from_iter(overruled.map(|warning| warning.to_string()));
    details.extend(report.mixed().iter().map(|part| {
        let size = counted(part.bytes(), "byte");
        format!("{size} in {}, the first at offset {}", part.encoding(), part.offset())
    }));
    if !others.is_empty() {
        details.push(format!("or else: {}", others.join(", ")));
    }
    match details.is_empty() {
        true => answer,
        false => format!("{answer}\n  {}", printable(&details.join("; "))),
    }
}
