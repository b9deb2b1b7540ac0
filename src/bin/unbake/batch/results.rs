//! Commits the files that wait, prints outcomes in order, and adds them up.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::parallel;
use crate::args::Tool;
use crate::commands::{self, Context, Work};
use crate::entry::Entry;
use crate::messages::{Console, Summary};
use crate::os::is_dash;
use crate::outcome::{Failure, Outcome, Status};
use crate::output::{Output, Staged};

/// How many entries wait for one sync of the disk. A kill can leave as many temporary files.
const MOST_WAITING: usize = 512;
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// They spend their time waiting for the disk, so there may be more of them than cores.
const COMMITTING_THREADS: usize = 8;

pub struct Results<'a> {
    context: &'a Context<'a>,
    console: &'a Console,
    /// The report, or the answers of `detect` and `check`.
    lines: Option<Output>,
    diffs: Option<Output>,
    /// From the first entry whose file is staged, since outcomes are told in order.
    waiting: Vec<(&'a Entry, Work)>,
    waiting_since: Instant,
    pub summary: Summary,
    pub status: Status,
}

impl<'a> Results<'a> {
    pub fn new(
        context: &'a Context<'a>,
        console: &'a Console,
        lines: Option<Output>,
        diffs: Option<Output>,
    ) -> Self {
        Self {
            context,
            console,
            lines,
            diffs,
            waiting: Vec::new(),
            waiting_since: Instant::now(),
            summary: Summary::default(),
            status: Status::Done,
        }
    }

    pub fn add(&mut self, entry: &'a Entry, work: Work) -> ControlFlow<()> {
        if self.waiting.is_empty() {
            if work.staged.is_none() {
                return self.record(entry, work.outcome);
            }
            self.waiting_since = Instant::now();
        }
        self.waiting.push((entry, work));
        match self.waiting.len() >= MOST_WAITING || self.waiting_since.elapsed() > LONGEST_WAIT {
            true => self.commit(),
            false => ControlFlow::Continue(()),
        }
    }

    /// Syncs the files that wait, and only then renames each over its target.
    pub fn commit(&mut self) -> ControlFlow<()> {
        let mut waiting = std::mem::take(&mut self.waiting);
        Staged::sync_together(waiting.iter_mut().filter_map(|(_, work)| work.staged.as_mut()));
        let context = self.context;
        let commit = |(entry, Work { mut outcome, staged }): (&'a Entry, Work)| {
            if let Some(Err(error)) = staged.map(Staged::commit) {
                outcome = Outcome::default();
                commands::fail(context, entry, error.into(), &mut outcome);
            }
            (entry, outcome)
        };
        parallel::for_each_in_order(waiting, COMMITTING_THREADS, commit, |(entry, outcome)| {
            self.record(entry, outcome)
        })
    }

    fn record(&mut self, entry: &Entry, outcome: Outcome) -> ControlFlow<()> {
        self.console.tell(&entry.path, &outcome);
        self.status = self.status.max(outcome.status);
        self.summary.add(&outcome);
        // iconv goes on after a file that it cannot open, but not after one that it cannot read.
        let habits = self.context.settings.habits;
        let is_fatal = |failure: &Failure| {
            failure.is_closed_pipe()
                || (habits.tool == Tool::Iconv
                    && failure.status == Status::Error
                    && (is_dash(&entry.path) || entry.path.is_file()))
        };
        if outcome.failure.as_ref().is_some_and(is_fatal) {
            return ControlFlow::Break(());
        }
        let (console, status) = (self.console, &mut self.status);
        let mut send = |output: &mut Option<Output>, text: Option<String>| {
            let (Some(open), Some(text)) = (output.as_mut(), text) else { return true };
            let Err(error) = console.progress.suspend(|| open.send(text.as_bytes())) else {
                return true;
            };
            let failure = Failure::from(error);
            console.fail(None, &failure);
            *status = failure.status.max(*status);
            *output = None;
            false
        };
        let is_line_sent = send(&mut self.lines, outcome.line.map(|line| line + "\n"));
        // A conversion is worth finishing without its report: `| head` must not halve a site.
        let goes_on = is_line_sent || self.context.settings.task.converts();
        match send(&mut self.diffs, outcome.diff) && goes_on {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    }
}
