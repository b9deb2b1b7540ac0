//! Prints warnings, errors and the closing summary on standard error, clear of the progress bar.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard};

use anstyle::{AnsiColor, Style};

use super::folded::{Folded, Repeated};
use super::phrases::{path_name, printable};
use super::progress::Progress;
use super::summary::Summary;
use super::warnings;
use crate::os::is_dash;
use crate::outcome::{Failure, Outcome, Status};

const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const ERROR: Style = AnsiColor::Red.on_default().bold();

pub struct Console {
    quiet: bool,
    writes_files: bool,
    /// Set if warnings wait for [`Console::flush`].
    folded: Option<Mutex<Folded>>,
    pub progress: Progress,
}

impl Console {
    pub fn new(quiet: bool, writes_files: bool, progress: Progress) -> Self {
        Self { quiet, writes_files, folded: None, progress }
    }

    pub fn plain() -> Self {
        Self::new(false, false, Progress::hidden())
    }

    pub fn folding(self, folds: bool) -> Self {
        Self { folded: folds.then(Mutex::default), ..self }
    }

    pub fn tell(&self, path: &Path, outcome: &Outcome) {
        if !self.quiet {
            let name = name_of(path);
            outcome.warnings.iter().for_each(|warning| self.warn(&name, warning));
            for (line, warning) in warnings::about_hazards(&outcome.hazards) {
                self.warn(&line.map_or(name.clone(), |line| format!("{name}:{line}")), &warning);
            }
            for reason in outcome.left_behind.iter().chain(&outcome.doubt) {
                self.print(Some(&name), Some((WARNING, "warning")), reason);
            }
            if let Some(changes) = &outcome.changes {
                self.print(Some(&name), None, changes);
            }
        }
        if let Some(failure) = &outcome.failure {
            self.fail(Some(path), failure);
        }
    }

    fn warn(&self, place: &str, warning: &str) {
        if !self.folded().is_some_and(|mut folded| folded.hold(place, warning)) {
            self.print(Some(place), Some((WARNING, "warning")), warning);
        }
    }

    /// Clears the progress bar, and prints the warnings that were held.
    pub fn flush(&self) {
        self.progress.finish();
        let held = self.folded().map(|mut folded| folded.take()).unwrap_or_default();
        for Repeated { place, mut text, files } in held {
            if files > 1 {
                text += &format!(" (in {files} files; --verbose names each)");
            }
            self.print(Some(&place), Some((WARNING, "warning")), &text);
        }
    }

    fn folded(&self) -> Option<MutexGuard<'_, Folded>> {
        self.folded.as_ref()?.lock().ok()
    }

    pub fn fail(&self, path: Option<&Path>, failure: &Failure) {
        let heading = match failure.status {
            Status::Done => return,
            Status::NoPage => "no page",
            Status::Rejected if self.writes_files => "skipped",
            Status::Rejected => "failed the check",
            Status::Error => "error",
        };
        self.print(path.map(name_of).as_deref(), Some((ERROR, heading)), &failure.message);
    }

    /// Without this, a bare `unbake` would seem to hang.
    pub fn announce_waiting(&self) {
        if !self.quiet && io::stdin().is_terminal() {
            let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            let notice = format!(
                "waiting for input from the terminal; end it with {keys}, or see unbake --help"
            );
            self.print(None, None, &notice);
        }
    }

    pub fn summarize(&self, summary: &Summary, dry_run: bool) {
        if !self.quiet {
            self.print(None, dry_run.then_some((WARNING, "dry run")), &summary.to_string());
        }
    }

    fn print(&self, place: Option<&str>, heading: Option<(Style, &str)>, message: &str) {
        let place = place.map(|place| format!("{place}: ")).unwrap_or_default();
        let heading = heading.map(|(style, word)| format!("{style}{word}:{style:#} "));
        let line =
            format!("unbake: {place}{}{}\n", heading.unwrap_or_default(), printable(message));
        // With stderr closed there is nobody to tell, and the exit code still stands.
        let _ = self.progress.suspend(|| anstream::stderr().write_all(line.as_bytes()));
    }
}

fn name_of(path: &Path) -> String {
    if is_dash(path) { "standard input".to_owned() } else { printable(&path_name(path)) }
}
