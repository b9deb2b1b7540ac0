//! One run: every input gets its turn, and one bad file does not stop the others.

mod parallel;
mod plan;
mod walk;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use crate::args::{Destination, Settings};
use crate::commands::{self, Context};
use crate::entry::{Entry, Kind};
use crate::messages::{Console, Progress, path_name};
use crate::os::{self, is_dash};
use crate::outcome::{Action, Failure, Outcome, Status};
use crate::output::{Output, cannot_write};
use plan::Plan;

pub fn run(settings: &Settings) -> Result<Status, Failure> {
    let plan = Plan::new(settings)?;
    if let (Destination::Folder(out_dir), false) = (&settings.destination, settings.dry_run) {
        fs::create_dir_all(out_dir).map_err(|error| cannot_write(&path_name(out_dir), &error))?;
    }
    let lines = match &settings.report {
        Some(path) => Some(Output::log(path)?),
        None if settings.task.converts() => None,
        None => Some(Output::stdout()?),
    };
    let writes_files = settings.destination != Destination::Stdout;
    let console = Console::new(settings.quiet, writes_files, progress(settings, &plan));
    if settings.reads_stdin() {
        console.announce_waiting();
    }

    let context = Context::new(settings, &console.progress, plan.walked || plan.files.len() > 1);
    let mut ledger = Ledger {
        settings,
        console: &console,
        lines,
        counts: BTreeMap::new(),
        status: Status::Done,
    };
    let shares_a_stream = settings.streams_to_stdout() || settings.reads_stdin();
    let threads = if shares_a_stream { 1 } else { parallel::thread_count() };
    let _ = [(&plan.folders, 1), (&plan.files, threads)].into_iter().try_for_each(
        |(entries, threads)| {
            let work = |entry: &Entry| commands::run(&context, entry);
            parallel::for_each_in_order(entries, threads, work, |entry, outcome| {
                ledger.record(entry, outcome)
            })
        },
    );

    console.progress.finish();
    if plan.walked {
        console.summarize(&ledger.counts, settings.dry_run);
    }
    Ok(ledger.status)
}

/// Prints outcomes and adds them up.
struct Ledger<'a> {
    settings: &'a Settings,
    console: &'a Console,
    /// The report, or the answers of `detect` and `check`.
    lines: Option<Output>,
    counts: BTreeMap<Action, u64>,
    status: Status,
}

impl Ledger<'_> {
    fn record(&mut self, entry: &Entry, outcome: Outcome) -> ControlFlow<()> {
        self.console.tell(&entry.path, &outcome);
        self.status = self.status.max(outcome.status);
        if let Some(action) = outcome.action {
            *self.counts.entry(action).or_default() += 1;
        }
        if outcome.failure.as_ref().is_some_and(Failure::is_closed_pipe) {
            return ControlFlow::Break(());
        }
        if let (Some(lines), Some(line)) = (&mut self.lines, outcome.line)
            && let Err(error) =
                self.console.progress.suspend(|| lines.send((line + "\n").as_bytes()))
        {
            let failure = Failure::from(error);
            self.console.fail(None, &failure);
            self.status = self.status.max(failure.status);
            self.lines = None;
            // A conversion is worth finishing without its report: `| head` must not halve a site.
            if !self.settings.task.converts() {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }
}

/// A bar is drawn only where it cannot get in the way of text on the screen or in a pager.
fn progress(settings: &Settings, plan: &Plan) -> Progress {
    let stdout_is_free = match os::stdout_metadata() {
        Some(stdout) if stdout.is_file() => true,
        _ if settings.task.converts() => !settings.streams_to_stdout(),
        _ => io::stdout().is_terminal(),
    };
    let is_typing = settings.reads_stdin() && io::stdin().is_terminal();
    if settings.quiet || !io::stderr().is_terminal() || !stdout_is_free || is_typing {
        return Progress::hidden();
    }
    let copies = matches!(settings.destination, Destination::Folder(_));
    let is_read =
        |entry: &&Entry| entry.kind == Kind::Page || (copies && entry.kind == Kind::OtherFile);
    let sizes = plan.files.iter().filter(is_read).map(|entry| {
        let found = if is_dash(&entry.path) {
            os::stdin_metadata()
        } else {
            fs::metadata(&entry.path).ok()
        };
        found.map_or(Some(0), |found| found.is_file().then_some(found.len()))
    });
    Progress::shown(sizes.sum())
}
