//! What a move of a site must say about a file that it does not convert.

use std::fs::File;
use std::io::{self, BufRead};

use unbake::{Encoding, InputType, Report};

use super::Context;
use crate::args::Task;
use crate::content;
use crate::entry::{Entry, Kind};
use crate::hazards::{Hazard, Search};
use crate::messages::{json, path_name, warnings};
use crate::outcome::{Action, Outcome, cause};

pub fn survey(context: &Context, entry: &Entry, outcome: &mut Outcome) {
    let settings = context.settings;
    let has_listener = !settings.quiet || context.wants_json();
    if settings.task != Task::Convert || !has_listener || entry.kind == Kind::Backup {
        return;
    }
    let mut report = None;
    if matches!(entry.kind, Kind::OtherFile | Kind::Excluded) {
        match read(entry, &mut outcome.hazards) {
            Ok(read) => report = read.filter(content::is_legacy),
            Err(error) => outcome.warnings.push(format!("it was not looked at: {}", cause(&error))),
        }
    }
    outcome.hazards.extend(Hazard::in_name(&entry.path, path_name));
    if let Some(report) = &report {
        outcome.left_behind = Some(reason(entry, report));
    }

    if context.wants_json() && (outcome.left_behind.is_some() || !outcome.hazards.is_empty()) {
        let action = outcome.action.unwrap_or(Action::LeftAlone).as_str();
        let mut line = json::Line::new(&entry.path);
        if let Some(report) = &report {
            line = line.detection(report.detection());
        }
        let line = line.action(action, outcome.left_behind.as_deref());
        outcome.line = line.hazards(&outcome.hazards).render();
    }
}

/// Decodes the file if it is text, and notes its hazards unless it is excluded.
fn read(entry: &Entry, hazards: &mut Vec<Hazard>) -> io::Result<Option<Report>> {
    let Some(text) = content::open_text(&entry.path) else {
        return File::open(&entry.path).map(|_| None);
    };
    let mut reader = content::as_plain_text().reader(text);
    let mut search =
        Search::new(&entry.path, InputType::Text).filter(|_| entry.kind != Kind::Excluded);
    while let chunk @ [_, ..] = reader.fill_buf()? {
        search.iter_mut().for_each(|search| search.push(chunk));
        let count = chunk.len();
        reader.consume(count);
    }
    hazards.extend(search.into_iter().flat_map(|search| search.finish(None)));
    Ok(Some(reader.report()))
}

fn reason(entry: &Entry, report: &Report) -> String {
    let detection = report.detection();
    let what = match detection.encoding() {
        Encoding::UTF_8 => "text that is not all UTF-8".to_owned(),
        encoding if warnings::is_weak(detection) => format!("text that may be in {encoding}"),
        encoding => format!("text in {encoding}"),
    };
    match entry.kind {
        Kind::Excluded => format!("{what} is not converted, as --exclude says"),
        _ => format!("{what} is not converted, as its extension is unknown; --include adds it"),
    }
}
