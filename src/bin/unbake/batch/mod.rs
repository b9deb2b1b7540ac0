//! One run: every input gets its turn, and one bad file does not stop the others.

mod parallel;
mod plan;
mod results;
mod selection;
mod walk;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{fs, thread};

use crate::args::{Destination, Settings};
use crate::commands::{self, Context};
use crate::entry::{Entry, Kind};
use crate::evidence::{Evidence, Vote};
use crate::messages::{Console, Progress, path_name};
use crate::os::interrupt::on_interrupt;
use crate::os::{self, Standard};
use crate::outcome::{Failure, Status, cannot_write};
use crate::output::{self, Backups, Output};
use plan::Plan;
use results::Results;

/// Fewer files are synced one by one, since syncing a whole disk also waits for other programs.
const FEWEST_SYNCED_TOGETHER: usize = 64;
/// An interrupted run prints the warnings that it held, but must end even if nobody reads them.
const LONGEST_WAIT_AT_EXIT: Duration = Duration::from_secs(1);

pub fn run(settings: &Settings) -> Result<Status, Failure> {
    let backups = Backups::new(settings)?;
    let plan = Plan::new(settings)?;
    if let (Destination::Folder(out_dir), false) = (&settings.destination, settings.dry_run) {
        fs::create_dir_all(out_dir).map_err(|error| cannot_write(&path_name(out_dir), &error))?;
    }
    let lines = match &settings.report {
        Some(path) => Some(Output::log(path)?),
        None if settings.task.converts() => None,
        None => Some(Output::stdout()?),
    };
    let diffs = settings.diff.then(Output::stdout).transpose()?;
    let has_many_inputs = plan.walked || plan.files.len() > 1;
    let console = open_console(settings, &plan, has_many_inputs)?;

    let context = Context {
        settings,
        progress: &console.progress,
        has_many_inputs,
        syncs_together: plan.files.len() >= FEWEST_SYNCED_TOGETHER,
        backups,
        evidence: gather_evidence(settings, &plan),
        stdout_has_bom: false.into(),
    };
    let mut results = Results::new(&context, &console, lines, diffs);
    let shares_a_stream = settings.streams_to_stdout() || settings.reads_stdin();
    let threads = if shares_a_stream { 1 } else { parallel::thread_count(plan.files.len()) };
    let _ = [(&plan.folders, 1), (&plan.files, threads)].into_iter().try_for_each(
        |(entries, threads)| {
            let work = |entry| (entry, commands::run(&context, entry));
            parallel::for_each_in_order(entries, threads, work, |(entry, work)| {
                results.add(entry, work)
            })?;
            results.commit()
        },
    );

    console.flush();
    if plan.walked {
        console.summarize(&results.summary, settings.dry_run);
    }
    Ok(results.status)
}

fn gather_evidence<'a>(settings: &Settings, plan: &'a Plan) -> Evidence<'a> {
    let mut evidence = Evidence::default();
    if plan.walked && Vote::is_wanted(settings) {
        let vote = |entry| (entry, Vote::of(settings, entry));
        let threads = parallel::thread_count(plan.files.len());
        let _ = parallel::for_each_in_order(&plan.files, threads, vote, |(entry, vote)| {
            vote.into_iter().for_each(|vote| evidence.add(entry, vote));
            ControlFlow::Continue(())
        });
    }
    evidence
}

fn open_console(
    settings: &Settings,
    plan: &Plan,
    has_many_inputs: bool,
) -> io::Result<Arc<Console>> {
    let writes_files = settings.destination != Destination::Stdout;
    let is_about_files = writes_files || settings.dry_run;
    let folds = has_many_inputs && !settings.verbose && !settings.streams_to_stdout();
    let console = Console::new(settings.quiet, is_about_files, progress(settings, plan));
    let console = Arc::new(console.folding(folds));
    if writes_files || folds {
        let console = Arc::clone(&console);
        on_interrupt(move || {
            let stopped = output::abandon_all();
            let (done, flushed) = mpsc::channel();
            let _ = thread::Builder::new().spawn(move || {
                console.flush();
                done.send(())
            });
            let _ = flushed.recv_timeout(LONGEST_WAIT_AT_EXIT);
            stopped
        })?;
    }
    if settings.reads_stdin() {
        console.announce_waiting();
    }
    Ok(console)
}

/// A bar is drawn only where it cannot get in the way of text on the screen or in a pager.
fn progress(settings: &Settings, plan: &Plan) -> Progress {
    let stdout_is_free = match Standard::Output.metadata() {
        Some(stdout) if stdout.is_file() => true,
        _ if settings.task.converts() && !settings.diff => !settings.streams_to_stdout(),
        _ => io::stdout().is_terminal(),
    };
    let is_typing = settings.reads_stdin() && io::stdin().is_terminal();
    if settings.quiet || !io::stderr().is_terminal() || !stdout_is_free || is_typing {
        return Progress::hidden();
    }
    let copies = matches!(settings.destination, Destination::Folder(_));
    let is_read = |entry: &&Entry| entry.kind == Kind::Page || (copies && entry.kind.is_file());
    Progress::shown(plan.files.iter().filter(is_read).map(|entry| os::size(&entry.path)).sum())
}
