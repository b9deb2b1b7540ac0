//! `unbake check`: is this finished, readable UTF-8?

use std::io::BufReader;

use unbake::{Assessment, FindingKind, Gate, Verdict};

use super::Context;
use super::pump::pump;
use crate::args::Settings;
use crate::entry::Entry;
use crate::messages::{counted, excerpt, json, path_name, printable};
use crate::outcome::{Action, Failure, Outcome, Status};

const BUFFER_SIZE: usize = 64 * 1024;

pub fn run(context: &Context, entry: &Entry, outcome: &mut Outcome) -> Result<(), Failure> {
    let path = &*entry.path;
    let mut input = context.open(path)?;
    let mut gate = Gate::new(&input.options());
    pump(&mut BufReader::with_capacity(BUFFER_SIZE, &mut input), &mut gate)?;
    input.finish()?;

    let assessment = gate.finish();
    outcome.status = status(context.settings, entry, &assessment);
    outcome.action =
        Some(if outcome.status == Status::Done { Action::Examined } else { Action::Failed });
    outcome.line = match context.settings.json {
        true => json::Line::new(path).assessment(Some(&assessment)).render(),
        false => Some(printable(&format!("{}: {}", path_name(path), describe(&assessment)))),
    };
    Ok(())
}

pub fn status(settings: &Settings, entry: &Entry, assessment: &Assessment) -> Status {
    match assessment.verdict() {
        Verdict::Clean | Verdict::Blemished => Status::Done,
        // A site has programs, frames and placeholders, which show no text.
        Verdict::Empty if entry.is_in_folder() && settings.min_chars.is_none() => Status::Done,
        Verdict::Empty => Status::NoPage,
        _ => Status::Rejected,
    }
}

/// As in `garbled, 940 characters of text; 212 misread-utf8, as in "ãƒ‹ãƒ¥"`.
pub fn describe(assessment: &Assessment) -> String {
    let size = counted(assessment.chars(), "character");
    let findings = assessment.findings().iter().map(|finding| {
        let sample = excerpt(finding.sample());
        match finding.kind() {
            FindingKind::HopelessGuess => format!("; {sample} is a hopeless guess"),
            kind => format!("; {} {kind}, as in \"{sample}\"", finding.count()),
        }
    });
    format!("{}, {size} of text{}", assessment.verdict(), String::from_iter(findings))
}
