//! `unbake detect`: which encoding, and why.

use std::io;
use std::path::Path;

use unbake::{Detection, Source};

use super::Context;
use super::pump::pump;
use crate::args::Task;
use crate::messages::{json, path_name, printable, round_down, warnings};
use crate::outcome::{Action, Failure, Outcome};

/// How many runners-up the answer in words lists.
const MOST_ALTERNATIVES: usize = 3;

pub fn run(context: &Context, path: &Path, outcome: &mut Outcome) -> Result<(), Failure> {
    let settings = context.settings;
    let input = context.open(path)?;
    let mut reader = settings.decision_options(path, input.reply()).reader(input);
    // Evidence may come at any point, so the whole input is read.
    pump(&mut reader, &mut io::sink())?;
    reader.get_mut().finish()?;

    let report = reader.report();
    let detection = report.detection();
    let name = printable(&path_name(path));
    outcome.warnings = warnings::about(&report, Some("would be replaced"));
    outcome.action = Some(Action::Examined);
    outcome.line = match settings.task {
        _ if settings.json => json::Line::new(path).detection(detection).render(),
        Task::Guess if context.has_many_inputs => Some(format!("{name}: {}", detection.encoding())),
        Task::Guess => Some(detection.encoding().to_string()),
        _ => Some(format!("{name}: {}", explain(detection))),
    };
    Ok(())
}

fn explain(detection: &Detection) -> String {
    let why = match detection.source() {
        Source::Forced => "as --from says",
        Source::Bom => "as its byte order mark says",
        Source::Header => "as the header says",
        Source::Xml => "as its XML declaration says",
        Source::Meta => "as its meta says",
        Source::Css => "as its @charset says",
        Source::Fallback => "the fallback, as nothing speaks for another",
        _ => "a guess from the bytes",
    };
    let (encoding, confidence) = (detection.encoding(), round_down(detection.confidence(), 2));
    let language = detection.language().map(|tag| format!(", language {tag}")).unwrap_or_default();
    let answer = format!("{encoding}, {why} (confidence {confidence:.2}{language})");

    let rivals = detection.alternatives().iter().take(MOST_ALTERNATIVES);
    let rivals = rivals.map(|rival| (rival.encoding(), round_down(rival.confidence(), 2)));
    let rivals = rivals.filter(|&(_, confidence)| confidence > 0.0);
    let rivals = Vec::from_iter(
        rivals.map(|(encoding, confidence)| format!("{encoding} ({confidence:.2})")),
    );
    let mut details =
        Vec::from_iter(warnings::overruled(detection).map(|labels| format!("overruled: {labels}")));
    if !rivals.is_empty() {
        details.push(format!("or else: {}", rivals.join(", ")));
    }
    match details.is_empty() {
        true => answer,
        false => format!("{answer}\n  {}", printable(&details.join("; "))),
    }
}
