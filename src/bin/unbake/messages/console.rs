//! Standard error.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};

use super::{Progress, path_name, printable};
use crate::os::is_dash;
use crate::outcome::{Action, Failure, Outcome, Status};

const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const ERROR: Style = AnsiColor::Red.on_default().bold();

pub struct Console {
    quiet: bool,
    writes_files: bool,
    pub progress: Progress,
}

impl Console {
    pub fn new(quiet: bool, writes_files: bool, progress: Progress) -> Self {
        Self { quiet, writes_files, progress }
    }

    pub fn plain() -> Self {
        Self { quiet: false, writes_files: false, progress: Progress::hidden() }
    }

    pub fn tell(&self, path: &Path, outcome: &Outcome) {
        if !self.quiet {
            for warning in &outcome.warnings {
                self.print(Some(path), Some((WARNING, "warning")), warning);
            }
            if let Some(preview) = &outcome.preview {
                self.print(Some(path), None, preview);
            }
        }
        if let Some(failure) = &outcome.failure {
            self.fail(Some(path), failure);
        }
    }

    pub fn fail(&self, path: Option<&Path>, failure: &Failure) {
        let heading = match failure.status {
            Status::Done => return,
            Status::NoPage => "no page",
            Status::Rejected if self.writes_files => "skipped",
            Status::Rejected => "failed the check",
            Status::Error => "error",
        };
        self.print(path, Some((ERROR, heading)), &failure.message);
    }

    /// Without this, a bare `unbake` would seem to hang.
    pub fn announce_waiting(&self) {
        if !self.quiet && io::stdin().is_terminal() {
            let notice =
                "waiting for input from the terminal; end it with Ctrl-D, or see unbake --help";
            self.print(None, None, notice);
        }
    }

    pub fn summarize(&self, counts: &BTreeMap<Action, u64>, dry_run: bool) {
        if self.quiet || !io::stderr().is_terminal() {
            return;
        }
        let columns = counts.iter().map(|(action, count)| format!("{count} {}", action.as_str()));
        let summary = match counts.is_empty() {
            true => "no files".to_owned(),
            false => Vec::from_iter(columns).join(", "),
        };
        self.print(None, dry_run.then_some((WARNING, "dry run")), &summary);
    }

    fn print(&self, path: Option<&Path>, heading: Option<(Style, &str)>, message: &str) {
        let place = match path {
            Some(path) if is_dash(path) => "standard input: ".to_owned(),
            Some(path) => printable(&path_name(path)) + ": ",
            None => String::new(),
        };
        let heading = heading.map(|(style, word)| format!("{style}{word}:{style:#} "));
        let line =
            format!("unbake: {place}{}{}\n", heading.unwrap_or_default(), printable(message));
        // With stderr closed there is nobody to tell, and the exit code still stands.
        let _ = self.progress.suspend(|| anstream::stderr().write_all(line.as_bytes()));
    }
}
